"""Edits, posts and deletes in a channel by id, with no cache and no fetch."""

import logging
from enum import Enum, auto

import aiohttp
import discord

from bot.cards.card import Card
from bot.desk import drawing

log = logging.getLogger(__name__)

# Everything that a call to Discord can fail with.
TROUBLE = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError, TimeoutError)

_UNKNOWN_MESSAGE = 10008
_TOO_OLD_TO_EDIT = 30046


class Fate(Enum):
    DONE = auto()
    GONE = auto()  # the message must be posted again
    DENIED = auto()  # trying again would only count towards a ban
    FAILED = auto()


def _fate(error: Exception, doing: str, channel: int) -> Fate:
    code = error.code if isinstance(error, discord.HTTPException) else None
    if code in (_UNKNOWN_MESSAGE, _TOO_OLD_TO_EDIT):
        return Fate.GONE
    if isinstance(error, discord.Forbidden):
        log.warning(
            "Can't %s in channel %d. I need View Channel, Send Messages and Embed Links there.",
            doing,
            channel,
        )
        return Fate.DENIED
    log.warning("Couldn't %s in channel %d: %r", doing, channel, error)
    return Fate.FAILED


async def edit(client: discord.Client, channel: int, message: int, card: Card) -> Fate:
    try:
        partial = client.get_partial_messageable(channel).get_partial_message(message)
        await partial.edit(**drawing.as_edit(card))
    except TROUBLE as error:
        return _fate(error, "edit a card", channel)
    return Fate.DONE


async def post(client: discord.Client, channel: int, card: Card) -> int | Fate:
    try:
        message = await client.get_partial_messageable(channel).send(**drawing.as_new(card))
    except TROUBLE as error:
        return _fate(error, "post a card", channel)
    return message.id


async def delete(client: discord.Client, channel: int, message: int) -> Fate:
    try:
        await client.get_partial_messageable(channel).get_partial_message(message).delete()
    except TROUBLE as error:
        return _fate(error, "delete a card", channel)
    return Fate.DONE
