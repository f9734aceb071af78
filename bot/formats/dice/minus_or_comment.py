"""Tells a dash that subtracts from one that starts a comment, and refuses a doubtful one."""

from collections.abc import Sequence

from bot.formats.dice.dice_terms import COUNT_WORDS, DICE
from bot.formats.dice.scanner import ORDINAL, VERSUS, Name, Scanner, pattern
from bot.rules.dice.analysis import only_dice
from bot.rules.dice.expression import Step, TraitName

_MINUS_SIGNS = "−➖"
_LONG_DASHES = "—―﹘"  # not the en dash, which phones make of a spaced hyphen

_DASH = pattern(r"\s*(-+)(\s*)")
_WORDS = pattern(rf"[a-z\"']|[^\x00-\x7f]|{ORDINAL}")
_NUMBER_AND_WORDS = pattern(rf"\d+\s+(?!{VERSUS})(?:[a-z]|[^\x00-\x7f])")
_MORE_MATHS = pattern(r"\s*[+*/](?!\d)")
_NO_MORE_WORDS = pattern(rf"\s*(?:$|[#\[*/]|[-+]\s*\d|-\s|{VERSUS})")
_UNSPACED_MODIFIER = pattern(r"[-+]\d+$")
_TRAIT_DICE = pattern(r"4\s*(?:d\s*)?f")

_DOUBTFUL = (
    "That dash could subtract or set off a comment. To subtract, use a hyphen with no spaces, as "
    "in `4dF-Sword`. Put any comment after a spaced `#`."
)


def starts_comment(scanner: Scanner, steps: Sequence[Step]) -> bool:
    """Whether a dash comes next and starts a comment. If so, it is replaced with a space."""
    if not (dash := scanner.peek(_DASH)) or scanner.typed[slice(*dash.span(1))] in _MINUS_SIGNS:
        return False
    text, at, long = scanner.text, dash.end(), _is_long(scanner, *dash.span(1))
    spaced = long or bool(dash[2])
    if found := scanner.name_at(at):
        doubtful = long or not _subtracts(scanner, steps, *found, spaced=spaced)
    elif DICE.match(text, at):
        # In `Sword - 4dF+2` the trait may be the roll's title.
        titled = len(steps) == 1 and isinstance(steps[0].operand, TraitName)
        doubtful = titled and (long or (spaced and bool(_TRAIT_DICE.match(text, at))))
    elif spaced and _WORDS.match(text, at):
        # Nothing tells `- fit`, short for Fitness, from `- run`, so neither is guessed at.
        has_trait = any(isinstance(step.operand, TraitName) for step in steps)
        may_subtract = not long or only_dice(steps) or has_trait
        is_number = scanner.phrase(at).lower() in COUNT_WORDS
        doubtful = is_number or (may_subtract and scanner.resembles_name(at))
        if not doubtful:
            scanner.text = text[: dash.start(1)] + " " * len(dash[1]) + text[dash.end(1) :]
            return True
    else:
        refuse_doubtful_dash(scanner, scanner.at)
        return False
    if doubtful:
        raise scanner.refusal(_DOUBTFUL, dash.start(1))
    return False


def _subtracts(scanner: Scanner, steps: Sequence[Step], name: Name, end: int, spaced: bool) -> bool:
    """Whether a hyphen surely subtracts the whole name that follows it and stops at `end`."""
    text, alone = scanner.text, scanner.ends_phrase(end)
    among_names = any(isinstance(step.operand, (TraitName, type(name))) for step in steps)
    if not spaced:
        return alone or among_names
    if among_names or _MORE_MATHS.match(text, end):
        return alone
    # In `4dF+2 - swimming` the maths has no spaces, so the spaced dash may set off a label.
    labels = _UNSPACED_MODIFIER.search(text, 0, scanner.at) and not only_dice(steps)
    return alone and not labels and bool(_NO_MORE_WORDS.match(text, end))


def refuse_doubtful_dash(scanner: Scanner, at: int) -> None:
    """Refuses a long dash before a number and words: `— 3 guards` may be a penalty or a comment."""
    dash = _DASH.match(scanner.text, at)
    if (
        dash
        and _is_long(scanner, *dash.span(1))
        and _NUMBER_AND_WORDS.match(scanner.text, dash.end())
    ):
        raise scanner.refusal(_DOUBTFUL, dash.start(1))


def _is_long(scanner: Scanner, start: int, end: int) -> bool:
    return end - start > 1 or scanner.typed[start] in _LONG_DASHES
