"""Shows a stress track: its boxes, what its worst mark does, and how near its owner is to out."""

from collections.abc import Iterable

from bot.cards import pictures
from bot.cards.card import Field
from bot.cards.parts.sums import named
from bot.cards.pictures import Picture
from bot.cards.text import clip, counted, escape
from bot.rules.engine import health
from bot.rules.engine.health import TrackView
from bot.rules.model.ruleset import Ruleset
from bot.rules.model.tracks import Wound

STATES = {"fading": "passes out after the next action", "out": "out", "no_casting": "can't cast"}
_DETAIL_SIZE = 200
_MOST_PICTURES = 14  # more would wrap on a phone, and fill half a field
_GAP = "\u2002"  # between levels: Discord would close up two plain spaces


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


def _in_words(view: TrackView) -> str:
    groups = []
    for name, level in view.track.levels.items():
        if marked := sum(wound.level == name for wound in view.wounds):
            fresh = sum(wound.level == name for wound in view.fresh)
            new = f" ({fresh} new)" if fresh else ""
            groups.append(f"{escape(name)} {marked} of {level.boxes}{new}")
    return "; ".join(groups) + "." if groups else ""


def _in_text(rules: Ruleset, view: TrackView) -> str:
    groups = []
    for name, level in view.track.levels.items():
        marks = [_mark(rules, wound) for wound in view.wounds if wound.level == name]
        old = len(marks) - sum(wound.level == name for wound in view.fresh)
        cells = marks[:old] + [f"[{mark}]" for mark in marks[old:]]
        cells += ["□"] * (level.boxes - len(marks))
        groups.append(("·" if any("/" in mark for mark in marks) else "").join(cells))
    return f"`{' '.join(groups)}`"


def _puts_out(view: TrackView, name: str) -> bool:
    """Whether a mark at that level puts the track's owner out."""
    track, end = view.track, view.ends_at
    if end is None or track.levels[end].state == "no_casting":
        return track.levels[name].state == "out"
    return track.rank(name) >= track.rank(end)


def _marks_at(view: TrackView, name: str) -> tuple[Picture, Picture]:
    """The pictures of an old and of a new mark at that level."""
    up_to = list(view.track.levels.values())[: view.track.rank(name) + 1]
    if up_to[-1].state or _puts_out(view, name) or len(up_to) == len(view.track.levels):
        return "dire", "new_dire"
    return ("heavy", "new_heavy") if any(each.penalty for each in up_to) else ("light", "new_light")


def boxes(rules: Ruleset, view: TrackView) -> str:
    """The track's boxes, level by level, with any new mark set apart."""
    if rules.table.plain_cards:
        return _in_words(view)
    levels, emojis = view.track.levels, pictures.emojis()
    if not emojis or sum(level.boxes for level in levels.values()) > _MOST_PICTURES:
        return _in_text(rules, view)
    groups = []
    for name, level in levels.items():
        marked, fresh = (sum(w.level == name for w in some) for some in (view.wounds, view.fresh))
        old, new = _marks_at(view, name)
        empty: Picture = "last_box" if _puts_out(view, name) else "box"
        cells = [old] * (marked - fresh) + [new] * fresh + [empty] * (level.boxes - marked)
        groups.append("".join(emojis[cell] for cell in cells))
    return _GAP.join(groups)


def title(track: str) -> str:
    """As in `Lethal track`. A bare `Lethal` would read as a killing blow."""
    return "wound track" if track == "Wounds" else f"{escape(track)} track"


def effect(view: TrackView) -> str:
    """The worst mark and what it does, as in `Moderate: -1 to rolls.`"""
    if view.worst is None:
        return "Clear."
    parts, state = [], "out" if view.out else view.track.levels[view.worst].state
    if view.penalty and state != "out":
        rolls = "to magic" if view.track.kind == "magic" else "to rolls"
        parts.append(f"{view.penalty:+d} {'where it counts' if view.partial else rolls}")
    if view.later_penalty != view.penalty and state != "out":
        parts.append(f"{view.later_penalty:+d} once the fight ends")
    worst = view.track.levels[view.worst]
    if worst.final:
        parts.append("out for good")
    elif state == "out" and worst.state != "out" and _puts_out(view, view.worst):
        parts.append("out, as a minion")
    elif state:
        parts.append(STATES[state])
    return f"**{escape(view.worst)}**: {', '.join(parts) or 'no penalty'}."


def distance(view: TrackView) -> str:
    """How near the end is, as in `Out at Near Complete, 3 levels up.` Blank if it has come."""
    if view.out or view.worst is None or view.ends_at is None:
        return ""
    if (steps := view.track.rank(view.ends_at) - view.track.rank(view.worst)) < 1:
        return ""
    what = "Can't cast" if view.track.levels[view.ends_at].state == "no_casting" else "Out"
    return f"{what} at {escape(view.ends_at)}, {counted(steps, 'level')} up."


def lines(rules: Ruleset, view: TrackView) -> list[str]:
    """A track's boxes, what they come to, and any wounds' types and places."""
    detailed = [w for w in view.wounds if health.is_typed(rules, w) and (w.type or w.location)]
    listed = clip(", ".join(wound_name(rules, wound) for wound in detailed), _DETAIL_SIZE)
    found = boxes(rules, view), f"{effect(view)} {distance(view)}".strip(), listed
    return [line for line in found if line]


def field(rules: Ruleset, view: TrackView, *more: str) -> Field:
    """One character's track as a field of an action's card, with `more` lines under it."""
    value = "\n".join([*lines(rules, view), *more])
    return Field(f"{named(view.who)}'s {title(view.name)}", value)


def wounds_in_brief(rules: Ruleset, views: Iterable[TrackView]) -> list[str]:
    """Each marked track's worst box, for lists that have no room for the boxes."""
    return [escape(health.wound_words(rules, v.name, v.worst)) for v in views if v.worst]
