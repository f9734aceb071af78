"""The SQLite file, and the one path by which it is written."""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TypeVar

import aiosqlite

from bot.store.schema import APPLICATION_ID, MIGRATIONS

T = TypeVar("T")
Connection = aiosqlite.Connection
Work = Callable[[Connection], Awaitable[T]]

FILE_NAME = "fudgebot.db"


class Unusable(Exception):
    """The database can't be opened. The message is one line for whoever hosts the bot."""


class Unavailable(Exception):
    """The disk failed or is full. The transaction was rolled back."""


async def _one(connection: Connection, query: str) -> int:
    (row,) = await connection.execute_fetchall(query)
    return int(row[0])


async def _migrate(connection: Connection, path: Path) -> None:
    version = await _one(connection, "PRAGMA user_version")
    ours = await _one(connection, "PRAGMA application_id") == APPLICATION_ID
    if not ours and await _one(connection, "SELECT count(*) FROM sqlite_master"):
        raise Unusable(f"{path} is not a fudgebot database. Move it, or use another data folder.")
    if version > len(MIGRATIONS):
        raise Unusable(f"{path} was written by a newer fudgebot. Upgrade to open it.")
    await connection.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
        "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
    )
    for number, script in enumerate(MIGRATIONS[version:], version + 1):
        await connection.executescript(
            f"BEGIN IMMEDIATE; {script}; PRAGMA application_id = {APPLICATION_ID};"
            f"PRAGMA user_version = {number}; COMMIT;"
        )


class _Lane:
    """A connection that runs one transaction at a time."""

    def __init__(self, connection: Connection, begin: str) -> None:
        self._connection, self._begin = connection, begin
        self._lock = asyncio.Lock()

    async def run(self, work: Work[T]) -> T:
        # aiosqlite still runs a statement whose caller was cancelled, so a transaction must
        # not be abandoned half way: it gets a task of its own.
        return await asyncio.shield(self._transact(work))

    async def _transact(self, work: Work[T]) -> T:
        async with self._lock:
            try:
                await self._connection.execute_fetchall(self._begin)
                result = await work(self._connection)
                await self._connection.commit()
            except BaseException as error:
                await self._connection.rollback()
                if (
                    isinstance(error, sqlite3.OperationalError)
                    or type(error) is sqlite3.DatabaseError
                ):
                    raise Unavailable(str(error)) from error
                raise
            return result

    async def close(self) -> None:
        async with self._lock:
            await self._connection.close()


class Database:
    """One writer, and one reader so that autocomplete and forms never wait for the disk."""

    def __init__(self, writer: Connection, reader: Connection) -> None:
        self._writer = _Lane(writer, "BEGIN IMMEDIATE")
        self._reader = _Lane(reader, "BEGIN")

    @classmethod
    async def open(cls, folder: Path) -> "Database":
        path, opened = folder / FILE_NAME, []
        try:
            await asyncio.to_thread(folder.mkdir, parents=True, exist_ok=True)
            opened.append(await aiosqlite.connect(path, isolation_level=None))
            await _migrate(opened[0], path)
            opened.append(await aiosqlite.connect(path, isolation_level=None))
            await opened[1].execute_fetchall("PRAGMA query_only = ON")
        except BaseException as error:
            for connection in opened:
                await connection.close()
            if isinstance(error, OSError | sqlite3.Error):
                raise Unusable(f"Can't open {path}: {error}.") from error
            raise
        return cls(*opened)

    async def write(self, work: Work[T]) -> T:
        """Runs `work` alone, and keeps all of it or none. It must not call Discord."""
        return await self._writer.run(work)

    async def read(self, work: Work[T]) -> T:
        """Runs `work` on one consistent view of the data."""
        return await self._reader.run(work)

    async def close(self) -> None:
        await self._reader.close()
        await self._writer.close()
