"""The answer to `/character portrait`."""

from bot.cards.card import Card, Embed
from bot.cards.notices import notice
from bot.cards.text import escape_message
from bot.play.character.portraits import NewPortrait


def new_portrait(result: NewPortrait) -> Card:
    if result.picture is None:
        return notice(result.notice)
    embed = Embed(description=escape_message(result.notice.message), thumbnail=result.picture)
    return Card(embed, private=result.notice.private)
