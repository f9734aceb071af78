"""`/character set`, `add` and `remove`: what was typed, read as one change to a sheet."""

import re
from collections.abc import Iterable
from typing import Any

from attrs import evolve

from bot import limits
from bot.errors import Refusal
from bot.formats import names, numbers, sheets
from bot.formats.sheets.gear import meant, read_item
from bot.message import say
from bot.play import find_character, options
from bot.play.character import edits
from bot.play.character.edits import KINDS, SETTABLE, save_and_announce
from bot.play.context import GameContext, Notice
from bot.rules.model.armour_scale import Machine
from bot.rules.model.character import Character
from bot.rules.model.names import fold
from bot.rules.model.ruleset import Ruleset

_VALUED = re.compile(r"[^(]+\(\s*[-+−–]\d.*\)")  # gear of one's own, as in Axe (+4)
_RATED = re.compile(r"(.+) ([-+]\d+)")  # Sword +2 may be gear or a skill
_SHORTEST_PREFIX = 5  # Ale is a drink, and not the start of Alertness
_FIGURES = ("Mass", "Structure", "Power", "Volume")
_NEAR_MISS = 85  # out of 100: how like a listed name a misspelling is
_PART_SET = "Set {who}'s {part} to {value}."


def _with_part(sheet: Character, rules: Ruleset, heading: str, typed: str) -> Character:
    """The sheet with one part set, read as a sheet's text is. Name and Notes are taken as typed."""
    if heading == "Name":
        return evolve(sheet, name=names.new_name(typed))
    if heading == "Notes":
        return evolve(sheet, notes="" if fold(typed) in ("", "none") else names.tidy(typed))
    line = names.tidy(typed).replace(";", ",")
    read = sheets.read_sheet(f"Name: Anyone\n{heading}: {line}", rules)
    if read.unread:
        problem = "I can't read “{typed}” as {part}. `/character edit` shows how it is written."
        raise Refusal(problem, typed=line[: limits.NAME], part=heading)
    return evolve(sheet, **{SETTABLE[heading]: getattr(read.character, SETTABLE[heading])})


async def _set_part(game: GameContext, sheet: Character, heading: str, typed: str) -> Notice:
    changed = _with_part(sheet, game.rules, heading, typed)
    if heading == "Notes":
        return await save_and_announce(game, changed, "Rewrote {who}'s notes.")
    if heading == "Name":
        return await save_and_announce(game, changed, "{old} is now called {who}.", old=sheet.name)
    value = sheets.write_parts(changed, game.rules)[heading] or "none"
    return await save_and_announce(game, changed, _PART_SET, part=heading, value=value)


async def _set_figure(
    game: GameContext, sheet: Character, machine: Machine, figure: str, typed: str
) -> Notice:
    """Sets one of a machine's figures. Each is a scale, and Mass is the sheet's own Scale."""
    value = _with_part(sheet, game.rules, "Scale", typed).scale
    change: dict[str, Any] = {figure.lower(): value}
    if figure == "Mass":
        sheet = evolve(sheet, scale=value)
    else:
        sheet = evolve(sheet, machine=evolve(machine, **change))
    return await save_and_announce(game, sheet, _PART_SET, part=figure, value=value)


async def set_trait(
    game: GameContext, *, trait: str, level: str, character: str | None = None
) -> Notice:
    """`/character set`: a trait, one of the `SETTABLE` parts, or a machine's figure."""
    sheet, rules = await find_character.acting(game, character), game.rules
    if sheet.machine and (figure := names.exact(trait, _FIGURES)):
        return await _set_figure(game, sheet, sheet.machine, figure, level)
    traits = options.traits(rules, sheet)
    settable = {**dict.fromkeys(SETTABLE), **traits}
    if len(found := names.starting_with(trait, settable)) > 1:
        raise names.no_match(trait, found, "trait")
    name = found[0] if found else names.new_name(trait, "trait's name")
    if name in SETTABLE and name not in traits:
        return await _set_part(game, sheet, name, level)
    number = numbers.read_level(level, rules.ladder)
    near = [] if found else names.closest(name, traits)
    note = say(" That isn't in the lists; {near} is.", near=near[0]) if near else ""
    changed, word = edits.with_level(sheet, rules, name, number), edits.level_name(rules, number)
    told = "{who}'s {trait} is now {level}.{note}"
    return await save_and_announce(game, changed, told, trait=name, level=word, note=note)


