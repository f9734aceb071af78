"""`/undo` and the Undo button: put back each changed part, unless it has changed again since."""

from typing import Any

from attrs import frozen

from bot.errors import Refusal
from bot.message import say
from bot.play.actions import performing
from bot.play.campaign import house_rules
from bot.play.context import GameContext, Notice
from bot.play.revise import replay
from bot.play.revise.replay import CardUpdate
from bot.rules.combat.fights import Fight
from bot.rules.model.character import Character
from bot.store.journal import Entry
from bot.store.ledger import WHOLE, Change
from bot.store.records import SOFT_PARTS, Campaign, with_parts


@frozen
class Undone:
    notice: Notice
    card: CardUpdate | None


def _differing(first: dict[str, Any] | None, second: dict[str, Any] | None) -> set[str]:
    if first is None or second is None:
        return set() if first is second else {WHOLE}
    return {part for part in first | second if first.get(part) != second.get(part)} - SOFT_PARTS


async def _touched_since(game: GameContext, entry: Entry, change: Change) -> bool:
    """Whether a later entry changed the part, even back: that entry must stay undoable."""
    if change.part in SOFT_PARTS:
        return False
    last = await game.journal.last_to_change(change.kind, change.id, [change.part])
    return last is not None and last.id > entry.id


async def _put_back(game: GameContext, entry: Entry, change: Change) -> None:
    body, part = await game.ledger.body(change.kind, change.id), change.part
    if part == WHOLE:
        if changed := _differing(body, change.after):
            raise await replay.blocked_at(game, change.kind, change.id, changed)
        game.ledger.restore(change.kind, change.id, change.before)
    elif body and body.get(part) == change.after and not await _touched_since(game, entry, change):
        game.ledger.restore(change.kind, change.id, with_parts(body, {part: change.before}))
    elif part not in SOFT_PARTS:
        raise await replay.blocked_at(game, change.kind, change.id, [part])


async def _check_consistent(game: GameContext) -> None:
    """Refuses if the parts that were put back make no sense together."""
    for fight in game.ledger.saved(Fight):
        if fight.turn.current is not None and fight.combatant(fight.turn.current) is None:
            raise await replay.blocked_at(game, "fight", fight.id, ["turn", "order"])
    for campaign in game.ledger.saved(Campaign):
        game.save(campaign)  # which loads its restored rules
    for sheet in game.ledger.saved(Character):
        if sheet.fight is not None and await game.fight_of(sheet) is None:
            raise await replay.blocked_at(game, "fight", sheet.fight, [])
    await house_rules.check_sheets_fit(game)


def _check_rights(game: GameContext, entry: Entry) -> None:
    if game.is_gm:
        return
    if entry.user != game.caller.user:
        raise Refusal("Only a GM can undo what someone else did.")
    if entry.used_dice:
        problem = "“{what}” used dice, so only a GM can undo it. Change on its card keeps the dice."
        raise Refusal(problem, what=entry.public_summary or entry.summary)


async def _check_turn_unused(game: GameContext, entry: Entry) -> None:
    """A player can't take back a turn in which someone has acted, who would then act twice."""
    if game.is_gm or all(each.part != "turn" for each in await game.journal.changes(entry.id)):
        return
    if later := await game.journal.latest_marking_action(entry.channel, entry.id):
        raise replay.blocked_by(game, later)


async def _card(game: GameContext, entry: Entry) -> CardUpdate | None:
    """The action's card as it should now stand."""
    if entry.body is None:
        return None
    found = await replay.versions(game, entry.revises or entry.id)
    first, record = found.first, found.record
    await game.journal.set_characters(first.id, record.action.characters if record.rolls else ())
    if record.rules != performing.fingerprint(game):
        return None
    return await replay.card_update(game, first, await replay.report_as_revised(game, found))


async def _undo(game: GameContext, entry: Entry) -> Undone:
    """Takes back an entry, and with it any later revision of the same action."""
    later = await game.journal.revisions(entry.revises or entry.id)
    for each in reversed([entry, *(e for e in later if e.id > entry.id and not e.undone)]):
        _check_rights(game, each)
        await _check_turn_unused(game, each)
        await replay.check_unfollowed(game, each.revises or each.id)
        for change in await game.journal.changes(each.id):
            await _put_back(game, each, change)
        await _check_consistent(game)
        await game.journal.mark_undone(each.id)

    template = "{user} undid: {what}"
    shown = entry.public_summary and say(template, user=game.caller.name, what=entry.public_summary)
    whole = say(template, user=game.caller.name, what=entry.summary)
    await game.record("undo", whole, kind="note", public_summary=shown.text() if shown else None)
    return Undone(Notice(shown or whole, private=not shown), await _card(game, entry))


async def undo(game: GameContext) -> Undone:
    """`/undo`: takes back the channel's latest change, or for a player their own latest."""
    user = None if game.is_gm else game.caller.user
    entry = await game.journal.latest_change(game.caller.channel, user)
    if entry is None:
        whose = "in this channel" if game.is_gm else "of yours in this channel"
        raise Refusal("There is no change {whose} to undo. See `/history`.", whose=whose)
    return await _undo(game, entry)


async def undo_card(game: GameContext, entry: int) -> Undone:
    """The Undo button: takes back the card's action, and its revisions."""
    first = (await replay.versions(game, entry)).first
    if first.undone:
        raise Refusal("That has been undone already.")
    return await _undo(game, first)
