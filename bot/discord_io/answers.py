"""The one function that answers an interaction, and the one path that errors take."""

import asyncio
import logging
from collections.abc import Awaitable

import discord

from bot.cards import fallbacks, refusals
from bot.cards.card import Card, Form
from bot.discord_io.backoff import Backoff
from bot.discord_io.delivery import Delivery
from bot.errors import Forbidden, OldTracker, Refusal
from bot.store.database import Unavailable
from bot.store.journal import Repeated

log = logging.getLogger(__name__)

DEFER_AFTER = 2.0  # of the three seconds that Discord allows


async def _or_refusal(pending: Awaitable[Card | Form]) -> Card | Form:
    try:
        return await pending
    except OldTracker as refusal:
        return refusals.old_tracker(refusal.message)
    except Refusal as refusal:
        return refusals.refusal(refusal.message)
    except Forbidden as forbidden:
        return refusals.forbidden(forbidden)
    except Repeated:
        return fallbacks.ALREADY  # seen only if the first delivery went unanswered
    except Unavailable as error:
        log.error("The database is unavailable: %s", error)
        return refusals.UNAVAILABLE
    except Exception:
        log.exception("A command failed")
        return refusals.BROKEN


async def answer(
    delivery: Delivery, pending: Awaitable[Card | Form], backoff: Backoff, *, may_defer: bool = True
) -> tuple[Card | None, int | None]:
    """Sends what `pending` gives, or why it can't. Returns the card and its new message's id.

    After two seconds it defers, unseen by the table, since the answer may turn out to be a
    secret. A form can't follow a deferral. Whatever Discord does, `pending` runs once.
    """
    deferrals = []

    def defer() -> None:
        if may_defer:
            deferrals.append(asyncio.create_task(delivery.defer()))

    timer = asyncio.get_running_loop().call_later(DEFER_AFTER, defer)
    try:
        reply = await _or_refusal(pending)
    finally:
        timer.cancel()
    for deferral in deferrals:
        await deferral  # or Discord could get two first responses
    if isinstance(reply, Form):
        await delivery.form(reply)
        return None, None
    return reply, await delivery.card(reply, backoff)


async def send(interaction: discord.Interaction, card: Card) -> None:
    """Answers with a card that is already made."""
    await Delivery(interaction).card(card)
