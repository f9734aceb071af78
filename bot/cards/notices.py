"""Answers of a sentence or two."""

from bot.cards.card import Card, Embed
from bot.cards.text import worded
from bot.play.context import Notice


def notice(result: Notice) -> Card:
    return Card(Embed(description=worded(result.words)), private=result.private)


CANCELLED = Card(Embed(description="Nothing was changed."), private=True, in_place=True)
POSTED = Card(content="Done. The answer is in the channel.", private=True)
