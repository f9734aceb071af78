"""Shows levels, sums and effects: the pieces that many cards share."""

import re
from collections.abc import Iterable

from bot.cards.parts.dice import faces
from bot.cards.text import counted, escape, signed
from bot.play.fight.tracker import ActiveEffect
from bot.rules.dice.rolls import Roll
from bot.rules.engine.sums import RollResult, Term, Who
from bot.rules.model.effects import AIMED
from bot.rules.model.ruleset import Ruleset

_FACES = re.compile(r"`((?:\[[-+ ]\])+)`")
_SPOKEN = {"+": "plus", "-": "minus", " ": "blank"}


def named(who: Who) -> str:
    return escape(who.name)


def word(rules: Ruleset, number: int) -> str:
    """A level's word. Off the ladder it is `above Legendary`, as `Legendary +1` reads as a sum."""
    name, rung = min(rules.ladder.words.items(), key=lambda entry: abs(entry[1] - number))
    return escape(name if rung == number else f"{'above' if number > rung else 'below'} {name}")


def level(rules: Ruleset, number: int) -> str:
    """A level as in `Good (+1)`, or the bare number where the game has no ladder."""
    return f"{word(rules, number)} ({signed(number)})" if rules.ladder.shown else signed(number)


def spoken(rules: Ruleset, text: str) -> str:
    """The text with its dice faces as words, if the campaign has `plain_cards` on."""
    if not rules.table.plain_cards:
        return text
    return _FACES.sub(lambda found: " ".join(_SPOKEN[c] for c in found[1][1::3]) + ":", text)


def terms(listed: Iterable[Term], sign: int = 1) -> list[str]:
    return [f"{escape(term.label)} {signed(sign * term.value)}" for term in listed]


def fudge_point(change: int) -> list[str]:
    return [f"Fudge point {change:+d}"] if change else []


def dice_and_terms(rules: Ruleset, roll: Roll | None, added: Iterable[Term], fudged: int) -> str:
    """A trait roll, term by term: the dice, the level and each modifier."""
    parts = []
    if roll:
        shown = spoken(rules, faces(roll)) if roll.faces else "dice"
        parts.append(f"{shown} {signed(roll.total)}")
    return ", ".join([*parts, *terms(added), *fudge_point(fudged)])


def itemised(rules: Ruleset, total: RollResult) -> str:
    """What a result is made of. Blank if that is withheld, or if it is one flat level."""
    flat = not total.roll and [term.label for term in total.terms] == [total.label.lower()]
    return dice_and_terms(rules, total.roll, () if flat else total.terms, total.fudged)


def sum_lines(rules: Ruleset, total: RollResult, source: str | None = None) -> list[str]:
    """Who rolled what and how well, and under that its terms. An attack goes by its `source`."""
    label = f", {escape(named_by)}" if (named_by := source or total.label) else ""
    head = f"{named(total.who)}{label}: **{level(rules, total.total)}**"
    return [head, parts] if (parts := itemised(rules, total)) else [head]


def effect(active: ActiveEffect) -> str:
    each, parts = active.effect, []
    for modifier in each.all_modifiers:
        to = "attack" if modifier.to == AIMED else modifier.to
        parts.append(f"{modifier.amount:+d} {escape(to)}".strip())
    if active.rounds:
        parts.append(counted(active.rounds, "round"))
    elif each.days:
        parts.append(counted(each.days, "day"))
    return escape(each.name) + (f" ({', '.join(parts)})" if parts else "")
