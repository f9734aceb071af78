"""Builds a character from the lines of a sheet, and keeps every line that it can't read."""

import re
from collections import Counter
from typing import Any

from attrs import evolve

from bot import limits
from bot.errors import Refusal
from bot.formats.names import tidy
from bot.formats.numbers import read_level
from bot.formats.sheets import factors, list_entries, lone_levels
from bot.formats.sheets.boilerplate import Boilerplate, without_pages
from bot.formats.sheets.checks import check_count
from bot.formats.sheets.gear import (
    Kind,
    meant,
    parse_gear,
    parse_item,
    singular,
    without_bonus,
    without_quality,
)
from bot.formats.sheets.headings import NUMERIC, SINGLE, TRAITS, heading
from bot.formats.sheets.normalise import Reading, Traits, check_unread, normalise
from bot.formats.sheets.quoting import is_quoted, split, unquote, unseal
from bot.formats.sheets.sections import Line, Sections
from bot.formats.sheets.spares import no_room, write_spare
from bot.formats.sheets.tokens import is_level, tokenise, whole_number
from bot.formats.sheets.traits import GroupTitles, NoLevel, TraitReader, has_spaced_sign
from bot.message import say
from bot.rules.model.character import Character
from bot.rules.model.gear import Gear
from bot.rules.model.names import fold
from bot.rules.model.ruleset import Ruleset

_ANSWERS = {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}
_KINDS: dict[str, Kind] = {"weapons": "weapon", "armour": "armour", "shield": "shield"}
_ADVICE = {"name": "Import one character at a time."}  # for a part that is given twice
_TITLES = {part: part.title() for part in SINGLE} | {"fudge_points": "Fudge points", "xp": "XP"}
_NO_NAME = re.compile(r"(?i)(?:fudge )?(?:character|record) (?:record )?sheet|^fudge$")
_BARE_RANGED = re.compile(r"(?i)[(,] ?ranged ?[,)]")
_SEVERAL = re.compile(r"(?i)\s[x×]\s?\d+$|^\d+ ?[x×] ")
_COST = (
    "I took {cost} after a gift or fault for its cost, and left it out. For a number that counts,"
    " say what it is for, as in Keen Eyes (+1 Notice)."
)
_COUNTED = re.compile(r"(?!1 )\d+ ")


