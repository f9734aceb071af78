"""The SQLite file, and the one path by which it is written."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

import aiosqlite

from bot.store import backups, schema
from bot.store.files import FILE_NAME, explained
from bot.store.shards import EVERY, Shards, label

log = logging.getLogger(__name__)

T = TypeVar("T")
Connection = aiosqlite.Connection
Work = Callable[[Connection], Awaitable[T]]


class Unavailable(Exception):
    """The disk failed or is full. The transaction was rolled back."""


def _prepare(folder: Path, shards: Shards) -> int:
    """Gives the database's version, once it is known to be sound and, if old, is backed up."""
    folder.mkdir(parents=True, exist_ok=True)
    found = backups.vet(folder, shards)
    label(folder, shards)
    if found.outdated:
        backup = backups.before_upgrade(folder, found.version, datetime.now(UTC).date())
        log.info("Upgrading the database. As it was, it is in %s", backup)
    return found.version


async def _migrate(connection: Connection, version: int) -> None:
    """All in one transaction, so that after a failure the old release can still run."""
    await connection.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
        "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
    )
    if scripts := schema.MIGRATIONS[version:]:
        await connection.executescript(
            f"BEGIN IMMEDIATE; {';'.join(scripts)};"
            f"PRAGMA application_id = {schema.APPLICATION_ID};"
            f"PRAGMA user_version = {len(schema.MIGRATIONS)}; COMMIT;"
        )


class _Lane:
    """A connection that runs one transaction at a time."""

    def __init__(self, connection: Connection, begin: str) -> None:
        self._connection, self._begin = connection, begin
        self._lock = asyncio.Lock()

    async def run(self, work: Work[T]) -> T:
        async with self._lock:
            try:
                await self._connection.execute_fetchall(self._begin)
                result = await work(self._connection)
                await self._connection.commit()
            except BaseException as error:
                # aiosqlite runs what it was given in order, even if the caller is cancelled, so
                # this follows a BEGIN that is still queued and precedes the next one. Should it
                # fail, the next BEGIN fails and brings it here again.
                with suppress(sqlite3.Error):
                    await self._connection.rollback()
                if (
                    isinstance(error, sqlite3.OperationalError)
                    or type(error) is sqlite3.DatabaseError
                ):
                    raise Unavailable(str(error)) from error
                raise
            return result

    async def alone(self, work: Work[object]) -> None:
        """Runs work of one statement, which is its own transaction and can't be cut in half."""
        async with self._lock:
            try:
                if self._connection.in_transaction:  # a rollback has failed
                    await self._connection.rollback()
                await work(self._connection)
            except sqlite3.DatabaseError as error:
                raise Unavailable(str(error)) from error

    async def close(self) -> None:
        async with self._lock:
            await self._connection.close()


class Database:
    """One writer, and one reader so that autocomplete and forms never wait for the disk."""

    def __init__(self, writer: Connection, reader: Connection) -> None:
        self._writer = _Lane(writer, "BEGIN IMMEDIATE")
        self._reader = _Lane(reader, "BEGIN")

    @classmethod
    async def open(cls, folder: Path, shards: Shards = EVERY) -> "Database":
        """Raises `Unusable`, having changed nothing, unless the data is fit for those shards."""
        path, opened = folder / FILE_NAME, []
        try:
            with explained("open", path):
                version = await asyncio.to_thread(_prepare, folder, shards)
                opened.append(await aiosqlite.connect(path, isolation_level=None))
                await _migrate(opened[0], version)
                opened.append(await aiosqlite.connect(path, isolation_level=None))
                await opened[1].execute_fetchall("PRAGMA query_only = ON")
        except BaseException:
            for connection in opened:
                await connection.close()
            raise
        return cls(*opened)

    async def write(self, work: Work[T]) -> T:
        """Runs `work` alone, and keeps all of it or none. It must not call Discord."""
        return await self._writer.run(work)

    async def jot(self, work: Work[object]) -> None:
        """Runs a write of one statement, in a third of the trips to the database's thread."""
        await self._writer.alone(work)

    async def read(self, work: Work[T]) -> T:
        """Runs `work` on one consistent view of the data."""
        return await self._reader.run(work)

    async def empty_log(self) -> None:
        """Folds the write-ahead log into the file, so that nothing erased stays in the log."""
        await self._writer.alone(lambda c: c.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)"))

    async def close(self) -> None:
        await self._reader.close()
        await self._writer.close()
