"""Reads attributes and skills, however their names and levels are laid out."""

import re
from collections.abc import Iterator, Sequence, Set
from itertools import pairwise

from attrs import Factory, define

from bot import limits
from bot.errors import Refusal
from bot.formats.names import spellings
from bot.formats.sheets.headings import SKILL_KINDS
from bot.formats.sheets.markup import without_icon
from bot.formats.sheets.quoting import split, unquote, unseal
from bot.formats.sheets.tokens import (
    ARROW,
    DASHES,
    Token,
    is_level,
    misspelt,
    only_levels,
    tokenise,
    whole_number,
)
from bot.message import Message, say
from bot.rules.model.names import fold
from bot.rules.model.ruleset import Ladder, Ruleset

CELL_END = r"[,;\t]| {2,}"  # in a row of a table
SEPARATOR = r"[;\t•◦▪●‣∙]| · "  # what parts the entries of any list, more firmly than a comma

_ENTRY_END = rf"{SEPARATOR}|·|(?<!\d),|,(?!0+\b)"  # 2,0 is a decimal in much of Europe
# A ladder word after one of these is not the level, as in "Very Good" and "of the Great War".
_QUALIFIER = re.compile(
    r"(?i)(?:^|[\s:])(?:very|not|quite|pretty|really|almost|nearly|above|below|"
    r"of|the|a|an|and|or|to|is|was)$"
)
_PROSE = re.compile(r"(?:with|at|in|for|to|and|but|of|as|on)\b")
_LONGEST_ENTRY = 3 * limits.TRAITS * 8  # tokens: every trait of a full sheet, run together
_PREFIXED = re.compile(rf"(?P<title>[^:(\[]+?)(?::| [{DASHES}] ) *(?P<name>.+)")
# These are kinds of skill, but more often begin a name: `Knowledge: History`, `Craft: Pottery`.
_FIELDS = ("knowledge", "academic", "craft", "language", "magic", "magical", "professional")
_SHOWN = 5  # names in a note

Rated = tuple[str, int]  # the name is still sealed, which shows whether it was quoted


class NoLevel(Refusal):
    def __init__(self, entry: str, ladder: Ladder) -> None:
        problem = "I can't read a level in “{entry}”. Give a number such as +1, or one of {words}."
        super().__init__(problem, entry=unseal(entry)[: 2 * limits.NAME], words=list(ladder.words))


def trait_entries(line: str, ladder: Ladder) -> list[str]:
    """Cuts a line of traits into entries. A level in a cell of its own joins the name before."""
    words = "|".join(map(re.escape, ladder.words))
    # This cuts `Great: Medicine Good: Latin` in two, but not `Sword Good: +1`.
    next_level = rf"(?i:(?<![:\s]) (?=(?:{words}): +(?!(?:{words})\b)[^\W\d]))"
    entries: list[list[str]] = []
    levelled = False
    for whole in split(line, _ENTRY_END):
        plain = without_icon(re.sub(r"(?<=\d),0+\b", "", whole).removeprefix("and "))
        for cell in split(plain, next_level):
            tokens = tokenise(cell, ladder)
            if entries and only_levels(tokens) and tokens[-1].text != ":":
                # With no name before it, `Good, +1` is one level.
                halves = tokens[0].kind == "number" and is_level(entries[-1][0][:200], ladder)
                entries[-1].append(f" {cell}" if levelled or halves else f": {cell}")
            else:
                entries.append([cell])
            levelled = bool(tokens) and tokens[-1].is_level and tokens[-1].kind == "number"
    return ["".join(cells) for cells in entries]


def has_spaced_sign(line: str, ladder: Ladder) -> bool:
    """Whether a name is followed by a sign that stands apart from its number: `Fitness + 1`."""
    if not re.search(r"[+−] \d", line):
        return False
    return any(
        re.match(r"[+−] \d", token.text)
        and not (before.is_level or re.match(f"[{DASHES}]", before.text))
        for entry in trait_entries(line, ladder)
        for before, token in pairwise(tokenise(entry, ladder))
    )


