"""The `damage_types` module's data. It is always loaded, and a sheet keeps it while it is off."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import frozen

from bot.rules.model.bounds import Aliases, Damage, Days, Entries, Length, Prose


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
