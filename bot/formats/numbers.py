"""Reads levels, difficulties and entered dice, however a keyboard or a phone spells them."""

import re
import unicodedata

from bot import limits
from bot.errors import Refusal
from bot.formats.names import closest, exact, tidy
from bot.rules.dice.rolls import TRAIT_DICE, Entered, FudgeFaces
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
_ENTRY = re.compile(r"\?|[^ ,;]+")
_TOTAL = re.compile(r"[+-]?[0-9]+")
_FACES = {"+": 1, "-": -1} | dict.fromkeys("0oO_□▢☐◻⬜○◯⚪", 0)
_LONG_DASH = "—"  # what a phone makes of two hyphens
_EMOJI_STYLE = "\ufe0f"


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


def _closed_up(typed: str) -> FudgeFaces | None:
    """Faces such as `++0-`. A long dash is two minuses, unless there are four faces without."""
    if plain_punctuation(typed) in ("+0", "-0"):  # as cards write a total of nothing
        return None
    if len(typed) not in (1, TRAIT_DICE):
        typed = typed.replace(_LONG_DASH, "--")
    marks = plain_punctuation(typed)
    if len(marks) < 2 or not all(mark in _FACES for mark in marks):
        return None
    return FudgeFaces(tuple(_FACES[mark] for mark in marks))


def read_entered_dice(typed: str) -> tuple[Entered, ...]:
    """The totals or faces that were entered for real dice, in order. A `?` is None."""
    if len(typed) > limits.EXPRESSION_LENGTH:
        raise Refusal(
            "The dice entered run to {length} characters, and the limit is {limit}. Enter fewer.",
            length=len(typed),
            limit=limits.EXPRESSION_LENGTH,
        )
    pieces = typed.replace(_EMOJI_STYLE, "").split(_LONG_DASH)
    entered: list[Entered] = []
    for entry in _ENTRY.findall(tidy(_LONG_DASH.join(map(plain_punctuation, pieces)))):
        plain = plain_punctuation(entry)
        if entry == "?":
            entered.append(None)
        elif faces := _closed_up(entry):
            entered.append(faces)
        elif _TOTAL.fullmatch(plain) and abs(int(plain)) <= LARGEST:
            entered.append(int(plain))
        else:
            raise Refusal(
                "“{typed}” isn't a total that dice can show. Enter what each roll's dice came "
                "to, as in `+1 -1 0`, or its faces closed up, as in `++0-`, with `?` for one that "
                "the bot should roll.",
                typed=plain[: limits.NAME],
            )
    return tuple(entered)
