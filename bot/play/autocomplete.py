"""What autocomplete offers. It checks the same rights as the commands do."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from attrs import evolve, frozen

from bot.formats import names, rulesets
from bot.play import find_character, options
from bot.play.campaign import lookup
from bot.play.character import edits, xp
from bot.play.combat import effects
from bot.play.context import GameContext
from bot.play.fight import tracker
from bot.rules.engine import health
from bot.rules.engine.checks import UNAWARE
from bot.rules.magic import mana
from bot.rules.magic import saves as save_magic
from bot.rules.magic.infusions import labelled
from bot.rules.magic.infusions import materials as infusible
from bot.rules.magic.kinds import magic_of
from bot.rules.model.character import Character
from bot.rules.model.gifts import RollBonus
from bot.rules.model.names import fold
from bot.store.records import Roster


@frozen
class Query:
    """What the user has typed so far, and the most names that can be offered."""

    typed: str
    filled: Mapping[str, Any]  # the command's other options
    limit: int


Suggester = Callable[[GameContext, Query], Awaitable[list[str]]]
Source = Callable[[GameContext, Query], Awaitable[names.Names]]


def among(source: Source) -> Suggester:
    async def suggest(game: GameContext, query: Query) -> list[str]:
        return names.completions(query.typed, await source(game, query))

    return suggest


def fixed(*choices: str) -> Suggester:
    async def suggest(game: GameContext, query: Query) -> list[str]:
        return names.completions(query.typed, choices)

    return suggest


async def _actor(game: GameContext, query: Query) -> Character:
    return await find_character.acting(game, query.filled.get("character"))


async def _roller(game: GameContext, query: Query) -> list[Character]:
    if not game.campaign_or_none:
        return []
    sheet = (
        await _actor(game, query)
        if query.filled.get("character")
        else await find_character.default(game)
    )
    return [sheet] if sheet else []


async def _listed(game: GameContext, query: Query, owner: int | None = None) -> list[str]:
    """The database narrows the names down, so that a large campaign costs no more."""
    known, fight = not game.is_gm, game.fight_or_none.id if game.fight_or_none else None
    found = await game.ledger.listing(
        known=known, owner=owner, holding=fold(query.typed), first=fight, limit=query.limit
    )
    if found or not query.typed:
        return [each.name for each in found]
    return names.closest(
        query.typed, [e.name for e in await game.ledger.listing(known=known, owner=owner)]
    )


async def anyone(game: GameContext, query: Query) -> list[str]:
    return await _listed(game, query)


async def own(game: GameContext, query: Query) -> list[str]:
    return await _listed(game, query, None if game.is_gm else game.caller.user)


async def viewable(game: GameContext, query: Query) -> list[str]:
    if game.is_gm:
        return await _listed(game, query)
    return names.completions(
        query.typed, [e.name for e in await game.ledger.listing(known=True) if e.owner]
    )


def listing(suggester: Suggester) -> Suggester:
    """Completes the last of a list of names."""

    async def suggest(game: GameContext, query: Query) -> list[str]:
        before, comma, last = query.typed.rpartition(",")
        found = await suggester(game, evolve(query, typed=last.strip()))
        return [f"{before}, {name}" for name in found] if comma else found

    return suggest


async def several(game: GameContext, query: Query) -> list[str]:
    found = await listing(anyone)(game, query)
    return (
        [*found[: query.limit - 1], find_character.PARTY]
        if find_character.PARTY.startswith(fold(query.typed))
        else found
    )


@among
async def combatants(game: GameContext, query: Query) -> names.Names:
    sheets = (await tracker.combatants(game, game.fight)).values()
    return [sheet.name for sheet in sheets if game.is_gm or not sheet.hidden]


@among
async def hidden(game: GameContext, query: Query) -> names.Names:
    game.require_gm("reveal someone")
    return [sheet.name for sheet in await game.ledger.all(Character) if sheet.hidden]


@among
async def recruits(game: GameContext, query: Query) -> names.Names:
    game.require_gm("add to a fight")
    listed = await game.ledger.listing()
    free = [each.name for each in listed if each.fight is None]
    return [*free, *game.rules.bestiary, *(each.name for each in listed)]


@among
async def rosters(game: GameContext, query: Query) -> names.Names:
    game.require_gm("prepare a fight")
    return [each.name for each in await game.ledger.listing(Roster)]


@among
async def traits(game: GameContext, query: Query) -> names.Names:
    return options.traits(game.rules, *await _roller(game, query))


@among
async def listed_traits(game: GameContext, query: Query) -> names.Names:
    return options.traits(game.rules)


async def rollable(game: GameContext, query: Query) -> list[str]:
    """Nothing merely close is offered: a tap on it would replace notation that was right."""
    sheets = await _roller(game, query)
    known = [*game.player.macros, *(options.traits(game.rules, *sheets) if sheets else ())]
    return [
        name for name in names.completions(query.typed, known) if fold(query.typed) in fold(name)
    ]


async def gaugeable(game: GameContext, query: Query) -> list[str]:
    """What `/odds` takes: whatever can be rolled, and spells."""
    known = [
        name
        for s in await _roller(game, query)
        for name in magic_of(game.rules).castable(await game.actor(s))
    ]
    return [n for n in known if fold(query.typed) in fold(n)] + await rollable(game, query)


@among
async def macros(game: GameContext, query: Query) -> names.Names:
    return list(game.player.macros)


async def levels(game: GameContext, query: Query) -> list[str]:
    words = game.rules.ladder.words
    return names.completions(query.typed, list(words)) if game.rules.ladder.shown else []


@among
async def situations(game: GameContext, query: Query) -> names.Names:
    sheet = await _actor(game, query)
    bonuses = health.gift_effects(sheet, game.rules, RollBonus)
    return [
        *(name for name, bonus in bonuses if bonus.situational),
        *options.locations(game.rules, sheet),
    ]


@among
async def weapons(game: GameContext, query: Query) -> names.Names:
    return list((await game.actor(await _actor(game, query))).arms)


@among
async def defences(game: GameContext, query: Query) -> names.Names:
    ways = [] if "spell" in query.filled else list(game.rules.attacks["weapon"].defences)
    profiles = game.rules.attacks.values()
    usual = (t for p in profiles for way in p.defences.values() for t in way.rolls if t[0] != "@")
    return [*ways, UNAWARE, *usual, *options.traits(game.rules)]


@among
async def infusions(game: GameContext, query: Query) -> names.Names:
    return list(labelled(await _actor(game, query)))


@among
async def tracks(game: GameContext, query: Query) -> names.Names:
    return game.rules.tracks


@among
async def wound_levels(game: GameContext, query: Query) -> names.Names:
    return [level for track in game.rules.tracks.values() for level in track.levels]


@among
async def damage_types(game: GameContext, query: Query) -> names.Names:
    return options.damage_types(game.rules)


@among
async def wound_types(game: GameContext, query: Query) -> names.Names:
    return game.rules.healing.wound_types if game.rules.healing.on else ()


@among
async def spells(game: GameContext, query: Query) -> names.Names:
    return magic_of(game.rules).castable(await game.actor(await _actor(game, query)))


@among
async def designs(game: GameContext, query: Query) -> names.Names:
    return list((await _actor(game, query)).spells)


def design_parts(part: str) -> Suggester:
    @among
    async def listed(game: GameContext, query: Query) -> names.Names:
        return list(getattr(mana.require(game.rules), part))

    return listed


@among
async def saves(game: GameContext, query: Query) -> names.Names:
    return save_magic.require(game.rules).saves


@among
async def armour_classes(game: GameContext, query: Query) -> names.Names:
    return game.rules.armour_scale.classes


@among
async def eras(game: GameContext, query: Query) -> names.Names:
    return [era for each in game.rules.armour_scale.classes.values() for era in each.values]


@among
async def builds(game: GameContext, query: Query) -> names.Names:
    return game.rules.armour_scale.builds


@among
async def materials(game: GameContext, query: Query) -> names.Names:
    return infusible(game.rules)


@among
async def templates(game: GameContext, query: Query) -> names.Names:
    return [*game.rules.templates, *(game.rules.bestiary if game.is_gm else ())]


@among
async def settable(game: GameContext, query: Query) -> names.Names:
    return [*options.traits(game.rules, await _actor(game, query)), *edits.SETTABLE]


@among
async def catalogue(game: GameContext, query: Query) -> names.Names:
    lists = edits.catalogue(game.rules)
    kinds = [query.filled["kind"]] if query.filled.get("kind") in lists else lists
    return {name: entry for kind in kinds for name, entry in lists[kind].items()}


def holdings(*kinds: str, infused: bool = False) -> Suggester:
    @among
    async def held(game: GameContext, query: Query) -> names.Names:
        sheet = await _actor(game, query)
        had = [name for kind in kinds for name in edits.holdings(sheet)[kind]]
        return [*had, *labelled(sheet)] if infused else had

    return held


@among
async def loot(game: GameContext, query: Query) -> names.Names:
    carried = [item for sheet in await find_character.party(game) for item in sheet.items]
    return [*carried, *game.rules.weapons, *game.rules.armours, *game.rules.shields]


@among
async def for_sale(game: GameContext, query: Query) -> names.Names:
    sheet = await _actor(game, query)
    return [*sheet.exercised, *xp.for_sale(game.rules, sheet)]


@among
async def applies_to(game: GameContext, query: Query) -> names.Names:
    return [*effects.APPLIES, *options.traits(game.rules)]


@among
async def endings(game: GameContext, query: Query) -> names.Names:
    fighting = await combatants(game, evolve(query, typed="")) if game.fight_or_none else []
    return [*effects.UNTIL, *(f"{name}'s next turn" for name in fighting)]


@among
async def lasting(game: GameContext, query: Query) -> names.Names:
    targets = await find_character.several(game, query.filled.get("target") or find_character.PARTY)
    snapshot = [await game.snapshot(sheet) for sheet in targets if game.controls(sheet)]
    return [e.name for each in snapshot for e in health.active_effects(each.sheet, each.turn)]


@among
async def campaigns(game: GameContext, query: Query) -> names.Names:
    return [campaign.name for campaign in await game.guild.campaigns()]


@among
async def ruleset_names(game: GameContext, query: Query) -> names.Names:
    return rulesets.names()


@among
async def option_names(game: GameContext, query: Query) -> names.Names:
    return list(game.rules.options)


@among
async def option_values(game: GameContext, query: Query) -> names.Names:
    option = game.rules.options[
        names.find(query.filled.get("name") or "", list(game.rules.options), "option")
    ]
    return list(option.choices) or [option.default]


@among
async def topics(game: GameContext, query: Query) -> names.Names:
    return lookup.topics(game.rules)
