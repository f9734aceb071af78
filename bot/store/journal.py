"""The journal: who did what, with which dice, and each part before and after."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from typing import Any, Literal, TypedDict

from attrs import evolve, frozen

from bot.store.database import Connection
from bot.store.ledger import WHOLE, Change, Ledger
from bot.store.records import dump, from_body, to_body

# A `change` can be undone. `/undo` passes over a plain `roll`, and over a `note` such as an undo.
Kind = Literal["change", "roll", "note"]


class Repeated(Exception):
    """Discord sent an interaction that has been applied already."""


@frozen
class Highlight:
    """Something for the recap. It holds only what the whole table saw."""

    kind: Literal["fight", "wound", "roll", "award"]
    subject: str
    detail: str = ""
    value: int = 0


@frozen(kw_only=True)
class Entry:
    id: int = 0
    channel: int
    user: int
    at: int
    kind: Kind = "change"
    verb: str
    summary: str
    public_summary: str | None  # None where players may not know of it
    used_dice: bool = False
    once: str | None = None  # no two entries share one, which makes a double tap harmless
    revises: int | None = None  # the entry that first made this action
    answers: int | None = None  # the check that asked for this roll
    characters: tuple[int, ...] = ()  # the characters in the action
    body: Any = None  # what is needed to resolve the action again
    highlights: tuple[Highlight, ...] = ()
    undone: bool = False
    message: int | None = None


class EntryFields(TypedDict, total=False):
    """The fields of an `Entry` that a use case may set."""

    user: int
    kind: Kind
    public_summary: str | None
    used_dice: bool
    once: str
    revises: int
    answers: int
    characters: tuple[int, ...]
    body: object
    highlights: tuple[Highlight, ...]


_COLUMNS = {
    "id": "id",
    "channel_id": "channel",
    "user_id": "user",
    "at": "at",
    "kind": "kind",
    "verb": "verb",
    "summary": "summary",
    "public_summary": "public_summary",
    "used_dice": "used_dice",
    "once": "once",
    "revises": "revises",
    "answers": "answers",
    "cast_ids": "characters",
    "deed": "body",
    "highlights": "highlights",
    "undone": "undone",
    "message_id": "message",
}
_JSON = ("characters", "body", "highlights")


def _json(text: str | None) -> Any:
    return None if text is None else json.loads(text)


def _text(value: object) -> str | None:
    return None if value is None else dump(value)


def _entry(row: Iterable[Any]) -> Entry:
    fields = dict(zip(_COLUMNS.values(), row, strict=True))
    return from_body(fields | {name: _json(fields[name]) for name in _JSON}, Entry)


class Journal:
    def __init__(self, connection: Connection, ledger: Ledger) -> None:
        self._connection, self._ledger = connection, ledger
        self._scope = ledger.guild, ledger.campaign

    async def append(self, entry: Entry, interaction: int | None) -> tuple[Entry, Sequence[Change]]:
        """Writes the ledger's saved records, and the entry that explains them."""
        changes = await self._ledger.flush()
        fields = {name: getattr(entry, name) for name in _COLUMNS.values()}
        fields |= {"id": None, "characters": dump(entry.characters), "body": _text(entry.body)}
        fields["highlights"] = dump([to_body(each) for each in entry.highlights])
        values = (*self._scope, interaction, *fields.values())
        try:
            cursor = await self._connection.execute(
                f"INSERT INTO entry (guild_id, campaign_id, interaction_id, {', '.join(_COLUMNS)})"
                f" VALUES ({', '.join('?' * len(values))})",
                values,
            )
        except sqlite3.IntegrityError as error:
            raise Repeated from error
        entry = evolve(entry, id=cursor.lastrowid or 0)
        if changes:
            await self._connection.executemany(
                "INSERT INTO change VALUES (?, ?, ?, ?, ?, ?, ?)",
                [
                    (
                        self._scope[0],
                        entry.id,
                        c.kind,
                        c.id,
                        c.part,
                        _text(c.before),
                        _text(c.after),
                    )
                    for c in changes
                ],
            )
        return entry, changes

    async def _entries(self, where: str, *values: object) -> list[Entry]:
        rows = await self._connection.execute_fetchall(
            f"SELECT {', '.join(_COLUMNS)} FROM entry"
            f" WHERE guild_id = ? AND campaign_id = ? AND {where}",
            (*self._scope, *values),
        )
        return [_entry(row) for row in rows]

    async def _newest(self, where: str, *values: object) -> Entry | None:
        return next(iter(await self._entries(f"{where} ORDER BY id DESC LIMIT 1", *values)), None)

    async def get(self, entry: int) -> Entry | None:
        return await self._newest("id = ?", entry)

    async def taken(self, once: str) -> Entry | None:
        return next(iter(await self._entries("once = ?", once)), None)

    async def taken_under(self, start: str) -> Entry | None:
        """An entry whose `once` begins so."""
        return next(iter(await self._entries("once > ?3 AND once < ?3 || '~'", start)), None)

    async def latest_change(self, channel: int, user: int | None) -> Entry | None:
        where = (
            "channel_id = ?3 AND kind = 'change' AND NOT undone AND (user_id = ?4 OR ?4 IS NULL)"
        )
        return await self._newest(where, channel, user)

    async def latest_marking_action(self, channel: int, after: int) -> Entry | None:
        """The channel's latest blow, spell or treatment since that entry, unless undone."""
        where = "channel_id = ? AND id > ? AND kind = 'change' AND NOT undone AND deed NOTNULL"
        return await self._newest(where, channel, after)

    async def latest_action(self, character: int, viewer: int | None) -> Entry | None:
        """A character's latest action. With a `viewer`, others' secret ones are left out."""
        return await self._newest(
            "revises IS NULL AND NOT undone"
            " AND (?4 IS NULL OR user_id = ?4 OR public_summary NOTNULL)"
            " AND EXISTS (SELECT 1 FROM json_each(cast_ids) WHERE value = ?3)",
            character,
            viewer,
        )

    async def actors_since(self, entry: int) -> set[int]:
        """Whoever has attacked or cast since that entry."""
        rows = await self._connection.execute_fetchall(
            "SELECT json_extract(deed, '$.action.actor') FROM entry WHERE guild_id = ?"
            " AND campaign_id = ? AND id > ? AND verb IN ('attack', 'cast') AND NOT undone",
            (*self._scope, entry),
        )
        return {row[0] for row in rows}

    async def set_characters(self, entry: int, characters: Sequence[int]) -> None:
        """Keeps an action's cast true to its latest version."""
        await self._update(entry, "cast_ids = ?", dump(characters))

    async def revisions(self, entry: int) -> list[Entry]:
        return sorted(await self._entries("revises = ?", entry), key=lambda each: each.id)

    async def answers(self, check: int) -> list[Entry]:
        return await self._entries("answers = ?", check)

    async def page(self, channel: int, *, public: bool, skip: int, size: int) -> list[Entry]:
        """The channel's entries, newest first."""
        where = (
            "channel_id = ? AND (public_summary NOTNULL OR NOT ?) ORDER BY id DESC LIMIT ? OFFSET ?"
        )
        return await self._entries(where, channel, public, size, skip)

    async def highlights_since(self, verb: str) -> list[Highlight]:
        """From the entries after the last with that verb, with each action as last revised."""
        rows = await self._connection.execute_fetchall(
            "SELECT max(id), highlights FROM entry WHERE guild_id = ?1 AND campaign_id = ?2"
            " AND NOT undone AND coalesce(revises, id) > (SELECT coalesce(max(id), 0) FROM entry"
            "  WHERE guild_id = ?1 AND campaign_id = ?2 AND verb = ?3 AND NOT undone)"
            " GROUP BY coalesce(revises, id) ORDER BY coalesce(revises, id)",
            (*self._scope, verb),
        )
        return [from_body(each, Highlight) for row in rows for each in json.loads(row[1])]

    async def changes(self, entry: int) -> list[Change]:
        rows = await self._connection.execute_fetchall(
            "SELECT kind, record_id, part, before, after FROM change"
            " WHERE entry_id = ? AND guild_id = ?",
            (entry, self._scope[0]),
        )
        return [Change(row[0], row[1], row[2], _json(row[3]), _json(row[4])) for row in rows]

    async def last_to_change(
        self, kind: str, record: int, parts: Sequence[str], before: int | None = None
    ) -> Entry | None:
        """The latest entry, still standing, that changed one of those parts of a record."""
        return await self._newest(
            "NOT undone AND kind != 'note' AND (id < ?6 OR ?6 IS NULL) AND id IN ("
            " SELECT entry_id FROM change WHERE guild_id = ?1 AND kind = ?3 AND record_id = ?4"
            " AND part IN (SELECT value FROM json_each(?5)))",
            *(kind, record, dump([*parts, WHOLE]), before),
        )

    async def last_id(self) -> int:
        (row,) = await self._connection.execute_fetchall(
            "SELECT max(id) FROM entry WHERE guild_id = ? AND campaign_id = ?", self._scope
        )
        return int(row[0] or 0)

    async def parts_before(self, kind: str, record: int, since: int) -> dict[str, Any]:
        """Each part of a record that has changed after an entry, as it stood then."""
        rows = await self._connection.execute_fetchall(
            "SELECT part, before FROM change WHERE guild_id = ? AND kind = ? AND record_id = ?"
            " AND entry_id > ? AND part != '*' ORDER BY entry_id DESC",
            (self._scope[0], kind, record, since),
        )
        return {row[0]: _json(row[1]) for row in rows}

    async def mark_undone(self, entry: int) -> None:
        await self._update(entry, "undone = 1, once = NULL")

    async def _update(self, entry: int, change: str, *values: object) -> None:
        await self._connection.execute_fetchall(
            f"UPDATE entry SET {change} WHERE guild_id = ? AND campaign_id = ? AND id = ?",
            (*values, *self._scope, entry),
        )
