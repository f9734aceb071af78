"""Starting and ending a fight, and a GM's changes to its order."""

from attrs import evolve

from bot import limits
from bot.errors import Refusal
from bot.formats import names
from bot.message import say
from bot.play import find_character
from bot.play.context import Notice, Table
from bot.play.fight import combatants, tracker, turns
from bot.play.fight.tracker import Tracker
from bot.play.visibility import veil
from bot.rules.combat import fights
from bot.rules.combat.fights import Fight
from bot.rules.engine.sums import Who
from bot.rules.model.character import Character
from bot.rules.model.names import fold
from bot.rules.model.turns import Turn
from bot.store.journal import Highlight

_FOES_NAMED = 8  # in the recap


async def start(table: Table, name: str | None = None) -> Tracker:
    table.require_gm("start a fight")
    if table.fight_here:
        raise Refusal("There is a fight in this channel already. Finish it with `/fight end`.")
    roster = await combatants.prepared(table, name) if name else None
    # What a GM called a prepared fight may be a spoiler, so it isn't shown.
    title = names.new_name(name) if name and not roster else ""
    (number,) = await table.guild.new_ids()
    table.save(Fight(id=number, channel=table.caller.channel, turn=Turn(number), name=title))
    party = await find_character.party(table)
    combatants.seat(table, [sheet for sheet in party if sheet.fight is None])
    for foe in await combatants.foes(table, roster.text) if roster else ():
        await combatants.muster(table, foe)
    await table.record("start", say("{gm} started a fight", gm=table.caller.name), used_dice=True)
    busy = [Who.of(sheet) for sheet in party if sheet.fight is not None]
    told = "Still in another channel's fight, which `/fight end` with `who` ends: {who}."
    return await tracker.view(table, table.fight, news=veil(say(told, who=busy)) if busy else None)


async def _fight_with(table: Table, who: str) -> Fight:
    """Reaches a fight from anywhere, since its channel may have been deleted."""
    sheet = await find_character.find(table, who)
    if (fight := await table.fight_of(sheet)) is None:
        raise Refusal("{name} isn't in a fight.", name=sheet.name)
    return fight


async def end(table: Table, who: str | None = None) -> Notice:
    table.require_gm("end a fight")
    fight, foes, put_away = await _fight_with(table, who) if who else table.fight, [], False
    for sheet in (await table.ledger.several(Character, (c.id for c in fight.order))).values():
        if sheet.fight not in (None, fight.id):
            continue
        foes += [sheet.name] if sheet.npc and not sheet.hidden else []
        if sheet.extra:
            table.ledger.delete(sheet)
            put_away = put_away or not sheet.hidden
        elif sheet.fight == fight.id:
            table.save(fights.after_fight(sheet))
    table.ledger.delete(fight)
    rounds = fight.turn.round
    words = say("The fight ended in round {rounds}.", rounds=rounds)
    advice = "The foes made for it are put away; `/undo` brings it all back." if put_away else ""
    if len(foes) > _FOES_NAMED + 1:
        foes = [*foes[:_FOES_NAMED], f"and {len(foes) - _FOES_NAMED} more"]
    highlight = Highlight("fight", fight.name, ", ".join(foes), rounds)
    return await table.done("end", words, advice=advice, highlights=(highlight,))


async def withdraw(table: Table, fight: Fight, sheet: Character) -> Fight:
    """Takes someone out of a fight. If it was their turn, the turn passes on."""
    left = fights.leave(fight, sheet.id, await turns.out_of(table, fight))
    if fight.turn.current is not None and left.turn.current is None:
        left = await turns.advanced(table, left)
    table.save(left, fights.after_fight(sheet))
    return left


async def passed_on(table: Table, before: Fight | None, notice: Notice) -> Tracker | Notice:
    """A change that has passed the turn here answers with a fresh tracker, to ping the next."""
    fight = table.fight_here
    if before is None or fight is None or fight.turn.number == before.turn.number:
        return notice
    if notice.private:
        return evolve(await tracker.view(table, fight, moved=True), aside=notice.words)
    return await tracker.view(table, fight, moved=True, news=notice.words)


