"""The two optional modules, as a ruleset describes them and as a sheet holds them.

Their data is always loaded, and a sheet keeps their detail while they are off.
"""

from collections.abc import Mapping
from typing import Literal

from attrs import frozen


@frozen(kw_only=True)
class WoundType:
    letter: str = ""
    penalises: Literal["physical", "everything"] = "everything"
    # `rolls`: by constitution. `rest`: in `days`. `mind`: by willpower, then luck, then therapy.
    # `treatment` and `caster`: only by someone else's roll.
    mends: Literal["rolls", "rest", "mind", "treatment", "caster"] = "rolls"
    days: int = 1  # before the first roll, or before it clears
    die: int = 6  # for the days between rolls
    slow_from: int | None = None  # from this damage factor up, every wait is a roll of `slow_die`,
    slow_die: int = 12
    scar: str = ""  # and a failed roll offers this fault,
    infection: str = ""  # or a wound of this type
    located: bool = False  # with a location, it penalises only a roll that names it
    meets: str = ""  # the armour that it meets, where armour tells types apart
    about: str = ""
    aliases: tuple[str, ...] = ()

    @property
    def can_worsen(self) -> bool:
        """Only what never heals by itself can be set to get worse."""
        return self.mends in ("treatment", "caster")


@frozen(kw_only=True)
class Healing:
    on: bool = False
    credit: str
    wound_types: Mapping[str, WoundType]  # the first is a wound's unless another is named
    # (the least damage factor, the difficulty of healing it), in rising order
    difficulties: tuple[tuple[int, int], ...]
    heals_itself: int  # a wound below this damage factor needs no roll
    heals_whole: int  # one below this goes altogether when it is lowered
    needs_care: int  # one from this up gets no roll of its own
    therapy_difficulty: int
    trauma: str  # the fault that a mental wound becomes, unless its location names it
    constitution: str
    willpower: str
    therapy: tuple[str, ...]  # a therapist rolls the best of these
    thaumaturgy: tuple[str, ...]  # the same to lift a magical wound, where the rules have no magic


@frozen
class Trauma:
    """A mental wound that has become a fault."""

    fault: str
    penalty: int  # to therapy


@frozen(kw_only=True)
class Build:
    """What each of a machine's figures is above its Mass."""

    structure: int
    power: int
    volume: int
    about: str = ""


@frozen(kw_only=True)
class ArmourClass:
    values: Mapping[str, int]  # by era
    about: str = ""


@frozen(kw_only=True)
class ArmourScale:
    on: bool = False
    bruise_band: bool = False
    bruise_depth: int  # how far short of the armour a blow can fall and still bruise
    bruise_damage: int
    volume_a_point: int  # so much Volume costs a point of armour
    classes: Mapping[str, ArmourClass]
    builds: Mapping[str, Build]


@frozen
class Machine:
    """A vehicle or a robot. Its Mass is the sheet's Scale."""

    structure: int
    power: int
    volume: int
    occupants: tuple[str, ...] = ()
