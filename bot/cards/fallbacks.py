"""What the bot says when Discord won't show a card, or won't let it post one."""

from collections.abc import Sequence

from attrs import evolve

from bot.cards.card import Card
from bot.cards.refusals import refusal
from bot.cards.text import chunks, escape
from bot.message import say

NO_EMBEDS = "-# I lack the Embed Links permission here, so this is plain text."
REJECTED = "-# Discord wouldn't take the card, so this is plain text."
_PIECE = 1_900  # leaves room in a message for either of those

_SAVED = "Anything that you changed is saved, and `/history` shows it."
UNSENT = refusal(say(f"Discord wouldn't take my answer. {_SAVED}"))
BLOCKED = refusal(say(f"This server's filters blocked some text in my answer. {_SAVED}"))
TOO_LARGE = refusal(say(f"My answer is too large for this server to take. {_SAVED}"))
DENIED = refusal(
    say(f"To answer here I need Send Messages, Embed Links and Attach Files. {_SAVED}")
)
_WITHOUT_ACCESS = (
    "Play goes on, but I can't edit my older messages: a changed card is sent afresh, and a"
    " tracker stops updating within 15 minutes of being sent."
)
ALREADY = refusal(say("That has been done already, and `/history` shows it."))


def _lines(card: Card) -> list[str]:
    texts = [card.content]
    if embed := card.embed and card.embed.without_image():
        texts += [embed.title and f"**{embed.title}**", embed.description]
        for each in embed.fields:
            gap = "\n" if "\n" in each.value and not each.inline else " "
            texts.append(f"**{each.name}:**{gap}{each.value}")
        texts.append(escape(embed.footer))
    lines = [line for text in texts if text for line in text.split("\n")]
    half = _PIECE // 2  # a character may count as two
    return [line[at : at + half] for line in lines for at in range(0, len(line) or 1, half)]


def in_words(card: Card, why: str) -> list[Card]:
    """The card without its embed, in as many messages as that takes. The first has its buttons."""
    first, *rest = chunks(_lines(card), _PIECE) or [""]
    return [
        evolve(card, embed=None, content=f"{first}\n{why}"),
        *(Card(content=text, private=card.private) for text in rest if text.strip()),
    ]


def bare(card: Card) -> list[Card]:
    """The card as text with no buttons or file, since Discord doesn't say what it rejected."""
    return in_words(Card(card.embed, content=card.content, private=card.private), REJECTED)


def not_invited(link: str) -> Card:
    """For the GM of a server that has the commands without the bot user."""
    added = f"Someone with Manage Server can add me with [this link](<{link}>). Nothing is lost."
    text = f"This server has my commands, but I am not a member of it. {_WITHOUT_ACCESS} {added}"
    return Card(content=text, private=True)


def lacking(permissions: Sequence[str], *, outside_thread: bool) -> Card:
    """For the GM of a channel in which the bot can't post by itself."""
    needs = [f"I lack **{'**, **'.join(permissions)}** in this channel."] if permissions else []
    needs += ["I am not in this private thread: @mention me to add me."] if outside_thread else []
    return Card(content=" ".join([*needs, _WITHOUT_ACCESS]), private=True)
