"""Refuses a comment, label or title that asks for a change to the dice, which it can't make."""

from bot.formats.cursor import Cursor, pattern
from bot.formats.pools import COUNT, DICE, KEEP_OR_DROP, TAKE

_EXTREME = r"(?:high|low)e(?:r|st)"
_END = rf"(?:{_EXTREME}|high|low|best|worst|better|worse|top|bottom|(?:larg|small|bigg)e(?:r|st))"
_REROLL = r"re-?roll(?:ing|s)?"
_THE = r"\s+(?:(?:only|the|any|all|on|a)\s+){0,3}"
# `take the best` is about the dice, and `take the best shot` isn't.
_NO_NOUN = rf"\b(?=\s*(?:$|[^-a-z\s]|-(?![a-z])|(?:of\s+{COUNT}|and|then|for|dic?e|rolls?|once)\b))"

_CHANGE = pattern(
    rf"\b(?:{KEEP_OR_DROP}|{TAKE}|{_REROLL}){_THE}(?:{COUNT}\s+)?"
    rf"(?:{_EXTREME}\b(?!\s+ground)|{_END}(?:\s+{COUNT})?{_NO_NOUN})"
    rf"|\b(?:{KEEP_OR_DROP}|{_REROLL}){_THE}(?:{COUNT}(?:'?s\b|{_NO_NOUN})|minuses|blanks)"
    rf"|^\W*(?:{KEEP_OR_DROP}|{_REROLL}){_THE}(?:\d|best|worst)"
    rf"|^\W*explod(?:es?|ing){_NO_NOUN}|\bexplod(?:es?|ing){_THE}(?:\d|six|tens?\b|dic?e\b)"
    r"|^\W*[kd][hl]\d*\b"
)
_CHOICE = pattern(
    rf"(?:\b(?:{_END}\s+(?:of\s+)?{COUNT}|{COUNT}\s+{_END}|(?:high|low)est)"
    rf"|^\W*(?:the\s+)?(?:{_EXTREME}|best|worst|max|min)){_NO_NOUN}"
)
# To create an advantage, or take advantage of one, is something that a character does.
_ADVANTAGE = pattern(
    r"(?:(?<!\ban )(?<!\bthe )(?<!\bcreate )(?<!\bcreating )\b(?:dis)?adv(?:antage)?"
    r"|(?:^\W*|\bwith\s+|\()dis)\b(?!\s+(?:of|over)\b)"
)
_KEPT = pattern(r"[kd][hl\d]")

UNCHANGED = (
    "That can't be done to these dice. Keep, drop, reroll or explode straight after them, "
    "as in `4d6kh3`, or put a comment after a spaced `#`."
)
_WHICH_COUNT = (
    "Say which dice count: `2d20kh1` for advantage, `2d20kl1` for disadvantage, `4d6kh3` for the "
    "best three. Or put a comment after a spaced `#`."
)


def check_words(cursor: Cursor, start: int, end: int, *, names_a_bonus: bool = False) -> None:
    """With `names_a_bonus`, as in `+1 [advantage]`, only an outright instruction is refused."""
    words = cursor.text[start:end]
    if found := _CHANGE.search(words):
        raise cursor.refusal(UNCHANGED, start + found.start())
    found = _CHOICE.search(words) or _ADVANTAGE.search(words)
    if found and not names_a_bonus and not _already_kept(cursor.text):
        raise cursor.refusal(_WHICH_COUNT, start + found.start())


def _already_kept(text: str) -> bool:
    """In `2d20kh1 (advantage)` the words only say what the dice do."""
    dice = DICE.search(text)
    return bool(dice and _KEPT.match(text, dice.end()))
