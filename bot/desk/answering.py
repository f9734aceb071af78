"""The one function that answers an interaction, and the one path that errors take."""

import asyncio
import logging
from collections.abc import Awaitable

import discord

from bot.cards import notices, refusals
from bot.cards.card import Card, Form
from bot.desk import drawing, messages
from bot.formats.words import Refusal
from bot.rules.forbidden import Forbidden
from bot.store.database import Unavailable
from bot.store.journal import Repeated

log = logging.getLogger(__name__)

PATIENCE = 2.0  # of the three seconds that Discord allows


async def _or_refusal(making: Awaitable[Card | Form]) -> Card | Form | None:
    try:
        return await making
    except Refusal as refusal:
        return refusals.refusal(refusal.words)
    except Forbidden as forbidden:
        return refusals.forbidden(forbidden)
    except Repeated:
        return None  # the first delivery has the answer
    except Unavailable as error:
        log.error("The database is unavailable: %s", error)
        return refusals.UNAVAILABLE
    except Exception:
        log.exception("A command failed")
        return refusals.BROKEN


def _replaces(interaction: discord.Interaction, card: Card) -> bool:
    """A private card never replaces a public message, nor the reverse."""
    source = interaction.message
    return card.in_place and source is not None and source.flags.ephemeral == card.private


async def _respond(interaction: discord.Interaction, card: Card) -> int | None:
    if _replaces(interaction, card):
        await interaction.response.edit_message(**drawing.as_edit(card))
        return None
    sent = await interaction.response.send_message(**drawing.as_new(card), ephemeral=card.private)
    return sent.message_id


async def follow_up(interaction: discord.Interaction, card: Card) -> int:
    sent = await interaction.followup.send(
        **drawing.as_new(card), ephemeral=card.private, wait=True
    )
    return int(sent.id)


async def _complete(interaction: discord.Interaction, card: Card) -> int | None:
    """The placeholder is private for good, so a public card has to follow it."""
    await interaction.edit_original_response(
        **drawing.as_edit(card if card.private else notices.POSTED)
    )
    if card.private:
        return None
    if (source := interaction.message) and _replaces(interaction, card):
        await messages.edit(interaction.client, source.channel.id, source.id, card)
        return None
    return await follow_up(interaction, card)


async def answer(
    interaction: discord.Interaction, making: Awaitable[Card | Form], *, may_defer: bool = True
) -> tuple[Card | None, int | None]:
    """Sends what `making` gives, or why it can't. Gives back the card, and its new message's id.

    If there is nothing after two seconds it defers in private, since nobody can yet know whether
    the answer is a secret. A form can't follow a deferral.
    """
    task = asyncio.ensure_future(_or_refusal(making))
    await asyncio.wait([task], timeout=PATIENCE if may_defer else None)
    try:
        if deferred := not task.done():
            await interaction.response.defer(ephemeral=True, thinking=True)
        reply = await task
        if isinstance(reply, Form):
            await interaction.response.send_modal(drawing.as_modal(reply))
        elif reply:
            return reply, await (_complete if deferred else _respond)(interaction, reply)
    except messages.TROUBLE as error:
        # Never run again: the action may well have been saved, and `/history` shows it.
        log.warning("Couldn't answer interaction %d: %r", interaction.id, error)
    reply = await task
    return reply if isinstance(reply, Card) else None, None
