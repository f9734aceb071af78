"""Sorts the lines of a sheet under their headings."""

import re
from collections.abc import Iterator

from attrs import Factory, define, evolve, frozen

from bot import limits
from bot.formats.sheets import headings, markup, tables
from bot.formats.sheets.boilerplate import Strays, is_budget, uncited
from bot.formats.sheets.checks import check_count
from bot.formats.sheets.headings import NUMERIC, SINGLE, TRAITS, Heading
from bot.formats.sheets.quoting import is_quoted, printable, seal, split, unquote, unseal
from bot.formats.sheets.tokens import is_level, only_levels, tokenise
from bot.message import Message, say
from bot.rules.model.names import fold
from bot.rules.model.ruleset import Ladder

ESCAPE = "\\"  # begins a line of the notes that would otherwise be a heading
_ALSO_SKILLS = (*TRAITS, "weapons", "armour", "shield", "equipment", "casting", "xp", "aside")


@frozen
class Line:
    part: str  # blank under no heading
    text: str  # sealed, and without its heading or markup
    typed: str
    inline: bool = False  # on the same line as its heading
    bullet: bool = False
    apart: bool = False  # a blank line parts it from a list that was on its heading's line
    more: bool = False  # its row of a table also holds something that isn't read


def _ends_notes(found: Heading | None) -> bool:
    if found is None or found.part in ("aside", "detail"):
        return False
    return not found.rest.strip(",;") or found.link in (":", "\t") or found.part in NUMERIC


def needs_escape(note: str) -> bool:
    """Whether a line of the notes would be taken for something else."""
    if not note:
        return False
    line = markup.unframed(seal(note))
    return (
        note.lstrip().startswith(ESCAPE)
        or _ends_notes(headings.heading(line))
        or any(";" in gap["gap"] for gap in headings.later_headings(line))
    )


def _ended(piece: str) -> list[str]:
    """A part with one value ends at a semicolon, if traits follow with no heading of their own."""
    found = headings.heading(piece)
    if found and found.part in SINGLE and found.link == ":":
        first, *others = split(piece, ";")
        if others and all(":" in each for each in others):
            return [first, "; ".join(others)]
    return [piece]


def _after_budget(rest: str) -> str:
    """What follows a heading, less what there was to spend, as in `Skills: 30 levels`."""
    if is_budget(markup.unmarked(rest)):
        return ""
    first, *others = re.split(r"[,;]", rest, maxsplit=1)
    return others[0].strip() if others and " " in first and is_budget(first) else rest


