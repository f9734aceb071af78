"""Answers of a sentence or two."""

from bot.cards.card import Card, Embed
from bot.cards.text import escape_message
from bot.play.context import Notice


def notice(result: Notice) -> Card:
    return Card(Embed(description=escape_message(result.message)), private=result.private)


CANCELLED = Card(Embed(description="Nothing was changed."), private=True, in_place=True)
POSTED = Card(content="Done. The answer is in the channel.", private=True)
