"""The limits that a ruleset's fields state in their types, as in `Annotated[int, Between(0, 2)]`.

A limit holds for all that its field contains, down to the next record. `formats.rulesets.bounds`
enforces them, and has the usual ones for a field that states none.
"""

from dataclasses import dataclass  # not attrs, which the code that walks types takes for a record
from enum import Enum, auto
from typing import Annotated

from bot import limits


@dataclass(frozen=True)
class Between:
    least: int
    most: int


class Entries(Between):
    """How many entries a list or a table has."""


@dataclass(frozen=True)
class Length:
    most: int  # characters of free text; without it, text must be a name


class Holds(Enum):
    ALIASES = auto()  # other names for its record: never blank, and no other record's
    LEVEL_KEYS = auto()  # keys such as -1 and 1, which as names would count as the same
    OVERLAYS = auto()  # changes to the ruleset, which are checked once they are laid over it


Level = Annotated[int, Between(-limits.LEVEL, limits.LEVEL)]
Damage = Annotated[int, Between(1, limits.DAMAGE)]
Days = Annotated[int, Between(1, limits.REST_DAYS)]
Amount = Annotated[int, Between(0, 100)]
Rate = Annotated[int, Between(1, 100)]
Prose = Annotated[str, Length(500)]
Aliases = Annotated[tuple[str, ...], Entries(0, 12), Holds.ALIASES]
