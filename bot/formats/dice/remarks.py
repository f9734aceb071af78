"""Reads what follows a roll's arithmetic: a difficulty and a comment, in either order.

A comment changes no number, so one that looks as if it was meant to is refused.
"""

import re

from bot.errors import Refusal
from bot.formats.dice.cursor import Cursor, pattern
from bot.formats.dice.dashes import check_before_number
from bot.formats.dice.instructions import UNCHANGED, Instructions
from bot.formats.dice.pools import DICE
from bot.formats.dice.vocabulary import ORDINAL, VERSUS, Vocabulary
from bot.formats.names import closest, tidy
from bot.formats.numbers import read_difficulty
from bot.rules.dice.expression import LadderWord

_HASH = pattern(r"(?:^|\s)(?:#|//|!\s)|#(?!\s*\d)")
_KIND = r"(?:(?:an?|the)\s+)?(?:[ad]c|tn|difficulty|armou?r class|target number)(?![a-z])"
_VERSUS = pattern(rf"(?<![^\s\d,;(\])f%]){VERSUS}[\s:=]*(?:{_KIND}[\s:=]*(?:of\s+)?)?")
_SURELY_VERSUS = pattern(r"vs|versus|dc|difficulty")
_NUMBER = pattern(r"[+-]?\s*\d+")
_BESIDE_WORD = pattern(r"(?:\s*[+-]\s*\d+)?(?:\s*\(\s*[+-]?\d+\s*\))?")
_SEPARATOR = pattern(r"[\s,;:]*")
_OPERATOR = pattern(r"(?:\s[-/]|\*)\s*")
_ORDINAL = pattern(rf"\W*{ORDINAL}")
_GLUED = pattern(r"(?<=\S)[a-z]")

_AMBIGUOUS = (
    (
        pattern(r"^x\s*\d|^\d+\s*(?:x|times)\b|^times\s*\d|^twice$"),
        "That could multiply or repeat. Write `2d6*3` to multiply, or `3#2d6` for three rolls.",
    ),
    (
        pattern(r"[<>=≤≥]\s*[-+]?\d|^[<>=≤≥]"),
        "Successes aren't counted. To compare the total with a difficulty, write `vs 3`.",
    ),
    (pattern(r"^(?:d|dic?e|fudge|fate)$"), "Say which dice, as in `4dF` or `2d6`."),
    (pattern(r"^(?:plus|minus)\b"), "Write a modifier in figures, as in `+1`."),
    (pattern(r"^[)\]]"), "This bracket was never opened. Remove it, or open it earlier."),
    (pattern(r"^\[[^\]]*$"), "This label is never closed. End it with `]`."),
    (pattern(r"^\.\d"), "Only whole numbers can be rolled. Round it, or divide, as in `3/2`."),
    (pattern(r"^\(?(?:[a-z]{1,3}|[а-я])\d"), UNCHANGED),
    (
        pattern(
            r"\+|[-*/^±ー]\s*\(?\d|\b(?:plus|minus)\s+\d|\b\d*d(?:\d|%|f\b)|\(\d+\)|^[!%^&|\\]"
        ),
        "That could be maths or a comment. Join maths on before any words, with labels as in "
        "`+1 [sneak]`, or put the comment after a spaced `#`.",
    ),
)
_NO_OPERATOR = (
    "Nothing says how that joins the roll. Put `+`, `-` or `vs` before it, "
    "or a spaced `#` if it is a comment."
)


def read_remarks(
    cursor: Cursor, vocabulary: Vocabulary, instructions: Instructions
) -> tuple[int | None, str]:
    """The difficulty and the comment, from the cursor to the end."""
    text = cursor.text
    marked = _HASH.search(text, cursor.at)
    end = marked.start() if marked else len(text)
    difficulty, parts = None, []
    for versus in _VERSUS.finditer(text, cursor.at, end):
        if versus.start() < cursor.at or not (found := _difficulty(cursor, vocabulary, versus)):
            continue
        if difficulty is not None:
            raise cursor.refusal("A roll has one difficulty. Remove one.", versus.start())
        bracketed = text[cursor.at : versus.start()].endswith("(") and text.startswith(
            ")", found[1]
        )
        before = _comment(cursor, vocabulary, instructions, versus.start() - bracketed)
        difficulty, cursor.at = found[0], found[1] + bracketed
        if before and text[cursor.at : end].strip():
            raise cursor.refusal(
                "That could be a difficulty or part of the comment. "
                "Put the difficulty last, or the comment after a spaced `#`.",
                versus.start(),
            )
        parts.append(before)
    parts.append(_comment(cursor, vocabulary, instructions, end))
    parts.append(cursor.typed[marked.end() :] if marked else "")
    return difficulty, tidy(" ".join(parts))


def _difficulty(
    cursor: Cursor, vocabulary: Vocabulary, versus: re.Match[str]
) -> tuple[int, int] | None:
    """The difficulty and where it ends, or None where `vs` is only a word of the comment."""
    text, at, ladder = cursor.text, versus.end(), vocabulary.ladder
    word, end = vocabulary.whole(at) or (None, at)
    if found := _NUMBER.match(text, at) or (
        _BESIDE_WORD.match(text, end) if isinstance(word, LadderWord) else None
    ):
        check_before_number(cursor, end)
        end = found.end()
        if DICE.match(text, found.start() if found[0].isdigit() else end):
            raise cursor.refusal(
                "A difficulty is a number or a ladder word. To roll against dice, take them away, "
                "as in `4dF - 4dF`.",
                at,
            )
        if not _SURELY_VERSUS.match(versus[0]) and not vocabulary.ends_phrase(end):
            return None
    else:
        first = not text[cursor.at : versus.start()].strip() and _SURELY_VERSUS.match(versus[0])
        slip = len(text[at:].split()) == 1 and closest(text[at:], ladder.words, 75)
        if not first and not slip:
            return None
        end = len(text)
    try:
        return read_difficulty(text[at:end], ladder), end
    except Refusal as refusal:
        if not text[at:].strip():
            raise cursor.refusal("A difficulty is missing. Add one, as in `vs Good`.", at) from None
        raise cursor.pointing(refusal.message, at) from None


def _comment(cursor: Cursor, vocabulary: Vocabulary, instructions: Instructions, end: int) -> str:
    if cursor.at >= end:
        return ""
    glued = cursor.sees(_GLUED)
    cursor.take(_SEPARATOR)
    at = cursor.at
    words = cursor.text[at:end].rstrip(" ,;")
    instructions.check(at, at + len(words))
    for sign, problem in _AMBIGUOUS:
        if found := sign.search(words):
            raise cursor.refusal(problem, at + found.start())
    if glued:
        raise cursor.refusal(
            "That isn't dice notation. Write dice as in `4dF` or `2d6`, "
            "and leave a space before any words.",
            at,
        )
    first = next((each for each in words if each.isalnum()), "")
    if first.isnumeric() and not _ORDINAL.match(words):
        raise cursor.refusal(_NO_OPERATOR, at)
    for start in (at, *(each.end() for each in _OPERATOR.finditer(cursor.text, at, end))):
        if words and (named := vocabulary.whole(start)):
            rest = cursor.text[named[1] : end].strip(" ,;")
            if not rest or rest.isdigit():
                raise cursor.refusal(_NO_OPERATOR, start)
    return cursor.typed[at : at + len(words)]
