"""A transaction is kept whole or not at all, wherever its caller is cancelled."""

import asyncio
import threading

import aiosqlite
import pytest

from bot.store.database import Database

STEPS = ("BEGIN", "first write", "second write", "COMMIT")


@pytest.fixture
async def database(tmp_path):
    database = await Database.open(tmp_path)
    yield database
    await database.close()


def trackers(*channels):
    async def work(connection):
        for channel in channels:
            await connection.execute_fetchall("INSERT INTO tracker VALUES (1, ?, 0)", (channel,))

    return work


@pytest.mark.parametrize("cancellations", [1, 2])
@pytest.mark.parametrize("step", STEPS)
async def test_a_cancelled_write_is_never_half_kept(database, monkeypatch, step, cancellations):
    queued, resume = asyncio.Event(), threading.Event()
    execute, steps = aiosqlite.Connection._execute, iter(STEPS)

    def stalling(connection, statement, *arguments):
        def stalled(*arguments):
            resume.wait()
            return statement(*arguments)

        if next(steps, None) != step:
            return execute(connection, statement, *arguments)
        queued.set()
        return execute(connection, stalled, *arguments)

    monkeypatch.setattr(aiosqlite.Connection, "_execute", stalling)
    cut = asyncio.create_task(database.write(trackers(1, 2)))
    await queued.wait()
    following = asyncio.create_task(database.write(trackers(3)))
    for _ in range(cancellations):  # the second interrupts the wait for the rollback
        cut.cancel()
        await asyncio.sleep(0)
    resume.set()
    await following

    with pytest.raises(asyncio.CancelledError):
        await cut
    kept = await database.read(lambda c: c.execute_fetchall("SELECT channel_id FROM tracker"))
    assert kept == ([(1,), (2,), (3,)] if step == "COMMIT" else [(3,)])
