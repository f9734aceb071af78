"""Whose a character is, whether they are being played, and deleting one."""

from typing import get_args

from attrs import evolve

from bot.errors import Refusal
from bot.formats import names
from bot.message import say
from bot.play import find_character
from bot.play.context import Notice, Table
from bot.play.fight import lifecycle
from bot.play.fight.tracker import Tracker
from bot.rules.engine.sums import Who
from bot.rules.model.character import Character, Status
from bot.store.records import Seat

STATES: tuple[Status, ...] = get_args(Status)


async def use(table: Table, character: str) -> Notice:
    sheet = await find_character.acting(table, character)
    table.save(evolve(table.seat, active=sheet.id))
    words = say("{user} now plays {who}.", user=table.caller.name, who=Who.of(sheet))
    return await table.done("use", words, secret=sheet.npc, quiet=True)


async def out_of_fight(table: Table, sheet: Character) -> Character:
    if fight := await table.fight_of(sheet):
        await lifecycle.withdraw(table, fight, sheet)
    return await find_character.by_id(table, sheet.id)


async def delete(table: Table, character: str) -> Tracker | Notice:
    sheet, before = await find_character.acting(table, character), table.fight_here
    table.ledger.delete(await out_of_fight(table, sheet))
    words = say("Deleted {who}.", who=Who.of(sheet))
    notice = await table.done(
        "leave", words, advice="`/undo` brings the sheet back.", secret=sheet.npc, quiet=True
    )
    return await lifecycle.passed_on(table, before, notice)


async def status(table: Table, state: str, character: str | None = None) -> Tracker | Notice:
    """Those away, retired or dead stay out of fights, checks, rests and awards."""
    sheet, found = await find_character.acting(table, character), names.find(state, STATES, "state")
    chosen = next(each for each in STATES if each == found)
    secret, before = not sheet.known, table.fight_here
    if chosen != "playing":
        sheet = await out_of_fight(table, sheet)
    table.save(evolve(sheet, status=chosen))
    words = say("{who} is {state}.", who=Who.of(sheet), state=chosen)
    owned = await table.ledger.owned(sheet.owner) if sheet.owner else []
    spare = chosen != "playing" and any(each.status == "playing" for each in owned)
    absent = spare and all(each.owner != sheet.owner for each in await find_character.party(table))
    advice = "Their player joins the party again with `/character use`." if absent else ""
    notice = await table.done("leave", words, advice=advice, secret=secret)
    return await lifecycle.passed_on(table, before, notice)


async def assign(
    table: Table, player: int, player_name: str, is_bot: bool, character: str | None = None
) -> Notice:
    table.require_gm("hand a character to a player")
    if is_bot:
        raise Refusal("A bot can't play. Pick a member of the table.")
    sheet = await find_character.acting(table, character)
    sheet = evolve(sheet, owner=player, hidden=False, extra=False, minion=False, status="playing")
    seat = await table.ledger.get(Seat, player) or Seat(player)
    if table.seat.active == sheet.id and player != table.caller.user:
        table.save(evolve(table.seat, active=None))  # or the GM's own rolls would be theirs
    table.save(sheet, evolve(seat, active=sheet.id))
    words = say("{player} now plays {who}.", player=player_name, who=Who.of(sheet))
    return await table.done("assign", words)
