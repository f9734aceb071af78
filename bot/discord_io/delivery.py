"""Gets one answer to Discord, or else the most of it that Discord will take.

On every path a private card stays private: it is never posted in the channel, and never edited
into a message that isn't known to be private.
"""

import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

import aiohttp
import discord

from bot.cards import fallbacks, notices
from bot.cards.card import Card, Form
from bot.discord_io import channels, rendering
from bot.discord_io.channels import DISCORD_ERRORS, Outcome, code_of

log = logging.getLogger(__name__)

T = TypeVar("T")

_ACKNOWLEDGED = 40060
_INVALID = (50006, 50035)
_NOTICES = {
    **dict.fromkeys((40005, 50045), fallbacks.TOO_LARGE),
    **dict.fromkeys((50001, 50013), fallbacks.DENIED),
    **dict.fromkeys((200000, 200001, 240000), fallbacks.BLOCKED),
}


async def _retrying(call: Callable[[], Awaitable[T]]) -> T:
    """Makes a call, and again if the connection drops, which discord.py doesn't on Linux.

    Only for a call that can't take effect twice, as a first response or an edit can't.
    """
    try:
        return await call()
    except (aiohttp.ClientConnectionError, ConnectionError):
        return await call()


def _substitute(card: Card, error: Exception) -> list[Card]:
    """What to send when the trouble is with the card itself, and otherwise nothing."""
    if code_of(error) in _INVALID or isinstance(error, ValueError):
        return fallbacks.bare(card)
    if isinstance(error, discord.HTTPException) and error.status == 413:
        return [fallbacks.TOO_LARGE]
    return [_NOTICES[code_of(error)]] if code_of(error) in _NOTICES else []


def _throttled(error: Exception) -> bool:
    return isinstance(error, discord.RateLimited) or getattr(error, "status", None) == 429


async def _follow_up(interaction: discord.Interaction, card: Card) -> int:
    message = rendering.as_new(card)
    return int((await interaction.followup.send(**message, ephemeral=card.private, wait=True)).id)


async def follow_up(interaction: discord.Interaction, card: Card) -> int:
    """Sends one more message after the answer, and gives its id."""
    pages = channels.showable(interaction.client, interaction.channel_id, card)
    sent = [await _follow_up(interaction, page) for page in pages]
    return sent[0]


class Delivery:
    """The answer to one interaction: a deferral if it is slow, and then a card or a form."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._deferred = False  # there is a private placeholder to complete
        channels.note_permissions(interaction)

    async def defer(self) -> None:
        response = self._interaction.response
        try:
            try:
                await _retrying(lambda: response.defer(ephemeral=True, thinking=True))
                self._deferred = True
            except discord.HTTPException as error:
                self._deferred = (await self._earlier_response(error)).flags.ephemeral
        except DISCORD_ERRORS as error:
            self._log(error)

    async def form(self, form: Form) -> None:
        response = self._interaction.response
        try:
            await _retrying(lambda: response.send_modal(rendering.as_modal(form)))
        except DISCORD_ERRORS as error:
            self._log(error)
            if code_of(error) in _INVALID:
                await self._try([fallbacks.UNSENT])

    async def card(self, card: Card) -> int | None:
        """Sends the card or a substitute. Gives the id of a new message that shows the card."""
        interaction = self._interaction
        if card.file and len(card.file[1]) > interaction.filesize_limit:
            await self._try([fallbacks.TOO_LARGE])
            return None
        first, *rest = channels.showable(interaction.client, interaction.channel_id, card)
        try:
            message = await self._send(first)
        except (*DISCORD_ERRORS, ValueError) as error:  # discord.py rejects some cards itself
            self._log(error)
            if substitute := _substitute(card, error):
                if not await self._try(substitute):
                    await self._try([fallbacks.UNSENT])
                return None
            return None if card.private or _throttled(error) else await self._in_channel(card)
        await self._continue(rest)
        return message

    async def _try(self, pages: list[Card]) -> bool:
        try:
            await self._send(pages[0])
        except DISCORD_ERRORS as error:
            self._log(error)
            return False
        await self._continue(pages[1:])
        return True

    async def _continue(self, pages: list[Card]) -> None:
        try:
            for page in pages:
                await _follow_up(self._interaction, page)
        except DISCORD_ERRORS as error:
            self._log(error)

    async def _send(self, card: Card) -> int | None:
        if self._deferred:
            return await self._complete(card)
        try:
            return await _retrying(lambda: self._respond(card))
        except discord.HTTPException as error:
            earlier = await self._earlier_response(error)
            is_it = earlier.flags.ephemeral == card.private and not self._replaces(card)
            return earlier.id if is_it else None

    async def _respond(self, card: Card) -> int | None:
        response = self._interaction.response
        if self._replaces(card):
            await response.edit_message(**rendering.as_edit(card))
            return None
        sent = await response.send_message(**rendering.as_new(card), ephemeral=card.private)
        return sent.message_id

    async def _complete(self, card: Card) -> int | None:
        """Fills in the deferral's placeholder. That stays private, so a public card follows it."""
        interaction, shown = self._interaction, card if card.private else notices.POSTED
        await _retrying(lambda: interaction.edit_original_response(**rendering.as_edit(shown)))
        if card.private or await self._edit_source(card):
            return None
        return await _follow_up(interaction, card)

    async def _earlier_response(self, error: discord.HTTPException) -> discord.InteractionMessage:
        """The response that Discord already has, as when a call failed and yet arrived."""
        if error.code != _ACKNOWLEDGED:
            raise error
        log.warning(
            "Interaction %d had an answer already. If that is common, another bot has this token.",
            self._interaction.id,
        )
        return await self._interaction.original_response()

    async def _in_channel(self, card: Card) -> int | None:
        """Posts the card in the channel: the interaction is dead, but the action was saved."""
        interaction = self._interaction
        if interaction.channel_id is None or await self._edit_source(card):
            return None
        posted = await channels.post(interaction.client, interaction.channel_id, card)
        return posted if isinstance(posted, int) else None

    async def _edit_source(self, card: Card) -> bool:
        client, source = self._interaction.client, self._interaction.message
        if source is None or not self._replaces(card):
            return False
        return await channels.edit(client, source.channel.id, source.id, card) is Outcome.DONE

    def _replaces(self, card: Card) -> bool:
        """Whether the card replaces the tapped message. Both must be private, or both public."""
        source = self._interaction.message
        return card.in_place and source is not None and source.flags.ephemeral == card.private

    def _log(self, error: Exception) -> None:
        ours = code_of(error) in _INVALID or isinstance(error, ValueError)
        level = logging.ERROR if ours else logging.WARNING
        log.log(level, "Couldn't answer interaction %d: %r", self._interaction.id, error)