@define
class Layout:
    ladder: Ladder
    listed: frozenset[str]  # folded names and aliases of traits
    strays: Strays
    lines: list[Line] = Factory(list)
    notes: list[Message] = Factory(list)
    part: str = ""
    last: Heading | None = None
    filled: bool = False  # whether anything has come under the last heading
    gap: bool = False
    table: tables.Table | None = None
    sides: tables.Sides | None = None

    def read(self, text: str) -> list[Line]:
        rows = printable(text).lstrip().rstrip(" \n").split("\n")  # a last tab ends a blank cell
        cells = re.findall(r"[^\s,;:|][^\n,;:\t|]*", text)
        check_count("lines and entries", limits.SHEET_ENTRIES, cells)
        for row in rows:
            check_count(
                "words and marks on a line", limits.LINE_WORDS, re.findall(r"\w+|[^\w\s]", row)
            )
        flattened = "\n" not in text.strip() and ";" not in text
        for row in rows:
            if self.part == "notes" and not needs_escape(row):
                self.lines.append(Line("notes", row, row))
            elif self.part == "notes" and row.lstrip().startswith(ESCAPE):
                self.lines.append(Line("notes", row.lstrip()[1:], row))
            elif not row.strip() or not (line := markup.unframed(seal(row))):
                self.gap = True
            elif self._opens_notes(row, line):
                continue
            elif sides := tables.sides(line, row):
                self._open(Heading("traits", "", "", "", ""), row.strip())
                self.sides = sides
            elif self.sides and (entries := self._side_by_side(self.sides, line, row)):
                self.lines += entries
            else:
                pieces = [part for each in self._pieces(line, flattened) for part in _ended(each)]
                for piece in pieces:
                    self._place(piece, unseal(piece) if pieces[1:] else row.strip())
                self.gap = False
        return self.lines

    def _opens_notes(self, row: str, line: str) -> bool:
        """Notes are kept to the letter, so their first line is taken from what was typed."""
        found = re.match(r"(?i)\s*notes?\s?:\s*", row)
        if not found or (needs_escape(note := row[found.end() :]) and note[0] != ESCAPE):
            return False
        self.part, self.last = "notes", headings.heading(line)
        self.lines.append(Line("notes", note.removeprefix(ESCAPE), row))
        return True

    def _side_by_side(self, sides: tables.Sides, line: str, row: str) -> list[Line]:
        found = headings.heading(line)
        if (found and self._heads(found, line)) or tables.titled(line):
            return []
        if self.strays.holds("traits", markup.unmarked(line)) or uncited(line) != line:
            return [Line("aside", line, row.strip())]
        entries = sides.read(markup.unstruck(line), row, self.ladder, self.listed)
        return [Line(part, text, row.strip()) for part, text in entries]

    def _pieces(self, line: str, flattened: bool) -> Iterator[str]:
        """Several parts may share a line. A command's option turns line ends into spaces."""
        start, gaps = 0, headings.later_headings(line)
        for gap, following in zip(gaps, [*gaps[1:], None], strict=False):
            before = line[start : gap.start()]
            opened = headings.heading(before[:200])
            if not re.search(r"[^\W_]", before) or (opened and not (opened.link or opened.rest)):
                continue  # the two words of Character Name are one heading
            if gap["gap"] == " ":
                found = headings.heading(line[gap.end() : following and following.start()])
                ended = any(token.is_level for token in tokenise(before[-30:], self.ladder)[-1:])
                single = opened is not None and opened.part in SINGLE and bool(opened.rest)
                if not found or self._is_trait(found) or not (flattened or ended or single):
                    continue
                if found.part in ("aside", "detail") and not single:
                    continue
            yield before
            start = gap.end()
        yield line[start:]

    def _is_trait(self, found: Heading) -> bool:
        """Armour, Shield and History are skills too, and then a level follows."""
        if found.part not in _ALSO_SKILLS:
            return False
        tokens = tokenise(first := next(iter(split(found.rest[:200])), ""), self.ladder)
        if found.part == "weapons" and len(tokens) > 1 and tokens[-1].kind == "word":
            # A group of skills, as in Weapons: Sword Great.
            return fold(first[: tokens[-1].start].strip(": ")) in self.listed
        if not tokens or not tokens[0].is_level:
            return False
        if found.part in ("xp", *TRAITS):
            own = " " in found.word or found.part == "xp"  # Social Skills: Good
            return (
                own
                and only_levels(tokens)
                and tokens[0].kind == "word"
                and (tokens[-1].kind != "link" and len(split(found.rest[:200])) == 1)
            )
        run_together = any(token.text == ":" for token in tokens[2:]) and tokens[-1].is_level
        return only_levels(tokens) or (run_together and tokens[0].kind == "word")

    def _heads(self, found: Heading, line: str) -> bool:
        """Whether a heading's word is a heading here, and not an entry under the last one."""
        last = self.last
        if self.part in TRAITS and self._is_trait(found):
            if found.part in ("armour", "shield") and last and last.rest and found.link == ":":
                skill = "I read “{line}” as a skill. For gear, give a name, as in Hide (+2)."
                if not any(t.kind == "word" for t in tokenise(found.rest[:20], self.ladder)):
                    self.notes.append(say(skill, line=unseal(line)[:40]))
            return False
        if self.part == "notes":
            return _ends_notes(found)
        if last is None or not self.part:
            return found.link != "," or found.part != "aside"
        if found.link in (",", ";") and last.link == ":":
            return not found.rest.strip(",;")
        if found.link or found.rest:
            return True
        if self.part == found.part and self.part in SINGLE:
            return False
        if markup.bulleted(line) and found.style != last.style:
            return False
        listing = self.part in ("equipment", "items", *TRAITS) and found.part in SINGLE
        return not listing or (found.style == last.style and bool(found.style or self.gap))

    def _place(self, line: str, typed: str) -> None:
        found = headings.heading(line)
        if (found.part if found else self.part) != "notes":
            line = markup.unstruck(line)
            found = headings.heading(line)
        heads = found is not None and self._heads(found, line)
        if not line:
            self.lines.append(Line("aside", "", typed))
        elif table := tables.titled(line):
            self.table = table = table.below(self.part, filled=self.filled)
            if table.part and (table.part != self.part or (found and found.part == table.part)):
                self._open(Heading(table.part, "", "", found.link if found else "", ""), typed)
        elif self.table and (rows := self.table.read(line, self.part, heads, self.ladder)):
            for row in rows:
                self._row(row, typed)
        elif found and heads:
            self._open(found, typed)
            self.table = self.table and self.table.after(found)
        elif self.part == "notes":
            self.lines.append(Line("notes", typed, typed))
        else:
            self._continue(line, typed)

    def _row(self, row: tables.Row, typed: str) -> None:
        if row.heading:
            self._open(evolve(row.heading, rest=row.text, link="\t"), typed)
        else:
            self._continue(row.text, typed)
        self.lines[-1] = evolve(self.lines[-1], more=row.more)

    def _open(self, found: Heading, typed: str) -> None:
        rest = found.rest.strip(",;\t ") if found.link != ":" else found.rest.rstrip(";\t ")
        if found.link in (",", ";") and found.part not in SINGLE and is_quoted(rest):
            rest = seal(unquote(rest))  # a spreadsheet's quotes round a cell that holds a list
        if found.part in TRAITS and re.fullmatch(r"\(\D*\d.*\)", rest) and ")" not in rest[:-1]:
            rest = rest if is_level(rest, self.ladder) else ""  # the points spent
        number = ""
        if found.part in (*TRAITS, "gifts", "faults") and (left := _after_budget(rest)) != rest:
            if found.part in TRAITS and re.fullmatch(r"\(?\d+\)?:?", markup.unmarked(rest)):
                number = markup.unmarked(rest)  # only the lines below show what it is
            else:
                self.lines.append(Line("aside", rest, typed))
            found, rest = evolve(found, rest=left), left
        if self.table and not self.table.parts(typed):
            self.table = None
        self.part, self.last, self.filled, self.sides = found.part, found, bool(rest), None
        if found.part in ("aside", "detail"):
            self.lines.append(Line("aside", rest, typed))
        elif found.part == "notes":
            self.lines.append(Line("notes", unseal(rest), typed))
        else:
            self.lines.append(Line(found.part, markup.unmarked(rest), typed, inline=True))
        if number:
            self.lines.append(Line(found.part, number, typed))
        if found.part == "detail" or (rest and found.part in SINGLE):
            self.part = ""

    def _continue(self, line: str, typed: str) -> None:
        text, last = markup.unmarked(line).rstrip(";\t"), self.last
        bullet = markup.bulleted(line)
        if last and self.part and not bullet and len(text.split()) <= 3 and self.filled:
            # A heading that we don't know still ends the list above it.
            style = headings.style_of(line)
            peer = style and style == last.style and (self.gap or style[0] in "#=~[")
            labelled = text.endswith(":") and self.part not in TRAITS
            levelled = any(token.is_level for token in tokenise(text, self.ladder))
            if labelled or (peer and not levelled):
                self.part = "aside"
        if self.part not in SINGLE and (bare := markup.without_odd_bullet(text)) != text:
            text, bullet = bare, True
        apart = self.gap and last is not None and bool(last.rest)
        self.lines.append(Line(self.part, text, typed, bullet=bullet, apart=apart))
        self.filled = True
        if self.part in SINGLE:
            self.part = ""
