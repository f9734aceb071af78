"""Tells a dash that subtracts from one that starts a comment, and refuses a doubtful one."""

from collections.abc import Sequence

from bot.formats.dice.cursor import Cursor, pattern
from bot.formats.dice.pools import COUNT_WORDS, DICE
from bot.formats.dice.vocabulary import ORDINAL, VERSUS, Vocabulary, Word
from bot.rules.dice.analysis import bare
from bot.rules.dice.expression import Step, TraitName

_MINUS_SIGNS = "−➖"
_LONG_DASHES = "—―﹘"  # not the en dash, which phones make of a spaced hyphen

_DASH = pattern(r"\s*(-+)(\s*)")
_WORDS = pattern(rf"[a-z\"']|[^\x00-\x7f]|{ORDINAL}")
_COUNTED_WORDS = pattern(rf"\d+\s+(?!{VERSUS})(?:[a-z]|[^\x00-\x7f])")
_MORE_MATHS = pattern(r"\s*[+*/](?!\d)")
_NO_MORE_WORDS = pattern(rf"\s*(?:$|[#\[*/]|[-+]\s*\d|-\s|{VERSUS})")
_CLOSED_UP = pattern(r"[-+]\d+$")
_TRAIT_DICE = pattern(r"4\s*(?:d\s*)?f")

_EITHER = (
    "That dash could subtract or set off a comment. To subtract, use a hyphen with no spaces, as "
    "in `4dF-Sword`. Put any comment after a spaced `#`."
)


def starts_comment(cursor: Cursor, vocabulary: Vocabulary, steps: Sequence[Step]) -> bool:
    """Whether the dash at the cursor ends the sum. If so it is read as a space from now on."""
    if not (dash := cursor.sees(_DASH)) or cursor.typed[slice(*dash.span(1))] in _MINUS_SIGNS:
        return False
    text, at, long = cursor.text, dash.end(), _is_long(cursor, *dash.span(1))
    loose = long or bool(dash[2])
    if found := vocabulary.whole(at):
        doubtful = long or not _subtracts_name(cursor, vocabulary, steps, *found, spaced=loose)
    elif DICE.match(text, at):
        # In `Sword - 4dF+2` the trait may be the roll's title.
        titled = len(steps) == 1 and isinstance(steps[0].operand, TraitName)
        doubtful = titled and (long or (loose and bool(_TRAIT_DICE.match(text, at))))
    elif loose and _WORDS.match(text, at):
        # Nothing tells `- fit`, short for Fitness, from `- run`, so neither is guessed at.
        may_subtract = (
            not long or bare(steps) or any(isinstance(s.operand, TraitName) for s in steps)
        )
        doubtful = vocabulary.phrase(at).lower() in COUNT_WORDS or (
            may_subtract and vocabulary.resembles(at)
        )
        if not doubtful:
            cursor.text = text[: dash.start(1)] + " " * len(dash[1]) + text[dash.end(1) :]
            return True
    else:
        check_before_number(cursor, cursor.at)
        return False
    if doubtful:
        raise cursor.refusal(_EITHER, dash.start(1))
    return False


def _subtracts_name(
    cursor: Cursor,
    vocabulary: Vocabulary,
    steps: Sequence[Step],
    word: Word,
    end: int,
    *,
    spaced: bool,
) -> bool:
    """Whether a hyphen surely takes away the whole name that follows it, up to `end`."""
    text, alone = cursor.text, vocabulary.ends_phrase(end)
    among_names = any(isinstance(step.operand, (TraitName, type(word))) for step in steps)
    if not spaced:
        return alone or among_names
    if among_names or _MORE_MATHS.match(text, end):
        return alone
    # In `4dF+2 - swimming` the maths is closed up, so the spaces may set off a label.
    labels = _CLOSED_UP.search(text, 0, cursor.at) and not bare(steps)
    return alone and not labels and bool(_NO_MORE_WORDS.match(text, end))


def check_before_number(cursor: Cursor, at: int) -> None:
    """`- 1 wounded` is a labelled penalty, but `— 3 guards` may be all comment."""
    dash = _DASH.match(cursor.text, at)
    if dash and _is_long(cursor, *dash.span(1)) and _COUNTED_WORDS.match(cursor.text, dash.end()):
        raise cursor.refusal(_EITHER, dash.start(1))


def _is_long(cursor: Cursor, start: int, end: int) -> bool:
    return end - start > 1 or cursor.typed[start] in _LONG_DASHES
