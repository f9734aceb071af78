"""Shows sums, stress tracks and effects: the pieces that many cards share."""

import re
from collections.abc import Iterable

from bot.cards.notation import faces
from bot.cards.text import counted, escape, signed
from bot.play.tracker import Lasting
from bot.rules.condition import TrackView
from bot.rules.ruleset import Ruleset
from bot.rules.sums import Sum, Term, Who

_FACES = re.compile(r"`((?:\[[-+ ]\])+)`")
_SPOKEN = {"+": "plus", "-": "minus", " ": "blank"}
STATES = {
    "fading": "passes out after exertion",
    "out": "incapacitated",
    "no_casting": "can't cast",
}


def named(who: Who) -> str:
    return escape(who.name)


def level(rules: Ruleset, number: int) -> str:
    """As in `Good (+1)`, or the bare number where the game has no ladder."""
    return (
        f"{escape(rules.ladder.word(number))} ({signed(number)})"
        if rules.ladder.shown
        else signed(number)
    )


def spoken(rules: Ruleset, text: str) -> str:
    """With `plain_cards`, dice faces become words."""
    if not rules.table.plain_cards:
        return text
    return _FACES.sub(lambda found: " ".join(_SPOKEN[c] for c in found[1][1::3]) + ":", text)


def terms(listed: Iterable[Term], sign: int = 1) -> list[str]:
    return [f"{escape(term.label)} {signed(sign * term.value)}" for term in listed]


def nudge(change: int) -> list[str]:
    return [f"Fudge point {change:+d}"] if change else []


def itemised(rules: Ruleset, total: Sum) -> str:
    """A trait roll, term by term: the dice, the level and each modifier."""
    parts = []
    if total.roll:
        parts.append(spoken(rules, f"{faces(total.roll)} {signed(total.roll.total)}"))
    if total.roll or len(total.terms) > 1:
        own = (Term("level", t.value) if t.label == total.label else t for t in total.terms)
        parts += terms(own)
    parts += nudge(total.nudged)
    result = f"**{level(rules, total.total)}**"
    if total.closed:
        return result + "".join(f", with a {part}" for part in parts)
    return f"{', '.join(parts)} = {result}" if parts else result


def sum_line(rules: Ruleset, total: Sum) -> str:
    label = f", {escape(total.label)}" if total.label else ""
    return f"{named(total.who)}{label}: {itemised(rules, total)}"


def boxes(rules: Ruleset, view: TrackView) -> str:
    """The track's boxes, with any new mark in brackets."""
    groups = []
    for name, entry in view.track.levels.items():
        marked, fresh = (sum(w.level == name for w in each) for each in (view.wounds, view.fresh))
        if rules.table.plain_cards:
            new = f" ({fresh} new)" if fresh else ""
            groups += [f"{escape(name)} {marked} of {entry.boxes}{new}"] if marked else []
        elif entry.boxes:
            groups.append("■" * (marked - fresh) + "[■]" * fresh + "□" * (entry.boxes - marked))
    if rules.table.plain_cards:
        return "; ".join(groups) + "." if groups else ""
    return f"`{' '.join(groups)}`"


def toll(view: TrackView, *, brief: bool = False) -> str:
    """The worst box, and what the track does to its owner."""
    if view.worst is None:
        return "clear"
    parts = [escape(view.worst)]
    if view.penalty:
        on = " to magic" if view.track.kind == "magic" else "" if brief else " to rolls"
        parts.append(f"{view.penalty:+d}{on}")
    if not brief and view.later_penalty != view.penalty:
        parts.append(f"{view.later_penalty:+d} once the fight ends")
    if not brief and (state := view.track.levels[view.worst].state):
        parts.append(STATES[state])
    return (" " if brief else ", ").join(parts)


def track_line(rules: Ruleset, view: TrackView) -> str:
    return f"{boxes(rules, view)} {toll(view)}".strip()


def wounds_in_brief(rules: Ruleset, views: Iterable[TrackView]) -> list[str]:
    """For a list of people, where there is no room for boxes."""
    several = len(rules.tracks) > 1
    return [f"{escape(v.name)} " * several + toll(v, brief=True) for v in views if v.wounds]


def effect(lasting: Lasting) -> str:
    each, parts = lasting.effect, []
    if each.modifier:
        parts.append(f"{each.modifier:+d} {escape(each.applies_to)}".strip())
    if lasting.rounds is not None:
        parts.append(counted(lasting.rounds, "round"))
    return escape(each.name) + (f" ({', '.join(parts)})" if parts else "")
