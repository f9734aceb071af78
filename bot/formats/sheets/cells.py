"""Cuts a line of attributes or skills into its entries."""

import re
from itertools import pairwise

from bot.formats.sheets.markup import without_icon
from bot.formats.sheets.quoting import split
from bot.formats.sheets.tokens import DASHES, is_level, only_levels, tokenise
from bot.rules.model.ruleset import Ladder

CELL_END = r"[,;\t]| {2,}"  # in a row of a table
PARTING = r"[;\t•◦▪●‣∙]| · "  # what parts the entries of any list, more firmly than a comma

_ENTRY_END = rf"{PARTING}|·|(?<!\d),|,(?!0+\b)"  # 2,0 is a decimal in much of Europe


def trait_entries(line: str, ladder: Ladder) -> list[str]:
    """A level in a cell of its own belongs to the name before it."""
    entries: list[list[str]] = []
    levelled = False
    for whole in split(line, _ENTRY_END):
        plain = without_icon(re.sub(r"(?<=\d),0+\b", "", whole).removeprefix("and "))
        for cell in _by_level(plain, ladder):
            tokens = tokenise(cell, ladder)
            if entries and only_levels(tokens) and tokens[-1].text != ":":
                # With no name before it, `Good, +1` is one level.
                halves = tokens[0].kind == "number" and is_level(entries[-1][0][:200], ladder)
                entries[-1].append(f" {cell}" if levelled or halves else f": {cell}")
            else:
                entries.append([cell])
            levelled = bool(tokens) and tokens[-1].is_level and tokens[-1].kind == "number"
    return ["".join(cells) for cells in entries]


def _by_level(cell: str, ladder: Ladder) -> list[str]:
    """Parts `Great: Medicine Good: Latin`, unless the cell is `Sword Good: +1`."""
    words = "|".join(map(re.escape, ladder.words))
    return split(cell, rf"(?i:(?<![:\s]) (?=(?:{words}): +(?!(?:{words})\b)[^\W\d]))")


def spaces_signs(line: str, ladder: Ladder) -> bool:
    """Whether a name is followed by a sign that stands apart from its number: `Fitness + 1`."""
    if not re.search(r"[+−] \d", line):
        return False
    return any(
        re.match(r"[+−] \d", token.text)
        and not (before.is_level or re.match(f"[{DASHES}]", before.text))
        for entry in trait_entries(line, ladder)
        for before, token in pairwise(tokenise(entry, ladder))
    )
