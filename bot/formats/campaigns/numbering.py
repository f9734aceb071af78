"""Gives a campaign's characters and fights new ids, wherever those occur."""

from collections.abc import Mapping
from functools import cache
from typing import Any, get_args

import attrs
from attrs import evolve

from bot.formats.campaigns.archive import Archive
from bot.rules.combat.fights import Fight

# What a number in a field of each name stands for. A fight's own `id` is the exception.
_OF_TURNS = ("whose", "current", "reached", "delayed", "sharing", "mob")
_IDS = {"fight": "fight"} | dict.fromkeys(
    ("id", "active", "chosen", "holder", "caster", "grips", "foe", "treated_by", *_OF_TURNS),
    "character",
)


def _holds_ids(kind: Any) -> bool:
    return bool(_id_fields(kind)) if attrs.has(kind) else any(map(_holds_ids, get_args(kind)))


@cache
def _id_fields(cls: type) -> tuple[str, ...]:
    """The fields that are ids, or have some within them."""
    return tuple(f.name for f in attrs.fields(cls) if f.name in _IDS or _holds_ids(f.type))


def renumbered(archive: Archive, first: int) -> tuple[Archive, int]:
    """The campaign with ids that count up from `first`, and how many it takes.

    Characters keep their order. An id whose record has gone, such as an old wound's fight, gets a
    new one too, so that it can't come to mean something else.
    """
    fresh: dict[tuple[str, int], int] = {}

    def walk(value: Any, meaning: str) -> Any:
        if isinstance(value, int):
            return fresh.setdefault((meaning, value), first + len(fresh))
        if isinstance(value, tuple):
            return tuple(walk(each, meaning) for each in value)
        if isinstance(value, Mapping):
            return {key: walk(each, meaning) for key, each in value.items()}
        if value is None:
            return None
        ids = _IDS | {"id": "fight"} if isinstance(value, Fight) else _IDS
        names = _id_fields(value.__class__)
        return evolve(value, **{n: walk(getattr(value, n), ids.get(n, "")) for n in names})

    def relinked(record: Any) -> Any:
        """In a section's record, only `character` and `fight` are ids."""
        links = (name for name in ("character", "fight") if hasattr(record, name))
        return evolve(record, **{name: walk(getattr(record, name), name) for name in links})

    walk(tuple(sorted(sheet.id for sheet in archive.characters)), "character")
    archive = walk(archive, "")
    sections = (evolve(s, records=tuple(map(relinked, s.records))) for s in archive.sections)
    return evolve(archive, sections=tuple(sections)), len(fresh)
