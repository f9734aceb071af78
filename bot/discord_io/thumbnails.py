"""Sends a card with its thumbnail where Discord takes that, and otherwise without."""

import logging
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from typing import TypeVar
from weakref import WeakKeyDictionary

import discord
from attrs import evolve

from bot.cards.card import Card
from bot.discord_io import rendering

log = logging.getLogger(__name__)

T = TypeVar("T")
Call = Callable[..., Awaitable[discord.Message]]  # takes the arguments that `rendering` gives

_REMEMBERED = 2_000  # messages
_ACKNOWLEDGED = 40060
_NO_PERMISSION = 50013


def _has_one(card: Card) -> bool:
    return bool(card.embed and card.embed.thumbnail)


def _without(card: Card) -> Card:
    return evolve(card, embed=evolve(card.embed, thumbnail=None)) if card.embed else card


def address(message: discord.Message | None) -> str:
    """Where a message's thumbnail is. Discord lists no attachment that an embed has taken."""
    return (message.embeds[0].thumbnail.url or "") if message and message.embeds else ""


async def or_without(card: Card, call: Callable[[Card], Awaitable[T]]) -> T:
    """Makes the call, and again without the thumbnail if that may be why Discord refused."""
    try:
        return await call(card)
    except discord.HTTPException as error:
        refused = error.status in (400, 413) or error.code == _NO_PERMISSION
        if not (refused and _has_one(card)) or error.code == _ACKNOWLEDGED:
            raise
        log.warning("Discord refused a card, which goes again without its picture: %r", error)
    return await call(_without(card))


class Thumbnails:
    """Where one client may upload a thumbnail, and which of its messages have one already."""

    def __init__(self) -> None:
        self._denied: set[int | None] = set()  # channels, as of their latest interaction
        self._addresses = OrderedDict[int, str]()  # by message, oldest first

    def note_permissions(self, interaction: discord.Interaction) -> None:
        allowed = interaction.app_permissions
        if allowed.attach_files or allowed.administrator:
            self._denied.discard(interaction.channel_id)
        else:
            self._denied.add(interaction.channel_id)

    def note(self, message: discord.Message) -> discord.Message:
        """Remembers the thumbnail of a message that Discord has just given back."""
        if found := address(message):
            self._addresses[message.id] = found
            if len(self._addresses) > _REMEMBERED:
                self._addresses.popitem(last=False)
        return message

    async def send(self, channel: int | None, card: Card, call: Call) -> discord.Message:
        card = _without(card) if channel in self._denied else card
        return self.note(await or_without(card, lambda it: call(**rendering.as_new(it))))

    async def edit(
        self, channel: int | None, message: int | None, card: Card, call: Call
    ) -> discord.Message:
        had = self._addresses.pop(message or 0, "")  # after a failure, nobody knows what it has
        if channel in self._denied and not rendering.same_thumbnail(card, had):
            card = _without(card)
        return self.note(await or_without(card, lambda it: call(**rendering.as_edit(it, had))))


_by_client = WeakKeyDictionary[discord.Client, Thumbnails]()


def of(client: discord.Client) -> Thumbnails:
    return _by_client.setdefault(client, Thumbnails())
