"""The odds of a prepared fight: each kind of foe's chance to wound each hero, and the reverse."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from attrs import evolve, frozen

from bot.message import Message
from bot.play.fight import outfits
from bot.play.fight.lineups import Entrant
from bot.rules.combat import attacks, blows, fights, odds, wounds
from bot.rules.engine.actor import Actor
from bot.rules.engine.landings import Hit
from bot.rules.model.character import Character
from bot.rules.model.ruleset import Ruleset

# These bound a page's work and its size.
HEROES = 12
KINDS = 8
PAIRS = 36

_COMING_FIGHT = 0  # no fight's id. Some gifts count only in a fight


@frozen
class Matchup:
    """The chances that one attack wounds. One is None where its attacker can't act."""

    hero: str
    takes: Fraction | None
    deals: Fraction | None


@frozen
class FoeKind:
    name: str
    count: int
    gear: Message
    position: int | None
    matchups: tuple[Matchup, ...]  # none for an ally


@frozen
class OddsPage:
    kinds: tuple[FoeKind, ...]
    number: int  # from 1
    pages: int
    later_kinds: int
    heroes: int  # in the party, of whom only `HEROES` are weighed


def chance_to_wound(attacker: Actor, defender: Actor, apart: int | None) -> Fraction | None:
    """The chance that the weapon in hand marks a box. A melee attacker is taken to have closed."""
    if attacker.helpless:
        return None
    rules, target = attacker.rules, defender.sheet
    source = blows.with_wound_type(blows.weapon_source(attacker, attacker.wielded), rules)
    gap = apart if source.ranged else None
    exchange = attacks.build_exchange(attacker, defender, source, gap=gap)

    def marks(factor: int) -> bool:
        hit = Hit(target.id, factor, source.lethality, source.details, target.fight)
        return wounds.marked(target, rules, hit)[0].wounds != target.wounds

    return sum((odd for factor, odd in odds.hits(exchange).items() if marks(factor)), Fraction())


def _entering(sheet: Character, rules: Ruleset) -> Actor:
    """Someone as they would start the fight, once any that they are in has ended."""
    sheet = sheet if sheet.fight is None else fights.after_fight(sheet)
    return Actor(evolve(sheet, fight=_COMING_FIGHT, position=None), rules)


def _kinds(entrants: Sequence[Entrant]) -> list[list[Entrant]]:
    """The lines, with those together that differ in nothing that bears on the odds."""
    alike: list[Character] = []
    kinds: list[list[Entrant]] = []
    for each in entrants:
        if (sheet := evolve(each.sheet, hidden=False, minion=False)) not in alike:
            alike.append(sheet)
            kinds.append([])
        kinds[alike.index(sheet)].append(each)
    return kinds


def _weighed(rules: Ruleset, lines: Sequence[Entrant], heroes: Sequence[Actor]) -> FoeKind:
    sheet = lines[0].sheet
    foe, apart = _entering(sheet, rules), sheet.position and abs(sheet.position)
    matchups = (
        Matchup(h.sheet.name, chance_to_wound(foe, h, apart), chance_to_wound(h, foe, apart))
        for h in (() if sheet.friend else heroes)
    )
    count = sum(each.foe.count or 1 for each in lines)
    gear = outfits.described(rules, sheet, lines[0].foe)
    return FoeKind(sheet.name, count, gear, sheet.position, tuple(matchups))


def page_of_odds(
    rules: Ruleset, entrants: Sequence[Entrant], party: Sequence[Character], page: int
) -> OddsPage:
    """One page of the odds, counted from 1. Past the end is the last."""
    heroes, kinds = [_entering(sheet, rules) for sheet in party[:HEROES]], _kinds(entrants)
    size = min(KINDS, PAIRS // max(1, len(heroes)))
    pages = ceil(len(kinds) / size)
    page = max(1, min(page, pages))
    shown = (_weighed(rules, each, heroes) for each in kinds[(page - 1) * size : page * size])
    return OddsPage(tuple(shown), page, pages, len(kinds[page * size :]), len(party))
