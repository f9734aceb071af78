"""A database as a file: checking it without changing it, copying it, and keeping it to one bot.

Everything here blocks, so a running bot calls it on a thread.
"""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import filelock
from attrs import frozen

from bot.errors import Refusal
from bot.store import schema
from bot.store.shards import EVERY, Shards, label_of

FILE_NAME = "fudgebot.db"
LOCK_NAME = "fudgebot.lock"

_STAMP = "backup_shards"  # a table that only the backup of a split database has
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Unusable(Refusal):
    """A database can't be used. The message is one line for whoever hosts the bot."""


class Damaged(Unusable):
    def __init__(self, path: Path, why: str) -> None:
        super().__init__(
            "{path} is damaged ({why}), and was left as it is. "
            "`fudgebot restore` lists the backups that can take its place.",
            path=str(path),
            why=" ".join(why.replace("*** in database main ***", "").split()),
        )


@frozen
class Survey:
    """What a database file was found to hold."""

    version: int = 0  # 0 is a database with nothing in it yet
    guilds: frozenset[int] = frozenset()
    held: Shards = EVERY  # whose servers it has in full

    @property
    def outdated(self) -> bool:
        return 0 < self.version < len(schema.MIGRATIONS)


def beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


@contextmanager
def explained(doing: str, path: Path) -> Iterator[None]:
    """Turns what the disk or SQLite says while `doing` something to a file into one line."""
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
            raise Damaged(path, str(error)) from error
        raise Unusable(
            "Can't {doing} {path} ({why}). Check the disk's free space and the folder's owner.",
            doing=doing,
            path=str(path),
            why=getattr(error, "strerror", None) or str(error),
        ) from error


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Keeps other processes off the folder. The system lets go of it however this one ends."""
    lock = filelock.FileLock(folder / LOCK_NAME, timeout=0)
    with explained("lock", folder):
        try:
            lock.acquire()
        except filelock.Timeout:
            raise Unusable(
                "Another fudgebot is using {folder}. Stop it first, or set FUDGEBOT_DATA to "
                "another folder.",
                folder=str(folder),
            ) from None
    try:
        yield
    finally:
        lock.release()


def reading(path: Path, *, at_rest: bool = False) -> closing[sqlite3.Connection]:
    """A connection that leaves the file as it is. An ordinary one would fold in the log."""
    if beside(path, "-journal").exists():
        mode = "mode=rw"  # it was killed while changing to a log, and must roll that back
    elif at_rest and not beside(path, "-wal").exists():
        mode = "immutable=1"  # leaves no empty log behind
    else:
        mode = "mode=ro"
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?{mode}", uri=True))


def writing(path: Path) -> closing[sqlite3.Connection]:
    """A connection that writes. It is only for a copy that no bot has been given yet."""
    return closing(sqlite3.connect(path, isolation_level=None))


def number(connection: sqlite3.Connection, query: str) -> int:
    return int(connection.execute(query).fetchone()[0] or 0)


def tables(connection: sqlite3.Connection) -> list[str]:
    """The names of the bot's own tables, each of which has a `guild_id`."""
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
    return [name for (name,) in connection.execute(query)]


def survey(path: Path, *, thorough: bool = False) -> Survey:
    """Reads a database, refusing one that is damaged, newer or foreign. `thorough` adds indexes."""
    with explained("read", path):
        held = label_of(path.parent) if path.name == FILE_NAME else EVERY
        if not path.exists() or not path.stat().st_size:
            return Survey(held=held)
        with reading(path, at_rest=True) as connection:
            connection.execute("BEGIN")
            version = _version(connection, path)
            check = "integrity_check" if thorough else "quick_check"
            if (verdict := connection.execute(f"PRAGMA {check}(1)").fetchone()[0]) != "ok":
                raise Damaged(path, verdict)
            names, query = tables(connection), "SELECT DISTINCT guild_id FROM {}"
            guilds = {row[0] for name in names for row in connection.execute(query.format(name))}
            if _STAMP in names:
                (written,) = connection.execute(f"SELECT max(shards) FROM {_STAMP}").fetchone()
                stamped = Shards.parse(str(written), f"{_STAMP} in {path}")
                held = held if held.within(stamped) else stamped
    return Survey(version, frozenset(guilds - {0}), held)


def stamp(copy: Path, held: Shards) -> None:
    """Records in a database copy which shards it holds, as it has no label file beside it."""
    with writing(copy) as connection:
        connection.execute(f"DROP TABLE IF EXISTS {_STAMP}")
        if held != EVERY:
            query = f"CREATE TABLE {_STAMP} AS SELECT 0 AS guild_id, ? AS shards"
            connection.execute(query, (str(held),))


def _version(connection: sqlite3.Connection, path: Path) -> int:
    ours = number(connection, "PRAGMA application_id") == schema.APPLICATION_ID
    version = number(connection, "PRAGMA user_version")
    if not ours and (version or tables(connection)):
        problem = "{path} is not a fudgebot database. Move it, or use another."
        raise Unusable(problem, path=str(path))
    if version > len(schema.MIGRATIONS):
        raise Unusable(
            "{path} was written by a newer fudgebot, and was left as it is. Upgrade to open it.",
            path=str(path),
        )
    return version


def existing(path: Path) -> Survey:
    """A thorough survey, which also refuses a missing or empty file."""
    if not (found := survey(path, thorough=True)).version:
        raise Unusable("There is no fudgebot database at {path}.", path=str(path))
    return found


def check_shards(folder: Path, found: Survey, shards: Shards) -> None:
    """Refuses a database unless it has all the servers of those shards, and no others."""
    if not shards.within(found.held):
        raise Unusable(
            "{folder} has only the servers of shards {held}. Set FUDGEBOT_SHARDS={held}, or use "
            "another data folder.",
            folder=str(folder),
            held=str(found.held),
        )
    if strays := sorted(guild for guild in found.guilds if not shards.owns(guild)):
        raise Unusable(
            "That database has servers outside shards {shards}, such as {guild}. Divide it with "
            "`fudgebot split`, and give each process its own part.",
            shards=str(shards),
            guild=strays[0],
        )


def records(path: Path) -> Iterator[tuple[int, str, int, object]]:
    """Each record's server, kind, id and body, which is None if it isn't JSON."""
    query = "SELECT guild_id, kind, id, iif(json_valid(body), body, 'null') FROM record"
    with explained("read", path), reading(path, at_rest=True) as connection:
        for guild, kind, record, body in connection.execute(query):
            yield guild, kind, record, json.loads(body)


@contextmanager
def copied(source: Path, target: Path) -> Iterator[Path]:
    """Gives a copy of one moment of `source` to work on, which then becomes `target`.

    It takes that name only once it is checked and on the disk, so no crash leaves half a copy.
    """
    draft = beside(target, ".partial")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(mode=0o600)
        with reading(source) as connection:
            connection.execute("VACUUM INTO ?", (str(draft),))
        yield draft
        try:
            survey(draft, thorough=True)
        except Damaged:
            raise Damaged(source, "a copy of it failed the integrity check") from None
        flush(draft)
        draft.replace(target)
        flush(target.parent)
    finally:
        draft.unlink(missing_ok=True)


def flush(path: Path) -> None:
    """Waits until a file, or a folder's list of names, is on the disk."""
    if path.is_dir() and os.name == "nt":
        return  # Windows can't open a folder
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
