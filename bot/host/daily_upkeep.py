"""The chores of a running bot: the daily backup, and forgetting what is no longer wanted."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from pathlib import Path

import discord

from bot.client import FudgeBot
from bot.store import backups, upkeep
from bot.store.database import Connection, Unavailable, Work
from bot.store.files import Unusable

log = logging.getLogger(__name__)

ROUND_SECONDS = 60 * 60  # so a backup that failed is tried again within the hour


def _now() -> int:
    return int(time.time())


class DailyUpkeep:
    def __init__(self, bot: FudgeBot, data_dir: Path) -> None:
        self._bot, self._data_dir = bot, data_dir
        # An outage is `guild_unavailable`, which changes nothing.
        bot.add_listener(self._removed, "on_guild_remove")
        bot.add_listener(self._joined, "on_guild_join")

    async def run(self) -> None:
        """Until cancelled. The backup comes first, so that it holds whatever is then erased."""
        await self._bot.wait_until_ready()  # only then has every shard named its servers
        while True:
            await _attempt("The daily backup", self._back_up)
            await _attempt("Tidying the database", self._tidy)
            await asyncio.sleep(ROUND_SECONDS)

    async def _back_up(self) -> None:
        today = datetime.now(UTC).date()
        if made := await asyncio.to_thread(backups.daily, self._data_dir, today):
            log.info("Backed up to %s", made)

    async def _tidy(self) -> None:
        async def forget(connection: Connection) -> int:
            # These are the servers of this process's shards, and its database has no others.
            await upkeep.reconcile(connection, [guild.id for guild in self._bot.guilds], _now())
            return await upkeep.purge(connection, _now())

        database, entries = self._bot.database, 0
        servers = await database.write(forget)
        while pruned := await database.write(lambda c: upkeep.prune(c, _now())):
            entries += pruned
        await database.empty_log()
        if servers or entries:
            log.info("Erased %d removed server(s) and %d old journal entries", servers, entries)

    async def _removed(self, guild: discord.Guild) -> None:
        await self._note(lambda c: upkeep.note_removed(c, guild.id, _now()))
        log.info("Removed from server %d, whose data stays %d days", guild.id, upkeep.GRACE_DAYS)

    async def _joined(self, guild: discord.Guild) -> None:
        await self._note(lambda c: upkeep.note_present(c, [guild.id]))
        log.info("Added to server %d", guild.id)

    async def _note(self, work: Work[None]) -> None:
        """If this fails, the next round notices the change."""
        await _attempt("Noting a change of servers", lambda: self._bot.database.write(work))


async def _attempt(called: str, chore: Callable[[], Awaitable[None]]) -> None:
    try:
        await chore()
    except (Unusable, Unavailable) as error:
        log.error("%s failed, and will be tried again within the hour: %s", called, error)
    except Exception:
        log.exception("%s failed, and will be tried again within the hour", called)
