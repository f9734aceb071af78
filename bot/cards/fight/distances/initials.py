"""The letters on each token, which no two names share."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, product, zip_longest
from string import ascii_lowercase

from attrs import frozen

_NUMBERED = re.compile(r"(.*?)(?: ([0-9]{1,3}))?", re.DOTALL)
_RIGHT_TO_LEFT = ("R", "AL")


@frozen
class Label:
    text: str
    numbered: bool
    arbitrary: bool  # the name had no letters to give, so a row must say whose it is


def _words(name: str, drawable: Callable[[str], bool]) -> list[str]:
    """The name's words in lower case, with only the letters that can be drawn."""
    words = unicodedata.normalize("NFKC", name).lower().split()
    kept = ("".join(c for c in word if c.isalpha() and drawable(c)) for word in words)
    return [word for word in kept if word]


def _choices(words: list[str], rivals: list[str]) -> Iterator[str]:
    """The letters that might stand for a name, best first. `rivals` have the same initial."""
    letters = "".join(words)
    first, rest = letters[0], letters[1:]
    if not rivals or not rest:
        yield first
    yield from (first + word[0] for word in words[1:])
    columns = zip_longest(letters, *rivals)
    yield from (first + own for own, *others in columns if own and own not in others)
    yield from (first + letter for letter in rest)
    yield first


def _spares() -> Iterator[str]:
    letters = ascii_lowercase
    return chain(letters, map("".join, product(letters, repeat=2)))


def _written(letters: str, drawable: Callable[[str], bool]) -> str:
    """As they are drawn, from left to right."""
    if unicodedata.bidirectional(letters[0]) in _RIGHT_TO_LEFT:
        return letters[::-1]
    capital = letters[0].title()
    return capital + letters[1:] if len(capital) == 1 and drawable(capital) else letters


def initials(names: Iterable[str], drawable: Callable[[str], bool]) -> dict[str, Label]:
    """Each name's label: B for a lone Bandit, Bn and Br beside a Baron, and B1 for Bandit 1.

    The order of the names makes no difference, so a new initiative changes nobody's token.
    """
    parts = {name: found.groups("") for name in names if (found := _NUMBERED.fullmatch(name))}
    words = {stem: _words(stem, drawable) for stem in sorted({stem for stem, _ in parts.values()})}
    alike = defaultdict[str, dict[str, str]](dict)
    for stem, own in words.items():
        if own:
            alike[own[0][0]][stem] = "".join(own)
    taken: dict[str, str] = {}  # each stem, by its letters as written
    for group in alike.values():
        for stem in sorted(group, key=lambda stem: len(group[stem])):  # the fewest choices first
            rivals = [letters for other, letters in group.items() if other != stem]
            choices = (_written(each, drawable) for each in _choices(words[stem], rivals))
            if free := next((each for each in choices if each not in taken), None):
                taken[free] = stem
    own_letters = {stem: letters for letters, stem in taken.items()}
    spares = (each.title() for each in _spares() if each[0] not in alike or len(each) > 1)
    unused = (each for each in spares if each not in taken)
    letters = {stem: own_letters.get(stem) or next(unused) for stem in words}
    return {
        name: Label(letters[stem] + number, bool(number), stem not in own_letters)
        for name, (stem, number) in parts.items()
    }
