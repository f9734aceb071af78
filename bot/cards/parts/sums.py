"""Shows sums, stress tracks and effects: the pieces that many cards share."""

import re
from collections.abc import Iterable

from attrs import evolve

from bot.cards.parts.dice import faces
from bot.cards.text import counted, escape, signed
from bot.play.fight.tracker import ActiveEffect
from bot.rules.engine.sums import RollResult, Term, Who
from bot.rules.model.ruleset import Ruleset

_FACES = re.compile(r"`((?:\[[-+ ]\])+)`")
_SPOKEN = {"+": "plus", "-": "minus", " ": "blank"}


def named(who: Who) -> str:
    return escape(who.name)


def level(rules: Ruleset, number: int) -> str:
    """A level as in `Good (+1)`, or the bare number where the game has no ladder."""
    if not rules.ladder.shown:
        return signed(number)
    return f"{escape(rules.ladder.word(number))} ({signed(number)})"


def spoken(rules: Ruleset, text: str) -> str:
    """The text with its dice faces as words, if the campaign has `plain_cards` on."""
    if not rules.table.plain_cards:
        return text
    return _FACES.sub(lambda found: " ".join(_SPOKEN[c] for c in found[1][1::3]) + ":", text)


def terms(listed: Iterable[Term], sign: int = 1) -> list[str]:
    return [f"{escape(term.label)} {signed(sign * term.value)}" for term in listed]


def fudge_point(change: int) -> list[str]:
    return [f"Fudge point {change:+d}"] if change else []


def itemised(rules: Ruleset, total: RollResult) -> str:
    """A trait roll, term by term: the dice, the level and each modifier."""
    parts = []
    if total.roll:
        parts.append(spoken(rules, f"{faces(total.roll)} {signed(total.roll.total)}"))
    if total.roll or [term.label for term in total.terms] != [total.label.lower()]:
        own = (Term("level", t.value) if t.label == total.label else t for t in total.terms)
        parts += terms(own)
    parts += fudge_point(total.fudged)
    result = f"**{level(rules, total.total)}**"
    if total.withheld:
        return result + "".join(f", with a {part}" for part in parts)
    return f"{', '.join(parts)} = {result}" if parts else result


def sum_line(rules: Ruleset, total: RollResult, source: str | None = None) -> str:
    """Who rolled what. An attack is labelled with its `source`, and its skill is then a term."""
    total = evolve(total, label=source or total.label)
    label = f", {escape(total.label)}" if total.label else ""
    return f"{named(total.who)}{label}: {itemised(rules, total)}"


def effect(active: ActiveEffect) -> str:
    each, parts = active.effect, []
    if each.modifier:
        parts.append(f"{each.modifier:+d} {escape(each.applies_to)}".strip())
    if active.rounds is not None:
        parts.append(counted(active.rounds, "round"))
    elif each.days:
        parts.append(counted(each.days, "day"))
    return escape(each.name) + (f" ({', '.join(parts)})" if parts else "")
