"""Refuses a comment, label or title that asks for a change to the dice, which it can't make."""

import re

from bot.formats.dice.cursor import Cursor, pattern
from bot.formats.dice.pools import COUNT, KEEP_IN_WORDS, KEEP_OR_DROP, count_of, restates
from bot.rules.dice.analysis import on_the_ladder
from bot.rules.dice.expression import Step, pools
from bot.rules.dice.pools import FUDGE

_PICK = rf"(?:{KEEP_OR_DROP}|(?:tak|us|choos|remov|ignor)(?:e|ing)|pick(?:ing)?|minus|without)"
_EXTREME = r"(?:(?:high|low)e(?:r|st)|best|worst)"
_UTMOST = r"(?:highest|lowest|best|worst)"
_END = rf"(?:{_EXTREME}|high|low|better|worse|top|bottom|(?:larg|small|bigg)e(?:r|st))"
_THE = r"\s+(?:(?:only|the|any|all|on|a)\s+){0,3}"
# `take the best` is about the dice, and `take the best shot` isn't.
_NO_NOUN = rf"\b(?=\s*(?:$|[^-a-z\s]|-(?![a-z])|(?:of\s+{COUNT}|and|then|for|dic?e|rolls?|once)\b))"
_FACES = rf"(?:{COUNT}(?:'?s\b|{_NO_NOUN})|minus(?:es)?\b|blanks)"
_FACE = pattern(rf"\b({COUNT})(?:'?e?s)?\b")
_EDGE = r"(?:(?:dis)?adv(?:antage)?|dis)\b(?!\s+(?:of|over)\b)"

# These are about the dice, whichever dice they are.
_KEEP = pattern(
    rf"\b{_PICK}{_THE}(?:{COUNT}\s+)?{_UTMOST}(?:\s+{COUNT})?{_NO_NOUN}"
    rf"|\b(?:keep|take|{_PICK}\s+the)\s+(?:higher|lower){_NO_NOUN}"
    rf"|\b{KEEP_OR_DROP}(?:\s+(?:high|low)est\b|{_THE}(?:{_END}\s+)?{_FACES})"
    rf"|^(?:keep|drop)\s+(?:the\s+)?(?:\d|{_UTMOST})|^\W*[kd][hl]\d+\b"
)
_BEST_FEW = pattern(rf"\b(?:{_UTMOST}\s+\d+|\d+\s+{_UTMOST}){_NO_NOUN}")
_REROLL = pattern(rf"\bre-?roll(?:ing|s)?{_THE}(?:\d|{_FACES}|{_UTMOST}|{_END}{_NO_NOUN})")
_EXPLODE = pattern(rf"\bexplod(?:es?|ing){_THE}(?:\d|six|tens?\b|dic?e\b)")

# These are when nothing else is said, unless they name a roll or a modifier.
_ONLY_EDGE = pattern(rf"^\W*(?:with\s+)?{_EDGE}\W*$|^\W*[kd][hl]\b")
_ONLY_EXPLODE = pattern(r"^explod(?:e|ing)$")
_ONLY_MAX = pattern(rf"^\W*(?:max|min){_NO_NOUN}")

# Beside numbered dice these may be. Beside Fudge dice they are ordinary speech.
_MAY_KEEP = pattern(
    rf"\b{_PICK}{_THE}(?:{COUNT}\s+)?(?:(?:high|low)e(?:r|st)\b(?!\s+ground)|{_END}{_NO_NOUN})"
    rf"|^\W*(?:keep|drop){_THE}\d|^\W*{KEEP_OR_DROP}{_THE}(?:best|worst)|^\W*[kd][hl]\b"
    rf"|(?:\b(?:{_END}\s+(?:of\s+)?{COUNT}|{COUNT}\s+{_END}|(?:high|low)est)"
    rf"|^\W*(?:the\s+)?{_EXTREME}){_NO_NOUN}"
)
_MAY_EXPLODE = pattern(rf"^\W*explod(?:es?|ing){_NO_NOUN}")
_WITH_EDGE = pattern(
    rf"(?:^\W*|\b(?:with|at)\s+|\(){_EDGE}|\b(?:dis)?adv\b|\b{_UTMOST} of (?:2|two){_NO_NOUN}"
)
# To create an advantage, or press one's own, is something that a character does.
_NOT_AFTER = ("a", "an", "the", "my", "his", "her", "our", "their", "your", "create", "creating")
_ANY_EDGE = pattern(
    "".join(rf"(?<!\b{word} )" for word in _NOT_AFTER) + r"\b(?:dis)?advantage\b(?! (?:of|over)\b)"
)

UNCHANGED = (
    "That can't be done to these dice. Keep, drop, reroll or explode straight after them, "
    "as in `4d6kh3`, or put a comment after a spaced `#`."
)
_WHICH_COUNT = (
    "Say which dice count: `2d20kh1` for advantage, `2d20kl1` for disadvantage, `4d6kh3` for the "
    "best three. Or put a comment after a spaced `#`."
)


class Instructions:
    """What words could ask of a roll's dice. They may always restate what the dice do."""

    def __init__(self, cursor: Cursor, steps: tuple[Step, ...]) -> None:
        self.cursor = cursor
        self.dice = set(pools(steps))
        numbered = [] if on_the_ladder(steps) else [d for d in self.dice if d.sides != FUDGE]
        self.numbered = bool(numbered)
        self.several = any(pool.count > 1 for pool in numbered)
        self.kept = any(pool.keep for pool in self.dice)

    def check(self, start: int, end: int, naming: bool = False) -> None:
        """A title or a modifier's label is `naming`, as in `Max:` and `+1 (height advantage)`."""
        words, choosing = self.cursor.text[start:end], not self.kept
        for sign, problem, applies in (
            (_KEEP, UNCHANGED, True),
            (_REROLL, UNCHANGED, True),
            (_EXPLODE, UNCHANGED, True),
            (_ONLY_EXPLODE, UNCHANGED, not naming),
            (_MAY_EXPLODE, UNCHANGED, self.numbered),
            (_BEST_FEW, _WHICH_COUNT, choosing),
            (_ONLY_EDGE, _WHICH_COUNT, choosing and not naming),
            (_MAY_KEEP, _WHICH_COUNT, choosing and self.several),
            (_ONLY_MAX, _WHICH_COUNT, choosing and self.several and not naming),
            (_ANY_EDGE, _WHICH_COUNT, choosing and self.numbered and not naming),
            (_WITH_EDGE, _WHICH_COUNT, choosing and self.numbered),
        ):
            if applies and (found := sign.search(words)) and not self._done(found):
                raise self.cursor.refusal(problem, start + found.start())

    def _done(self, asked: re.Match[str]) -> bool:
        """Whether some dice already do that, as in `4d6r1 (reroll ones)`."""
        words, at, dice = asked.string, asked.start(), self.dice
        if asked.re is _KEEP:
            said = KEEP_IN_WORDS.match(words, at)
            return any(restates(said, pool) for pool in dice) if said else self.kept
        faces = [count_of(face) for face in _FACE.findall(words, at)]
        if asked.re is _REROLL:
            return any(d.reroll and all(face in d.reroll.faces for face in faces) for d in dice)
        if asked.re in (_EXPLODE, _ONLY_EXPLODE, _MAY_EXPLODE):
            return any(d.explode and all(face >= d.explode.at for face in faces) for d in dice)
        return False
