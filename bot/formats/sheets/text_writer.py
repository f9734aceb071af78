"""Writes the standard text, which reads back as the same sheet."""

import re

from bot.formats.sheets import factors
from bot.formats.sheets.boilerplate import PAGE, is_budget
from bot.formats.sheets.gear import write_gear, write_item
from bot.formats.sheets.headings import NUMERIC, heading
from bot.formats.sheets.list_entries import CONTINUES, NOTHING
from bot.formats.sheets.quoting import quote, safe_name
from bot.formats.sheets.sections import ESCAPE, needs_escape
from bot.formats.sheets.tokens import is_level, misspelt, tokenise
from bot.rules.model.character import Character
from bot.rules.model.gear import Gear
from bot.rules.model.ruleset import Ladder, Ruleset

_OWN_NUMBER = re.compile(r"([A-Za-z' ]+) \([-+][0-9]+ (?!(?i:gift|fault|point|pt))[A-Za-z ]+\)")


def _trait(name: str, level: int, ladder: Ladder) -> str:
    found, tokens = heading(name), tokenise(name, ladder)
    misleads = (
        name.partition(" ")[0] == "and"
        or is_budget(f"{name} 0")
        or any(token.kind != "text" or misspelt(token.text, ladder) for token in tokens)
        or (found and found.part in NUMERIC)
        or factors.named(name)
    )
    return safe_name(name, misleads) + (f" {level:+d}" if level else " 0")


def _name(name: str, pattern: str) -> str:
    """A name in a list. `pattern` finds what would be misread in that list alone."""
    no_entry = NOTHING.fullmatch(name) or is_budget(name) or re.match(rf"(?i)(?:see )?{PAGE}", name)
    misleads = no_entry or CONTINUES.match(name) or re.search(pattern, name)
    return safe_name(name, misleads, allow="!?")


def _feature(name: str) -> str:
    """A gift or fault. Its own number needs no quotes, unless that could be taken for a cost."""
    plain, own = r"\(.?\d", _OWN_NUMBER.fullmatch(name)
    return name if own and _name(own[1], plain) == own[1] else _name(name, plain)


def _gear(gear: Gear, ladder: Ladder) -> str:
    """Gear, in quotes if it is named like a level: `Shield: Good` would be read as a skill."""
    text = write_gear(gear)
    misleads = is_level(gear.name, ladder) and text[0] != '"'
    return quote(gear.name) + text[len(gear.name) :] if misleads else text


def write_parts(sheet: Character, rules: Ruleset) -> dict[str, str]:
    """The text under each heading, which is blank where the sheet has nothing."""
    ladder = rules.ladder
    level = "" if sheet.level is None else f"{sheet.level:+d}"
    if ladder.shown and sheet.level in ladder.words.values():
        level = ladder.word(sheet.level or 0)
    notes = (ESCAPE * needs_escape(line) + line for line in sheet.notes.split("\n"))
    return {
        "Name": safe_name(sheet.name, allow="!?"),
        "Attributes": ", ".join(_trait(*each, ladder) for each in sheet.attributes.items()),
        "Skills": ", ".join(_trait(*each, ladder) for each in sheet.skills.items()),
        "Gifts": ", ".join(map(_feature, sheet.gifts)),
        "Faults": ", ".join(map(_feature, sheet.faults)),
        "Weapons": ", ".join(_gear(gear, ladder) for gear in sheet.weapons),
        "Armour": _gear(sheet.armour, ladder) if sheet.armour else "",
        "Shield": _gear(sheet.shield, ladder) if sheet.shield else "",
        "Items": ", ".join(write_item(name, count) for name, count in sheet.items.items()),
        "Scale": str(sheet.scale),
        "Casting": sheet.casting and _name(sheet.casting, r"\("),
        "Domains": ", ".join(_name(name, r"\d|[&/]| and ") for name in sheet.domains),
        "Fudge points": str(sheet.fudge_points),
        "XP": str(sheet.xp),
        "Minion": "yes" if sheet.minion else "",
        "Level": level,
        "ODF": "" if sheet.odf is None else f"{sheet.odf:+d}",
        "DDF": "" if sheet.ddf is None else f"{sheet.ddf:+d}",
        "Notes": "\n".join(notes),
    }


def write_sheet(character: Character, rules: Ruleset) -> str:
    parts = write_parts(character, rules)
    return "\n".join(f"{title}: {text}" for title, text in parts.items() if text)
