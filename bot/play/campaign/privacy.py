"""`/privacy`: showing, exporting and erasing what a server's campaigns hold about the caller."""

import asyncio
import gzip
import json
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from attrs import evolve, frozen

from bot import limits
from bot.errors import Refusal
from bot.formats.sheets import export_sheet
from bot.message import say
from bot.play.context import Table
from bot.play.fight import lifecycle
from bot.rules.combat.fights import Fight
from bot.rules.model.character import Character
from bot.store import personal, upkeep
from bot.store.personal import Line, Traces, Trail
from bot.store.records import Seat

JOURNAL_DAYS, GRACE_DAYS = upkeep.JOURNAL_DAYS, upkeep.GRACE_DAYS


@frozen
class Share:
    """What one campaign holds about a user."""

    campaign: str
    gm: bool
    only_gm: bool
    sheets: tuple[str, ...]
    macros: int
    entries: int


@frozen
class Holdings:
    shares: tuple[Share, ...]
    drafts: int

    @property
    def empty(self) -> bool:
        return not (self.shares or self.drafts)


@frozen
class Copy:
    name: str
    data: bytes


@frozen
class _Found:
    table: Table
    sheets: Sequence[Character]
    seat: Seat | None
    trail: Trail
    traces: Traces

    @property
    def share(self) -> Share:
        campaign, gm = self.table.campaign, self.table.is_gm
        return Share(
            campaign.name,
            gm,
            gm and len(campaign.gms) == 1,
            tuple(sheet.name for sheet in self.sheets),
            len(self.seat.macros) if self.seat else 0,
            len(self.traces.entries),
        )


async def _search(table: Table) -> list[_Found]:
    """Each of the server's campaigns that knows of the caller."""
    user, found = table.caller.user, []
    for campaign in await table.guild.campaigns():
        there = await table.of_campaign(campaign.id)
        trail = Trail(table.guild.connection, table.guild.id, campaign.id, user)
        sheets, seat = await there.ledger.owned(user), await there.ledger.get(Seat, user)
        traces = await trail.find()
        if sheets or seat or traces.entries or there.is_gm:
            found.append(_Found(there, sheets, seat, trail, traces))
    return found


async def _drafts(table: Table) -> list[Any]:
    return await personal.drafts(table.guild.connection, table.guild.id, table.caller.user)


async def _something(table: Table) -> tuple[list[_Found], list[Any]]:
    found, drafts = await _search(table), await _drafts(table)
    if not (found or drafts):
        raise Refusal("I keep nothing about you in this server, so there is nothing to do.")
    return found, drafts


async def show(table: Table) -> Holdings:
    return Holdings(tuple(each.share for each in await _search(table)), len(await _drafts(table)))


async def doom(table: Table) -> Holdings:
    found, drafts = await _something(table)
    return Holdings(tuple(each.share for each in found), len(drafts))


def _told(line: Line, gm: bool) -> dict[str, object]:
    """An entry as `/history` or `/undo` would tell it to them. A GM's secrets stay secret."""
    what = line.summary if gm else line.public_summary or (line.own and line.summary)
    return {
        "at": datetime.fromtimestamp(line.at, UTC).isoformat(),
        "channel": str(line.channel),
        "by_you": line.own,
        "what": what or "A secret of the GM's",
    }


def _campaign(found: _Found, lines: Sequence[Line]) -> dict[str, object]:
    table, seat = found.table, found.seat or Seat(0)
    return {
        "name": table.campaign.name,
        "gm": table.is_gm,
        "active": next((sheet.name for sheet in found.sheets if sheet.id == seat.active), None),
        "macros": dict(seat.macros),
        "characters": [
            json.loads(export_sheet(sheet, table.rules_or_plain)) for sheet in found.sheets
        ],
        "history": [_told(line, table.is_gm) for line in lines],
    }


async def export(table: Table) -> Copy:
    found, drafts = await _something(table)
    journals = [await each.trail.lines(each.traces) for each in found]

    def write() -> Copy:
        data = {
            "user": str(table.caller.user),
            "server": str(table.guild.id),
            "campaigns": list(map(_campaign, found, journals)),
            "drafts": drafts,
        }
        text = json.dumps(data, ensure_ascii=False, indent=2).encode(errors="replace")
        if len(text) <= limits.CAMPAIGN_BYTES:
            return Copy("my-data.json", text)
        if len(packed := gzip.compress(text)) <= limits.CAMPAIGN_BYTES:
            return Copy("my-data.json.gz", packed)
        raise Refusal(
            "Your data is too large to attach, even compressed. `/character export` gives each"
            " sheet, and whoever hosts me can give you the rest."
        )

    return await asyncio.to_thread(write)


async def _leave_fights(table: Table, found: _Found) -> None:
    """Their turn passes on, and their notes on the tracker go."""
    for fight in await table.ledger.all(Fight):
        for sheet in found.sheets:
            if fight.combatant(sheet.id):
                fight = await lifecycle.withdraw(table, fight, sheet)
        theirs = found.traces.sheets
        order = (evolve(each, note="") if each.id in theirs else each for each in fight.order)
        table.save(evolve(fight, order=tuple(order)))


async def _erase(found: _Found) -> None:
    table, caller = found.table, found.table.caller
    await _leave_fights(table, found)
    for record in filter(None, (*found.sheets, found.seat)):
        table.ledger.delete(record)
    gms = tuple(gm for gm in table.campaign.gms if gm != caller.user)
    table.save(evolve(table.campaign, gms=gms))
    summary = say("A member erased their data, and the history that they were part of")
    entry = await table.record("erase", summary, kind="note", user=0)
    await found.trail.erase(found.traces, entry.id, caller.name)


async def erase(table: Table) -> Holdings:
    """Always goes ahead: a campaign that loses its only GM gets one from Manage Server."""
    # One interaction can't make an entry in each of several campaigns, and a repeat is harmless.
    caller = evolve(table.caller, interaction=None)
    found, drafts = await _something(await Table.open(table.guild.connection, caller, table.chance))
    erased = Holdings(tuple(each.share for each in found), len(drafts))
    for each in found:
        await _erase(each)
        if each.table.ledger.campaign == table.ledger.campaign:
            table.stale_trackers |= each.table.stale_trackers
    await personal.erase_drafts(table.guild.connection, table.guild.id, caller.user)
    return erased
