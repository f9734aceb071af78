"""Knows what else a paper sheet prints among its lists: budgets, wound tracks, page numbers."""

import re
from collections.abc import Sequence

from bot import limits
from bot.formats import rulesets
from bot.formats.sheets.headings import TRAITS
from bot.formats.sheets.levels import DASHES, NUMBER, Token, misspelt, tokenise, whole_number
from bot.formats.sheets.quoting import split
from bot.rules.names import fold
from bot.rules.ruleset import Ruleset

_UNITS = "levels?|points?|pts|slots?|gifts?|faults?|skills?|attributes?"
_SPENDING = (
    "free|taken|spent|unspent|used|left|remaining|available|total|max|of|out|to|spend|required"
)
_AMOUNT = r"\d++|\b(?:one|two|three|four|five|six)\b"
_BUDGET = re.compile(rf"(?i)(?:{_AMOUNT}|(?:{_UNITS}|{_SPENDING})\b|[ \t,;:/=.()\[\]])++")
_PAGE = re.compile(
    rf"(?i)(?:^|[\t,{DASHES}] ?|  )(?:page|pg?\.) ?\d++(?: ?(?:of|/) ?\d++)?[ {DASHES}]*+$"
    rf"|^\d++ ?(?:of|/) ?\d++$|^\d++ [{DASHES}]$"
)
# A sheet works these out or counts them, and nobody rolls them.
_FIGURE = re.compile(
    r"(?i)(?P<name>odf|ddf|(?:(?:total|offensive|defensive) )*damage(?: factors?)?|wounds?"
    r"|move(?:ment)?|hp|mp|hit points|encumbrance|gold|silver|copper|coins|money|cash)"
    rf"(?:[ \t:=.,;(]|[{DASHES}] )*+{NUMBER}"
)
_RANGE = re.compile(rf"(?:\d\d? ?[,{DASHES}] ?[1-9]\d?|\d\d?\+)[\s:]++[^\W\d]")
_DETAIL = re.compile(rf"(?P<label>[^:\t]+?)(?:[:\t]| [{DASHES}] )(?P<value>.+)")
_OTHER_LADDERS = re.compile(
    r"(?i)\b(?:abysmal|awful|bad|weak|low|average|ok|okay|decent|high|excellent|amazing|epic"
    r"|fantastic|novice|trained|skilled|expert|master)$"
)


def is_budget(text: str) -> bool:
    """Whether it says only what there is to spend, as `30 levels` and `2 free` do."""
    return bool(_BUDGET.fullmatch(text) and re.search(_AMOUNT, text, re.IGNORECASE))


class Strays:
    def __init__(self, rules: Ruleset, listed: frozenset[str]) -> None:
        self.ladder, self.listed = rules.ladder, listed
        # A sheet is often printed for one ruleset and brought to another.
        every = (rules, *map(rulesets.load, rulesets.names()))
        wounds = {name for each in every for track in each.tracks.values() for name in track.levels}
        longest_first = sorted(wounds, key=len, reverse=True)
        names = (re.escape(name) for name in longest_first if fold(name) not in listed)
        self.wound = re.compile(rf"(?i)\b(?:{'|'.join(names)})\b")
        self.levels: set[str] = (
            set()
        )  # how the traits so far were given: by word, by number or both

    def saw(self, text: str) -> None:
        tokens = tokenise(text[-2 * limits.NAME :], self.ladder)
        self.levels.add("word" if any(t.kind == "word" for t in tokens) else "number")

    def is_page(self, text: str) -> bool:
        return _PAGE.search(text) is not None

    def holds(self, part: str, text: str) -> bool:
        """Whether a line below a heading is no entry of its list, though it could pass for one."""
        if len(text) > 4 * limits.NAME or text.startswith("\x02"):
            return False
        tokens = tokenise(text, self.ladder)
        if any(token.kind == "word" for token in tokens) or self._names_listed(text, tokens):
            return False
        if self.is_page(text) or self._is_track(text):
            return True
        if part in ("equipment", "items"):
            return False
        # Among numeric levels, a number alone may be the level of the lines below.
        spending = is_budget(text) and (
            self.levels == {"word"} or bool(re.search(r"[^\W\d]", text))
        )
        if spending or _FIGURE.match(text) or _RANGE.match(text):
            return True
        return part in TRAITS and self._is_count(tokens)

    def _names_listed(self, text: str, tokens: Sequence[Token]) -> bool:
        starts = (text[: token.end] for token in tokens[:4])
        return any(self._is_listed(start) for start in starts)

    def _is_listed(self, name: str) -> bool:
        return len(name) <= limits.NAME and fold(name) in self.listed

    def _is_track(self, text: str) -> bool:
        rest, count = self.wound.subn("", text)
        if not count or re.search(r"[^\W\d_oOxX]|\+\d", rest):
            return False
        return count > 1 or bool(rest.strip())

    def _is_count(self, tokens: Sequence[Token]) -> bool:
        """`Sanity: 60` is no level, nor is `Reputation: 6` below traits that are given in words."""
        levels = [token for token in tokens if token.is_level]
        if len(levels) != 1 or tokens[0].is_level or not tokens[-1].text.isdigit():
            return False
        most = max(self.ladder.words.values()) if self.levels == {"word"} else limits.LEVEL
        return (whole_number(tokens[-1].text) or 0) > most

    def is_slip(self, line: str) -> bool:
        """Whether a line that can't be read is a trait to refuse, rather than prose to keep."""
        if self._is_detail(line):
            return False
        if "\t" in line and len(line.split()) <= 4:
            return True
        for entry in split(line)[: limits.TRAITS]:
            tokens = tokenise(entry, self.ladder)
            if not 0 < len(tokens) <= 6:
                continue
            linked = any(token.kind == "link" for token in tokens[1:-1][-2:])
            named = any(self._is_listed(entry[: token.end]) for token in tokens[-4:])
            near = len(tokens) > 1 and misspelt(tokens[-1].text, self.ladder)
            if linked or named or near or (len(tokens) > 1 and re.search(r"\d\S*$", entry)):
                return True
        return False

    def _is_detail(self, line: str) -> bool:
        """`Hometown: Thunder Bay` names no listed trait, and ends in nothing like a level."""
        if not (found := _DETAIL.fullmatch(line)):
            return False
        for cell in (*split(found["label"]), *split(found["value"]))[: limits.TRAITS]:
            if self._is_listed(cell) or _OTHER_LADDERS.search(cell):
                return False
            for last in tokenise(cell, self.ladder)[-1:]:
                if (
                    last.is_level
                    or misspelt(last.text, self.ladder)
                    or re.search(r"[\d#?]", last.text)
                ):
                    return False
        return True
