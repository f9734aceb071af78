"""`/award`, and spending what was awarded."""

from attrs import evolve

from bot import limits
from bot.formats import names
from bot.formats.words import Refusal, say
from bot.play import amending, editing, people, reading
from bot.play.table import Notice, Table
from bot.rules import advancement
from bot.rules.character import Character
from bot.rules.ruleset import Ruleset
from bot.rules.sums import Who
from bot.store.journal import Highlight


def _awarded(sheet: Character, xp: int, fudge_points: int) -> Character:
    for what, had, change in (
        ("XP", sheet.xp, xp),
        ("Fudge points", sheet.fudge_points, fudge_points),
    ):
        if had + change < 0:
            raise Refusal(
                "{name} has only {had} {what} to take back.", name=sheet.name, had=had, what=what
            )
    return evolve(sheet, xp=sheet.xp + xp, fudge_points=sheet.fudge_points + fudge_points)


async def _loot(table: Table, item: str, count: int | None) -> tuple[str, int]:
    """An item under the name that the party or the gear lists already have for it."""
    carried = [name for sheet in await people.party(table) for name in sheet.items]
    name, number = amending.counted(item, count, carried)
    lists = editing.catalogue(table.rules)
    gear = {listed: entry for kind in editing.GEAR for listed, entry in lists[kind].items()}
    return names.exact(name, carried) or names.exact(name, gear) or name, number


async def award(
    table: Table,
    xp: int = 0,
    fudge_points: int = 0,
    item: str | None = None,
    count: int | None = None,
    character: str | None = None,
) -> Notice:
    table.require_gm("make an award")
    if count is not None and not item:
        raise Refusal("`count` is how many of an item. Name the `item` too.")
    prizes = {
        "XP": reading.within(xp, "XP", -limits.AWARD, limits.AWARD),
        "Fudge points": reading.within(fudge_points, "fudge points", -limits.AWARD, limits.AWARD),
    }
    loot, number = await _loot(table, item, count) if item else ("", 0)
    given = [(what, amount) for what, amount in (*prizes.items(), (loot, number)) if amount]
    if not given:
        raise Refusal("Say what is awarded: `xp`, `fudge_points` or an `item`.")
    winners = await (people.several(table, character) if character else people.whole_party(table))
    for sheet in winners:
        sheet = _awarded(sheet, xp, fudge_points)
        await editing.keep(table, editing.with_items(sheet, loot, number) if item else sheet)
    words = say(
        "{who}: {prizes}" + (" each." if len(winners) > 1 else "."),
        who=[Who.of(sheet) for sheet in winners],
        prizes=[say("{amount:+,d} {what}", amount=amount, what=what) for what, amount in given],
    )
    players = (sheet for sheet in winners if not sheet.npc)
    highlights = tuple(Highlight("award", s.name, *prize) for s in players for prize in given)
    secret = any(sheet.npc for sheet in winners)
    return await table.done("award", words, secret=secret, highlights=highlights)


def for_sale(rules: Ruleset, sheet: Character) -> dict[str, object]:
    """What XP can buy: a level of a trait, a new gift, or the loss of a fault."""
    terms = rules.advancement
    gifts = {n: gift for n, gift in rules.gifts.items() if n not in sheet.gifts and terms.gift}
    faults = dict.fromkeys(sheet.faults if terms.fault else ())
    return {**reading.traits(rules, sheet), **gifts, **faults}


async def raise_trait(
    table: Table, trait: str, character: str | None = None, force: bool = False
) -> Notice:
    sheet, rules = await people.acting(table, character), table.rules
    actor, traits = await table.actor(sheet), reading.traits(rules, sheet)
    # A gift or a fault that can't be bought is still recognised, so that the rule is named.
    name = names.exact(trait, traits) or names.exact(
        trait, {**rules.gifts, **dict.fromkeys(sheet.faults)}
    )
    name = name or names.find(trait, for_sale(rules, sheet), "trait")
    if name in traits:
        advance = advancement.raise_trait(actor, name, table.forcing(force))
        told = "{who} raises {name} to {level}"
    elif name in sheet.faults:
        advance = advancement.buy_off(actor, name, table.forcing(force))
        told = "{who} is rid of {name}"
    elif name in sheet.gifts:
        raise Refusal("{who} has {name} already.", who=sheet.name, name=name)
    else:
        advance = advancement.buy_gift(actor, name, table.forcing(force))
        told = "{who} gains {name}"
    await editing.keep(table, advance.sheet)
    words = say(
        told + " for {cost} XP, and has {xp} left.",
        who=actor.who,
        name=name,
        level=editing.rung(rules, advance.level or 0),
        cost=advance.cost,
        xp=advance.sheet.xp,
    )
    return await table.done("raise", words, secret=sheet.npc)


async def convert(table: Table, character: str | None = None) -> Notice:
    actor = await table.actor(await people.acting(table, character))
    sheet = await editing.keep(table, advancement.convert(actor))
    words = say(
        "{who} trades {price} Fudge points for 1 XP. Now: {xp} XP, Fudge points {points}.",
        who=actor.who,
        price=table.rules.advancement.fudge_points_per_xp,
        xp=sheet.xp,
        points=sheet.fudge_points,
    )
    return await table.done("convert", words, secret=sheet.npc)
