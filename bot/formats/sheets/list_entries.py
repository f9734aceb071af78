"""Cuts a line of gifts, faults, gear or items into its entries."""

import re
from collections.abc import Mapping

from bot import limits
from bot.formats.names import spellings, with_subject
from bot.formats.sheets.markup import without_icon
from bot.formats.sheets.quoting import is_quoted, outside_brackets, split, unquote, unseal
from bot.formats.sheets.sections import Line
from bot.formats.sheets.tokens import DASHES, NUMBER, SIGN
from bot.formats.sheets.traits import SEPARATOR
from bot.rules.model.names import fold

NOTHING = re.compile(rf"(?i)\(?(?:none|nil|nothing|n/a|[{DASHES}])\.?\)?")
CONTINUES = re.compile(r"(?:and|but|or|so|which|who|even|especially|though|except|when|if)\b")
SIGNED_COST = re.compile(rf"[(\[]{SIGN}\d{{1,3}}[)\]](?=[,;.\t]|$)")  # may be meant as a bonus

_DESCRIBED = rf":\s|\s[{DASHES}]\s|—"
_COST = re.compile(rf"(?i)\s*+[(\[]{NUMBER}(?: gifts?| faults?| points?| pts?)?[)\]]$")
_ENTRY_END = rf"{SEPARATOR}|(?<!\d),|,(?!\d{{3}}\b)"  # not the comma of 1,000
_SHORTEST_SENTENCE = 7  # words
_LONGEST_PHOBIA = 4  # words


def is_prose(line: Line) -> bool:
    """Whether a line below a list is a sentence about the character, and no entry."""
    if line.inline or line.bullet:
        return False
    entries = [unseal(entry) for entry in split(line.text, f"{SEPARATOR}|,")]
    sentence = line.text.endswith((".", "!", "?")) and len(line.text.split()) >= _SHORTEST_SENTENCE
    long = any(len(re.split(_DESCRIBED + r"|\(", entry)[0]) > limits.NAME for entry in entries)
    described = next(outside_brackets(_DESCRIBED, line.text), None)
    return line.apart or long or (sentence and not described and not re.search("[;•]", line.text))


def entries(text: str) -> list[str]:
    """The entries of a line of gear, items or domains. A lone number joins the one before it."""
    found: list[list[str]] = []
    for cell in split(text.removesuffix("."), _ENTRY_END):
        if found and len(found[-1]) == 1 and re.fullmatch(rf"{NUMBER}|\d[\d,]*", cell):
            found[-1].append(cell)
        elif not NOTHING.fullmatch(cell):
            found.append([cell.removeprefix("and ")])
    return ["\t".join(cells) for cells in found]


def _by_commas(text: str, known: Mapping[str, str]) -> list[str]:
    """Cuts at commas, but not at one that continues a phrase: `Owes money, and it shows`."""
    found: list[list[str]] = []
    for cell in split(text):
        last = cell.removeprefix("and ")
        if last != cell and (last[:1].isupper() or fold(last) in known):
            found.append([last])
        elif found and CONTINUES.match(cell):
            found[-1].append(cell)
        else:
            found.append([cell])
    return [", ".join(cells) for cells in found]


def _with_subject(head: str, rest: str, listed: Mapping[str, object]) -> str | None:
    """`Phobias (rats)` for `Phobia: rats`, or None if `rest` is only a description."""
    most = _LONGEST_PHOBIA if "phobia" in fold(head) else 1
    if len(rest.split()) > most or re.search(r"[\d\x02]", rest):
        return None
    name = with_subject(typed := f"{head}: {rest}", listed)
    return name if name != typed and len(name) <= limits.NAME else None


def features(line: Line, listed: Mapping[str, object]) -> tuple[list[str], bool]:
    """The gifts or faults on a line, and whether it also describes any.

    Semicolons or bullets part them. Failing those commas do, unless the line is clearly one entry.
    """
    known, text = spellings(listed), line.text.strip(",;")
    one = line.bullet or (not line.inline and any(outside_brackets(_DESCRIBED, text)))
    cells = []
    for cell in (parted := split(text, SEPARATOR)):
        by_commas = _by_commas(cell, known)
        all_listed = all(fold(each) in known for each in by_commas)
        cells += [cell] if (one or len(parted) > 1) and not all_listed else by_commas

    names: list[str] = []
    described = False
    for cell in map(without_icon, cells):
        if not is_quoted(cell):
            cell = cell.removesuffix(".")
            cell = _COST.sub("", cell) if len(cell) <= 2 * limits.NAME else cell
            long = len(unseal(cell)) > limits.NAME
            cut = re.search(_DESCRIBED + (r"|\s\(" if long else ""), cell)
            if cut and fold(cell) not in known and (long or fold(cell[: cut.start()]) in known):
                head = cell[: cut.start()]
                rest, *others = re.split(_DESCRIBED, cell[cut.end() :].strip(), maxsplit=1)
                subject = _with_subject(head, rest, listed)
                cell = subject or head
                described |= bool(others) or not subject
        if names and re.fullmatch(NUMBER, cell):
            described = True  # what it cost, in a cell of its own
        elif cell and not NOTHING.fullmatch(cell):
            names.append(unquote(cell))
    return names, described
