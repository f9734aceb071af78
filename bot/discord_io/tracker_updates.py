"""Keeps each channel's tracker true to the database, after the answers and never before them."""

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
class _Chores:
    """What has happened in one channel since its worker last looked."""

    posted: dict[int, Card] = Factory(dict)  # fresh trackers, sent as answers
    stale: bool = False


class TrackerUpdates:
    """One worker a channel, so that any number of changes made during an edit become one more."""

    def __init__(
        self, client: discord.Client, database: Database, spawn: Callable[[Awaitable[None]], object]
    ) -> None:
        self._client, self._database, self._spawn = client, database, spawn
        self._chores: dict[int, _Chores] = {}
        self._denied: set[int] = set()

    def refresh(self, guild: int, campaign: int, channel: int) -> None:
        if channel not in self._denied:
            self._chores_of(guild, campaign, channel).stale = True

    def adopt(self, guild: int, campaign: int, channel: int, message: int, card: Card) -> None:
        """Makes a fresh tracker the live one."""
        self._denied.discard(channel)
        self._chores_of(guild, campaign, channel).posted[message] = card

    def _chores_of(self, guild: int, campaign: int, channel: int) -> _Chores:
        if channel not in self._chores:
            self._chores[channel] = _Chores()
            self._spawn(self._work(guild, campaign, channel))
        return self._chores[channel]

    async def _work(self, guild: int, campaign: int, channel: int) -> None:
        try:
            while (chores := self._chores[channel]).stale or chores.posted:
                self._chores[channel] = _Chores()
                await self._tend(guild, campaign, channel, chores)
        except Unavailable as error:
            log.error("The tracker in channel %d must wait for the database: %s", channel, error)
        finally:
            del self._chores[channel]

    async def _tend(self, guild: int, campaign: int, channel: int, chores: _Chores) -> None:
        async def look(connection: Connection) -> tuple[Tracker | None, int | None]:
            game = await GameContext.open(
                connection, Caller(guild=guild, channel=channel), Random(), campaign
            )
            return await tracker.live(game)

        async def remember(message: int | None) -> None:
            await self._database.jot(lambda c: Guild(c, guild).remember_tracker(channel, message))

        view, stored = await self._database.read(look)
        copies = sorted({*chores.posted, *filter(None, [stored])})
        live = copies.pop() if view and copies else None
        if live != stored:
            await remember(live)
        for message in copies:
            await channels.delete(self._client, channel, message)
        if view is None:
            return

        card = cards.tracker(view)
        if live in chores.posted and cards.unchanged(chores.posted[live], card):
            return
        outcome: int | Outcome = (
            await channels.edit(self._client, channel, live, card) if live else Outcome.GONE
        )
        if outcome is Outcome.GONE:
            outcome = await channels.post(self._client, channel, card)
            if isinstance(outcome, int):
                await remember(outcome)
                if live:  # it may only have been too old to edit
                    await channels.delete(self._client, channel, live)
        if outcome is Outcome.DENIED:
            self._denied.add(channel)
