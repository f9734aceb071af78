"""What keeps the database small: forgetting servers that the bot has left, and old history.

Each function runs inside `Database.write`. Times are Unix seconds.
"""

from collections.abc import Collection
from typing import Any

from bot.store.database import Connection, fetch
from bot.store.records import dump

DAY = 24 * 60 * 60
GRACE_DAYS = 30  # that a server's data outlasts the bot's removal
JOURNAL_DAYS = 365
JOURNAL_ENTRIES = 10_000  # of each campaign
BATCH = 200  # actions and checks pruned in one transaction

_LISTED = "(SELECT value FROM json_each(?1))"
_OF_CAMPAIGN = "FROM entry WHERE guild_id = ?1 AND campaign_id = ?2"


async def note_removed(connection: Connection, guild: int, now: int) -> None:
    """Starts a server's days of grace, unless they are running already."""
    query = "UPDATE guild SET removed = ?2 WHERE guild_id = ?1 AND removed IS NULL"
    await fetch(connection, query, guild, now)


async def note_present(connection: Connection, guilds: Collection[int]) -> None:
    """Stops the days of grace of servers that the bot is in, so that their data stays."""
    query = f"UPDATE guild SET removed = NULL WHERE removed NOTNULL AND guild_id IN {_LISTED}"
    await fetch(connection, query, dump(list(guilds)))


async def reconcile(connection: Connection, present: Collection[int], now: int) -> None:
    """Catches up with what happened while the bot was down.

    `present` is every server of this database that the bot is in, unavailable ones included.
    """
    await note_present(connection, present)
    absent = f"removed IS NULL AND guild_id != 0 AND guild_id NOT IN {_LISTED}"
    await fetch(connection, f"UPDATE guild SET removed = ?2 WHERE {absent}", dump([*present]), now)


async def purge(connection: Connection, now: int) -> int:
    """Erases expired drafts, and the servers whose grace has run out. Gives how many servers."""
    await fetch(connection, "DELETE FROM draft WHERE expires < ?", now)
    query = "SELECT guild_id, last_id FROM guild WHERE removed <= ?"
    if not (due := dict(await fetch(connection, query, now - GRACE_DAYS * DAY))):
        return 0
    for table in ("change", "entry", "record", "channel", "tracker", "draft", "guild"):
        await fetch(connection, f"DELETE FROM {table} WHERE guild_id IN {_LISTED}", dump(list(due)))
    await fetch(
        connection,
        "INSERT INTO guild (guild_id, last_id) VALUES (0, ?1)"
        " ON CONFLICT (guild_id) DO UPDATE SET last_id = max(last_id, ?1)",
        max(due.values()),
    )
    return len(due)


async def _prune_campaign(connection: Connection, guild: int, campaign: int, oldest: int) -> int:
    """Erases a batch. An action goes with its revisions and a check its rolls, once all are due."""
    found = await fetch(
        connection,
        "WITH RECURSIVE cut (id) AS MATERIALIZED (SELECT max("
        f"  coalesce((SELECT id {_OF_CAMPAIGN} ORDER BY id DESC LIMIT 1 OFFSET ?4), 0),"
        f"  coalesce((SELECT id - 1 {_OF_CAMPAIGN} AND at >= ?3 ORDER BY id LIMIT 1),"
        f"   (SELECT max(id) {_OF_CAMPAIGN})))),"
        " family (id) AS ("
        "  SELECT id FROM (SELECT id FROM entry AS first WHERE guild_id = ?1 AND campaign_id = ?2"
        "   AND id <= (SELECT id FROM cut) AND revises IS NULL AND answers IS NULL"
        "   AND NOT EXISTS (SELECT 1 FROM entry WHERE guild_id = ?1 AND revises = first.id"
        "    AND id > (SELECT id FROM cut))"
        "   AND NOT EXISTS (SELECT 1 FROM entry AS roll LEFT JOIN entry AS revision"
        "    ON revision.guild_id = ?1 AND revision.revises = roll.id"
        "    WHERE roll.guild_id = ?1 AND roll.answers = first.id"
        "    AND coalesce(revision.id, roll.id) > (SELECT id FROM cut))"
        "   ORDER BY id LIMIT ?5)"
        "  UNION SELECT entry.id FROM family JOIN entry ON guild_id = ?1 AND revises = family.id"
        "  UNION SELECT entry.id FROM family JOIN entry ON guild_id = ?1 AND answers = family.id)"
        " SELECT id FROM family",
        *(guild, campaign, oldest, JOURNAL_ENTRIES, BATCH),
    )
    await fetch(connection, f"DELETE FROM entry WHERE id IN {_LISTED}", dump([r[0] for r in found]))
    return len(found)


async def _next_to_prune(connection: Connection, after: tuple[int, int], oldest: int) -> Any:
    """The next campaign with history that is too old or too long, as its guild's id and its own.

    Counting a journal is the slow part, so one that hasn't grown isn't counted again.
    """
    own = "FROM entry WHERE (guild_id, campaign_id) = (record.guild_id, record.campaign_id)"
    found = await fetch(
        connection,
        "SELECT guild_id, campaign_id FROM record JOIN guild USING (guild_id)"
        " WHERE kind = 'campaign' AND (guild_id, campaign_id) > (?, ?)"
        f" AND ((SELECT at {own} ORDER BY id LIMIT 1) < ? OR (SELECT max(id) {own}) > counted"
        f"  AND (SELECT id {own} LIMIT 1 OFFSET ?) NOTNULL)"
        " ORDER BY guild_id, campaign_id LIMIT 1",
        *(*after, oldest, JOURNAL_ENTRIES),
    )
    return found[0] if found else None


async def prune(connection: Connection, now: int) -> int:
    """Erases one batch of history that is too old or past the count, and gives how many entries.

    Call it until it gives 0, each time in a new transaction, so that play goes on in between.
    """
    oldest, reached, pruned = now - JOURNAL_DAYS * DAY, (0, 0), 0
    while not pruned and (reached := await _next_to_prune(connection, reached, oldest)):
        pruned = await _prune_campaign(connection, reached[0], reached[1], oldest)
    await fetch(
        connection,
        "UPDATE guild SET counted = (SELECT coalesce(max(id), 0) FROM entry)"
        " WHERE guild_id < ?1 OR ?1 IS NULL",
        reached[0] if pruned else None,
    )
    return pruned
