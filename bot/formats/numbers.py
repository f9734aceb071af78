"""Reads levels, difficulties and entered dice, however a keyboard or a phone spells them."""

import re
import unicodedata

from bot import limits
from bot.errors import Refusal
from bot.formats.names import closest, exact, tidy
from bot.rules.model.ruleset import Ladder

# No number that is typed, and no total that a roll could reach, may be larger.
LARGEST = limits.COUNT

_LOOKALIKES = {
    "-": "‐‑‒–—―−﹘﹣⁃➖",
    "+": "﹢➕",
    "*": "×✕✖∗⋅",
    "/": "÷➗∕⁄",
    "'": "‘’‚‛",
    '"': "“”„",
    ",": "、،",
    "[": "【",
    "]": "】",
    " ": "\u200b\u200e\u200f\u2060\ufeff",
}
_PLAIN = {odd: plain for plain, odds in _LOOKALIKES.items() for odd in odds}
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")

_NUMBER = r"[+-]?\s*[0-9]+"
_BRACKETED = re.compile(r"\((.*)\)|\[(.*)\]")
_LEVEL = re.compile(
    rf"(?P<before>{_NUMBER})?[ (:=]*(?P<word>[^-+0-9()\[\]:=]+?)[ ):=]*"
    rf"(?P<after>{_NUMBER})? ?(?:[(\[] ?{_NUMBER} ?[)\]])?"
)
# A sign must touch its number: `+ + - 0` is a row of faces, and `3-1` is a sum.
_TOTAL = re.compile(r"([+-]?[0-9]+)(?![^ ,;])|\?|[^ ,;]+")


def plain_punctuation(text: str) -> str:
    """Replaces look-alike punctuation, spaces and digits with ASCII, character for character."""
    return text if text.isascii() else _NOT_ASCII.sub(_plain, text)


def _plain(found: re.Match[str]) -> str:
    character = found[0]
    if "！" <= character <= "～":
        return unicodedata.normalize("NFKC", character)
    if character.isdecimal():
        return str(int(character))
    if unicodedata.category(character) == "Zs":
        return " "
    return _PLAIN.get(character, character)


def read_level(typed: str, ladder: Ladder) -> int:
    """A trait's level: `+2`, `Good`, `Good (+1)` or `Legendary +2`."""
    return _read(typed, ladder, "level", limits.LEVEL)


def read_difficulty(typed: str, ladder: Ladder) -> int:
    """As `read_level`, but any number that a roll could reach."""
    return _read(typed, ladder, "difficulty", LARGEST)


def _read(typed: str, ladder: Ladder, what: str, limit: int) -> int:
    text = tidy(plain_punctuation(typed))
    shown = text[: limits.NAME]
    if inside := _BRACKETED.fullmatch(text):
        text = (inside[1] or inside[2] or "").strip()
    level = _level(text, ladder) if len(text) <= limits.NAME else None
    if level is None:
        near = closest(text.strip("+-0123456789() "), ladder.words)
        advice = "Did you mean {words}?" if near else "Type a whole number, or one of {words}."
        problem = "“{typed}” isn't a {what}. " + advice
        raise Refusal(problem, typed=shown, what=what, words=near or list(ladder.words))
    if abs(level) > limit:
        problem = "The {what} “{typed}” is past the limit. Keep it from -{limit:,} to +{limit:,}."
        raise Refusal(problem, what=what, typed=shown, limit=limit)
    return level


def _level(text: str, ladder: Ladder) -> int | None:
    """The level, or None. A signed number after a word is added to it, and any other is ignored."""
    if re.fullmatch(_NUMBER, text):
        return int(text.replace(" ", ""))
    if not (found := _LEVEL.fullmatch(text)) or not (word := exact(found["word"], ladder.words)):
        return None
    level, after = ladder.words[word], (found["after"] or "").replace(" ", "")
    if not after.startswith(("+", "-")):
        return level
    # `Good +1` says one level twice, but `Legendary +4` is how the ladder itself writes +8.
    # Only that spacing restates: `Great + 2` and `Great+2` are sums.
    set_off = re.search(r"\s[+-]\d", text) is not None
    restated = set_off and int(after) == level and ladder.word(2 * level) != f"{word} {after}"
    return level if restated else level + int(after)


def read_entered_dice(typed: str) -> tuple[int | None, ...]:
    """The totals that a player entered for real dice, in order. A `?` is None: the bot rolls it."""
    if len(typed) > limits.EXPRESSION_LENGTH:
        raise Refusal(
            "The dice entered run to {length} characters, and the limit is {limit}. Enter fewer.",
            length=len(typed),
            limit=limits.EXPRESSION_LENGTH,
        )
    totals: list[int | None] = []
    for found in _TOTAL.finditer(tidy(plain_punctuation(typed))):
        if found[0] == "?":
            totals.append(None)
        elif found[1] and abs(int(found[1])) <= LARGEST:
            totals.append(int(found[1]))
        else:
            raise Refusal(
                "“{typed}” isn't a total that dice can show. Enter what each roll's dice came "
                "to, as in `+1 -1 0`, with `?` for one that the bot should roll.",
                typed=found[0][: limits.NAME],
            )
    return tuple(totals)
