"""Handles lines that hold only levels: those of nearby names, a budget, or a printed ladder."""

import re
from collections.abc import Iterator, Sequence, Set
from itertools import groupby, pairwise

from attrs import evolve

from bot.errors import Refusal
from bot.formats.sheets.headings import TRAITS
from bot.formats.sheets.quoting import split
from bot.formats.sheets.sections import Line
from bot.formats.sheets.tokens import NUMBER, is_level, only_levels, tokenise, whole_number
from bot.formats.sheets.traits import CELL_END
from bot.rules.model.names import fold
from bot.rules.model.ruleset import Ladder

ACROSS = "The traits run across the top. Put each on a row of its own."

_LADDER_RUNGS = 3  # this many ladder words with no trait between them may be a printed ladder


def join_levels(lines: Sequence[Line], ladder: Ladder, listed: Set[str]) -> list[Line]:
    """The lines with each level beside its name, and no printed ladder."""
    lines = list(_without_ladder(_join_rows(lines, ladder, listed), ladder))
    starts = [at for at, line in enumerate(lines) if not at or line.inline]
    lists = (lines[start:end] for start, end in pairwise([*starts, len(lines)]))
    lines = [line for each in lists for line in _without_budget(each, ladder, listed)]
    return _join_lines(lines, ladder)


def _join_rows(lines: Sequence[Line], ladder: Ladder, listed: Set[str]) -> list[Line]:
    """Joins a row of names to a row of levels below it, unless a level above covers them."""
    joined: list[Line] = []
    covered = False
    for line in lines:
        rated = line.part in ("", *TRAITS)
        below = rated and joined and joined[-1].part == line.part and not (line.inline or covered)
        if below and (text := _zip_rows(joined[-1], line, ladder, listed)):
            joined[-1] = evolve(joined[-1], text=text, typed=f"{joined[-1].typed} {line.typed}")
            continue
        covered &= not line.inline
        first = line.inline or not (joined and joined[-1].text)
        covered |= rated and _heads_names(line.text, ladder, first=first)
        joined.append(line)
    return joined


def _heads_names(text: str, ladder: Ladder, *, first: bool) -> bool:
    """Whether a line gives the level of the names after it. A bare number may be a budget."""
    label, colon, _ = text.partition(":")
    opens = first and not label.strip("()").isdigit()
    return bool(colon or opens) and is_level(label, ladder) and _is_one_level(label, ladder)


def _is_one_level(text: str, ladder: Ladder) -> bool:
    """Whether the text gives just one level, as `Good  +1` and `1  (3)` do."""
    tokens = [t for t in tokenise(re.sub("[,;]", " ", text), ladder) if t.is_level]
    words = sum(token.kind == "word" for token in tokens)
    return words == 1 or (not words and sum(not token.bracketed for token in tokens) == 1)


def _zip_rows(above: Line, line: Line, ladder: Ladder, listed: Set[str]) -> str:
    """Each name with the level below it, or nothing if these aren't two such rows."""
    levels = split(line.text, rf"(?:{CELL_END})(?!\s*\({NUMBER})")
    all_levels = levels and all(is_level(cell, ladder) for cell in levels)
    if not all_levels or ":" in line.text or _is_one_level(line.text, ladder):
        return ""
    names = split(above.text, CELL_END)
    if len(names) == 1 and all(fold(word) in listed for word in above.text.split()):
        names = above.text.split()
        if len({token.kind for token in tokenise(line.text, ladder)}) == 1:
            levels = line.text.split()
    rated = any(token.is_level for name in names for token in tokenise(name, ladder)[-1:])
    if rated or len(names) < 2 or len(levels) < 2:
        return ""
    known = sum(fold(name) in listed for name in names)
    # Among words, a number may be a level or the value of the word before it.
    alike = len({tokenise(cell, ladder)[0].kind for cell in levels}) == 1
    if alike and len(names) == len(levels) and (known or line.part or len(names) >= _LADDER_RUNGS):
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
    return [t.level(ladder) for t in tokens if t.kind == "word"] if only_levels(tokens) else []


def _without_ladder(lines: Sequence[Line], ladder: Ladder) -> Iterator[Line]:
    """Drops a printed ladder. Ladder words that are out of order are kept as unread."""
    for _, group in groupby(lines, lambda line: bool(_rungs(line, ladder))):
        run = list(group)
        rungs = [rung for line in run for rung in _rungs(line, ladder)]
        if len(rungs) < _LADDER_RUNGS:
            yield from run
        elif not _is_ladder(rungs):
            yield from (evolve(line, part="aside") for line in run)


def _without_budget(lines: Sequence[Line], ladder: Ladder, listed: Set[str]) -> Sequence[Line]:
    """Sets aside a number that opens a list, as a budget, unless it is the level of names below."""
    if len(lines) < 2 or lines[0].text or lines[1].part not in TRAITS:
        return lines
    title, first, *rest = lines
    if not (found := re.fullmatch(r"\(?(\d+)\)?", first.text)):
        return lines
    small = (whole_number(found[1]) or 0) <= max(ladder.words.values())
    below = [line.text for line in rest if line.part == first.part]
    if small and _lack_levels(below, ladder, listed):
        return [title, evolve(first, text=f"{found[1]}:"), *rest]
    return [title, evolve(first, part="aside"), *rest]


def _lack_levels(texts: Sequence[str], ladder: Ladder, listed: Set[str]) -> bool:
    """Whether a list begins with names that have no level beside or below them."""
    tokens = [tokenise(text, ladder) for text in texts]
    bare = [all(token.kind == "text" for token in each) for each in tokens] + [False]
    if not bare[0]:
        return False
    known = any(fold(name) in listed for name in split(texts[0]))
    for at, (text, each) in enumerate(zip(texts, tokens, strict=True)):
        if bare[at] or (":" in text and each[0].is_level):
            continue
        if only_levels(each):
            if each[0].kind == "word" or not bare[at + 1]:
                return False  # each level is below its name
        elif each[-1].is_level and not known:
            return False  # the first line is a title, such as Combat
    return True


def _join_lines(lines: Sequence[Line], ladder: Ladder) -> list[Line]:
    """Joins a name to a level on the line below, which is how a pasted table may come."""
    joined: list[Line] = []
    grouped = False
    for line in lines:
        grouped &= not line.inline
        if line.part in TRAITS and len(line.text) < 40 and is_level(line.text, ladder):
            above = joined[-1] if joined else line
            bare = above.text and not any(t.is_level for t in tokenise(above.text, ladder)[-1:])
            if bare and above.part == line.part and not grouped and not line.text.endswith(":"):
                text, typed = f"{above.text}\t{line.text}", f"{above.typed} {line.typed}"
                joined[-1] = Line(line.part, text, typed, above.inline)
                continue
            grouped = True
        joined.append(line)
    return joined
