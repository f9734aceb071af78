"""The bot's own emojis, for dice faces and stress boxes. Until Discord has them, cards use text."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import Literal

Picture = Literal[
    "plus",
    "blank",
    "minus",
    "box",
    "last_box",  # an empty one that would put its owner out
    "light",  # a marked box: with no penalty, with one, and at the end of the track
    "heavy",
    "dire",
    "new_light",
    "new_heavy",
    "new_dire",
]
Emojis = Mapping[Picture, str]  # each as a message writes it

_in_use = ContextVar[Emojis | None]("emojis", default=None)


def emojis() -> Emojis | None:
    """The emojis that the card being drawn may use. It is all of them or none."""
    return _in_use.get()


def withheld(when: bool) -> AbstractContextManager[None]:
    """If `when`, cards that are drawn inside use text."""
    return using(None if when else emojis())


@contextmanager
def using(available: Emojis | None) -> Iterator[None]:
    """Cards that are drawn inside use those emojis, or with None use text."""
    outer = _in_use.set(available)
    try:
        yield
    finally:
        _in_use.reset(outer)
