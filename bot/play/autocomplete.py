"""What autocomplete offers. It checks the same rights as the commands do."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from bot.formats import names, rulesets
from bot.play import find_character, options
from bot.play.campaign import lookup
from bot.play.character import edits, xp
from bot.play.combat import effects
from bot.play.context import Table
from bot.play.fight import tracker
from bot.play.magic.design import system as mana_magic
from bot.rules.engine import health
from bot.rules.engine.checks import UNAWARE
from bot.rules.magic.infusions import labelled
from bot.rules.magic.infusions import materials as infusible
from bot.rules.magic.spells import castable
from bot.rules.model.character import Character
from bot.rules.model.gifts import RollBonus
from bot.rules.model.magic.saves import SaveMagic
from bot.rules.model.names import fold
from bot.store.records import Roster

MOST = 25
Filled = Mapping[str, Any]  # the command's other options, so far
Suggester = Callable[[Table, str, Filled], Awaitable[list[str]]]
Source = Callable[[Table, Filled], Awaitable[names.Names]]


def among(source: Source) -> Suggester:
    async def suggest(table: Table, typed: str, filled: Filled) -> list[str]:
        return names.offer(typed, await source(table, filled))

    return suggest


def fixed(*choices: str) -> Suggester:
    async def suggest(table: Table, typed: str, filled: Filled) -> list[str]:
        return names.offer(typed, choices)

    return suggest


async def _actor(table: Table, filled: Filled) -> Character:
    return await find_character.acting(table, filled.get("character"))


async def _roller(table: Table, filled: Filled) -> list[Character]:
    if not table.playing:
        return []
    sheet = (
        await _actor(table, filled)
        if filled.get("character")
        else await find_character.default(table)
    )
    return [sheet] if sheet else []


async def _listed(table: Table, typed: str, owner: int | None = None) -> list[str]:
    """The database narrows the names down, so that a large campaign costs no more."""
    known, fight = not table.is_gm, table.fight_here.id if table.fight_here else None
    found = await table.ledger.listing(
        known=known, owner=owner, holding=fold(typed), first=fight, limit=MOST
    )
    if found or not typed:
        return [each.name for each in found]
    return names.closest(
        typed, [e.name for e in await table.ledger.listing(known=known, owner=owner)]
    )


async def anyone(table: Table, typed: str, filled: Filled) -> list[str]:
    return await _listed(table, typed)


async def own(table: Table, typed: str, filled: Filled) -> list[str]:
    return await _listed(table, typed, None if table.is_gm else table.caller.user)


async def viewable(table: Table, typed: str, filled: Filled) -> list[str]:
    if table.is_gm:
        return await _listed(table, typed)
    return names.offer(typed, [e.name for e in await table.ledger.listing(known=True) if e.owner])


def listing(suggester: Suggester) -> Suggester:
    """Completes the last of a list of names."""

    async def suggest(table: Table, typed: str, filled: Filled) -> list[str]:
        before, comma, last = typed.rpartition(",")
        found = await suggester(table, last.strip(), filled)
        return [f"{before}, {name}" for name in found] if comma else found

    return suggest


async def several(table: Table, typed: str, filled: Filled) -> list[str]:
    found = await listing(anyone)(table, typed, filled)
    return (
        [*found[: MOST - 1], find_character.PARTY]
        if find_character.PARTY.startswith(fold(typed))
        else found
    )


@among
async def combatants(table: Table, filled: Filled) -> names.Names:
    sheets = (await tracker.combatants(table, table.fight)).values()
    return [sheet.name for sheet in sheets if table.is_gm or not sheet.hidden]


@among
async def hidden(table: Table, filled: Filled) -> names.Names:
    table.require_gm("reveal someone")
    return [sheet.name for sheet in await table.ledger.all(Character) if sheet.hidden]


@among
async def recruits(table: Table, filled: Filled) -> names.Names:
    table.require_gm("add to a fight")
    listed = await table.ledger.listing()
    free = [each.name for each in listed if each.fight is None]
    return [*free, *table.rules.bestiary, *(each.name for each in listed)]


@among
async def rosters(table: Table, filled: Filled) -> names.Names:
    table.require_gm("prepare a fight")
    return [each.name for each in await table.ledger.listing(Roster)]


@among
async def traits(table: Table, filled: Filled) -> names.Names:
    return options.traits(table.rules, *await _roller(table, filled))


@among
async def listed_traits(table: Table, filled: Filled) -> names.Names:
    return options.traits(table.rules)


async def rollable(table: Table, typed: str, filled: Filled) -> list[str]:
    """Nothing merely close is offered: a tap on it would replace notation that was right."""
    sheets = await _roller(table, filled)
    known = [*table.seat.macros, *(options.traits(table.rules, *sheets) if sheets else ())]
    return [name for name in names.offer(typed, known) if fold(typed) in fold(name)]


async def gaugeable(table: Table, typed: str, filled: Filled) -> list[str]:
    """What `/odds` takes: whatever can be rolled, and spells."""
    known = [name for s in await _roller(table, filled) for name in castable(await table.actor(s))]
    return [n for n in known if fold(typed) in fold(n)] + await rollable(table, typed, filled)


@among
async def macros(table: Table, filled: Filled) -> names.Names:
    return list(table.seat.macros)


async def levels(table: Table, typed: str, filled: Filled) -> list[str]:
    words = table.rules.ladder.words
    return names.offer(typed, list(words)) if table.rules.ladder.shown else []


@among
async def situations(table: Table, filled: Filled) -> names.Names:
    sheet = await _actor(table, filled)
    bonuses = health.features(sheet, table.rules, RollBonus)
    return [
        *(name for name, bonus in bonuses if bonus.situational),
        *options.locations(table.rules, sheet),
    ]


@among
async def weapons(table: Table, filled: Filled) -> names.Names:
    return list((await table.actor(await _actor(table, filled))).arms)


@among
async def defences(table: Table, filled: Filled) -> names.Names:
    ways = [] if "spell" in filled else list(table.rules.attacks["weapon"].defences)
    profiles = table.rules.attacks.values()
    usual = (t for p in profiles for way in p.defences.values() for t in way.rolls if t[0] != "@")
    return [*ways, UNAWARE, *usual, *options.traits(table.rules)]


@among
async def infusions(table: Table, filled: Filled) -> names.Names:
    return list(labelled(await _actor(table, filled)))


@among
async def tracks(table: Table, filled: Filled) -> names.Names:
    return table.rules.tracks


@among
async def wound_levels(table: Table, filled: Filled) -> names.Names:
    return [level for track in table.rules.tracks.values() for level in track.levels]


@among
async def damage_types(table: Table, filled: Filled) -> names.Names:
    return options.types(table.rules)


@among
async def wound_types(table: Table, filled: Filled) -> names.Names:
    return table.rules.healing.wound_types if table.rules.healing.on else ()


@among
async def spells(table: Table, filled: Filled) -> names.Names:
    return castable(await table.actor(await _actor(table, filled)))


@among
async def designs(table: Table, filled: Filled) -> names.Names:
    return list((await _actor(table, filled)).spells)


def design_parts(part: str) -> Suggester:
    @among
    async def listed(table: Table, filled: Filled) -> names.Names:
        return list(getattr(mana_magic(table.rules), part))

    return listed


@among
async def saves(table: Table, filled: Filled) -> names.Names:
    return table.rules.magic.saves if isinstance(table.rules.magic, SaveMagic) else ()


@among
async def armour_classes(table: Table, filled: Filled) -> names.Names:
    return table.rules.armour_scale.classes


@among
async def eras(table: Table, filled: Filled) -> names.Names:
    return [era for each in table.rules.armour_scale.classes.values() for era in each.values]


@among
async def builds(table: Table, filled: Filled) -> names.Names:
    return table.rules.armour_scale.builds


@among
async def materials(table: Table, filled: Filled) -> names.Names:
    return infusible(table.rules)


@among
async def templates(table: Table, filled: Filled) -> names.Names:
    return [*table.rules.templates, *(table.rules.bestiary if table.is_gm else ())]


@among
async def settable(table: Table, filled: Filled) -> names.Names:
    return [*options.traits(table.rules, await _actor(table, filled)), *edits.SETTABLE]


@among
async def catalogue(table: Table, filled: Filled) -> names.Names:
    lists = edits.catalogue(table.rules)
    kinds = [filled["kind"]] if filled.get("kind") in lists else lists
    return {name: entry for kind in kinds for name, entry in lists[kind].items()}


def holdings(*kinds: str, infused: bool = False) -> Suggester:
    @among
    async def held(table: Table, filled: Filled) -> names.Names:
        sheet = await _actor(table, filled)
        had = [name for kind in kinds for name in edits.holdings(sheet)[kind]]
        return [*had, *labelled(sheet)] if infused else had

    return held


@among
async def loot(table: Table, filled: Filled) -> names.Names:
    carried = [item for sheet in await find_character.party(table) for item in sheet.items]
    return [*carried, *table.rules.weapons, *table.rules.armours, *table.rules.shields]


@among
async def for_sale(table: Table, filled: Filled) -> names.Names:
    sheet = await _actor(table, filled)
    return [*sheet.exercised, *xp.for_sale(table.rules, sheet)]


@among
async def applies_to(table: Table, filled: Filled) -> names.Names:
    return [*effects.APPLIES, *options.traits(table.rules)]


@among
async def endings(table: Table, filled: Filled) -> names.Names:
    fighting = await combatants(table, "", filled) if table.fight_here else []
    return [*effects.UNTIL, *(f"{name}'s next turn" for name in fighting)]


@among
async def lasting(table: Table, filled: Filled) -> names.Names:
    targets = await find_character.several(table, filled.get("target") or find_character.PARTY)
    standing = [await table.standing(sheet) for sheet in targets if table.controls(sheet)]
    return [e.name for each in standing for e in health.lasting(each.sheet, each.turn)]


@among
async def campaigns(table: Table, filled: Filled) -> names.Names:
    return [campaign.name for campaign in await table.guild.campaigns()]


@among
async def ruleset_names(table: Table, filled: Filled) -> names.Names:
    return rulesets.names()


@among
async def option_names(table: Table, filled: Filled) -> names.Names:
    return list(table.rules.options)


@among
async def option_values(table: Table, filled: Filled) -> names.Names:
    option = table.rules.options[
        names.find(filled.get("name") or "", list(table.rules.options), "option")
    ]
    return list(option.choices) or [option.default]


@among
async def topics(table: Table, filled: Filled) -> names.Names:
    return lookup.topics(table.rules)
