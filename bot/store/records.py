"""The kinds of record that a campaign holds, and how each is stored."""

import json
from collections.abc import Mapping
from operator import attrgetter
from types import UnionType
from typing import Any, NamedTuple, TypeVar

from attrs import Factory, frozen
from cattrs.preconf.json import make_converter
from cattrs.strategies import configure_tagged_union

from bot.rules.combat.fights import Fight
from bot.rules.model.character import Character
from bot.rules.model.names import fold

T = TypeVar("T")
Body = dict[str, Any]
Row = tuple[object, ...]


@frozen(kw_only=True)
class Campaign:
    id: int
    name: str
    ruleset: str
    gms: tuple[int, ...]
    options: Mapping[str, str] = Factory(dict)
    house_rules: str = ""  # the GM's file, as they wrote it


@frozen
class PlayerSettings:
    """What one user keeps in a campaign."""

    id: int  # the user's
    active: int | None = None
    macros: Mapping[str, str] = Factory(dict)


@frozen
class Roster:
    """A prepared fight."""

    id: int
    name: str
    text: str


Record = Campaign | Character | Fight | PlayerSettings | Roster

KINDS: dict[type, str] = {
    Campaign: "campaign",
    Character: "character",
    Fight: "fight",
    PlayerSettings: "seat",
    Roster: "roster",
}
CLASSES: dict[str, type[Record]] = {kind: cls for cls, kind in KINDS.items()}

# Parts that only remember a habit. They never stop an undo or a revision.
SOFT_PARTS = frozenset({"exercised", "wielded", "active", "attacks"})


class Columns(NamedTuple):
    """What a record is looked up by. `key` is unique within its kind and campaign."""

    key: str | None = None
    name: str | None = None
    owner_id: int | None = None
    fight_id: int | None = None
    known: bool | None = None


def columns(record: Record) -> Columns:
    match record:
        case Character():
            return Columns(fold(record.name), record.name, record.owner, record.fight, record.known)
        case Fight():
            return Columns(str(record.channel))
        case PlayerSettings():
            return Columns(owner_id=record.id)
    return Columns(fold(record.name), record.name)


# A default is left out, which keeps the journal small and lets old records gain new parts.
# So a released default is part of the stored format, and never changes.
_converter = make_converter(omit_if_default=True, unstruct_collection_overrides={tuple: list})


dump = json.JSONEncoder(separators=(",", ":")).encode


def store_by_kind(union: UnionType) -> None:
    """Stores each class of a union with its `kind`, which tells them apart when they are read."""
    configure_tagged_union(union, _converter, tag_generator=attrgetter("kind"), tag_name="kind")


def to_body(value: object) -> Any:
    """Plain JSON data. Tuples are lists, so that it equals what is read back."""
    return _converter.unstructure(value)


def from_body(body: object, cls: type[T]) -> T:
    return _converter.structure(body, cls)


def with_parts(body: Body, parts: Mapping[str, Any]) -> Body:
    """The body with parts as the journal holds them, where None is a part at its default."""
    return {part: value for part, value in {**body, **parts}.items() if value is not None}


def to_row(record: Record) -> Row:
    """The record's row, after its guild and campaign."""
    return KINDS[type(record)], record.id, *columns(record), dump(_converter.unstructure(record))
