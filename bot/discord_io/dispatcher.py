"""Runs a use case for an interaction: one transaction, then the answer, then the tidying up."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from random import Random
from typing import Any, TypeVar

import discord

from bot.cards import refusals
from bot.cards.card import Card, Edit, Form
from bot.cards.text import size
from bot.discord_io import channels
from bot.discord_io.answers import answer, send
from bot.discord_io.delivery import follow_up
from bot.discord_io.rate_limit import RateLimit
from bot.discord_io.tracker_updates import TrackerUpdates
from bot.errors import Forbidden, Refusal
from bot.message import say
from bot.play.autocomplete import Query, Suggester
from bot.play.context import Caller, GameContext
from bot.store.database import Connection, Database, Unavailable
from bot.store.guilds import Guild

log = logging.getLogger(__name__)

R = TypeVar("R")
Draw = Callable[[R], Card | Form]

_CHOICES, _CHOICE_SIZE = 25, 100  # of autocomplete
_REMEMBERED = 2_000  # interactions; the journal catches a repeat of any older one
_RESTARTING = refusals.refusal(say("I am restarting, and nothing changed. Try again in a moment."))


def _caller(interaction: discord.Interaction) -> Caller:
    if interaction.guild_id is None or interaction.channel_id is None:
        raise Refusal("I play only in a server's channels.")
    channel, permissions = interaction.channel, interaction.permissions
    return Caller(
        guild=interaction.guild_id,
        channel=interaction.channel_id,
        parent=channel.parent_id if isinstance(channel, discord.Thread) else None,
        user=interaction.user.id,
        name=interaction.user.display_name,
        interaction=interaction.id,
        manages_server=permissions.manage_guild or permissions.administrator,
        now=int(interaction.created_at.timestamp()),
    )


class Dispatcher:
    """Runs every interaction's use case, and keeps track of the work that is unfinished."""

    def __init__(self, client: discord.Client, database: Database, *, rate_limit: bool) -> None:
        self.chance = Random()
        self._client, self._database = client, database
        self._rate_limit = RateLimit() if rate_limit else None
        self._trackers = TrackerUpdates(client, database, self._spawn)
        self._unfinished: set[asyncio.Future[Any]] = set()
        self._seen = OrderedDict[int, None]()
        self._closing = False

    async def suggest(
        self, interaction: discord.Interaction, suggester: Suggester, typed: str
    ) -> list[str]:
        """Autocomplete's choices for what has been typed. A refusal gives none."""

        async def work(connection: Connection) -> list[str]:
            game = await GameContext.open(connection, _caller(interaction), self.chance)
            # Without `iter`, dict would take it for a mapping: it answers to any attribute.
            return await suggester(game, Query(typed, dict(iter(interaction.namespace)), _CHOICES))

        try:
            found = [] if self._closing else await self._database.read(work)
        except (Refusal, Forbidden, Unavailable):
            return []
        return [name for name in dict.fromkeys(found) if size(name) <= _CHOICE_SIZE][:_CHOICES]

    async def drain(self) -> None:
        """Refuses new work, and waits for what has begun."""
        self._closing = True
        while pending := [task for task in self._unfinished if not task.done()]:
            await asyncio.wait(pending)

    def _hold(self, task: asyncio.Future[Any] | None) -> None:
        if task:
            self._unfinished.add(task)
            task.add_done_callback(self._unfinished.discard)

    def _spawn(self, work: Awaitable[None]) -> None:
        self._hold(asyncio.ensure_future(work))

    def _is_repeat(self, interaction: discord.Interaction) -> bool:
        """Whether it came before. A repeat gets no answer, which could overtake the first's."""
        if interaction.id in self._seen:
            return True
        self._seen[interaction.id] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        return False

    async def serve(
        self,
        interaction: discord.Interaction,
        draw: Draw[R],
        play: Callable[[GameContext], Awaitable[R]],
        *,
        write: bool = False,
        may_defer: bool = True,
        first: Callable[[], Awaitable[None]] | None = None,
    ) -> None:
        """Runs a use case in a transaction, and answers with its card. `first` runs before it."""
        if self._is_repeat(interaction):
            return
        if self._closing:  # not waited for, or a busy bot could never stop
            await send(interaction, _RESTARTING)
            return
        campaign, stale_trackers = 0, set[int]()  # set once the transaction has committed

        async def work(connection: Connection) -> tuple[GameContext, Card | Form]:
            # The card is drawn before the commit, so that a fault in it changes nothing.
            game = await GameContext.open(connection, _caller(interaction), self.chance)
            return game, draw(await play(game))

        async def make_reply() -> Card | Form:
            nonlocal campaign, stale_trackers
            if self._rate_limit:
                self._rate_limit.check(interaction.user.id)
            if first:
                await first()
            game, reply = await (self._database.write if write else self._database.read)(work)
            campaign, stale_trackers = game.ledger.campaign, game.stale_trackers
            return reply

        self._hold(asyncio.current_task())
        card, message = await answer(interaction, make_reply(), may_defer=may_defer)
        guild, channel = interaction.guild_id or 0, interaction.channel_id or 0
        if card and card.tracker and message:
            self._trackers.adopt(guild, campaign, channel, message, card)
        for stale in stale_trackers:
            self._trackers.refresh(guild, campaign, stale)
        if card and message:
            await _step(interaction, self._remember(guild, card, message))
        if card and card.edit:
            await _step(interaction, self._update_card(interaction, card.edit))
        if card and card.aside:
            await _step(interaction, follow_up(interaction, card.aside))

    async def _remember(self, guild: int, card: Card, message: int) -> None:
        if (entry := card.entry) is not None:
            await self._database.write_statement(
                lambda c: Guild(c, guild).remember_card(entry, message)
            )

    async def _update_card(self, interaction: discord.Interaction, edit: Edit) -> None:
        """Edits a card. If that fails, one that has buttons and is in this channel is sent anew."""
        card, channel = edit.card, edit.channel
        outcome = edit.message and await channels.edit(self._client, channel, edit.message, card)
        if outcome is not channels.Outcome.DONE and card.rows and channel == interaction.channel_id:
            message = await follow_up(interaction, card)
            await self._remember(interaction.guild_id or 0, card, message)


async def _step(interaction: discord.Interaction, step: Awaitable[object]) -> None:
    """One step of tidying up, whose failure doesn't stop the next."""
    try:
        await step
    except (*channels.DISCORD_ERRORS, Unavailable) as error:
        log.warning("Couldn't finish after interaction %d: %r", interaction.id, error)
