"""Shows sums, stress tracks and effects: the pieces that many cards share."""

import re
from collections.abc import Iterable

from attrs import evolve

from bot.cards.parts.dice import faces
from bot.cards.text import clip, counted, escape, signed
from bot.play.fight.tracker import ActiveEffect
from bot.rules.engine import health
from bot.rules.engine.health import TrackView
from bot.rules.engine.sums import RollResult, Term, Who
from bot.rules.model.ruleset import Ruleset
from bot.rules.model.tracks import Wound

_FACES = re.compile(r"`((?:\[[-+ ]\])+)`")
_DETAIL_SIZE = 500
_SPOKEN = {"+": "plus", "-": "minus", " ": "blank"}
STATES = {"fading": "passes out after exertion", "out": "incapacitated", "no_casting": "can't cast"}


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


def _mark(rules: Ruleset, wound: Wound) -> str:
    """A marked box. Under `damage_types`, the type's letter, and the level dealt if it moved."""
    if not health.is_typed(rules, wound):
        return "■"
    letter = "".join(filter(str.isalnum, health.wound_type(rules, wound).letter))[:2] or "■"
    if wound.dealt == wound.level:
        return letter
    # Enough of the level's name to tell Major from Moderate.
    levels = rules.tracks[wound.track].levels
    own = "".join(filter(str.isalnum, wound.dealt))
    alike = sum(name[0] == wound.dealt[0] for name in levels) > 1
    return f"{letter}/{own[:2] if alike else own[:1]}"


def wound_name(rules: Ruleset, wound: Wound) -> str:
    """A wound as in `Hurt (Burn, left arm)`."""
    if not health.is_typed(rules, wound):
        return escape(wound.level)
    detail = ", ".join(filter(None, (wound.type, wound.location)))
    return escape(f"{wound.dealt} ({detail})" if detail else wound.dealt)


def boxes(rules: Ruleset, view: TrackView) -> str:
    """The track's boxes, with any new mark in brackets."""
    groups = []
    for name, entry in view.track.levels.items():
        marks = [_mark(rules, wound) for wound in view.wounds if wound.level == name]
        fresh = sum(wound.level == name for wound in view.fresh)
        if rules.table.plain_cards:
            new = f" ({fresh} new)" if fresh else ""
            groups += [f"{escape(name)} {len(marks)} of {entry.boxes}{new}"] if marks else []
        elif entry.boxes:
            old = len(marks) - fresh
            cells = marks[:old] + [f"[{mark}]" for mark in marks[old:]]
            cells += ["□"] * (entry.boxes - len(marks))
            groups.append(("·" if any("/" in mark for mark in marks) else "").join(cells))
    if rules.table.plain_cards:
        return "; ".join(groups) + "." if groups else ""
    return f"`{' '.join(groups)}`"


def consequence(view: TrackView) -> str:
    """The worst box, and what the track does to its owner."""
    if view.worst is None:
        return "clear"
    parts, state = [escape(view.worst)], view.track.levels[view.worst].state
    if view.penalty:
        rolls = "to magic" if view.track.kind == "magic" else "to rolls"
        parts.append(f"{view.penalty:+d} {'where it counts' if view.partial else rolls}")
    elif not (view.later_penalty or state):
        parts.append("no penalty")
    if view.later_penalty != view.penalty:
        parts.append(f"{view.later_penalty:+d} once the fight ends")
    if state and STATES[state] != view.worst.casefold():
        parts.append(STATES[state])
    return ", ".join(parts)


def track_line(rules: Ruleset, view: TrackView) -> str:
    """A track's boxes and what they do, and on a second line any wounds' types and places."""
    line = f"{boxes(rules, view)} {consequence(view)}".strip()
    detailed = [w for w in view.wounds if health.is_typed(rules, w) and (w.type or w.location)]
    listed = ", ".join(wound_name(rules, wound) for wound in detailed)
    return f"{line}\n{clip(listed, _DETAIL_SIZE)}" if detailed else line


def wounds_in_brief(rules: Ruleset, views: Iterable[TrackView]) -> list[str]:
    """Each marked track's worst box and penalty, for lists that have no room for the boxes."""
    found = []
    for view in (view for view in views if view.wounds):
        words = [escape(view.name)] if len(rules.tracks) > 1 else []
        words.append(escape(view.worst or "clear"))
        if view.penalty:
            words.append(f"{view.penalty:+d}" + (" to magic" if view.track.kind == "magic" else ""))
        found.append(" ".join(words))
    return found


def effect(active: ActiveEffect) -> str:
    each, parts = active.effect, []
    if each.modifier:
        parts.append(f"{each.modifier:+d} {escape(each.applies_to)}".strip())
    if active.rounds is not None:
        parts.append(counted(active.rounds, "round"))
    elif each.days:
        parts.append(counted(each.days, "day"))
    return escape(each.name) + (f" ({', '.join(parts)})" if parts else "")
