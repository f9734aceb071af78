"""`/award`, and spending what was awarded."""

from bot.errors import Refusal
from bot.formats import names
from bot.message import say
from bot.play import find_character, options
from bot.play.character import edits
from bot.play.context import Notice, Table
from bot.rules.model.character import Character
from bot.rules.model.ruleset import Ruleset
from bot.rules.progress import advancement


def for_sale(rules: Ruleset, sheet: Character) -> dict[str, object]:
    """What XP can buy: a level of a trait, a new gift, or the loss of a fault."""
    terms = rules.advancement
    gifts = {n: gift for n, gift in rules.gifts.items() if n not in sheet.gifts and terms.gift}
    faults = dict.fromkeys(sheet.faults if terms.fault else ())
    return {**options.traits(rules, sheet), **gifts, **faults}


async def raise_trait(
    table: Table, trait: str, character: str | None = None, force: bool = False
) -> Notice:
    sheet, rules = await find_character.acting(table, character), table.rules
    actor, traits = await table.actor(sheet), options.traits(rules, sheet)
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
    await edits.keep(table, advance.sheet)
    words = say(
        told + " for {cost} XP, and has {xp} left.",
        who=actor.who,
        name=name,
        level=edits.rung(rules, advance.level or 0),
        cost=advance.cost,
        xp=advance.sheet.xp,
    )
    return await table.done("raise", words, secret=sheet.npc)


async def convert(table: Table, character: str | None = None) -> Notice:
    actor = await table.actor(await find_character.acting(table, character))
    sheet = await edits.keep(table, advancement.convert(actor))
    words = say(
        "{who} trades {price} Fudge points for 1 XP. Now: {xp} XP, Fudge points {points}.",
        who=actor.who,
        price=table.rules.advancement.fudge_points_per_xp,
        xp=sheet.xp,
        points=sheet.fudge_points,
    )
    return await table.done("convert", words, secret=sheet.npc)
