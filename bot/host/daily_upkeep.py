"""A running bot's upkeep: the daily backup, and erasing removed servers and old journal entries."""

import asyncio
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import discord

from bot.client import FudgeBot
from bot.store import backups, upkeep
from bot.store.database import Connection, Unavailable
from bot.store.files import Unusable

log = logging.getLogger(__name__)

_INTERVAL_SECONDS = 60 * 60  # so a backup that failed is tried again within the hour


def _now() -> int:
    return int(time.time())


class DailyUpkeep:
    """Does the upkeep that is due each hour, and records when the bot joins or leaves a server."""

    def __init__(self, bot: FudgeBot, data_dir: Path) -> None:
        self._bot, self._data_dir = bot, data_dir
        # An outage is `guild_unavailable`, which changes nothing.
        bot.add_listener(self._on_removed, "on_guild_remove")
        bot.add_listener(self._on_joined, "on_guild_join")

    async def run(self) -> None:
        """Runs until cancelled. The backup comes first, so that it holds what is then erased."""
        await self._bot.wait_until_ready()  # only then has every shard named its servers
        while True:
            with _logging_failure("The daily backup"):
                today = datetime.now(UTC).date()
                if made := await asyncio.to_thread(backups.daily, self._data_dir, today):
                    log.info("Backed up to %s", made)
            with _logging_failure("Tidying the database"):
                await self._erase_expired()
            await asyncio.sleep(_INTERVAL_SECONDS)

    async def _erase_expired(self) -> None:
        async def erase_removed_servers(connection: Connection) -> int:
            # These are the servers of this process's shards, and its database has no others.
            await upkeep.reconcile(connection, [guild.id for guild in self._bot.guilds], _now())
            return await upkeep.purge(connection, _now())

        database, entries = self._bot.database, 0
        servers = await database.write(erase_removed_servers)
        while pruned := await database.write(lambda c: upkeep.prune(c, _now())):
            entries += pruned
        await database.empty_log()
        if servers or entries:
            log.info("Erased %d removed server(s) and %d old journal entries", servers, entries)

    async def _on_removed(self, guild: discord.Guild) -> None:
        with _logging_failure("Noting a change of servers"):
            await self._bot.database.write(lambda c: upkeep.note_removed(c, guild.id, _now()))
        log.info("Removed from server %d, whose data stays %d days", guild.id, upkeep.GRACE_DAYS)

    async def _on_joined(self, guild: discord.Guild) -> None:
        with _logging_failure("Noting a change of servers"):
            await self._bot.database.write(lambda c: upkeep.note_present(c, [guild.id]))
        log.info("Added to server %d", guild.id)


@contextmanager
def _logging_failure(job: str) -> Iterator[None]:
    """Logs a failure and carries on, since the next hour's upkeep makes up for it."""
    try:
        yield
    except (Unusable, Unavailable) as error:
        log.error("%s failed, and will be tried again within the hour: %s", job, error)
    except Exception:
        log.exception("%s failed, and will be tried again within the hour", job)
