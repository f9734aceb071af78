"""Reads a table's rows by the titles of its columns, and two lists that stand side by side."""

import re
from collections.abc import Sequence, Set
from itertools import chain, pairwise

from attrs import evolve, frozen

from bot.errors import Refusal
from bot.formats.sheets.boilerplate import is_budget
from bot.formats.sheets.headings import SINGLE, TRAITS, Heading, heading
from bot.formats.sheets.markup import unmarked, without_odd_bullet
from bot.formats.sheets.quoting import cut
from bot.formats.sheets.tokens import is_level, only_levels, tokenise, whole_number
from bot.formats.sheets.traits import CELL_END, NoLevel, trait_entries
from bot.rules.model.names import fold
from bot.rules.model.ruleset import Ladder

# Where two columns could fill a role, the earlier title here has it.
_TITLES = {
    "name": ("name", "trait", "skill", "attribute"),
    "level": ("level", "rank", "rating", "value", "score", "modifier", "bonus"),
    "type": ("type", "kind", "category", "section", "group"),
    "cost": ("cost", "point", "pt", "xp"),
    "other": ("note", "field", "key", "item", "count", "qty", "quantity", "weapon", "damage"),
}
_ROLES = {title: role for role, titles in _TITLES.items() for title in titles}
# In a list whose entries have no levels, the columns that may give a value or a count.
_VALUE = ("damage", "bonus", "modifier", "rating", "level")
_COUNT = ("qty", "quantity", "count", "level")
_UNRATED: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("weapons", "armour", "shield"), _VALUE),
    **dict.fromkeys(("equipment", "items"), _COUNT),
    **dict.fromkeys(("gifts", "faults", "aside"), ()),
}
_SEPARATORS = ("\t", ";", ",", "  ")
_LONGEST_TITLES = 200  # characters
_INDENTED = re.compile(r" *[\t,;]|\| *\|| {8}")
_BLANK_END = re.compile(r"([\t,;]|\|(?= *+\|))[ |]*+$")


@frozen
class Row:
    text: str
    heading: Heading | None  # what its type says that it is
    more: bool  # whether a column that has no meaning here is filled


@frozen
class Table:
    """The columns of a table, as its header row gives them."""

    titles: tuple[str, ...]
    separator: str
    part: str  # the list that its rows are in, if that is known

    def below(self, part: str, *, filled: bool) -> "Table":
        """This table under the heading `part`, which names its list if the titles don't."""
        if self.part not in ("", "traits") or {"attribute", "skill"} <= set(self.titles):
            return self
        if part in TRAITS:
            return self if filled else evolve(self, part=part)
        named = self._first(("name", "weapon", "item")) is not None
        levelled = self._first(("level", "rank", "rating")) is not None
        if part in _UNRATED and ((named and not (filled and levelled)) or not self.part):
            return evolve(self, part=part)
        return self

    def after(self, found: Heading) -> "Table | None":
        """The table after a heading. One alone in its row begins a list in the same columns."""
        if not found.rest.strip(",;\t "):
            return evolve(self, part=found.part)
        return None if self.part in _UNRATED else self

    def _first(self, titles: Sequence[str]) -> int | None:
        return next((self.titles.index(t) for t in titles if t in self.titles), None)

    def _pairs(self) -> list[tuple[int, int]]:
        """The column of each name and its level. A long list may be set in several blocks."""
        roles = [_ROLES.get(title) for title in self.titles]
        names = [at for at, role in enumerate(roles) if role == "name"]
        levels = [at for at, role in enumerate(roles) if role == "level"]
        pairs = list(zip(names, levels, strict=False))
        if len(pairs) > 1 and all(max(left) < min(right) for left, right in pairwise(pairs)):
            return pairs
        name, level = self._first(_TITLES["name"]), self._first(_TITLES["level"])
        return [] if name is None or level is None else [(name, level)]

    def read(self, line: str, part: str, heads: bool, ladder: Ladder) -> list[Row]:
        """The entries in a row. With none, it is read as any line is."""
        cells = [unmarked(cell) for cell in cut(line, self.separator)]
        width, kind = len(self.titles), self._first(_TITLES["type"])
        if not 1 < len(cells) <= width or (width < 3 and kind is None):
            return []
        # A sentence below the table has commas too.
        prose = self.separator == "," and ", " in line and (len(cells) < width or line[-1] in ".!?")
        cells += [""] * (width - len(cells))
        typed = None if kind is None else heading(cells[kind])
        named = typed.part if typed and not typed.rest else ""
        if self.part in _UNRATED and named not in TRAITS:
            if named in _UNRATED:
                return self._unrated(cells, named, kind, ladder)
            return [] if heads or prose else self._unrated(cells, self.part, None, ladder)
        pairs = [pair for pair in self._pairs() if cells[pair[0]] or cells[pair[1]]]
        more = any(
            cell and not (_ROLES.get(title) == "cost" and whole_number(cell) is not None)
            for at, (title, cell) in enumerate(zip(self.titles, cells, strict=True))
            if at not in (kind, *chain(*pairs)) and not is_level(cell, ladder)
        )
        rows = []
        for name, level in ((cells[a], cells[b]) for a, b in pairs):
            if not name or is_level(name, ladder):
                return []
            found = None if kind is None else _type_heading(cells[kind], level, part)
            if not found and (heads or part not in ("", *TRAITS)):
                return []
            if not found and not is_level(level, ladder) and self.separator == "  ":
                return []  # spaces don't show which cell is blank
            if found and found.part in ("gifts", "faults"):
                rows.append(Row(name, found, more or bool(level)))
            else:
                rows.append(Row(f"{name}\t{level}".strip(), found, more))
            more = False  # the row is listed once
        return rows

    def _unrated(self, cells: list[str], part: str, kind: int | None, ladder: Ladder) -> list[Row]:
        """Reads a row of gear, gifts or faults. An unsigned `Value` may be a price, so is left."""
        name = self._first(("name", "weapon", "item", *_TITLES["name"]))
        if name is None or self.titles.count(self.titles[name]) > 1:
            return []
        if not cells[name] or is_level(cells[name], ladder):
            return []
        numbers = {
            title: at
            for at, title in enumerate(self.titles)
            if whole_number(cells[at]) is not None and (all(cells) or self.separator != "  ")
        }
        titles = _UNRATED[part]
        if titles == _VALUE and "value" in numbers and not cells[numbers["value"]][0].isdigit():
            titles += ("value",)
        amount = next((numbers[title] for title in titles if title in numbers), None)
        text = cells[name] if amount is None else f"{cells[name]}\t{cells[amount]}"
        more = any(cell for at, cell in enumerate(cells) if at not in (name, amount, kind))
        return [Row(text, Heading(part), more)]


