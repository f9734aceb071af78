"""Reads what comes before a roll's arithmetic: another bot's command, repeats and a title."""

import re

from bot import limits
from bot.formats.dice.cursor import Cursor, Span, pattern
from bot.formats.dice.pools import DICE
from bot.formats.dice.vocabulary import ORDINAL, VERSUS, Vocabulary
from bot.rules.dice.expression import LadderWord

_WRAPPER = pattern(r"\s*(`+|\[\[)(.*?)(`+|\]\])")
_DICE_FIRST = r"(?:\d+\s*)?d(?:\d|%|f)"
_PLAIN_START = pattern(r"\d*d[\df%][^:]*$")
_COMMAND = pattern(
    r"\s*(?:[/!.?$%~]\s?(?:(?P<many>rr|multiroll|repeat)\b(?!\s*\()|roll|dice|r)"
    rf"(?:(?![a-z])|(?={_DICE_FIRST}))|(?:roll|r)(?=\s|$)|[/!](?={_DICE_FIRST}))?"
    r"\s*(?:what:\s*)?"
)
_PRIVATE = pattern(r"[/!](?:gm?r(?:oll)?|b(?:lind)?r(?:oll)?|s(?:elf)?r(?:oll)?)\b")
_REPEATS = pattern(r"(\d+)(?:#|x(?![a-ce-z])|\s+times\b|\s+(?=\d+d[\df%]))\s*")
_COUNT = pattern(r"(\d+)\s+")
_SPACED_HASH = pattern(rf"\d+\s+#\s*{_DICE_FIRST}")
_CALL = pattern(r"[/!]?repeat\s*\((.+),\s*(\d+)\s*\)")
_TITLE = pattern(
    rf"(?:\[([^\[\]]+)\]|((?:{ORDINAL}|[^-+*/:#\d])(?:[^-+*/:#]|#(?=\d))*):)\s*(?={_DICE_FIRST})"
)
_MATHS = pattern(r"\b(?:\d*d[\d%]|\d*df\b|(?:x|plus|minus|times|repeat)\s*\d)|\d\s*(?:x|times)\b")
_VERSUS = pattern(rf"\b{VERSUS}\s*(\d)?")


def unwrap(typed: str) -> Cursor:
    """A cursor on the roll, blind to the backticks or `[[ ]]` that it was pasted in."""
    cursor = Cursor(typed)
    if found := cursor.sees(_WRAPPER):
        _blank(cursor, *found.span(1))
        _blank(cursor, *found.span(3))
    return cursor


def _blank(cursor: Cursor, start: int, end: int) -> None:
    cursor.text = cursor.text[:start] + " " * (end - start) + cursor.text[end:]
    cursor.typed = cursor.typed[:start] + " " * (end - start) + cursor.typed[end:]


def read_preamble(cursor: Cursor, vocabulary: Vocabulary) -> tuple[int, Span | None]:
    """How many times to roll, and where any title is, as in `attack: 4dF`."""
    if cursor.sees(_PLAIN_START):
        return 1, None
    cursor.at = len(cursor.text) - len(cursor.text.lstrip())
    if vocabulary.whole(cursor.at) and not cursor.sees(DICE):
        return 1, None
    if cursor.sees(_PRIVATE):
        raise cursor.refusal("To roll in private, leave that out and set the option `secret`.")
    command = cursor.take(_COMMAND)
    if cursor.sees(_SPACED_HASH):
        raise cursor.refusal(
            "A spaced `#` starts a comment. To repeat a roll, close it up, as in `6#4dF`."
        )
    repeats = 1
    if found := cursor.take(_COUNT if command and command["many"] else _REPEATS):
        repeats = _repeats(cursor, found, 1)
    elif found := cursor.sees(_CALL):
        repeats = _repeats(cursor, found, 2)
        _blank(cursor, found.end(1), found.end())
        cursor.at = found.start(1)
    return repeats, _title(cursor, vocabulary)


def _title(cursor: Cursor, vocabulary: Vocabulary) -> Span | None:
    """`Round 3:` is one. Dice, a repeat or a difficulty would be lost in a title, so aren't."""
    if vocabulary.whole(cursor.at) or not (title := cursor.sees(_TITLE)):
        return None
    start, end = title.span(title.lastindex or 0)
    if title[2] and _MATHS.search(title[2]):
        return None
    for versus in _VERSUS.finditer(cursor.text, start, end):
        word, _ = vocabulary.whole(versus.end()) or (None, 0)
        if versus[1] or isinstance(word, LadderWord):
            raise cursor.refusal("A difficulty follows the dice, as in `4dF vs 2`.", versus.start())
    cursor.at = title.end()
    return start, end


def _repeats(cursor: Cursor, found: re.Match[str], group: int) -> int:
    if not 0 < (repeats := int(found[group])) <= limits.REPEATS:
        raise cursor.refusal(
            "A roll is made from once to the limit of {limit} repeats. Pick a number between.",
            found.start(group),
            limit=limits.REPEATS,
        )
    return repeats
