"""Lays an imported sheet over the one that it replaces."""

from attrs import evolve

from bot.formats import sheets
from bot.formats.sheets.checks import CAMPAIGN_FIELDS
from bot.formats.sheets.normalise import Reading
from bot.formats.sheets.spares import as_gear
from bot.message import Message, say
from bot.play.character import edits
from bot.rules.model.character import Character
from bot.rules.model.names import fold
from bot.rules.model.ruleset import Ruleset

_POINTS = {"xp": "XP", "fudge_points": "Fudge points"}


def _unmentioned(old: Character, typed: Character, rules: Ruleset) -> dict[str, int]:
    """The old items that aren't among the new ones, less any that the new sheet puts to use."""
    mentioned = set(map(fold, typed.items))
    kept = {name: count for name, count in old.items.items() if fold(name) not in mentioned}
    for kind in edits.GEAR:
        taken_up = set(edits.in_use(typed, kind)) - set(edits.in_use(old, kind))
        for name in kept if taken_up else ():
            if (gear := as_gear(name, kind, rules)) and gear in taken_up:
                taken_up.remove(gear)
                kept[name] -= 1
    return {name: count for name, count in kept.items() if count > 0}


def replaced(old: Character, reading: Reading, rules: Ruleset) -> tuple[Character, list[Message]]:
    """The new sheet with the XP, Fudge points and items that it doesn't mention, and those."""
    typed = reading.character
    points = {part: getattr(old, part) for part in _POINTS if part in reading.unstated}
    items = _unmentioned(old, typed, rules) if "items" in reading.unstated else {}
    kept = [say("{what} {n:,}", what=_POINTS[part], n=n) for part, n in points.items() if n]
    kept += [say("{name} ×{n:,}", name=name, n=n) for name, n in items.items()]
    stated = {name: count for name, count in typed.items.items() if count}
    typed = evolve(typed, items=stated | items, **points)
    if reading.has_play_state:
        return evolve(typed, **{part: getattr(old, part) for part in CAMPAIGN_FIELDS}), kept
    return evolve(old, **{part: getattr(typed, part) for part in sheets.TEXT_PARTS}), kept
