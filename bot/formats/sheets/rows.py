"""Reads lines that hold only levels: those of the names above them, or a printed ladder."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from attrs import evolve

from bot.formats.sheets.headings import TRAITS
from bot.formats.sheets.layout import Line
from bot.formats.sheets.levels import is_level, only_levels, tokenise, value
from bot.formats.sheets.quoting import split
from bot.formats.words import Refusal
from bot.rules.names import fold
from bot.rules.ruleset import Ladder

ACROSS = "The traits run across the top. Put each on a row of its own."

_LADDER_RUNGS = 3  # this many ladder words with no trait between them may be a printed ladder
_CELL_END = r"[,;\t]| {2,}"


def joined(lines: Sequence[Line], ladder: Ladder, listed: frozenset[str]) -> list[Line]:
    """The lines with each level beside its name, and no printed ladder."""
    across = _turned(lines, ladder, listed)
    return _paired(list(_without_ladder(across, ladder)), ladder)


def _turned(lines: Sequence[Line], ladder: Ladder, listed: frozenset[str]) -> list[Line]:
    """A row of names may have its levels in the row below."""
    turned: list[Line] = []
    for line in lines:
        below = turned and turned[-1].part == line.part and line.part in ("", *TRAITS)
        if below and not line.inline and (text := _matched(turned[-1], line, ladder, listed)):
            turned[-1] = evolve(turned[-1], text=text, typed=f"{turned[-1].typed} {line.typed}")
        else:
            turned.append(line)
    return turned


def _matched(above: Line, line: Line, ladder: Ladder, listed: frozenset[str]) -> str:
    """Each name with the level below it, or nothing if these aren't two such rows."""
    levels = split(line.text, _CELL_END)
    if not levels or ":" in line.text or not all(is_level(cell, ladder) for cell in levels):
        return ""
    names = split(above.text, _CELL_END)
    if len(names) == 1 and all(fold(word) in listed for word in above.text.split()):
        names = above.text.split()
        if len({token.kind for token in tokenise(line.text, ladder)}) == 1:
            levels = line.text.split()
    rated = any(token.is_level for name in names for token in tokenise(name, ladder)[-1:])
    if rated or len(names) < 2 or len(levels) < 2:
        return ""
    known = sum(fold(name) in listed for name in names)
    if len(names) == len(levels) and (known or line.part or len(names) >= _LADDER_RUNGS):
        return ", ".join(map(": ".join, zip(names, levels, strict=True)))
    if known > 1 and not _is_ladder(_rungs(line, ladder)):
        raise Refusal(ACROSS)
    return ""


def _is_ladder(rungs: Sequence[int]) -> bool:
    steps = [after - before for before, after in pairwise(rungs)]
    return len(rungs) >= _LADDER_RUNGS and (min(steps) > 0 or max(steps) < 0)


def _rungs(line: Line, ladder: Ladder) -> list[int]:
    """The ladder words on a line, if it has nothing else but their numbers."""
    if line.part == "notes" or line.inline or len(line.text) > 300 or line.text.endswith(":"):
        return []
    text = re.sub(r"(?i)^(?:the |trait |fudge )?(?:ladder|levels):|[,;<>]", " ", line.text)
    tokens = tokenise(text, ladder)
    return [value(t, ladder) for t in tokens if t.kind == "word"] if only_levels(tokens) else []


def _without_ladder(lines: Sequence[Line], ladder: Ladder) -> Iterator[Line]:
    """Many sheets have the ladder printed on them. Words out of its order are someone's levels."""
    for _, group in groupby(lines, lambda line: bool(_rungs(line, ladder))):
        run = list(group)
        rungs = [rung for line in run for rung in _rungs(line, ladder)]
        if len(rungs) < _LADDER_RUNGS:
            yield from run
        elif not _is_ladder(rungs):
            yield from (evolve(line, part="aside") for line in run)


def _paired(lines: Sequence[Line], ladder: Ladder) -> list[Line]:
    """A table pasted from a page may put each level on the line below its name."""
    paired: list[Line] = []
    grouped = False
    for line in lines:
        grouped &= not line.inline
        if line.part in TRAITS and len(line.text) < 40 and is_level(line.text, ladder):
            above = paired[-1] if paired else line
            bare = above.text and not any(t.is_level for t in tokenise(above.text, ladder)[-1:])
            if bare and above.part == line.part and not grouped and not line.text.endswith(":"):
                text, typed = f"{above.text}\t{line.text}", f"{above.typed} {line.typed}"
                paired[-1] = Line(line.part, text, typed, above.inline)
                continue
            grouped = True
        paired.append(line)
    return paired
