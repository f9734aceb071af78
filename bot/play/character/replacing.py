"""Lays an imported sheet over the one that it replaces."""

from attrs import evolve

from bot import limits
from bot.formats import sheets
from bot.formats.sheets import spares
from bot.formats.sheets.checks import CAMPAIGN_FIELDS
from bot.formats.sheets.gear import lacks_value
from bot.formats.sheets.normalise import Reading
from bot.message import Message, say
from bot.play import belongings
from bot.play.character import edits
from bot.rules.model.character import Character
from bot.rules.model.gear import Gear
from bot.rules.model.names import fold
from bot.rules.model.ruleset import Ruleset

_POINTS = {"xp": "XP", "fudge_points": "Fudge points"}

_Piece = tuple[str, str, int | None, int]


def _piece(kind: str, gear: Gear) -> _Piece:
    """What makes gear the same piece, however it is held and whichever skill it rolls."""
    return kind, fold(gear.name), gear.value, gear.bonus


def _in_use(sheet: Character) -> dict[_Piece, Gear]:
    return {_piece(kind, gear): gear for kind in edits.GEAR for gear in edits.in_use(sheet, kind)}


def _displaced(old: Character, typed: Character, rules: Ruleset) -> Character:
    """The old sheet, with the gear that the new one doesn't use among its items."""
    used = _in_use(typed)
    valued = {(kind, name) for kind, name, value, _ in used if value is not None}
    for kind in edits.GEAR:
        for gear in edits.in_use(old, kind):
            mended = lacks_value(gear, kind, rules) and (kind, fold(gear.name)) in valued
            fits = len(spares.write_spare(gear, kind, rules)) <= limits.NAME
            if _piece(kind, gear) not in used and fits and not mended:
                old, _ = belongings.stowed(old, rules, kind, gear)
    return old


def _unmentioned(old: Character, typed: Character, rules: Ruleset) -> Character:
    """The old sheet with only those items that the new one neither lists nor puts to use."""
    had, mentioned = {fold(name): n for name, n in old.items.items()}, set(map(fold, typed.items))
    kept = {name: count for name, count in old.items.items() if fold(name) not in mentioned}
    pieces: dict[_Piece, str] = {}
    for name in kept:
        kind = spares.known_kind(name, rules)
        gear = spares.as_gear(name, kind, rules) if kind else None
        if kind and gear and not spares.words_lost(name, kind, rules):
            pieces.setdefault(_piece(kind, gear), name)
    was_used = _in_use(old)
    for piece, gear in _in_use(typed).items():
        if piece in pieces and piece not in was_used:
            kept[pieces[piece]] -= 1
            old = belongings.relabelled(old, pieces[piece], gear.name)
    # An item that has been in use has come back under another spelling.
    for name, count in typed.items.items() if pieces else ():
        for each in spares.readings(name, rules).items():
            if spare := pieces.get(_piece(*each)):
                kept[spare] -= max(0, count - had.get(fold(name), 0)) if count else kept[spare]
    return evolve(old, items={name: count for name, count in kept.items() if count > 0})


def _with_skills(old: Character, typed: Character) -> Character:
    """The new sheet, with the skill that was picked for each weapon where it names none."""
    used = _in_use(old)
    pairs = ((gear, used.get(_piece("weapon", gear), gear)) for gear in typed.weapons)
    return evolve(typed, weapons=tuple(evolve(g, skill=g.skill or was.skill) for g, was in pairs))


def replaced(old: Character, reading: Reading, rules: Ruleset) -> tuple[Character, list[Message]]:
    """The new sheet with the points, items and gear that it doesn't mention, and what it kept."""
    typed, carried, items = reading.character, old.items, dict[str, int]()
    points = {part: getattr(old, part) for part in _POINTS if part in reading.unstated}
    if "items" in reading.unstated:
        typed = _with_skills(old, typed)
        old = _unmentioned(_displaced(old, typed, rules), typed, rules)
        items = dict(old.items)
    kept = [say("{what} {n:,}", what=_POINTS[part], n=n) for part, n in points.items() if n]
    kept += [say("{name} ×{n:,}", name=name, n=n) for name, n in items.items() if name in carried]
    stated = {name: count for name, count in typed.items.items() if count}
    typed = evolve(typed, items=stated | items, **points)
    if reading.has_play_state:
        return evolve(typed, **{part: getattr(old, part) for part in CAMPAIGN_FIELDS}), kept
    return evolve(old, **{part: getattr(typed, part) for part in sheets.TEXT_PARTS}), kept
