"""Exact odds, counted over every fall of the dice, from the same sums that a roll uses."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from math import prod

from attrs import frozen

from bot.rules.combat import wounds
from bot.rules.combat.attacks import Exchange
from bot.rules.combat.blows import Blow
from bot.rules.dice.chances import fudge_ways
from bot.rules.engine.actor import Actor
from bot.rules.engine.sums import PendingRoll, Term

Chances = Mapping[int, Fraction]
Ways = Mapping[int, int]  # how many falls of the dice give each result


@frozen
class WoundOdds:
    """The chance of each box being marked on one track. None is a hit that marks nothing."""

    track: str
    boxes: Mapping[str | None, Fraction]
    beyond: Fraction  # the chance of a wound that the track has no room for


def totals(pending: PendingRoll) -> Ways:
    bonus = pending.bonus
    return {roll + bonus: ways for roll, ways in fudge_ways(pending.dice).items()}


def results(pending: PendingRoll) -> Chances:
    """The chance of each total of a roll."""
    return {total: Fraction(ways, 3**pending.dice) for total, ways in totals(pending).items()}


def degrees(first: PendingRoll, second: PendingRoll) -> Chances:
    """The chance of each relative degree in an opposed roll."""
    difference = Term("", first.bonus - second.bonus)
    return results(PendingRoll(first.who, "", first.dice + second.dice, (difference,)))


def at_least(chances: Chances, difficulty: int) -> Fraction:
    return sum((chance for total, chance in chances.items() if total >= difficulty), Fraction())


def damage_factors(blow: Blow, landing: Ways, out_of: int) -> Chances:
    """The chance of each damage factor. `landing` counts hits by degree, of `out_of` rolls."""
    dealt, soaked = blow.offence.bonus, blow.defence.bonus
    dice = blow.offence.dice + blow.defence.dice
    # Only a bruise needs the two rolls apart. Otherwise, as a Fudge die is symmetrical, the soak
    # dice can be added to the damage dice in place of being taken away.
    apart = blow.defence.dice if blow.bruising else 0
    rolls = [
        (dealt + first, soaked + second, ways * more)
        for first, ways in fudge_ways(dice - apart).items()
        for second, more in fudge_ways(apart).items()
    ]
    counts: Counter[int] = Counter()
    for degree, ways in landing.items():
        for first, second, more in [(dealt, soaked, 3**dice)] if blow.grazes(degree) else rolls:
            counts[blow.damage_factor(degree, first, second)] += ways * more
    return {factor: Fraction(ways, out_of * 3**dice) for factor, ways in counts.items()}


def margins(cast: PendingRoll, difficulty: int, save: PendingRoll | None) -> tuple[Ways, int]:
    """How many ways a spell can take effect at each margin, and how many falls there are in all."""
    save_dice, landing = save.dice if save else 0, {}
    for roll, ways in fudge_ways(cast.dice).items():
        if (margin := roll + cast.bonus - difficulty) >= 0:
            saves = fudge_ways(save_dice).items()
            fails = (n for each, n in saves if not save or each + save.bonus - margin < difficulty)
            landing[margin] = ways * sum(fails)
    return landing, 3 ** (cast.dice + save_dice)


def hits(exchange: Exchange) -> Chances:
    """The chance that the attacker hits, for each damage factor."""
    attack, defence = exchange.attack, exchange.defence
    bonus, against = attack.bonus, defence.bonus
    landing: Counter[int] = Counter()
    for first, ways in fudge_ways(attack.dice).items():
        for second, more in fudge_ways(defence.dice).items():
            if exchange.wins(first + bonus, second + against):
                landing[first + bonus - second - against] += ways * more
    return damage_factors(exchange.blow, landing, 3 ** (attack.dice + defence.dice))


def struck_back(*exchanges: Exchange) -> Fraction:
    """The chance that any of those attacked wins a simultaneous round."""
    ripostes = [(e.riposte, results(e.defence)) for e in exchanges if e.riposte]
    found = Fraction()
    for result, chance in results(exchanges[0].attack).items() if ripostes else ():
        safe = (
            sum(each for total, each in rolls.items() if not riposte.wins(total, result))
            for riposte, rolls in ripostes
        )
        found += chance * (1 - prod(safe))
    return found


def wound_odds(factors: Chances, target: Actor, track: str) -> WoundOdds:
    """Where those damage factors would land, on the track as it is marked now."""
    sheet, rules = target.sheet, target.rules
    boxes = dict.fromkeys([None, *rules.tracks[track].levels], Fraction())
    beyond = Fraction()
    for factor, chance in factors.items():
        through = factor - wounds.absorbed(sheet, rules, track, factor)
        mark = wounds.place(sheet, rules, track, through)
        if mark and not mark.box and not mark.capped:
            beyond += chance
        else:
            boxes[mark.box if mark else None] += chance
    return WoundOdds(track, boxes, beyond)
