"""What keeps the database small: forgetting old history and drafts.

Each function runs in a transaction. Times are Unix seconds.
"""

from typing import Any

from bot.store.database import Connection, fetch
from bot.store.records import dump

DAY = 24 * 60 * 60
GRACE_DAYS = 30  # that a server's data outlasts the bot's removal
JOURNAL_DAYS = 365
JOURNAL_ENTRIES = 10_000  # of each campaign
JOURNAL_KEPT = 100  # a campaign's newest entries, which are never too old
BATCH = 200  # actions and checks pruned in one transaction

LISTED = "(SELECT value FROM json_each(?1))"
_OF_CAMPAIGN = "FROM entry WHERE guild_id = ?1 AND campaign_id = ?2"


async def discord_time(connection: Connection) -> int:
    """When the newest entry or draft was made. Discord dates both, and a draft lasts a day."""
    found = await fetch(
        connection,
        "SELECT max(coalesce((SELECT at FROM entry ORDER BY id DESC LIMIT 1), 0),"
        " coalesce((SELECT max(expires) - ? FROM draft), 0))",
        DAY,
    )
    return int(found[0][0])


async def expire_drafts(connection: Connection, now: int) -> None:
    await fetch(connection, "DELETE FROM draft WHERE expires < ?", now)


async def _prune_campaign(connection: Connection, guild: int, campaign: int, oldest: int) -> int:
    """Erases a batch. An action goes with its revisions and a check its rolls, once all are due."""
    found = await fetch(
        connection,
        "WITH RECURSIVE cut (id) AS MATERIALIZED (SELECT max("
        f"  coalesce((SELECT id {_OF_CAMPAIGN} ORDER BY id DESC LIMIT 1 OFFSET ?4), 0),"
        f"  min(coalesce((SELECT id {_OF_CAMPAIGN} ORDER BY id DESC LIMIT 1 OFFSET ?6), 0),"
        f"   coalesce((SELECT id - 1 {_OF_CAMPAIGN} AND at >= ?3 ORDER BY id LIMIT 1),"
        f"    (SELECT max(id) {_OF_CAMPAIGN}))))),"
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
        *(guild, campaign, oldest, JOURNAL_ENTRIES, BATCH, JOURNAL_KEPT),
    )
    await fetch(connection, f"DELETE FROM entry WHERE id IN {LISTED}", dump([r[0] for r in found]))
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
        f" AND ((SELECT at {own} ORDER BY id LIMIT 1) < ?"
        f"  AND (SELECT id {own} LIMIT 1 OFFSET ?) NOTNULL"
        f"  OR (SELECT max(id) {own}) > counted AND (SELECT id {own} LIMIT 1 OFFSET ?) NOTNULL)"
        " ORDER BY guild_id, campaign_id LIMIT 1",
        *(*after, oldest, JOURNAL_KEPT, JOURNAL_ENTRIES),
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