@define
class TraitReader:
    """Reads the lines under a heading in turn, since a level on one can cover the next."""

    ladder: Ladder
    listed: Set[str]  # folded names and aliases
    spaced_signs: bool = False  # whether the sheet writes `+ 1`, so that `- 1` is a minus
    notes: list[Message] = Factory(list)
    group: int | None = None  # the level of a sheet that lists traits by level

    def read(self, line: str) -> tuple[list[Rated], bool]:
        """The traits on a line, and whether it also holds a remark."""
        rated: list[Rated] = []
        remarks, lasting = False, self.group
        row = "\t" in line or re.match(r"[^,;]+[,;]\S", line)
        led = False
        for entry in trait_entries(line, self.ladder):
            tokens = self._after_arrows(entry, tokenise(entry, self.ladder))
            no_level = all(t.kind == "text" and not misspelt(t.text, self.ladder) for t in tokens)
            if led and no_level:
                rated.append((self._name(entry, tokens), rated[-1][1]))
                continue
            if row and rated and self.group is None and no_level and not self._is_listed(entry):
                remarks = True  # a further cell of a table's row, and not a second trait
                continue
            if len(tokens) > _LONGEST_ENTRY:
                problem = "One line holds more than a sheet's limit of {limit} traits. Shorten it."
                raise Refusal(problem, limit=limits.TRAITS)
            if label := self._label(entry, tokens):
                self.group = self._level(entry, tokens[:label])
                tokens = tokens[label:]
                # "Great: Medicine" covers its own line, and a bare "Great:" the lines below.
                lasting = self.group if not tokens and not rated else None
            if tokens:
                kept = self._without_remark(tokens)
                remarks |= len(kept) < len(tokens)
                rated += self._rate(entry, kept)
                led = bool(rated) and "\t" not in line and self._leads(kept)
        if not line.rstrip().endswith(","):
            self.group = lasting
        return rated, remarks

    def _is_listed(self, name: str) -> bool:
        return len(name) <= limits.NAME and fold(name) in self.listed

    def _after_arrows(self, entry: str, tokens: Sequence[Token]) -> list[Token]:
        """Drops the old level of a trait that has been raised, as in `Sword: Fair -> Good`."""
        kept: list[Token] = []
        for token in tokens:
            if token.is_level and len(kept) > 2 and re.fullmatch(ARROW, kept[-1].text):
                beside = kept[-2].kind in ("number", "cost") and kept[-3].kind == "word"
                old = len(kept) - 2 - beside
                if old and kept[old].is_level and (token.signed or kept[old].kind == token.kind):
                    del kept[old:]
            kept.append(token)
        if len(kept) < len(tokens):
            raised = "In “{entry}” I took the level after the arrow."
            self.notes.append(say(raised, entry=unseal(entry)[: 2 * limits.NAME]))
        return kept

    def _leads(self, tokens: Sequence[Token]) -> bool:
        """Whether a level covers the names after it: `Good (+1) Riding, Stealth`.

        A word alone doesn't, since `Great Axe, Sword` may be two skills with no level.
        """
        paired = {token.kind for token in tokens[:2]} == {"word", "number"}
        return self.group is None and not tokens[-1].is_level and (paired or tokens[0].signed)

    def _label(self, entry: str, tokens: Sequence[Token]) -> int:
        """How many tokens are a level that heads a list, as in `Great: Medicine, Latin`."""
        count = next((i for i, token in enumerate(tokens) if not token.is_level), len(tokens))
        if sum(token.kind == "word" for token in tokens[:count]) > 1:
            return 0
        if count and count < len(tokens):
            return count + 1 if tokens[count].kind == "link" else 0
        return count

    def _without_remark(self, tokens: Sequence[Token]) -> Sequence[Token]:
        """Drops what follows a level in brackets or after a dash: `Sword Good (sabres)`."""
        for at in range(2, len(tokens)):
            token = tokens[at]
            if not tokens[at - 1].is_level:
                continue
            aside = token.kind == "text" and token.bracketed and at == len(tokens) - 1
            dash = token.kind == "link" and re.match(f"[{DASHES}]", token.text)
            if aside or (dash and not tokens[-1].is_level and at < len(tokens) - 1):
                return tokens[:at]
        return tokens

    def _rate(self, entry: str, tokens: Sequence[Token]) -> Iterator[Rated]:
        while tokens and tokens[-1].kind == "link":
            if len(tokens) > 1 and tokens[-2].kind == "number" and tokens[-1].text != ".":
                raise NoLevel(entry, self.ladder)  # 1- is how some spreadsheets write -1
            tokens = tokens[:-1]
        if not tokens:
            return
        last = tokens[-1]
        # Beside a level that is given first, a number in brackets is what it cost.
        led = self.group is not None or (tokens[0].kind == "word" and len(tokens) > 2)
        if led and last.bracketed and last.kind in ("number", "cost") and len(tokens) > 1:
            name = entry[tokens[0].start : last.start]
            if not tokens[-2].is_level and tokens[-2].kind != "link" and not self._is_listed(name):
                tokens = tokens[:-1]
        if tokens[-1].is_level:
            yield from self._names_first(entry, tokens)
        elif self.group is not None and not any(t.kind == "link" for t in tokens[-2:-1]):
            yield self._name(entry, tokens, grouped=True), self.group
        elif tokens[0].is_level:
            yield from self._levels_first(entry, tokens)
        else:
            raise NoLevel(entry, self.ladder)

    def _levels_first(self, entry: str, tokens: Sequence[Token]) -> Iterator[Rated]:
        """Reads `Good Haggling`, or several run together. In `Good Great Axe`, Great is a name."""
        starts = [0]
        for at, (before, token) in enumerate(pairwise(tokens), start=1):
            after_name = before.kind == "text" and not _QUALIFIER.search(before.text)
            if after_name and token.kind == tokens[0].kind:
                starts.append(at)
        for start, end in pairwise([*starts, len(tokens)]):
            pair = {token.kind for token in tokens[start : start + 2]} == {"word", "number"}
            named = start + 1 + pair
            name = tokens[named:end]
            if not name or _PROSE.match(name[0].text) or any(t.kind == "link" for t in name):
                raise NoLevel(entry, self.ladder)
            yield self._name(entry, name), self._level(entry, tokens[start:named])

    def _names_first(self, entry: str, tokens: Sequence[Token]) -> Iterator[Rated]:
        """Reads `Sword: Good`, or several run together, each ending as the last one does."""
        runs = list(self._runs(tokens))
        if not runs:
            raise NoLevel(entry, self.ladder)
        final = tokens[runs[-1][0]]
        linked = tokens[runs[-1][0] - 1].kind == "link"
        begin, guessed = 0, []
        for start, end in runs:
            name, first = tokens[begin:start], tokens[start]
            if not name and end == len(tokens):
                raise NoLevel(entry, self.ladder)
            if end < len(tokens):
                if not name or tokens[end].text == ":" or _QUALIFIER.search(name[-1].text):
                    continue
                alike = (first.kind, first.signed) == (final.kind, final.signed)
                known = self._is_listed(entry[name[0].start : name[-1].end].rstrip(":"))
                if not ((name[-1].kind == "link" or known) if linked else (alike or known)):
                    continue
            if begin and not any(re.search(r"\w", token.text) for token in name):
                raise NoLevel(entry, self.ladder)  # only a mark lies between two levels
            if begin or end < len(tokens):
                guessed.append(unquote(self._name(entry, name)))
            yield self._rated(entry, name, tokens[start:end])
            begin = end + (end < len(tokens) and tokens[end].kind == "link")
            begin += begin < len(tokens) and tokens[begin].text == "and"
        if not linked and not all(map(self._is_listed, guessed)):
            apart = "I read these as separate traits: {names}. If they are one, put it in quotes."
            self.notes.append(say(apart, names=guessed[:_SHOWN]))

    def _runs(self, tokens: Sequence[Token]) -> Iterator[tuple[int, int]]:
        """Each stretch that could be one level: at most one ladder word, with its numbers."""
        start, worded = None, False
        for at, token in enumerate(tokens):
            if start is not None:
                # In "Sword: Good: +1" a link joins two ways of giving one level.
                after = [t for t in tokens[at + 1 : at + 2] if t.is_level]
                joins = token.kind == "link" and any((t.kind == "word") != worded for t in after)
                if joins and (token.text != ":" or tokens[start - 1].kind == "link"):
                    continue
                if not token.is_level or (worded and token.kind == "word"):
                    yield start, at
                    start = None
            if start is None and token.is_level and at:
                start, worded = at, False
            worded |= token.kind == "word"
        if start is not None:
            yield start, len(tokens)

    def _rated(self, entry: str, name: Sequence[Token], level: Sequence[Token]) -> Rated:
        if len(level) > 1 and self._ends_name(name[-1], level[0], level[1]):
            name, level = [*name, level[0]], level[1:]
        before, first = name[-1], level[0]
        if before.kind != "link" and first.kind == "word" and _QUALIFIER.search(before.text):
            raise NoLevel(entry, self.ladder)
        if first.start == before.end and before.text.isdigit():
            raise NoLevel(entry, self.ladder)  # a range, such as 1-2
        if before.text == ":" and len(level) == 1 and first.bracketed and first.text.isdigit():
            raise NoLevel(entry, self.ladder)  # a cost, or a spreadsheet's way to write a minus
        rated = self._name(entry, name), self._level(entry, level)
        dash = re.fullmatch(f"[{DASHES}]", before.text)
        if dash and not first.signed and all(token.kind == "number" for token in level):
            linked = len(name) > 1 and name[-2].kind == "link"  # Sword: - 2
            if linked or self.spaced_signs or before.text == "−":
                return rated[0], -rated[1]
            minus = "I read “{entry}” as {level:+d}. For a minus, leave no space after the dash."
            self.notes.append(say(minus, entry=unseal(entry)[: 2 * limits.NAME], level=rated[1]))
        return rated

    def _ends_name(self, before: Token, number: Token, after: Token) -> bool:
        """Whether a number is the name's, as in `Area 51 Good`, `Catch 2 +1` and `AK-47 Good`."""
        if before.kind == "link" or number.kind != "number" or number.bracketed:
            return False
        if number.signed:
            return number.start == before.end and number.text[0] == "-" and not after.bracketed
        huge = (whole_number(number.text) or 0) > limits.LEVEL
        return huge or (after.signed and not after.bracketed and after.start > number.end)

    def _name(self, entry: str, tokens: Sequence[Token], *, grouped: bool = False) -> str:
        """The name that the tokens spell. Refuses one with a misspelt level: `Knife: Graet Bow`."""
        kept = [token for token in tokens if token.kind != "link"]
        if not kept:
            raise NoLevel(entry, self.ladder)
        name = entry[kept[0].start : kept[-1].end]
        for token in (kept[1:] if grouped else kept[1:-1])[: limits.NAME]:
            before = entry[kept[0].start : token.start].rstrip()
            after_name = before[-1:] == ":" or self._is_listed(before)
            if after_name and misspelt(token.text, self.ladder):
                raise NoLevel(entry, self.ladder)
        return name

    def _level(self, entry: str, tokens: Sequence[Token]) -> int:
        """The level that the tokens give. A word wins, since a number beside it is often a cost."""
        words = [token for token in tokens if token.kind == "word"]
        numbers = [token for token in tokens if token.kind == "number"]
        bare = [token for token in numbers if not token.bracketed]
        typed = unseal(entry)[: 2 * limits.NAME]
        if not words:
            levels = {token.level(self.ladder) for token in bare or numbers}
            if len(levels) > 1:
                raise Refusal("“{entry}” has more than one level. Keep one.", entry=typed)
            if not levels:
                raise NoLevel(entry, self.ladder)
            return levels.pop()
        rung, rungs = words[0].level(self.ladder), self.ladder.words.values()
        for number in numbers[:1]:
            beside = number.bracketed == words[0].bracketed and number.start >= words[0].start
            step = whole_number(number.text) or 0
            if not (beside and number.signed) or step in (0, rung):
                continue
            if rung == (max(rungs) if step > 0 else min(rungs)):
                return rung + step  # beyond the ladder, as in Legendary +2
            differs = "In “{entry}” the word and the number differ, so I took {word}."
            self.notes.append(say(differs, entry=typed, word=self.ladder.word(rung)))
        return rung


