"""`/undo` and the Undo button: put each part back, if it still stands as it was left."""

from typing import Any

from attrs import frozen

from bot.errors import Refusal
from bot.message import say
from bot.play.actions import performing
from bot.play.actions.kinds import Deed
from bot.play.campaign import house_rules
from bot.play.context import Notice, Table
from bot.play.revise import replay
from bot.play.revise.replay import Repost
from bot.rules.combat.fights import Fight
from bot.rules.model.character import Character
from bot.store.journal import Entry
from bot.store.ledger import WHOLE, Change
from bot.store.records import SOFT_PARTS, Campaign, from_body, with_parts


@frozen
class Undone:
    notice: Notice
    card: Repost | None


def _differing(first: dict[str, Any] | None, second: dict[str, Any] | None) -> set[str]:
    if first is None or second is None:
        return set() if first is second else {WHOLE}
    return {part for part in first | second if first.get(part) != second.get(part)} - SOFT_PARTS


async def _touched_since(table: Table, entry: Entry, change: Change) -> bool:
    """Even a part that has come back to the same value: what brought it back must stay undoable."""
    if change.part in SOFT_PARTS:
        return False
    last = await table.journal.last_to_change(change.kind, change.id, [change.part])
    return last is not None and last.id > entry.id


async def _put_back(table: Table, entry: Entry, change: Change) -> None:
    body = await table.ledger.body(change.kind, change.id)
    if change.part == WHOLE:
        moved, restored = _differing(body, change.after), change.before
    elif await _touched_since(table, entry, change):
        moved, restored = {change.part}, None
    elif body is not None and body.get(change.part) == change.after:
        moved, restored = set(), with_parts(body, {change.part: change.before})
    elif change.part in SOFT_PARTS:
        return
    else:
        moved, restored = {change.part}, None
    if moved:
        raise await replay.built_on(table, change.kind, change.id, moved)
    table.ledger.restore(change.kind, change.id, restored)


async def _check_whole(table: Table) -> None:
    """Parts that were each put back rightly must still make sense together."""
    for fight in table.ledger.saved(Fight):
        if fight.turn.current is not None and fight.combatant(fight.turn.current) is None:
            raise await replay.built_on(table, "fight", fight.id, ["turn", "order"])
    for campaign in table.ledger.saved(Campaign):
        table.save(campaign)
    for sheet in table.ledger.saved(Character):
        if sheet.fight is not None and await table.fight_of(sheet) is None:
            raise await replay.built_on(table, "fight", sheet.fight, [])
    await house_rules.check_sheets_fit(table)


def _check_rights(table: Table, entry: Entry) -> None:
    if table.is_gm:
        return
    if entry.user != table.caller.user:
        raise Refusal("Only a GM can undo what someone else did.")
    if entry.used_dice:
        raise Refusal(
            "“{what}” used dice, so only a GM can undo it. Change on its card keeps the dice.",
            what=entry.public_summary or entry.summary,
        )


async def _check_turn_unused(table: Table, entry: Entry) -> None:
    """A player can't take back a turn in which someone has acted, who would then act twice."""
    if table.is_gm or all(each.part != "turn" for each in await table.journal.changes(entry.id)):
        return
    if later := await table.journal.latest_deed(entry.channel, entry.id):
        raise replay.in_the_way(table, later)


async def _card(table: Table, entry: Entry) -> Repost | None:
    """The action's card as it should now stand."""
    if entry.deed is None:
        return None
    found = await replay.versions(table, entry.revises or entry.id)
    deed = from_body(found.standing[-1].deed, Deed)
    await table.journal.recast(found.first.id, deed.action.cast if deed.rolls else ())
    if deed.rules != performing.fingerprint(table):
        return None
    return await replay.repost(table, found.first, await replay.retell(table, found, deed))


async def _undo(table: Table, entry: Entry) -> Undone:
    """Takes back an entry, and with it any later revision of the same action."""
    later = await table.journal.revisions(entry.revises or entry.id)
    for each in reversed([entry, *(e for e in later if e.id > entry.id and not e.undone)]):
        _check_rights(table, each)
        await _check_turn_unused(table, each)
        await replay.check_unfollowed(table, each.revises or each.id)
        for change in await table.journal.changes(each.id):
            await _put_back(table, each, change)
        await _check_whole(table)
        await table.journal.mark_undone(each.id)

    told = "{user} undid: {what}"
    shown = entry.public_summary and say(told, user=table.caller.name, what=entry.public_summary)
    whole = say(told, user=table.caller.name, what=entry.summary)
    await table.record("undo", whole, kind="note", public_summary=shown.text() if shown else None)
    return Undone(Notice(shown or whole, private=not shown), await _card(table, entry))


async def undo(table: Table) -> Undone:
    """The channel's latest change, or for a player their own latest."""
    user = None if table.is_gm else table.caller.user
    entry = await table.journal.latest_change(table.caller.channel, user)
    if entry is None:
        whose = "in this channel" if table.is_gm else "of yours in this channel"
        raise Refusal("There is no change {whose} to undo. See `/history`.", whose=whose)
    return await _undo(table, entry)


async def undo_card(table: Table, entry: int) -> Undone:
    first = (await replay.versions(table, entry)).first
    if first.undone:
        raise Refusal("That has been undone already.")
    return await _undo(table, first)
