"""Writes the standard text, which reads back as the same sheet."""

import re
from collections.abc import Iterable, Mapping

from bot.formats.sheets.boilerplate import PAGE, is_budget
from bot.formats.sheets.gear import write_gear, write_item
from bot.formats.sheets.headings import NUMERIC, heading
from bot.formats.sheets.list_entries import CONTINUES, NOTHING
from bot.formats.sheets.quoting import is_plain, quote
from bot.formats.sheets.sections import ESCAPE, needs_escape
from bot.formats.sheets.tokens import is_level, misspelt, tokenise
from bot.rules.model.character import Character
from bot.rules.model.gear import Gear
from bot.rules.model.ruleset import Ladder, Ruleset

TEXT_PARTS = (
    "name",
    "attributes",
    "skills",
    "gifts",
    "faults",
    "weapons",
    "armour",
    "shield",
    "items",
    "scale",
    "casting",
    "domains",
    "fudge_points",
    "xp",
    "minion",
    "level",
    "notes",
)


def _traits(levels: Mapping[str, int], ladder: Ladder) -> str:
    def written(name: str) -> str:
        found = heading(name)
        plain = (
            is_plain(name)
            and name.split()[0] != "and"
            and not is_budget(f"{name} 0")
            and all(
                token.kind == "text" and not misspelt(token.text, ladder)
                for token in tokenise(name, ladder)
            )
        )
        return name if plain and not (found and found.part in NUMERIC) else quote(name)

    return ", ".join(
        f"{written(name)} {n:+d}" if n else f"{written(name)} 0" for name, n in levels.items()
    )


def _names(names: Iterable[str], doubtful: str) -> str:
    def plain(name: str) -> bool:
        misleads = NOTHING.fullmatch(name) or CONTINUES.match(name) or re.search(doubtful, name)
        misleads = misleads or re.match(rf"(?i)(?:see )?{PAGE}", name)
        return is_plain(name, also="!?") and not misleads and not is_budget(name)

    return ", ".join(name if plain(name) else quote(name) for name in names)


def _gear(held: Iterable[Gear | None], ladder: Ladder) -> str:
    """Below the skills, `Shield: Good` would be one of them."""

    def written(gear: Gear) -> str:
        text = write_gear(gear)
        misleads = is_level(gear.name, ladder) and text[0] != '"'
        return quote(gear.name) + text[len(gear.name) :] if misleads else text

    return ", ".join(map(written, filter(None, held)))


def write_parts(character: Character, rules: Ruleset) -> dict[str, str]:
    """The text under each heading, which is blank where the sheet has nothing."""
    sheet, ladder = character, rules.ladder
    level = "" if sheet.level is None else f"{sheet.level:+d}"
    if ladder.shown and sheet.level in ladder.words.values():
        level = ladder.word(sheet.level or 0)
    notes = (ESCAPE * needs_escape(line) + line for line in sheet.notes.split("\n"))
    return {
        "Name": sheet.name if is_plain(sheet.name, also="!?") else quote(sheet.name),
        "Attributes": _traits(sheet.attributes, ladder),
        "Skills": _traits(sheet.skills, ladder),
        "Gifts": _names(sheet.gifts, r"\(.?\d"),
        "Faults": _names(sheet.faults, r"\(.?\d"),
        "Weapons": _gear(sheet.weapons, ladder),
        "Armour": _gear([sheet.armour], ladder),
        "Shield": _gear([sheet.shield], ladder),
        "Items": ", ".join(write_item(name, count) for name, count in sheet.items.items()),
        "Scale": str(sheet.scale),
        "Casting": _names(filter(None, [sheet.casting]), r"\("),
        "Domains": _names(sheet.domains, r"\d|[&/]| and "),
        "Fudge points": str(sheet.fudge_points),
        "XP": str(sheet.xp),
        "Minion": "yes" if sheet.minion else "",
        "Level": level,
        "Notes": "\n".join(notes),
    }


def write_sheet(character: Character, rules: Ruleset) -> str:
    parts = write_parts(character, rules)
    return "\n".join(f"{title}: {text}" for title, text in parts.items() if text)