def _stem(title: str) -> str:
    return fold(title).removesuffix("skills").removesuffix("s")


class GroupTitles:
    """Tells a group's title, as in `Combat: Sword Great`, from a name such as `Lore: Elves`."""

    def __init__(self, rules: Ruleset) -> None:
        traits = {**rules.skills, **rules.attributes}
        self.listed = {key: traits[name].group for key, name in spellings(traits).items()}
        kinds = (*SKILL_KINDS.split("|"), *self.listed.values())
        self.kinds = {_stem(kind) for kind in kinds if kind}
        self.titles: list[str] = []
        self.doubtful: list[str] = []

    def without_prefixes(self, rated: Sequence[Rated], *, inline: bool) -> Iterator[Rated]:
        """The traits of one line, less each prefix that is shown to be a group's title."""
        for at, (name, level) in enumerate(rated):
            found = None if fold(name) in self.listed else _PREFIXED.fullmatch(name)
            if found:
                title = unseal(found["title"]).strip()[: limits.NAME]
                kind, subject = _stem(title) in self.kinds, fold(unquote(found["name"]))
                known = subject in self.listed
                after = rated[at + 1][0] if at + 1 < len(rated) else ""
                followed = bool(after) and not _PREFIXED.fullmatch(after)
                # In the middle of a list, any name is followed by others.
                heads = followed and not (inline or at)
                if kind and fold(title).removesuffix("s") not in _FIELDS:
                    group = known or followed
                else:
                    own = self.listed.get(subject)
                    group = heads and bool(own) and own == self.listed.get(fold(unquote(after)))
                if group:
                    self.titles.append(title)
                    name = found["name"]
                elif kind or known or heads:
                    self.doubtful.append(unseal(name))
            yield name, level

    def notes(self) -> Iterator[Message]:
        if self.titles:
            yield say(
                "I read these as groups, and as no part of a name: {titles}. To keep one in a "
                "trait's name, put the name in quotes.",
                titles=list(dict.fromkeys(self.titles))[:_SHOWN],
            )
        if self.doubtful:
            yield say(
                "I read each of these as one name: {names}. If one begins with a group, put the "
                "group on a line of its own.",
                names=self.doubtful[:_SHOWN],
            )
