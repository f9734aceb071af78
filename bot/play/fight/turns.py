"""Moving the turn: Next, back and delay."""

from collections.abc import Callable

from bot.errors import Refusal
from bot.message import say
from bot.play import find_character
from bot.play.context import Notice, Table
from bot.play.fight import tracker
from bot.play.fight.tracker import Tracker
from bot.rules.combat import fights
from bot.rules.combat.fights import Fight, Order
from bot.rules.engine.actor import Actor
from bot.rules.engine.sums import Who
from bot.rules.model.character import Character
from bot.rules.model.turns import Turn
from bot.store.records import from_body, to_body


async def out_of(table: Table, fight: Fight) -> set[int]:
    sheets = await tracker.combatants(table, fight)
    return {key for key, sheet in sheets.items() if tracker.unable(sheet, table.rules)}


async def _reroller(table: Table, fight: Fight) -> Callable[[Order], Order]:
    sheets = await tracker.combatants(table, fight)

    def roll(character: int) -> fights.Combatant:
        actor = Actor(sheets[character], table.rules, fight.turn)
        return fights.roll_initiative(actor, table.chance)

    return lambda order: fights.rerolled(order, roll)


async def rerolled(table: Table, fight: Fight) -> Order:
    return (await _reroller(table, fight))(fight.order)


async def advanced(table: Table, fight: Fight) -> Fight:
    each_round = table.rules.table.initiative == "each_round"
    reroll = await _reroller(table, fight) if each_round else None
    return fights.advance(fight, await out_of(table, fight), reroll)


def fighting(table: Table, sheet: Character) -> Character:
    if table.fight.combatant(sheet.id) is None:
        raise Refusal("{name} isn't in this fight. `/fight show` lists who is.", name=sheet.name)
    return sheet


async def combatant(table: Table, typed: str | None) -> Character:
    """Someone in this channel's fight: the one named, else whoever the caller acts as."""
    if table.fight and typed:
        return fighting(table, await find_character.find(table, typed))
    current = await find_character.whose_turn(table) if table.is_gm else None
    return fighting(table, current or await find_character.acting(table, None))


def fight_on_button(table: Table, fight: int, turn: int | None = None) -> Fight:
    """The fight that a button was made for, if it hasn't moved on since."""
    if table.fight_here is None or table.fight_here.id != fight:
        raise Refusal("That fight is over.")
    if turn not in (None, table.fight.turn.number):
        raise Refusal("The turn has already moved on. Use the newest tracker, or `/fight show`.")
    return table.fight


async def next_turn(table: Table, button: tuple[int, int] | None = None) -> Tracker:
    before = fight_on_button(table, *button) if button else table.fight
    current = await find_character.whose_turn(table)
    if not (table.is_gm or (current and table.controls(current))):
        raise Refusal("Only a GM, or whoever has the turn, can pass it on.")
    fight = await advanced(table, before)
    table.save(fight)
    if (current := await find_character.whose_turn(table)) is None:
        raise Refusal("Nobody in this fight can act. Use `/fight add`, `/heal` or `/fight end`.")
    summary = say("Round {round}: {who}'s turn", round=fight.turn.round, who=Who.of(current))
    if current.hidden and not table.is_gm:  # `/undo` reads a summary back to its author
        summary = say("{user} passed the turn", user=table.caller.name)
    await table.record(
        "next", summary, secret=current.hidden, used_dice=fight.order != before.order
    )
    return await tracker.view(table, fight, moved=True)


async def _earlier(table: Table, fight: Fight) -> Fight:
    """The fight as it was before the turn last moved, with whoever has joined or left since."""
    journal, number = table.journal, fight.turn.number
    entry = await journal.last_to_change("fight", fight.id, ["turn"])
    while entry:
        changes = {c.part: c for c in await journal.changes(entry.id) if c.kind == "fight"}
        if moved := changes.get("turn"):
            before, after = from_body(moved.before, Turn), from_body(moved.after, Turn)
            if before.number < after.number == number:
                number, order = before.number, changes.get("order")
                # A delay or a new round's initiative is taken back too, if nothing came after it.
                if order and entry.verb != "leave" and order.after == to_body(fight).get("order"):
                    fight = from_body(to_body(fight) | {"order": order.before}, Fight)
                parts = await journal.parts_before("fight", fight.id, entry.id - 1)
                then = parts.get("order", to_body(fight).get("order")) or []
                if earlier := fights.rewind(fight, before, from_body(then, Order)):
                    return earlier
        entry = await journal.last_to_change("fight", fight.id, ["turn"], entry.id)
    raise Refusal("There is no earlier turn to go back to.")


async def back(table: Table) -> Tracker:
    table.require_gm("turn the tracker back")
    fight = await _earlier(table, table.fight)
    table.save(fight)
    await table.record("back", say("{gm} went back a turn", gm=table.caller.name))
    return await tracker.view(table, fight, moved=True)


async def delay(table: Table, who: str | None = None, after: str | None = None) -> Tracker | Notice:
    sheet, before = find_character.controlled(table, await combatant(table, who)), table.fight
    awaited = (await combatant(table, after)).id if after else None
    hidden = [key for key, each in (await tracker.combatants(table, before)).items() if each.hidden]
    fight = fights.delay(before, sheet.id, await out_of(table, before), awaited, hidden)
    table.save(fight)
    words = say("{who} waits until later in the round.", who=Who.of(sheet))
    notice = await table.done("delay", words, secret=sheet.hidden)
    if fight.turn == before.turn:
        return notice
    return await tracker.view(table, fight, moved=True, news=None if sheet.hidden else words)
