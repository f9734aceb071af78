"""A running bot's upkeep: the daily backup, and erasing removed servers and old journal entries."""

import asyncio
import logging
from datetime import UTC, datetime
from pathlib import Path

from bot.host import clock
from bot.host.logs import logging_failure
from bot.host.servers import Servers
from bot.store import backups, upkeep
from bot.store.database import Database

log = logging.getLogger(__name__)

_INTERVAL_SECONDS = 60 * 60  # so a backup that failed is tried again within the hour


class DailyUpkeep:
    """Does the upkeep that is due, each hour."""

    def __init__(self, database: Database, servers: Servers, data_dir: Path) -> None:
        self._database, self._servers, self._data_dir = database, servers, data_dir
        self._time = clock.ConfirmedTime()

    async def run(self) -> None:
        """Runs until cancelled. The backup comes first, so that it holds what is then erased."""
        while True:
            with logging_failure("The daily backup"):
                today = datetime.fromtimestamp(clock.now(), UTC).date()
                if made := await asyncio.to_thread(backups.daily, self._data_dir, today):
                    log.info("Backed up to %s", made)
            with logging_failure("Tidying the database"):
                await self._erase_expired()
            await asyncio.sleep(_INTERVAL_SECONDS)

    async def _erase_expired(self) -> None:
        database, entries = self._database, 0
        now = self._time.read(await database.read(upkeep.discord_time))
        servers = await self._servers.erase_removed()
        await database.write(lambda c: upkeep.expire_drafts(c, now))
        while pruned := await database.write(lambda c: upkeep.prune(c, now)):
            entries += pruned
        await database.empty_log()
        if servers or entries:
            log.info("Erased %d removed server(s) and %d old journal entries", servers, entries)
