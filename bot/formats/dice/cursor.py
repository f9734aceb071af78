"""A place in typed notation, and refusals that point at it."""

import re

from bot.errors import Refusal
from bot.formats.names import tidy
from bot.formats.numbers import LARGEST, straighten
from bot.message import Fact, Message

_CONTEXT = 30
# Control and direction marks and joiners, which would otherwise hide notation in a comment.
_UNSEEN = re.compile(r"[\x00-\x1f\x7f-\x9f\xad\u200c\u200d\u2028-\u202e\u2061-\u206f]")

Span = tuple[int, int]


def pattern(source: str) -> re.Pattern[str]:
    """Notation is ASCII in any case, whatever script the words around it are in."""
    return re.compile(source, re.IGNORECASE | re.ASCII)


class Cursor:
    """Patterns run on `text`. Names and comments come from `typed`, which lines up with it."""

    __slots__ = ("at", "text", "typed")

    def __init__(self, typed: str) -> None:
        self.typed = typed
        text = straighten(typed)
        self.text = text if text.isprintable() else _UNSEEN.sub(" ", text)
        self.at = 0

    def sees(self, wanted: re.Pattern[str]) -> re.Match[str] | None:
        return wanted.match(self.text, self.at)

    def take(self, wanted: re.Pattern[str]) -> re.Match[str] | None:
        if found := wanted.match(self.text, self.at):
            self.at = found.end()
        return found

    def number(self, found: re.Match[str], group: int | str) -> int:
        if abs(number := int(found[group])) > LARGEST:
            raise self.refusal(
                "That number is past the limit of {limit:,}. Use a smaller one.",
                found.start(group),
                limit=LARGEST,
            )
        return number

    def refusal(self, template: str, at: int | None = None, /, **facts: Fact) -> Refusal:
        return self.pointing(Message(template, facts), self.at if at is None else at)

    def pointing(self, problem: Message, at: int) -> Refusal:
        """The problem, over the text with a mark at the place."""
        at = len(self.text) - len(self.text[at:].lstrip())
        start, end = max(0, at - _CONTEXT), at + _CONTEXT
        place = tidy(f"{self.typed[start:at]}▸{self.typed[at:end]}")
        place = ("…" if start else "") + place + ("…" if end < len(self.typed) else "")
        return Refusal("{problem}\nHere: {place}", problem=problem, place=place)