async def remove(table: Table, who: str) -> Tracker | Notice:
    before, named = table.fight, await find_character.several(table, who)
    leaving = [find_character.controlled(table, turns.fighting(table, sheet)) for sheet in named]
    # Whoever has the turn goes last, so that it passes to someone who stays.
    for sheet in sorted(leaving, key=lambda each: each.id in before.acting):
        await withdraw(table, table.fight, sheet)
    told = "{who} leaves the fight." if len(leaving) == 1 else "Leaving the fight: {who}."
    words = say(told, who=[Who.of(sheet) for sheet in leaving])
    notice = await table.done("leave", words, secret=any(sheet.hidden for sheet in leaving))
    return await passed_on(table, before, notice)


async def _hidden_copies(table: Table, typed: str) -> list[Character]:
    """`Goblin` or `Goblins` for all of this fight's hidden Goblin 1, Goblin 2 and so on."""
    if table.fight_here is None or await find_character.whole_name(table, typed):
        return []
    stems = fold(typed), fold(typed).removesuffix("s")
    sheets = (await tracker.combatants(table, table.fight)).values()
    return [sheet for sheet in sheets if sheet.hidden and fold(combatants.stem(sheet)) in stems]


async def reveal(table: Table, who: str) -> Notice:
    table.require_gm("reveal someone")
    hidden = await _hidden_copies(table, who)
    hidden = hidden or [sheet for sheet in await find_character.several(table, who) if sheet.hidden]
    if not hidden:
        raise Refusal("Nobody of that name is hidden.")
    shown = [evolve(sheet, hidden=False) for sheet in hidden]
    table.save(*shown)
    return await table.done("reveal", say("Revealed: {who}.", who=[Who.of(s) for s in shown]))


async def move(
    table: Table,
    who: str,
    initiative: int | None = None,
    before: str | None = None,
    after: str | None = None,
) -> Notice:
    table.require_gm("change the order")
    sheet = await turns.combatant(table, who)
    if [initiative, before, after].count(None) != 2:
        raise Refusal("Say where, with just one of `initiative`, `before` and `after`.")
    if initiative is None:
        beside = await turns.combatant(table, before or after)
        table.save(fights.move(table.fight, sheet.id, beside.id, after=before is None))
    else:
        combatants.reseat(table, sheet, initiative)
    words = say("{who} has a new place in the order.", who=Who.of(sheet))
    return await table.done("move", words, secret=sheet.hidden, quiet=True)


async def reroll(table: Table, who: str | None = None) -> Notice:
    table.require_gm("reroll initiative")
    fight = table.fight
    if not who:
        table.save(evolve(fight, order=await turns.rerolled(table, fight)))
        words = say("Initiative is rolled afresh. Whoever has acted this round waits for the next.")
        return await table.done("reroll", words, used_dice=True)
    sheet = await turns.combatant(table, who)
    rolled = combatants.reseat(table, sheet, None)
    words = say("{who}'s initiative is now {at:+d}.", who=Who.of(sheet), at=rolled)
    return await table.done("reroll", words, secret=sheet.hidden, used_dice=True)


async def note(table: Table, who: str, text: str | None = None) -> Notice:
    sheet, fight = find_character.controlled(table, await turns.combatant(table, who)), table.fight
    text = names.tidy(text or "")
    if len(text) > limits.NOTE:
        raise Refusal("A note holds at most {limit:,} characters. Shorten it.", limit=limits.NOTE)
    order = tuple(evolve(each, note=text) if each.id == sheet.id else each for each in fight.order)
    table.save(evolve(fight, order=order))
    words = say("{who} has a new note." if text else "{who} has no note now.", who=Who.of(sheet))
    return await table.done("note", words, secret=sheet.hidden, quiet=True)