class _SheetBuilder:
    """Collects the parts of a character, one line at a time."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.traits = Traits(rules)
        self.listed = frozenset(self.traits.listed)
        self.reader = TraitReader(rules.ladder, self.listed)
        self.groups = GroupTitles(rules)
        self.boilerplate = Boilerplate(rules, self.listed)
        self.single: dict[str, Any] = {}
        self.names: dict[str, list[str]] = {"gifts": [], "faults": [], "domains": [], "notes": []}
        self.weapons: list[Gear] = []
        self.items: dict[str, int] = {}

    def read(self, line: Line) -> bool:
        """Takes what it can from the line, and tells whether that was all of it."""
        if line.part == "notes":
            self.names["notes"].append(line.text)
            return True
        if line.part == "aside":
            return False
        if line.part in factors.TITLES:
            self.single[line.part] = number = whole_number(line.text)
            return number is not None or not line.text
        if line.inline:
            self.reader.group = None
        if not line.text or (line.part != "name" and list_entries.NOTHING.fullmatch(line.text)):
            return True
        below = not line.inline and line.part not in SINGLE
        if below and self.boilerplate.matches(line.part, line.text, bullet=line.bullet):
            return False
        bare = without_pages(line.text) if below or line.part in ("gifts", "faults") else line.text
        if bare != line.text:
            self._take(evolve(line, text=bare))
            return False
        return self._take(line)

    def _take(self, line: Line) -> bool:
        if line.part in ("", *TRAITS):
            return self._traits(line)
        if line.part in ("name", "casting", "minion", "level", *NUMERIC):
            return self._value(line.part, line.text)
        if list_entries.is_prose(line):
            return False
        if line.part in ("gifts", "faults"):
            names, described = list_entries.features(line, getattr(self.rules, line.part))
            self.names[line.part] += names
            if cost := list_entries.SIGNED_COST.search(line.text):
                self.reader.notes.append(say(_COST, cost=cost[0]))
            check_count("gifts and faults", limits.TRAITS, self.names[line.part])
            return not described
        understood = [self._entry(line.part, entry) for entry in list_entries.entries(line.text)]
        return all(understood)

    def put(self, part: str, value: object) -> None:
        if self.single.setdefault(part, value) != value:
            twice = "{part} is given twice, and differently. {advice}"
            raise Refusal(twice, part=_TITLES[part], advice=say(_ADVICE.get(part, "Keep one.")))

    def _value(self, part: str, text: str) -> bool:
        if part == "name":
            first, *others = split(text, r"\t") or [""]
            if sum(fold(cell) in self.listed for cell in split(text)[:20]) > 1:
                raise Refusal(lone_levels.ACROSS)
            self.boilerplate.name = tidy(unquote(first))
            self.put(part, self.boilerplate.name)
            return not others
        # A remark may follow in brackets, as in "Scale: 2 (a bear)".
        value, bracket, _ = text.partition(" (")
        value = unquote(value.rstrip(".,"))
        if part == "level" and value[:1].isdigit():
            return False  # a level in another game's sense; ours has a sign or a ladder word
        if part == "level":
            self.put(part, read_level(value, self.rules.ladder))
        elif part == "casting":
            self.put(part, value)
        elif part == "minion" and value.casefold() in _ANSWERS:
            self.put(part, _ANSWERS[value.casefold()])
        elif part in NUMERIC and (number := whole_number(value)) is not None:
            self.put(part, number)
        else:
            need = "yes or no" if part == "minion" else "a whole number"
            wrong = "{part} is “{typed}”, but needs to be {needed}."
            raise Refusal(wrong, part=_TITLES[part], typed=unseal(text)[: limits.NAME], needed=need)
        return not bracket

    def _traits(self, line: Line) -> bool:
        if line.text.endswith(":") and not is_level(line.text, self.rules.ladder):
            self.reader.group = None
            return False  # a heading within the list, such as Combat
        if self.reader.group is not None and list_entries.is_prose(line):
            return False
        try:
            rated, remarks = self.reader.read(line.text)
        except NoLevel:
            cells = split(line.text, r"\t| {2}")
            if len(cells) > 1 and all(fold(cell) in self.listed for cell in cells):
                raise Refusal(lone_levels.ACROSS) from None
            if line.inline or (line.part and self.boilerplate.is_mistyped_trait(line.text)):
                if len(cells := split(line.text, r"\t")) == 2:
                    raise NoLevel(": ".join(cells), self.rules.ladder) from None
                raise
            if ":" in line.text and fold(line.text.partition(":")[0]) in self.listed:
                raise
            return False
        if not line.part:
            # Under no heading, only a listed name or a ladder word shows that this is a trait.
            tokens = tokenise(line.text, self.rules.ladder)
            linked = len(tokens) > 2 and any(token.kind == "link" for token in tokens)
            worded = linked and tokens[-1].is_level and any(t.kind == "word" for t in tokens[-2:])
            if not worded and not any(fold(unquote(name)) in self.listed for name, _ in rated):
                self.reader.group = None
                return False
        for name, level in self.groups.without_prefixes(rated, inline=line.inline):
            found = heading(name)
            if found and found.word == name and found.part in ("scale", "fudge_points"):
                self.put(found.part, level)  # many sheets list Scale among the attributes
                continue
            attribute = {"attributes": True, "skills": False}.get(line.part)
            self.traits.add(unquote(name), level, attribute=attribute)
        self.boilerplate.saw_traits(line.text)
        return not remarks

    def _entry(self, part: str, entry: str) -> bool:
        if part == "domains":
            parted = [entry] if is_quoted(entry) else re.split(r" and | & |/", entry)
            self.names[part] += map(unquote, parted)
            return True
        kind = _KINDS.get(part)
        if part in ("equipment", "armour"):
            # A listed weapon, armour or shield goes in its place. A spare is only an item.
            name = re.sub(r"[(\[].*", "", _SEVERAL.sub("", entry[-200:]))
            name, _ = without_quality(unquote(without_bonus(name.strip())), self.rules)
            for each in ("armour", "shield") if kind else _KINDS.values():
                if meant(name, each, self.rules) and (kind or each not in self.single):
                    kind = each
                    break
        counted = kind and meant(without_bonus(entry), kind, self.rules) and _COUNTED.match(entry)
        if kind is None or counted or _SEVERAL.search(entry):
            name, count = parse_item(entry)
            if kind is None or not count:
                self._add_item(name, count)
                if part == "equipment" and re.search(r"\+\d", name):
                    item = "{name} is kept as an item. To fight with it, use `/character equip`."
                    self.reader.notes.append(say(item, name=name))
                return True
            if count > 1:  # one of them is the gear itself
                self._add_item(singular(name, kind, self.rules), count - 1)
            entry = entry[counted.end() :] if counted and "(" in entry else _SEVERAL.sub("", entry)
        if is_level(entry, self.rules.ladder) and whole_number(entry.strip("()")) is not None:
            entry = f"{kind.title()} ({entry.strip('()')})"
        gear, unknown = parse_gear(entry, kind, self.rules)
        if gear.range and _BARE_RANGED.search(entry):
            guess = "{name} gives no range, so I took {range}. Give one, as in (+2, range 20)."
            self.reader.notes.append(say(guess, name=gear.name, range=gear.range))
        if kind == "weapon":
            self.weapons.append(gear)
            check_count("weapons", limits.ITEMS, self.weapons)
        elif (used := self.single.setdefault(kind, gear)) != gear:
            self._add_item(write_spare(gear, kind, self.rules), 1)
            self.reader.notes.append(no_room(used, gear))
        return not unknown

    def _add_item(self, name: str, count: int) -> None:
        self.items[name] = self.items.get(name, 0) + count
        check_count("items", limits.ITEMS, self.items)

    def character(self) -> Character:
        return Character(
            attributes=self.traits.attributes,
            skills=self.traits.skills,
            gifts=tuple(self.names["gifts"]),
            faults=tuple(self.names["faults"]),
            domains=tuple(self.names["domains"]),
            notes="\n".join(self.names["notes"]),
            weapons=tuple(self.weapons),
            items=self.items,
            **{"fudge_points": self.rules.fudge_points, **self.single},
        )


def _with_name(lines: list[Line], sheet: _SheetBuilder) -> list[Line]:
    """Marks a line as the name if none has that heading: the first above every heading."""
    if any(line.part == "name" and line.text for line in lines):
        return lines
    for at, line in enumerate(lines):
        if line.part:
            break
        name = line.text.strip("=~-#,; \t")
        levels = (token for token in tokenise(name[:200], sheet.rules.ladder) if token.is_level)
        trait = any(fold(name[: t.start].strip(": .")) in sheet.listed for t in levels)
        page = sheet.boilerplate.is_page(name) or without_pages(name) != name
        if not trait and not page and not _NO_NAME.search(name) and ":" not in name:
            return [*lines[:at], Line("name", name, line.typed), *lines[at + 1 :]]
    raise Refusal("The sheet has no name. Begin it with a line such as `Name: Podrak`.")


def _without_rival_factors(lines: list[Line]) -> list[Line]:
    """Sets aside every ODF if they differ, as those of several weapons would, and so for DDF."""
    given = {(e.part, whole_number(e.text)) for e in lines if e.part in factors.TITLES}
    rivals = [part for part, count in Counter(part for part, _ in given).items() if count > 1]
    return [evolve(line, part="aside") if line.part in rivals else line for line in lines]


def read_text(text: str, rules: Ruleset) -> Reading:
    sheet = _SheetBuilder(rules)
    sections = Sections(rules.ladder, sheet.listed, sheet.boilerplate)
    lines = lone_levels.join_levels(sections.read(text), rules.ladder, sheet.listed)
    rated = [line.text for line in lines if line.part in ("", *TRAITS)]
    sheet.reader.spaced_signs = any(has_spaced_sign(each, rules.ladder) for each in rated)
    unread: list[str] = []
    for line in _with_name(_without_rival_factors(lines), sheet):
        if not sheet.read(line) or line.more:
            unread.append(line.typed)
            check_unread(sum(map(len, unread)))
    character = sheet.character()
    notes = [*sections.notes, *sheet.reader.notes, *sheet.groups.notes()]
    if character.level is not None and (character.attributes or character.skills):
        notes.append(say("With a Level, every trait that isn't on the sheet is at that level."))
    unstated = {"xp", "fudge_points", "items"} - sheet.single.keys()
    return evolve(
        normalise(character, rules, notes, unread, has_play_state=False), unstated=unstated
    )
