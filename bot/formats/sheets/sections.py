"""Sorts the lines of a sheet under their headings."""

import re
from collections.abc import Iterator, Set

from attrs import Factory, define, evolve, frozen

from bot import limits
from bot.formats.sheets import factors, headings, markup, tables
from bot.formats.sheets.boilerplate import Boilerplate, is_budget, without_pages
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
    more: bool = False  # its table row also has a cell that we don't read


def _ends_notes(found: Heading | None) -> bool:
    if found is None or found.part in ("aside", "detail"):
        return False
    return not found.rest.strip(",;") or found.link in (":", "\t") or found.part in NUMERIC


def needs_escape(note: str) -> bool:
    """Whether a line of the notes would be taken for something else."""
    line = markup.unframed(seal(note))
    return (
        note.lstrip().startswith(ESCAPE)
        or _ends_notes(headings.heading(line))
        or any(";" in gap["gap"] for gap in headings.later_headings(line))
    )


def _cut_at_value(piece: str) -> list[str]:
    """Cuts `Name: Hob; Sword: Good` in two, since a part with one value ends at a semicolon."""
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
class Sections:
    """Reads a sheet from top to bottom, and gives each line the part that it stands under."""

    ladder: Ladder
    listed: Set[str]  # folded names and aliases of traits
    boilerplate: Boilerplate
    lines: list[Line] = Factory(list)
    notes: list[Message] = Factory(list)
    part: str = ""
    last: Heading | None = None
    filled: bool = False  # whether anything has come under the last heading
    gap: bool = False  # whether the line above is blank
    table: tables.Table | None = None
    columns: tables.TwoColumns | None = None

    def read(self, text: str) -> list[Line]:
        rows = printable(text).lstrip().rstrip(" \n").split("\n")  # a last tab ends a blank cell
        cells = re.findall(r"[^\s,;:|][^\n,;:\t|]*", text)
        check_count("lines and entries", limits.SHEET_ENTRIES, cells)
        for row in rows:
            words = re.findall(r"\w+|[^\w\s]", row)
            check_count("words and marks on a line", limits.LINE_WORDS, words)
        flattened = "\n" not in text.strip() and ";" not in text  # as a command's option is
        for row in rows:
            if self.part == "notes" and not needs_escape(row):
                self.lines.append(Line("notes", row, row))
            elif self.part == "notes" and row.lstrip().startswith(ESCAPE):
                self.lines.append(Line("notes", row.lstrip()[1:], row))
            elif not row.strip() or not (line := markup.unframed(seal(row))):
                self.gap = True
            elif self._opens_notes(row, line):
                continue
            elif columns := tables.two_columns(line, row):
                self._open(Heading("traits"), row.strip())
                self.columns = columns
            elif self.columns and (entries := self._side_by_side(self.columns, line, row)):
                self.lines += entries
            else:
                pieces = list(self._pieces(line, flattened))
                for piece in pieces:
                    typed = unseal(piece) if pieces[1:] else row.strip()
                    self._place_with_factors(piece, typed, flattened)
                self.gap = False
        return self.lines

    def _opens_notes(self, row: str, line: str) -> bool:
        """Opens the notes if this row heads them. They are kept exactly as they were typed."""
        found = re.match(r"(?i)\s*notes?\s?:\s*", row)
        if not found or (needs_escape(note := row[found.end() :]) and note[0] != ESCAPE):
            return False
        self.part, self.last = "notes", headings.heading(line)
        self.lines.append(Line("notes", note.removeprefix(ESCAPE), row))
        return True

    def _side_by_side(self, columns: tables.TwoColumns, line: str, row: str) -> list[Line]:
        found = headings.heading(line)
        if (found and self._is_heading(found, line)) or tables.table_header(line):
            return []
        if self.boilerplate.matches("traits", markup.unmarked(line)) or without_pages(line) != line:
            return [Line("aside", line, row.strip())]
        entries = columns.read(markup.unstruck(line), row, self.ladder, self.listed)
        return [Line(part, text, row.strip()) for part, text in entries]

    def _pieces(self, line: str, flattened: bool) -> Iterator[str]:
        """Cuts a line that holds several parts before each of their headings."""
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
            yield from _cut_at_value(before)
            start = gap.end()
        yield from _cut_at_value(line[start:])

    def _is_trait(self, found: Heading) -> bool:
        """Whether a heading is really a skill with its level, as `Shield: Good` is."""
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
            one_level = only_levels(tokens) and len(split(found.rest[:200])) == 1
            return own and one_level and tokens[0].kind == "word" and tokens[-1].kind != "link"
        run_together = any(token.text == ":" for token in tokens[2:]) and tokens[-1].is_level
        return only_levels(tokens) or (run_together and tokens[0].kind == "word")

    def _is_heading(self, found: Heading, line: str) -> bool:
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
        repeated = self.part == found.part and self.part in SINGLE
        if repeated or (markup.bulleted(line) and found.style != last.style):
            return False
        listing = self.part in ("equipment", "items", *TRAITS) and found.part in SINGLE
        return not listing or (found.style == last.style and bool(found.style or self.gap))

    def _place_with_factors(self, line: str, typed: str, flattened: bool) -> None:
        """Places a line, with any ODF or DDF as a line of its own. In the notes, those are text."""
        found = headings.heading(line)
        if (found.part if found else self.part) == "notes":
            self._place(line, typed)
            return
        rest, taken = factors.take(line, self.listed, listing=bool(self.part), flattened=flattened)
        if rest or not taken:
            self._place(rest, unseal(rest) if taken else typed)
        for each in taken:
            self.lines.append(Line(each.part, each.number, unseal(each.text), more=each.remark))

    def _place(self, line: str, typed: str) -> None:
        found = headings.heading(line)
        if (found.part if found else self.part) != "notes":
            line = markup.unstruck(line)
            found = headings.heading(line)
        is_heading = found is not None and self._is_heading(found, line)
        if not line:
            self.lines.append(Line("aside", "", typed))
        elif table := tables.table_header(line):
            self.table = table = table.below(self.part, filled=self.filled)
            if table.part and (table.part != self.part or (found and found.part == table.part)):
                self._open(Heading(table.part, link=found.link if found else ""), typed)
        elif self.table and (rows := self.table.read(line, self.part, is_heading, self.ladder)):
            for row in rows:
                if row.heading:
                    self._open(evolve(row.heading, rest=row.text, link="\t"), typed)
                else:
                    self._continue(row.text, typed)
                self.lines[-1] = evolve(self.lines[-1], more=row.more)
        elif found and is_heading:
            self._open(found, typed)
            self.table = self.table and self.table.after(found)
        elif self.part == "notes":
            self.lines.append(Line("notes", typed, typed))
        else:
            self._continue(line, typed)

    def _open(self, found: Heading, typed: str) -> None:
        rest = found.rest.strip(",;\t ") if found.link != ":" else found.rest.rstrip(";\t ")
        if found.link in (",", ";") and found.part not in SINGLE and is_quoted(rest):
            rest = seal(unquote(rest))  # a spreadsheet quotes a cell that holds a list
        if found.part in TRAITS and re.fullmatch(r"\(\D*\d.*\)", rest) and ")" not in rest[:-1]:
            rest = rest if is_level(rest, self.ladder) else ""  # the points spent
        number = ""
        if found.part in (*TRAITS, "gifts", "faults") and (left := _after_budget(rest)) != rest:
            if found.part in TRAITS and re.fullmatch(r"\(?\d+\)?:?", markup.unmarked(rest)):
                number = markup.unmarked(rest)  # only the lines below show what it is
            else:
                self.lines.append(Line("aside", rest, typed))
            found, rest = evolve(found, rest=left), left
        if self.table and self.table.separator not in typed.replace("|", "\t"):
            self.table = None
        self.part, self.last, self.filled, self.columns = found.part, found, bool(rest), None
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
