"""Tells a dash that subtracts from one that starts a comment, and refuses a doubtful one."""

from collections.abc import Sequence

from bot.formats.cursor import Cursor, pattern
from bot.formats.pools import COUNT_WORDS, DICE
from bot.formats.vocabulary import ORDINAL, VERSUS, Vocabulary
from bot.rules.expression import Named, Step
from bot.rules.shapes import bare

_MINUS_SIGNS = "−➖"
_LONG_DASHES = "—―﹘"  # not the en dash, which phones make of a spaced hyphen

_DASH = pattern(r"\s*(-+)(\s*)")
_WORDS = pattern(rf"[a-z\"']|[^\x00-\x7f]|{ORDINAL}")
_COUNTED_WORDS = pattern(rf"\d+\s+(?!{VERSUS})(?:[a-z]|[^\x00-\x7f])")
_MORE_MATHS = pattern(r"\s*[+*/](?!\d)")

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
        word, end = found
        # Traits are taken from traits, but after dice and numbers a name is as often a label.
        among_names = any(isinstance(step.operand, (Named, type(word))) for step in steps)
        if loose:
            sure = vocabulary.ends_phrase(end) and (among_names or _MORE_MATHS.match(text, end))
        else:
            sure = vocabulary.ends_phrase(end) or among_names
        doubtful = long or not sure
    elif DICE.match(text, at):
        doubtful = loose and len(steps) == 1 and isinstance(steps[0].operand, Named)
    elif loose and _WORDS.match(text, at):
        abbreviated = bare(steps) or any(isinstance(step.operand, Named) for step in steps)
        doubtful = vocabulary.phrase(at).lower() in COUNT_WORDS or (
            abbreviated and vocabulary.resembles(at)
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


def check_before_number(cursor: Cursor, at: int) -> None:
    """`- 1 wounded` is a labelled penalty, but `— 3 guards` may be all comment."""
    dash = _DASH.match(cursor.text, at)
    if dash and _is_long(cursor, *dash.span(1)) and _COUNTED_WORDS.match(cursor.text, dash.end()):
        raise cursor.refusal(_EITHER, dash.start(1))


def _is_long(cursor: Cursor, start: int, end: int) -> bool:
    return end - start > 1 or cursor.typed[start] in _LONG_DASHES
