"""Opens and upgrades the database, and runs transactions on it."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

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


async def fetch(connection: Connection, query: str, *values: object) -> list[Any]:
    """Runs one statement, and gives its rows."""
    return list(await connection.execute_fetchall(query, values))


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
    """Upgrades the tables in one transaction, so that the old release runs after a failure."""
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


class _Queue:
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
                if type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError):
                    raise Unavailable(str(error)) from error
                raise
            return result

    async def run_statement(self, work: Work[object]) -> None:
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
    """The open database. It has a reader beside its writer, so that reads never wait for writes."""

    def __init__(self, writer: Connection, reader: Connection) -> None:
        self._writer = _Queue(writer, "BEGIN IMMEDIATE")
        self._reader = _Queue(reader, "BEGIN")

    @classmethod
    async def open(cls, folder: Path, shards: Shards = EVERY) -> "Database":
        """Opens a folder's database. Data unfit for those shards raises `Unusable`, untouched."""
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

    async def write_statement(self, work: Work[object]) -> None:
        """Runs a single write statement without BEGIN and COMMIT, so is faster than `write`."""
        await self._writer.run_statement(work)

    async def read(self, work: Work[T]) -> T:
        """Runs `work` on one consistent view of the data."""
        return await self._reader.run(work)

    async def empty_log(self) -> None:
        """Folds the write-ahead log into the file, so that nothing erased stays in the log."""
        await self.write_statement(
            lambda connection: fetch(connection, "PRAGMA wal_checkpoint(TRUNCATE)")
        )

    async def close(self) -> None:
        await self._reader.close()
        await self._writer.close()
