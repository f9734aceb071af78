"""Finds where a trait's name or a ladder word ends in notation, and which one it is."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from functools import cached_property

from bot.errors import Refusal
from bot.formats.dice.cursor import Cursor, pattern
from bot.formats.names import Names, closest, misspelt, spellings, starts, unknown
from bot.formats.numbers import straighten
from bot.rules.dice.expression import LadderWord, TraitName
from bot.rules.model.names import fold
from bot.rules.model.ruleset import Ladder

VERSUS = (
    r"(?:vs\b\.?|vs(?=\d)|versus\b|against\b|(?:dc|difficulty|v)\b\.?|(?:dc|ac|tn)(?=[\s:=]*\d))"
)
ORDINAL = r"\d+(?:st|nd|rd|th)\b"

# A name may end after any word or any mark, so that it can hold colons, slashes and brackets.
_PIECE = pattern(r"\s*([^\s!-&(-/:-@\[-`{-~]+|\S)")
_PHRASE_END = pattern(rf"\s*(?:$|[-+*/()\[#,;]|(?<=\s)(?!against\s+[a-z]+\s+[a-z]){VERSUS})")
_PHRASE = pattern(rf".+?(?=\s*(?:$|[+*)\[#,;]|-\s*\d)|\s+-|\s+{VERSUS})")
_MINUS = pattern(r"\s-|-[\s\d]")
_MISSPELT = 88  # how like a longer name some words must be to be taken for a slip
_RESEMBLES = 80  # and how like any name, which lets two of five letters be swapped

Word = TraitName | LadderWord


class Vocabulary:
    """The words that stand for numbers. A trait outranks a ladder word spelt the same."""

    def __init__(self, cursor: Cursor, ladder: Ladder, traits: Names) -> None:
        self.cursor = cursor
        self.ladder = ladder
        self._traits = traits if not traits or isinstance(traits, Mapping) else list(traits)

    @cached_property
    def _known(self) -> dict[str, Word]:
        words: dict[str, Word] = {
            fold(word): LadderWord(word, level) for word, level in self.ladder.words.items()
        }
        return words | {
            key: TraitName(name) for key, name in spellings(self._traits).items() if key
        }

    @cached_property
    def _keys(self) -> list[str]:
        return sorted(self._known)

    def _beginnings(self, at: int) -> Iterator[tuple[str, int]]:
        """Each stretch of the text from `at` that begins some name: folded, and where it ends."""
        text, end = self.cursor.text, at
        while piece := _PIECE.match(text, end):
            end = piece.end()
            if piece[1] == "-":
                continue
            key = fold(self.cursor.typed[at:end])
            place = bisect_left(self._keys, key)
            if not key or place == len(self._keys) or not self._keys[place].startswith(key):
                return
            yield key, end

    def _fits(self, word: Word, at: int, end: int) -> bool:
        """Folding drops dashes, but `Sword-1` takes one from Sword and isn't the name Sword 1."""
        if not _MINUS.search(self.cursor.text, at, end):
            return True
        return isinstance(word, TraitName) and "-" in straighten(word.name)

    def whole(self, at: int) -> tuple[Word, int] | None:
        """The longest whole name that starts here, and where it ends."""
        found = None
        for key, end in self._beginnings(at):
            if (word := self._known.get(key)) and self._fits(word, at, end):
                found = word, end
        return found

    def ends_phrase(self, at: int) -> bool:
        return bool(_PHRASE_END.match(self.cursor.text, at))

    def take(self) -> Word:
        """The name at the cursor: a whole one, or else the start of only one trait."""
        at = self.cursor.at
        word, end = self.whole(at) or (None, at)
        for key, further in reversed(list(self._beginnings(at))):
            if further <= end:
                break
            if not self.ends_phrase(further):
                continue
            begun = {
                each
                for spelling, each in self._known.items()
                if starts(spelling, key) and isinstance(each, TraitName)
                if self._fits(each, at, further)
            }
            if len(begun) > 1:
                raise self._unknown(at, self.cursor.typed[at:further])
            if begun:
                word, end = begun.pop(), further
                break
        phrase = self.phrase(at)
        if word is None or (at + len(phrase) > end and self._misspelt(phrase, word)):
            raise self._unknown(at, phrase)
        self.cursor.at = end
        return word

    def resembles(self, at: int) -> bool:
        """Whether the words from here to the next operator begin a name, or are a slip for one."""
        phrase = self.phrase(at)
        key = fold(phrase)
        begins = any(starts(spelling, key) for spelling in self._keys)
        # A phrase runs on through a bracket or a hyphen, which may as well end `Stam (tired)`.
        begins |= any(len(key) > 2 and self.ends_phrase(end) for key, end in self._beginnings(at))
        return begins or bool(misspelt(phrase, self._keys, _RESEMBLES))

    def phrase(self, at: int) -> str:
        found = _PHRASE.match(self.cursor.text, at)
        return self.cursor.typed[at : found.end() if found else None]

    def _misspelt(self, phrase: str, word: Word) -> bool:
        """Whether `Sword Dancng` is a slip for another trait, and not Sword with a comment."""
        name = word.name if isinstance(word, TraitName) else word.word
        near = closest(phrase, self._traits, _MISSPELT)
        return any(len(fold(other)) > len(fold(name)) for other in near)

    def _unknown(self, at: int, phrase: str) -> Refusal:
        first = phrase.split()[0] if phrase.split() else phrase
        for typed in (phrase, first):
            for names, what in ((self._traits, "trait"), (self.ladder.words, "ladder word")):
                if closest(typed, names):
                    return self.cursor.pointing(unknown(typed, names, what).message, at)
        return self.cursor.refusal(
            "That isn't dice, a number, a ladder word or a trait of the roller's. "
            "Write a roll as in `4dF+2`, and put any comment after a spaced `#`.",
            at,
        )
