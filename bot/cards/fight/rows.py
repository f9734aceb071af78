"""One combatant's row of the tracker, as the parts that dots separate."""

from attrs import evolve

from bot.cards.parts import sums, tracks
from bot.cards.text import clip, escape, signed
from bot.play.fight.tracker import ActiveEffect, Tracker, TrackerLine
from bot.rules.model.ruleset import Ruleset

NOTE_SIZE = 80
_TURN, _FRIEND, _FOE = "▶", "🔵", "🔺"  # Discord draws each as an emoji, so they are equally wide
_FULL, _EMPTY = "▰", "▱"
_CELLS = 4
KEY = f"{_FRIEND} friend · {_FOE} foe · {_FULL} health · ± to rolls"


def _bar(health: float) -> str:
    """The health that is left. Only the unhurt have it full, and only the fallen empty."""
    cells = min(max(round(health * _CELLS), health > 0), _CELLS - (health < 1))
    return _FULL * cells + _EMPTY * (_CELLS - cells)


def _head(tracker: Tracker, line: TrackerLine, width: int) -> list[str]:
    name, initiative = sums.named(line.who), signed(line.initiative)
    if tracker.rules.table.plain_cards:
        now = "Now: " if line.current else ""
        parts = [f"{now}{name}, {line.side}, initiative {initiative}"]
    else:
        side = _FOE if line.side == "foe" else _FRIEND
        name = f"~~{name}~~" if line.out else f"**{name}**" if line.current else name
        mark, name = (_TURN, f"{name} {side}") if line.current else (side, name)
        parts = [f"{mark} `{initiative:>{width}}` {_bar(line.health)} {name}"]
    return parts + ["hidden"] * line.who.hidden + ["out"] * line.out


def _total(line: TrackerLine, *, in_words: bool) -> list[str]:
    if line.modifier is None or line.out:
        return []
    if in_words:
        return [f"{signed(line.modifier)} to {'physical ' * line.physical}rolls"]
    number = signed(line.modifier) if line.modifier else "±0"
    return [f"**{number}**{' physical' * line.physical}"]


def _conditions(line: TrackerLine) -> list[str]:
    found = ["passing out"] if "fading" in line.states and not line.out else []
    if "no_casting" in line.states:
        found.append(tracks.STATES["no_casting"])
    elif any(view.penalty and view.track.kind == "magic" for view in line.tracks):
        found.append("magic drained")
    return found + [f"borrowed life {line.borrowed_life}"] * bool(line.borrowed_life)


def _place(line: TrackerLine) -> list[str]:
    return [] if line.position is None else [f"at {line.position}"]


def _brief_effect(active: ActiveEffect) -> str:
    """An effect less a condition's numbers, and less a number that the row's total has already."""
    modifier = active.effect.modifier if active.effect.applies_to else 0
    return sums.effect(
        evolve(active, effect=evolve(active.effect, modifier=modifier, modifiers=()))
    )


def _wound(rules: Ruleset, line: TrackerLine) -> list[str]:
    if line.out:
        view = line.worst
        if view and view.worst and view.track.levels[view.worst].final:  # such as Death
            return [escape(view.worst)]
        return []
    if line.worst is None:
        return ["unhurt"] if rules.table.plain_cards else []
    if rules.table.plain_cards:
        return tracks.wounds_in_brief(rules, [line.worst])
    return [escape(line.worst.worst or "")]


def initiative_width(tracker: Tracker) -> int:
    return max((len(signed(line.initiative)) for line in tracker.lines), default=0)


def brief(
    tracker: Tracker, line: TrackerLine, width: int, *, place: bool, token: str = ""
) -> list[str]:
    """A row for a glance: the worst wound, one total, and the start of any note.

    It gives their `place` where no picture does, and a `token` whose letters aren't their name's.
    """
    head, plain = _head(tracker, line, width), tracker.rules.table.plain_cards
    if harm := ", ".join(_wound(tracker.rules, line) + _total(line, in_words=plain)):
        # A phone has no room for a dot as well as the mark of a side.
        marked = line.current and not plain and len(head) == 1
        head = [f"{head[0]} {harm}"] if marked else [*head, harm]
    return [
        *head,
        *([f"token {token}"] if token else []),
        *(_place(line) if place else []),
        *_conditions(line),
        *map(_brief_effect, line.effects),
        *([escape(clip(line.note, NOTE_SIZE))] if line.note else []),
    ]


def whole(tracker: Tracker, line: TrackerLine, width: int) -> list[str]:
    """A row of the full list: every marked track, each effect's own number, and all of the note."""
    return [
        *_head(tracker, line, width),
        *_place(line),
        *tracks.wounds_in_brief(tracker.rules, line.tracks),
        *_conditions(line),
        *map(sums.effect, line.effects),
        *(f"in all {total}" for total in _total(line, in_words=True)),
        *([escape(line.note)] if line.note else []),
    ]
