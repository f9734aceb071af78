"""Dice and odds, beside d20 and icepool."""

from fractions import Fraction
from functools import partial
from random import Random

import d20
import icepool

from bot import limits
from bot.cards.actions import reports
from bot.errors import Forbidden
from bot.formats import rulesets, sheets
from bot.formats.dice import notation
from bot.play.actions.performing import Report
from bot.rules.combat import attacks, blows, odds
from bot.rules.dice import chances
from bot.rules.dice.expression import evaluate
from bot.rules.dice.rolls import Dice
from bot.rules.engine import checks
from bot.rules.engine.actor import Actor
from bot.rules.engine.resolution import Resolution
from tests.bench.rows import Row, seconds, shown, side_by_side

RULES = rulesets.load()
CHANCE = Random(0)
FUDGE_DIE = icepool.Die([-1, 0, 1])


def _roll(text):
    return evaluate(notation.parse(text, RULES.ladder), Dice(CHANCE), {})


def _roll_with_d20(roller, text):
    roller._parse_cache.clear()
    return roller.roll(text)


def dice():
    for text in ("1d20+5", "4d6kh3", "4d3-8+2"):
        theirs = partial(_roll_with_d20, d20.Roller(), text)
        ours, theirs = side_by_side(partial(_roll, text), theirs, 500)
        ratio = theirs / ours
        work = f"Parse and roll `{text}`"
        yield Row(
            work, shown(ours), f"d20, {shown(theirs)}", f"{ratio:.1f} times as fast", ratio >= 2
        )


def _wound_odds(attacker, defender):
    """From the two sheets, as `/odds` starts."""
    exchange = attacks.build_exchange(
        attacker, defender, blows.weapon_source(attacker, attacker.wielded)
    )
    found = odds.wound_odds(odds.hits(exchange), defender, exchange.blow.lethality.track)
    return [chance for box, chance in found.boxes.items() if box and chance]


def _with_icepool(edge, margin, damage_dice, adds_degree):
    """From the finished modifiers, in the quickest way that we found to write it."""
    degree, damage = 8 @ FUDGE_DIE + edge, damage_dice @ FUDGE_DIE + margin
    factor = degree.map(lambda d: damage + d * adds_degree if d > 0 else 0)
    level = factor.map(lambda f: max(0, min(5, (f + 1) // 2)))
    return [Fraction(ways, level.denominator()) for each, ways in level.items() if each]


def wound_odds():
    # Sword +2 against 0, and 3 + 1 of offence against no defence.
    for name, strength, theirs in (
        ("common-realm", "Fitness", partial(_with_icepool, 2, 4, 1, False)),
        ("wilderlands", "Strength", partial(_with_icepool, 2, 4, 8, True)),
    ):
        rules = rulesets.load(name)
        armed = f"Name: A; Attributes: {strength} +1; Skills: Sword +2; Weapons: Old Sword (+3)"
        pair = (Actor(sheets.read_sheet(t, rules).character, rules) for t in (armed, "Name: B"))
        ours = partial(_wound_odds, *pair)
        assert ours() == theirs()
        ours, theirs = side_by_side(ours, theirs, 30)
        ratio, work = theirs / ours, f"Exact wound odds in {name}"
        yield Row(
            work, shown(ours), f"icepool, {shown(theirs)}", f"{ratio:.1f} times as fast", ratio >= 3
        )


def _roll_and_draw(text):
    resolution = Resolution.of(RULES, Dice(CHANCE))
    checks.roll(resolution, None, notation.parse(text, RULES.ladder))
    return reports.action(Report(events=tuple(resolution.events), rules=RULES))


def _chances(text):
    return chances.chances(notation.parse(text, RULES.ladder), {})


def _largest_accepted(form):
    """The biggest number for which the odds of that form aren't refused."""
    least, most = 1, limits.DICE
    while least < most:
        middle = (least + most + 1) // 2
        try:
            _chances(form.format(middle))
            least = middle
        except Forbidden:
            most = middle - 1
    return form.format(least)


def largest():
    rolls = ["1000dF", "1000d1000000kh500", "50#20d100dl3", "50#" + "+".join(["d6"] * 20)]
    forms = ["{}dF", "{}d6", "{}d100", "{}d20kh3", "{}d6dl1", "d{0}*d{0}"]
    queries = list(map(_largest_accepted, forms))
    for work, texts, run in (("roll", rolls, _roll_and_draw), ("odds query", queries, _chances)):
        time, text = max((seconds(partial(run, text), 3), text) for text in texts)
        yield Row(
            f"The largest {work}, `{text[:24]}`", shown(time), "", "100 ms allowed", time <= 0.1
        )
