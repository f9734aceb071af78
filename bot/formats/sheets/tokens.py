"""Cuts an entry such as `Lore (Herbs): Good (+1)` into its words, levels and punctuation."""

import re
from collections.abc import Sequence
from typing import Literal

from attrs import frozen
from rapidfuzz import fuzz

from bot.formats.numbers import read_level
from bot.formats.sheets.quoting import BRACKETS
from bot.rules.model.ruleset import Ladder

DASHES = r"\-−–—‐‑‒－"  # for use inside a character class
SIGN = f"[{DASHES}+＋±]"
# A spreadsheet may put an apostrophe before a sign, and zeros after a decimal point.
NUMBER = rf"(?:'?{SIGN} ?)?\d++(?:\.0++)?"

ARROW = r"(?:[-=–—]{1,2}>|[→⇒➜➔➡]\ufe0f?|>(?!\S))"

_STOP = rf"(?=[\s:=(\[/]|{ARROW}|\.\.|[.{DASHES}]?$|[.{DASHES}] )"
_TOKEN = re.compile(
    rf"(?P<bracket>{BRACKETS})"
    rf"|(?P<link>{ARROW}|[:=…]++|\.{{2,}}+|_{{2,}}+|[{DASHES}]{{2,}}+(?!\d)"
    rf"|(?!− \d++{_STOP})[{DASHES}./@]++(?=\s|$))"
    rf"|(?P<number>{NUMBER}){_STOP}"
    rf"|(?P<text>(?:(?!{ARROW}|\.\.|__|{SIGN}\d++{_STOP}|\.$|—|/{SIGN}?\d)[^\s:=…(\[])++|\S)"
)
_NEAR = 80  # how alike, out of 100, a misspelling is to its word
_NUMBER = re.compile(NUMBER)
_COST = re.compile(r"(?i)(?:cost:? ?)?-?\d+ ?(?:points?|pts?\.?|levels?|xp|ep)|cost:? ?-?\d+")


@frozen
class Token:
    kind: Literal["word", "number", "cost", "link", "text"]  # a "word" is a ladder word
    start: int
    end: int
    text: str  # for a word or a number, without its brackets
    bracketed: bool = False

    @property
    def is_level(self) -> bool:
        return self.kind in ("word", "number", "cost")

    @property
    def signed(self) -> bool:
        return self.kind == "number" and (not self.text[0].isdigit() or self.text == "0")

    def level(self, ladder: Ladder) -> int:
        digits = re.sub(r"^'|\.0+$| |±", "", self.text)
        return read_level(re.sub(f"[{DASHES}]", "-", digits), ladder)


def _bracketed(found: re.Match[str], words: set[str]) -> list[Token]:
    """The levels and costs in a pair of brackets. With anything else, they are one text token."""
    tokens = []
    for part in re.split("[,;/]", found[0][1:-1]):
        first, _, rest = (part := part.strip()).partition(" ")
        if first.casefold() in words and (not rest or _NUMBER.fullmatch(rest)):
            tokens.append(Token("word", *found.span(), first, bracketed=True))
            tokens += [Token("number", *found.span(), rest, bracketed=True)] if rest else []
        elif _NUMBER.fullmatch(part):
            tokens.append(Token("number", *found.span(), part, bracketed=True))
        elif _COST.fullmatch(part):
            tokens.append(Token("cost", *found.span(), part, bracketed=True))
        else:
            return [Token("text", *found.span(), found[0], bracketed=True)]
    return tokens


def tokenise(entry: str, ladder: Ladder) -> list[Token]:
    words = {word.casefold() for word in ladder.words}
    tokens: list[Token] = []
    for found in _TOKEN.finditer(entry):
        if found[0].endswith(".") and found[0][:-1].casefold() in words:
            tokens.append(Token("word", *found.span(), found[0][:-1]))
        elif found["bracket"]:
            tokens += _bracketed(found, words)
        elif found["link"] or found[0] in ("—", "/"):
            tokens.append(Token("link", *found.span(), found[0]))
        elif found["number"]:
            tokens.append(Token("number", *found.span(), found[0]))
        else:
            kind: Literal["word", "text"] = "word" if found[0].casefold() in words else "text"
            tokens.append(Token(kind, *found.span(), found[0]))
    return tokens


def only_levels(tokens: Sequence[Token]) -> bool:
    return any(t.is_level for t in tokens) and all(t.kind != "text" for t in tokens)


def misspelt(word: str, ladder: Ladder) -> bool:
    """Whether a word is nearly a ladder word, as Graet is."""
    return any(_NEAR <= fuzz.ratio(word.casefold(), rung.casefold()) < 100 for rung in ladder.words)


def is_level(text: str, ladder: Ladder) -> bool:
    return only_levels(tokenise(text, ladder))


def whole_number(text: str) -> int | None:
    """Reads a count or a value, such as `1,000` or `−2`. None if the text is anything else."""
    text = re.sub(r"(?<=\d)[, ](?=\d{3}\b)", "", text.strip())
    if len(text) > 30 or not _NUMBER.fullmatch(text):
        return None
    size = int(re.sub(r"\.0+$|\D", "", text))
    return -size if re.match(f"'?[{DASHES}]", text) else size
