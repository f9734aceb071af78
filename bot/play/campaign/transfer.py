"""`/campaign export` and `import`. The work on a large file is done off the event loop."""

import asyncio
import json
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from attrs import evolve, frozen

from bot.errors import Refusal
from bot.formats import names
from bot.formats.campaigns import (
    Archive,
    Player,
    Prepared,
    Unpacked,
    read_campaign,
    renumbered,
    write_campaign,
)
from bot.message import Message, say
from bot.play.campaign import settings
from bot.play.context import GameContext
from bot.rules.combat.fights import Fight, after_fight
from bot.rules.model.character import Character
from bot.store.records import (
    CLASSES,
    Campaign,
    PlayerSettings,
    Record,
    Roster,
    Row,
    from_body,
    to_row,
)

R = TypeVar("R")

_reader = ThreadPoolExecutor(1)  # files wait their turn, so that many can't crowd out play


@frozen(kw_only=True)
class Contents:
    name: str
    ruleset: str
    house_rules: bool
    options: int
    gms: tuple[int, ...]
    played: int
    npcs: int
    macros: int
    prepared: int
    fights: tuple[Fight, ...]  # the first goes on, and the rest end


@frozen
class Exported:
    contents: Contents
    file: bytes


@frozen
class Imported:
    contents: Contents
    everywhere: bool  # it is the server's first, and serves every channel
    displaced: str  # the campaign that this channel played
    notes: tuple[Message, ...]


def _contents(archive: Archive) -> Contents:
    npcs = sum(sheet.npc for sheet in archive.characters)
    return Contents(
        name=archive.name,
        ruleset=archive.ruleset,
        house_rules=bool(archive.house_rules),
        options=len(archive.options),
        gms=archive.gms,
        played=len(archive.characters) - npcs,
        npcs=npcs,
        macros=sum(len(seat.macros) for seat in archive.seats),
        prepared=len(archive.prepared),
        fights=archive.fights,
    )


def _packed(campaign: Campaign, bodies: Iterable[tuple[str, str]], channel: int) -> Exported:
    records = [from_body(json.loads(body), CLASSES[kind]) for kind, body in bodies]

    def every(cls: type[R]) -> list[R]:
        return [record for record in records if isinstance(record, cls)]

    archive = Archive(
        name=campaign.name,
        ruleset=campaign.ruleset,
        gms=campaign.gms,
        options=campaign.options,
        house_rules=campaign.house_rules,
        seats=tuple(Player(seat.id, seat.active, seat.macros) for seat in every(PlayerSettings)),
        prepared=tuple(Prepared(roster.name, roster.text) for roster in every(Roster)),
        fights=tuple(sorted(every(Fight), key=lambda fight: fight.channel != channel)),
        characters=tuple(every(Character)),
    )
    return Exported(_contents(archive), write_campaign(archive))


async def export(game: GameContext) -> Exported:
    game.require_gm("export the campaign")
    bodies = await game.guild.bodies(game.campaign.id)
    return await asyncio.to_thread(_packed, game.campaign, bodies, game.caller.channel)


def _one_fight(archive: Archive) -> Archive:
    """A channel has one fight, so the others end. The foes made for them are kept as NPCs."""
    ended = {fight.id for fight in archive.fights[1:]}
    sheets = (
        evolve(after_fight(sheet), extra=False) if sheet.fight in ended else sheet
        for sheet in archive.characters
    )
    return evolve(archive, fights=archive.fights[:1], characters=tuple(sheets))


def _unpacked(data: bytes) -> tuple[Unpacked, int]:
    """The file, and how many ids it needs."""
    unpacked = read_campaign(data)
    archive = _one_fight(unpacked.archive)
    return unpacked, len(archive.prepared) + renumbered(archive, 1)[1]


def _rows(archive: Archive, ids: range, channel: int) -> list[Row]:
    archive, taken = renumbered(_one_fight(archive), ids.start)
    rosters = zip(ids[taken:], archive.prepared, strict=True)
    records: list[Record] = [
        *archive.characters,
        *(evolve(fight, channel=channel) for fight in archive.fights),
        *(PlayerSettings(seat.user, seat.active, seat.macros) for seat in archive.seats),
        *(Roster(number, each.name, each.roster) for number, each in rosters),
    ]
    return list(map(to_row, records))


async def unpack(data: bytes) -> tuple[Unpacked, int]:
    """Reads and checks a file, before the write begins. Gives it with how many ids it needs."""
    return await asyncio.get_running_loop().run_in_executor(_reader, _unpacked, data)


async def import_campaign(
    game: GameContext, file: tuple[Unpacked, int], *, name: str | None
) -> Imported:
    unpacked, needed = file
    archive, caller = unpacked.archive, game.caller
    name, others = name or archive.name, await game.guild.campaigns()
    if names.exact(name, [each.name for each in others]):
        raise Refusal(
            "This server has a campaign called {name} already. Import it under another with"
            " the `name` option, or `/campaign delete` that one first.",
            name=name,
        )
    fresh = await settings.create(game, name, archive.ruleset)
    gms = tuple(dict.fromkeys((caller.user, *archive.gms)))
    fresh.save(
        evolve(fresh.campaign, gms=gms, options=archive.options, house_rules=archive.house_rules)
    )
    campaign, ids = fresh.campaign, await game.guild.new_ids(needed)
    rows = await asyncio.to_thread(_rows, archive, ids, caller.channel)
    await game.guild.stock(campaign.id, rows)
    summary = say("{gm} imported {name}", gm=caller.name, name=campaign.name)
    await fresh.record("campaign", summary, kind="note")
    contents = evolve(_contents(archive), name=campaign.name, gms=gms)
    displaced = game.campaign_or_none.name if game.campaign_or_none else ""
    return Imported(contents, not others, displaced, unpacked.notes)
