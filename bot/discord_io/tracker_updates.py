"""Keeps each channel's tracker up to date with the database, once the answers have gone."""

import logging
from collections.abc import Awaitable, Callable
from random import Random

import discord
from attrs import Factory, define

from bot.cards.card import Card
from bot.cards.fight import tracker as cards
from bot.discord_io import channels
from bot.discord_io.channels import Outcome
from bot.play.context import Caller, GameContext
from bot.play.fight import tracker
from bot.play.fight.tracker import Tracker
from bot.store.database import Connection, Database, Unavailable
from bot.store.guilds import Guild

log = logging.getLogger(__name__)


@define
class _Pending:
    """What has happened in one channel since its task last looked."""

    posted: dict[int, Card] = Factory(dict)  # fresh trackers, sent as answers
    stale: bool = False


class TrackerUpdates:
    """Updates trackers, with one task a channel. Changes made during an edit become one more."""

    def __init__(
        self, client: discord.Client, database: Database, spawn: Callable[[Awaitable[None]], object]
    ) -> None:
        self._client, self._database, self._spawn = client, database, spawn
        self._pending: dict[int, _Pending] = {}
        self._denied: set[int] = set()

    def refresh(self, guild: int, campaign: int, channel: int) -> None:
        if channel not in self._denied:
            self._pending_in(guild, campaign, channel).stale = True

    def adopt(self, guild: int, campaign: int, channel: int, message: int, card: Card) -> None:
        """Makes a fresh tracker the live one."""
        self._denied.discard(channel)
        self._pending_in(guild, campaign, channel).posted[message] = card

    def _pending_in(self, guild: int, campaign: int, channel: int) -> _Pending:
        if channel not in self._pending:
            self._pending[channel] = _Pending()
            self._spawn(self._work(guild, campaign, channel))
        return self._pending[channel]

    async def _work(self, guild: int, campaign: int, channel: int) -> None:
        try:
            while (pending := self._pending[channel]).stale or pending.posted:
                self._pending[channel] = _Pending()
                await self._update(guild, campaign, channel, pending)
        except Unavailable as error:
            log.error("The tracker in channel %d must wait for the database: %s", channel, error)
        finally:
            del self._pending[channel]

    async def _update(self, guild: int, campaign: int, channel: int, pending: _Pending) -> None:
        async def look(connection: Connection) -> tuple[Tracker | None, int | None]:
            caller = Caller(guild=guild, channel=channel)
            game = await GameContext.open(connection, caller, Random(), campaign)
            return await tracker.live(game)

        async def remember(message: int | None) -> None:
            await self._database.write_statement(
                lambda c: Guild(c, guild).remember_tracker(channel, message)
            )

        view, stored = await self._database.read(look)
        copies = sorted({*pending.posted, *filter(None, [stored])})
        live = copies.pop() if view and copies else None
        if live != stored:
            await remember(live)
        for message in copies:
            await channels.delete(self._client, channel, message)
        if view is None:
            return

        card = cards.tracker(view)
        if live in pending.posted and cards.unchanged(pending.posted[live], card):
            return
        outcome: int | Outcome = Outcome.GONE
        if live:
            outcome = await channels.edit(self._client, channel, live, card)
        if outcome is Outcome.GONE:
            outcome = await channels.post(self._client, channel, card)
            if isinstance(outcome, int):
                await remember(outcome)
                if live:  # it may only have been too old to edit
                    await channels.delete(self._client, channel, live)
        if outcome is Outcome.DENIED:
            self._denied.add(channel)
