"""Finds what on a sheet would lose its meaning if the campaign's rules changed."""

from collections import Counter
from collections.abc import Iterator
from typing import get_args

from bot.formats.sheets.gear import Kind, listed
from bot.rules.engine import health
from bot.rules.magic.kinds import magic_of
from bot.rules.model.character import Character
from bot.rules.model.gear import Gear
from bot.rules.model.ruleset import Ruleset


def _misfit_wounds(sheet: Character, rules: Ruleset) -> Iterator[str]:
    marked = Counter((wound.track, wound.level) for wound in sheet.wounds)
    for wound in sheet.wounds:
        levels = rules.tracks[wound.track].levels if wound.track in rules.tracks else {}
        count = marked[wound.track, wound.level]
        if wound.level not in levels or count > levels[wound.level].boxes:
            yield f"{count} {wound.level} on {wound.track}"
        elif wound.dealt not in levels:
            yield f"a wound dealt as {wound.dealt} on {wound.track}"


def _unlisted_gear(sheet: Character, before: Ruleset, after: Ruleset) -> Iterator[Gear]:
    held: list[tuple[Kind, Gear | None]] = [("weapon", gear) for gear in sheet.weapons]
    held += [("armour", sheet.armour), ("shield", sheet.shield)]
    for kind, gear in held:
        if gear and gear.name in listed(kind, before) and gear.name not in listed(kind, after):
            yield gear


def _misfit_gear(sheet: Character, before: Ruleset, after: Ruleset) -> Iterator[str]:
    yield from (gear.name for gear in _unlisted_gear(sheet, before, after) if gear.value is None)
    for gear in sheet.weapons:
        if gear.lethality and gear.lethality not in after.lethalities:
            yield f"{gear.name} ({gear.lethality})"
        if gear.damage_type and gear.damage_type not in after.damage_types:
            yield f"{gear.name} ({gear.damage_type})"


def _without_effect(sheet: Character, rules: Ruleset) -> Iterator[str]:
    """What a sheet can hold without harm, but which does nothing under these rules."""
    types, magic = rules.healing.wound_types, rules.magic
    yield from (f"a {w.type} wound" for w in sheet.wounds if w.type and w.type not in types)
    for gear in sheet.weapons:
        if gear.wound_type and gear.wound_type not in types:
            yield f"{gear.name} ({gear.wound_type})"
    spells = {**sheet.spells, **(magic.spells if magic else {})}
    yield from (f"{e.spell} in {e.item}" for e in sheet.charms if e.spell and e.spell not in spells)
    accepts_design = magic_of(rules).accepts_design
    yield from (
        f"the spell {name}" for name, spell in sheet.spells.items() if not accepts_design(spell)
    )


def _retyped(sheet: Character, before: Ruleset, after: Ruleset) -> Iterator[str]:
    """Finds wounds whose type would change: one of the first type doesn't store its name."""
    was, now = (next(iter(rules.healing.wound_types), "") for rules in (before, after))
    if was != now and any(not w.type and health.is_typed(before, w) for w in sheet.wounds):
        yield f"a {was} wound, which needs {was} to be the first type"


def misfits(sheet: Character, before: Ruleset, after: Ruleset) -> list[str]:
    """The wounds, gear and magic for which the new rules have no place."""
    found = [*_misfit_wounds(sheet, after), *_misfit_gear(sheet, before, after)]
    found += (*magic_of(after).misfits(sheet), *_retyped(sheet, before, after))
    already = set(_without_effect(sheet, before))
    found += (each for each in _without_effect(sheet, after) if each not in already)
    return list(dict.fromkeys(found))


def unlisted(sheet: Character, before: Ruleset, after: Ruleset) -> Iterator[str]:
    """What the new rules no longer list, but a sheet may keep as its own."""
    for names, was, now in (
        (sheet.attributes, before.attributes, after.attributes),
        (sheet.skills, before.skills, after.skills),
        (sheet.gifts, before.gifts, after.gifts),
        (sheet.faults, before.faults, after.faults),
    ):
        yield from (name for name in names if name in was and name not in now)
    yield from (gear.name for gear in _unlisted_gear(sheet, before, after))
    for kind in get_args(Kind):  # gear that has been put away
        yield from (sheet.items.keys() & listed(kind, before).keys()) - listed(kind, after).keys()
