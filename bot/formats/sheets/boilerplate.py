"""Recognises what a printed sheet has besides traits: budgets, wound tracks, page numbers."""

import re
from collections.abc import Sequence

from bot import limits
from bot.formats import rulesets
from bot.formats.sheets.headings import TRAITS
from bot.formats.sheets.quoting import split
from bot.formats.sheets.tokens import DASHES, NUMBER, Token, misspelt, tokenise, whole_number
from bot.rules.model.names import fold
from bot.rules.model.ruleset import Ruleset

_UNITS = "levels?|points?|pts|slots?|gifts?|faults?|skills?|attributes?"
_SPENDING = (
    "free|taken|spent|unspent|used|left|remaining|available|total|max|of|out|to|spend|required"
)
_AMOUNT = r"\d++|\b(?:one|two|three|four|five|six)\b"
_BUDGET = re.compile(rf"(?i)(?:{_AMOUNT}|(?:{_UNITS}|{_SPENDING})\b|[ \t,;:/=.()\[\]])++")
PAGE = r"(?:page|pg?\.) ?\d++(?: ?(?:of|/) ?\d++)?"
_PAGE = re.compile(rf"(?i){PAGE}[ {DASHES}]*+|\d++ ?(?:of|/) ?\d++|\d++ [{DASHES}]")
_CITED = re.compile(
    rf"(?i)(?:[\t,;–—] ?| [{DASHES} ] ?)(?:see )?{PAGE}(?:[{DASHES}]\d++)?\.?(?=[\t,;]|$)"
)
# A sheet works these out or counts them, and nobody rolls them.
_STATISTIC = re.compile(
    r"(?i)(?:(?P<factor>odf|ddf|(?:total |offensive |defensive )*damage factors?"
    r"|(?:total |offensive |defensive )+damage)|(?P<move>move(?:ment)?)"
    r"|damage|wounds?|hp|mp|hit points|encumbrance|gold|silver|copper|coins|money|cash)"
    rf"(?:[ \t:=.,;(]|[{DASHES}] )*+(?P<number>{NUMBER})"
)
_RANGE = re.compile(rf"(?:\d\d? ?[,{DASHES}] ?[1-9]\d?|\d\d?\+)[\s:]++[^\W\d]")
_DETAIL = re.compile(
    r"(?i)(?P<label>home ?(?:town|land|world)?|birth ?(?:place|day|date)|(?:place|date) of birth"
    r"|born|origin|nationality|residence|address|nickname|alias(?:es)?|title|deity|god|patron"
    r"|family|father|mother|parents|siblings|spouse|children|clan|tribe|faction|affiliation"
    r"|profession|job|employer|motto|motivation|(?:eye|hair|skin) colou?r|skin|build|languages)"
    rf" ?(?:[:\t]|[{DASHES}] )(?P<value>[^:]+)"
)


def is_budget(text: str) -> bool:
    """Whether it says only what there is to spend, as `30 levels` and `2 free` do."""
    return bool(_BUDGET.fullmatch(text) and re.search(_AMOUNT, text, re.IGNORECASE))


def without_pages(text: str) -> str:
    """The text without its references to a book, as in `Toughness, p. 34`."""
    return _CITED.sub("", text).strip()


class Boilerplate:
    """Recognises lines to skip, such as budgets and page numbers, using the lines so far."""

    def __init__(self, rules: Ruleset, listed: frozenset[str]) -> None:
        self.ladder, self.listed = rules.ladder, listed
        # A sheet is often printed for one ruleset and brought to another.
        every = (rules, *map(rulesets.load, rulesets.names()))
        wounds = {name for each in every for track in each.tracks.values() for name in track.levels}
        longest_first = sorted(wounds, key=len, reverse=True)
        names = (re.escape(name) for name in longest_first if fold(name) not in listed)
        self.wound = re.compile(rf"(?i)\b(?:{'|'.join(names)})\b")
        self.level_styles: set[str] = set()  # how levels have been given: by "word" or "number"
        self.name = ""  # the character's, which a footer may repeat

    def saw_traits(self, text: str) -> None:
        tokens = tokenise(text[-2 * limits.NAME :], self.ladder)
        self.level_styles.add("word" if any(t.kind == "word" for t in tokens) else "number")

    def is_page(self, text: str) -> bool:
        """Whether a line is a page number, alone or after the title of the sheet."""
        title = without_pages(text)
        names = map(fold, (self.name, self.name.partition(" ")[0]))
        ours = fold(title) in names or "sheet" in title.casefold().split()
        return bool(_PAGE.fullmatch(text)) or (title != text and ours)

    def matches(self, part: str, text: str, *, bullet: bool = False) -> bool:
        """Whether a line below a heading is no entry of its list, though it could pass for one."""
        if len(text) > 4 * limits.NAME or text.startswith("\x02"):
            return False
        if self.is_page(text):
            return True
        tokens = tokenise(text := without_pages(text), self.ladder)
        named = any(self._is_listed(text[: token.end]) for token in tokens[:4])
        if named or any(token.kind == "word" for token in tokens):
            return False
        if self._is_track(text):
            return True
        if part in ("equipment", "items"):
            return False
        feature = part in ("gifts", "faults")
        if stat := _STATISTIC.match(text):
            # With a sign, `Damage +1` is a gift and `Movement +2` is a trait.
            signed = not stat["number"][0].isdigit()
            entry = (signed or bullet) if feature else signed and stat["move"] and part in TRAITS
            return bool(stat["factor"]) or not entry
        if (feature and bullet) or (part in TRAITS and re.fullmatch(r"\d+:", text)):
            return False
        # Among numeric levels, a number alone may be the level of the lines below.
        budget = is_budget(text) and (self.level_styles == {"word"} or re.search(r"[^\W\d]", text))
        return bool(budget or _RANGE.match(text)) or (part in TRAITS and self._is_count(tokens))

    def _is_listed(self, name: str) -> bool:
        return len(name) <= limits.NAME and fold(name) in self.listed

    def _is_track(self, text: str) -> bool:
        rest, count = self.wound.subn("", text)
        only_boxes = not re.search(r"[^\W\d_oOxX]|\+\d", rest)
        return only_boxes and (count > 1 or bool(count and rest.strip()))

    def _is_count(self, tokens: Sequence[Token]) -> bool:
        """Whether a number is too large for a level: `Sanity: 60`, or a 6 among ladder words."""
        levels = [token for token in tokens if token.is_level]
        if len(levels) != 1 or tokens[0].is_level or not tokens[-1].text.isdigit():
            return False
        most = max(self.ladder.words.values()) if self.level_styles == {"word"} else limits.LEVEL
        return (whole_number(tokens[-1].text) or 0) > most

    def is_mistyped_trait(self, line: str) -> bool:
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
        """Whether a line is like `Hometown: Thunder Bay`. Other labels may be mistyped traits."""
        found = _DETAIL.fullmatch(line)
        if not found or self._is_listed(found["label"]):
            return False
        ends = (t for cell in split(found["value"]) for t in tokenise(cell, self.ladder)[-1:])
        return not any(end.kind == "word" or misspelt(end.text, self.ladder) for end in ends)