def counted(typed: str, count: int | None, known: Iterable[str] = ()) -> tuple[str, int]:
    """A name and how many, given as an option or as in `Silver x35`.

    A `known` name is never taken apart, so Key 7 is one key if the sheet has it.
    """
    whole = names.exact(typed, list(known)) or (_VALUED.fullmatch(typed) and names.tidy(typed))
    name, written = (whole, 1) if whole else read_item(typed)
    if count is not None and written not in (1, count):
        raise Refusal("The count is given twice, and differently. Keep one of them.")
    return name, options.within(written if count is None else count, "the count", 1, limits.COUNT)


def _own_gear(rules: Ruleset, typed: str) -> str:
    """The kind of gear typed with a value: a weapon, unless the lists or its last word say not."""
    stem = typed.partition("(")[0]
    for kind in ("armour", "shield"):
        if fold(stem).endswith(fold(kind)) or names.exact(stem, edits.catalogue(rules)[kind]):
            return kind
    return "weapon"


def _classify(rules: Ruleset, typed: str, kind: str | None) -> tuple[str, str]:
    """What kind of thing a name is, and its listed spelling. Outside the lists it is an item."""
    if _VALUED.fullmatch(typed) and kind in (None, *edits.GEAR):
        return kind or _own_gear(rules, typed), typed
    if kind is None and (rated := _RATED.fullmatch(typed)):
        raise Refusal(
            "For gear with that value, add {name} ({value}). For a trait, use `/character set`.",
            name=rated[1],
            value=rated[2],
        )
    for each in edits.GEAR if not edits.listed_kind(rules, typed) else ():
        if kind in (None, each) and (found := meant(typed, each, rules)):
            return each, found
    lists = {k: listed for k, listed in edits.catalogue(rules).items() if kind in (None, k)}
    every = {name: entry for listed in reversed(lists.values()) for name, entry in listed.items()}
    typed = names.with_subject(typed, every)
    stem, bracket, rest = typed.partition("(")
    loose = kind is not None or len(fold(stem)) >= _SHORTEST_PREFIX
    whole = names.exact(typed, every)
    if found := whole or (names.match if loose else names.exact)(stem, every):
        name = f"{found} ({rest}" if bracket and not whole else found
        return next(k for k, listed in lists.items() if found in listed), name
    near = names.starting_with(stem, every) or names.misspelt(stem, every, _NEAR_MISS)
    if kind is None and loose and near:
        raise Refusal(
            "“{typed}” isn't in the lists. Did you mean {near}? To add it as it is, give `kind`.",
            typed=typed,
            near=near[:5],
        )
    return kind or "item", typed


async def add(
    game: GameContext,
    *,
    item: str,
    kind: str | None = None,
    count: int | None = None,
    character: str | None = None,
) -> Notice:
    sheet, rules = await find_character.acting(game, character), game.rules
    name, number = counted(item, count, sheet.items)
    kind = names.find(kind, KINDS, "kind") if kind else None
    piled = number > 1 and edits.listed_kind(rules, name) not in edits.GEAR
    if kind is None and (piled or names.exact(name, list(sheet.items))):
        kind = "item"
    kind, name = _classify(rules, name, kind)
    changed = edits.with_thing(sheet, rules, kind, name, number)
    told = "{who} gains the {kind} {name}" + (" ×{n:,}" if number > 1 else "")
    told += " at {level}." if kind == "skill" else "."
    level = edits.level_name(rules, changed.skills.get(name, 0))
    return await save_and_announce(game, changed, told, kind=kind, name=name, n=number, level=level)


async def remove(
    game: GameContext, *, item: str, count: int | None = None, character: str | None = None
) -> Notice:
    sheet = await find_character.acting(game, character)
    typed, number = counted(item, count, edits.every_name(sheet))
    kind, name = edits.held(sheet, game.rules, typed, KINDS)
    changed = edits.without(sheet, kind, name, number)
    left = changed.items.get(name, 0) if kind == "item" else 0
    told = "{who} has {left:,} {name} left." if left else "{who} no longer has {name}."
    if not left and name in edits.every_name(changed):
        told = "{who} no longer has the {kind} {name}."
    return await save_and_announce(game, changed, told, kind=kind, name=name, left=left)