def _type_heading(kind: str, level: str, part: str) -> Heading | None:
    """The heading that a row's type stands for. Any other type is a group, such as Combat."""
    found = heading(kind)
    # Gear has no ladder words, so with one the type Weapon is a group of skills.
    if found and not found.rest and not (found.part == "weapons" and level.isalpha()):
        return evolve(found, part="aside") if found.part == "notes" else found
    return Heading("traits") if level and part not in TRAITS else None


def _titles(line: str) -> list[str]:
    cells = (cell.strip(" *_").casefold() for cell in re.split(CELL_END, line))
    return [cell.removesuffix("s") if cell != "bonus" else cell for cell in cells if cell]


def table_header(line: str) -> Table | None:
    """The table that the line is the top row of, such as `Skill, Level, Cost`."""
    titles = _titles(line) if len(line) <= _LONGEST_TITLES else []
    roles = [_ROLES.get(title) for title in titles]
    worded = all(re.fullmatch(r"[^\W\d]+(?: [^\W\d]+)?", title) for title in titles)
    if len(titles) < 2 or not (all(roles) or (worded and {"name", "level"} <= set(roles))):
        return None
    found = heading(line)
    part = found.part if found and found.part not in SINGLE else ""
    if {"attribute", "skill"} <= set(titles) or (not part and "type" in roles):
        part = "traits"
    return Table(tuple(titles), next(each for each in _SEPARATORS if each in line), part)


def _side_by_side(typed: str) -> Refusal:
    problem = "“{line}” puts two lists side by side. Put one below the other."
    return Refusal(problem, line=" ".join(typed.split())[:60])


@frozen
class TwoColumns:
    """Attributes and skills in two columns."""

    left: str
    right: str
    typed: str  # the line that has the two headings

    def read(self, line: str, row: str, ladder: Ladder, listed: Set[str]) -> list[tuple[str, str]]:
        """Each entry of a row with its part, or none if the row gives no level."""
        cells = re.sub(r"(?<!:)  ", "\t", without_odd_bullet(unmarked(line)))
        entries = trait_entries(cells, ladder)
        tokens = [tokenise(entry, ladder) for entry in entries]
        if not any(each[-1].is_level for each in tokens if each):
            return []
        if not only_levels(tokens[0]) and not all(each[-1].is_level for each in tokens if each):
            raise NoLevel(" ".join(line.split()), ladder)
        if len(entries) > 2 or only_levels(tokens[0]):
            raise _side_by_side(self.typed)
        if len(entries) == 2:
            return [(self.left, entries[0]), (self.right, entries[1])]
        if _INDENTED.match(row):
            return [(self.right, entries[0])]
        if (blank := _BLANK_END.search(row[-_LONGEST_TITLES:])) and blank[1] in self.typed:
            return [(self.left, entries[0])]
        # Pasting may lose the blank cell on the left, and then only the ruleset can tell.
        levels = [token for token in tokens[0][1:] if token.is_level]
        single = levels and only_levels(tokens[0][tokens[0].index(levels[0]) :])
        if single and fold(entries[0][: levels[0].start].strip(" :.")) in listed:
            return [("traits", entries[0])]
        raise _side_by_side(self.typed)


def two_columns(line: str, typed: str) -> TwoColumns | None:
    """The columns that a line heads, if it has two headings. Only lists with levels can do so."""
    cells = [c.strip() for c in re.split(CELL_END, line[:_LONGEST_TITLES]) if c.strip()]
    cells = cells[0].split() if len(cells) == 1 and cells[0].count(" ") == 1 else cells
    lists = [c for c in cells if _ROLES.get("".join(_titles(c))) not in ("level", "cost")]
    found = [heading(cell) for cell in lists]
    parts = [each.part for each in found if each and (not each.rest or is_budget(each.rest))]
    if len(set(parts)) != len(found) or len(found) < 2:
        return None
    if set(parts) == {"attributes", "skills"}:
        # With one column of levels, the attribute is the one that governs the skill.
        return TwoColumns(parts[0], parts[1], typed) if len(cells) % 2 == 0 else None
    unlevelled = set(parts) & {"gifts", "faults", "weapons", "equipment"}
    if unlevelled and re.search(r"[,\t]|  ", line) and not table_header(line):
        raise _side_by_side(typed)
    return None
