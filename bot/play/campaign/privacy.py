"""`/privacy`: showing, exporting and erasing what a server's campaigns hold about the caller."""

import asyncio
import gzip
import json
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

from attrs import evolve, frozen

from bot import limits
from bot.errors import Refusal
from bot.formats.sheets import export_sheet
from bot.message import say
from bot.play.context import GameContext
from bot.play.fight import lifecycle
from bot.rules.combat.fights import Fight
from bot.rules.model.character import Character
from bot.store import personal, upkeep
from bot.store.personal import HistoryRow, UserEntries, UserHistory
from bot.store.records import KINDS, OfUser, PlayerSettings, Record, to_body

JOURNAL_DAYS, GRACE_DAYS = upkeep.JOURNAL_DAYS, upkeep.GRACE_DAYS


@frozen
class CampaignData:
    """What one campaign holds about a user."""

    campaign: str
    gm: bool
    only_gm: bool
    sheets: tuple[str, ...]
    macros: int
    others: Mapping[str, int]  # how many records of each further kind, by its name
    entries: int


@frozen
class PersonalData:
    shares: tuple[CampaignData, ...]
    drafts: int
    page: int = 0

    @property
    def empty(self) -> bool:
        return not (self.shares or self.drafts)


@frozen
class DataFile:
    name: str
    data: bytes


@frozen
class _Found:
    game: GameContext
    records: Sequence[Record]
    trail: UserHistory
    traces: UserEntries

    @property
    def sheets(self) -> list[Character]:
        return [record for record in self.records if isinstance(record, Character)]

    @property
    def others(self) -> dict[str, list[Record]]:
        """The records that have no wording of their own here, by the name of their kind."""
        found: dict[str, list[Record]] = {}
        for record in self.records:
            if not isinstance(record, Character | PlayerSettings):
                found.setdefault(KINDS[type(record)].name, []).append(record)
        return found

    @property
    def share(self) -> CampaignData:
        campaign, gm = self.game.campaign, self.game.is_gm
        return CampaignData(
            campaign.name,
            gm,
            gm and len(campaign.gms) == 1,
            tuple(sheet.name for sheet in self.sheets),
            len(self.game.player.macros),
            {kind: len(records) for kind, records in self.others.items()},
            len(self.traces.entries),
        )


async def _search(game: GameContext) -> list[_Found]:
    """Each of the server's campaigns that knows of the caller."""
    user, found = game.caller.user, []
    for campaign in await game.guild.campaigns():
        there = await game.for_campaign(campaign.id)
        trail = UserHistory(game.guild.connection, game.guild.id, campaign.id, user)
        traces = await trail.find()
        records = await there.ledger.personal(user, traces.sheets)
        if records or traces.entries or there.is_gm:
            found.append(_Found(there, records, trail, traces))
    return found


async def _drafts(game: GameContext) -> list[Any]:
    return await personal.drafts(game.guild.connection, game.guild.id, game.caller.user)


async def _something(game: GameContext) -> tuple[list[_Found], list[Any]]:
    found, drafts = await _search(game), await _drafts(game)
    if not (found or drafts):
        raise Refusal("I keep nothing about you in this server, so there is nothing to do.")
    return found, drafts


async def show(game: GameContext, page: int = 0) -> PersonalData:
    return PersonalData(
        tuple(each.share for each in await _search(game)), len(await _drafts(game)), page
    )


async def confirm_erase(game: GameContext, page: int) -> PersonalData:
    found, drafts = await _something(game)
    return PersonalData(tuple(each.share for each in found), len(drafts), page)


def _told(line: HistoryRow, gm: bool) -> dict[str, object]:
    """An entry as `/history` or `/undo` would tell it to them. A GM's secrets stay secret."""
    what = line.summary if gm else line.public_summary or (line.own and line.summary)
    return {
        "at": datetime.fromtimestamp(line.at, UTC).isoformat(),
        "channel": str(line.channel),
        "by_you": line.own,
        "what": what or "A secret of the GM's",
    }


def _exported(record: Record) -> dict[str, object]:
    """The record's fields, without its id and without that of the user, which heads the file."""
    whose = KINDS[type(record)].personal
    left_out = ("id", whose.field) if isinstance(whose, OfUser) else ("id",)
    return {part: value for part, value in to_body(record).items() if part not in left_out}


def _campaign(found: _Found, lines: Sequence[HistoryRow]) -> dict[str, object]:
    game, seat = found.game, found.game.player
    return {
        "name": game.campaign.name,
        "gm": game.is_gm,
        "active": next((sheet.name for sheet in found.sheets if sheet.id == seat.active), None),
        "macros": dict(seat.macros),
        "characters": [
            json.loads(export_sheet(sheet, game.rules_or_plain)) for sheet in found.sheets
        ],
        **{f"{kind}s": list(map(_exported, records)) for kind, records in found.others.items()},
        "history": [_told(line, game.is_gm) for line in lines],
    }


async def export(game: GameContext) -> DataFile:
    found, drafts = await _something(game)
    journals = [await each.trail.lines(each.traces) for each in found]

    def write() -> DataFile:
        data = {
            "user": str(game.caller.user),
            "server": str(game.guild.id),
            "campaigns": list(map(_campaign, found, journals)),
            "drafts": drafts,
        }
        text = json.dumps(data, ensure_ascii=False, indent=2).encode(errors="replace")
        if len(text) <= limits.CAMPAIGN_BYTES:
            return DataFile("my-data.json", text)
        if len(packed := gzip.compress(text)) <= limits.CAMPAIGN_BYTES:
            return DataFile("my-data.json.gz", packed)
        raise Refusal(
            "Your data is too large to attach, even compressed. `/character export` gives each"
            " sheet, and whoever hosts me can give you the rest."
        )

    return await asyncio.to_thread(write)


async def _leave_fights(game: GameContext, found: _Found) -> None:
    """Their turn passes on, and their notes on the tracker go."""
    for fight in await game.ledger.all(Fight):
        for sheet in found.sheets:
            if fight.combatant(sheet.id):
                fight = await lifecycle.withdraw(game, fight, sheet)
        theirs = found.traces.sheets
        order = (evolve(each, note="") if each.id in theirs else each for each in fight.order)
        game.save(evolve(fight, order=tuple(order)))


async def _erase(found: _Found) -> None:
    game, caller = found.game, found.game.caller
    await _leave_fights(game, found)
    for record in found.records:
        game.ledger.delete(record)
    gms = tuple(gm for gm in game.campaign.gms if gm != caller.user)
    game.save(evolve(game.campaign, gms=gms))
    summary = say("A member erased their data, and the history that they were part of")
    entry = await game.record("erase", summary, kind="note", user=0)
    await found.trail.erase(found.traces, entry.id, caller.name)


async def erase(game: GameContext) -> PersonalData:
    """Always goes ahead: a campaign that loses its only GM gets one from Manage Server."""
    # One interaction can't make an entry in each of several campaigns, and a repeat is harmless.
    caller = evolve(game.caller, interaction=None)
    found, drafts = await _something(
        await GameContext.open(game.guild.connection, caller, game.chance)
    )
    erased = PersonalData(tuple(each.share for each in found), len(drafts))
    for each in found:
        await _erase(each)
        if each.game.ledger.campaign == game.ledger.campaign:
            game.stale_trackers |= each.game.stale_trackers
    await personal.erase_drafts(game.guild.connection, game.guild.id, caller.user)
    return erased
