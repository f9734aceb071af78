"""The data of the optional modules: `damage_types` (healing) and `armour_scale` (machines).

A ruleset always has their data, and a sheet keeps what they added to it while they are off.
"""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import frozen

from bot.rules.model.bounds import Aliases, Amount, Damage, Days, Entries, Length, Prose, Rate


@frozen(kw_only=True)
class WoundType:
    letter: str = ""
    penalises: Literal["physical", "everything"] = "everything"
    # `rolls`: by constitution. `rest`: in `days`. `mind`: by willpower, then luck, then therapy.
    # `treatment` and `caster`: only by someone else's roll.
    mends: Literal["rolls", "rest", "mind", "treatment", "caster"] = "rolls"
    days: Days = 1  # before the first roll, or before it clears
    die: Days = 6  # for the days between rolls
    slow_from: Damage | None = None  # from this damage factor up, each wait is a `slow_die` roll,
    slow_die: Days = 12
    scar: str = ""  # and a failed roll offers this fault,
    infection: str = ""  # or a wound of this type
    located: bool = False  # with a location, it penalises only a roll that names it
    meets: str = ""  # the armour that it meets, where armour tells types apart
    about: Prose = ""
    aliases: Aliases = ()

    @property
    def can_worsen(self) -> bool:
        """Whether such a wound can be set to get worse, which needs it never to heal by itself."""
        return self.mends in ("treatment", "caster")


@frozen(kw_only=True)
class Healing:
    on: bool = False
    credit: Annotated[str, Length(100)]
    wound_types: Annotated[Mapping[str, WoundType], Entries(1, 25)]  # the first is the default
    # (the least damage factor, the difficulty of healing it), in rising order
    difficulties: Annotated[tuple[tuple[int, int], ...], Entries(1, 12)]
    heals_itself: Damage  # a wound below this damage factor needs no roll
    heals_whole: Damage  # one below this goes altogether when it is lowered
    needs_care: Damage  # one from this up gets no roll of its own
    therapy_difficulty: int
    trauma: str  # the fault that a mental wound becomes, unless its location names it
    constitution: str
    willpower: str
    therapy: Annotated[tuple[str, ...], Entries(1, 12)]  # a therapist rolls the best of these
    # The same for lifting a magical wound, where the rules have no magic.
    thaumaturgy: Annotated[tuple[str, ...], Entries(1, 12)]


@frozen
class Trauma:
    """A mental wound that has become a fault."""

    fault: str
    penalty: int  # to therapy


@frozen(kw_only=True)
class Build:
    """A kind of machine: what it adds to its Mass to get its Structure, Power and Volume."""

    structure: int
    power: int
    volume: int
    about: Prose = ""


@frozen(kw_only=True)
class ArmourClass:
    values: Annotated[Mapping[str, int], Entries(1, 25)]  # by era
    about: Prose = ""


@frozen(kw_only=True)
class ArmourScale:
    on: bool = False
    bruise_band: bool = False
    bruise_depth: Amount  # how far short of the armour a blow can fall and still bruise
    bruise_damage: Amount
    volume_a_point: Rate  # so much Volume costs a point of armour
    classes: Annotated[Mapping[str, ArmourClass], Entries(1, 25)]
    builds: Annotated[Mapping[str, Build], Entries(1, 25)]


@frozen
class Machine:
    """A vehicle or a robot. Its Mass is the sheet's Scale."""

    structure: int
    power: int
    volume: int
    occupants: tuple[str, ...] = ()
