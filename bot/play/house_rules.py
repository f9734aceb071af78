"""Changing a campaign's rules under the sheets that it has."""

from collections import Counter

from bot.formats.words import Refusal
from bot.play.table import Table
from bot.rules.character import Character


async def check_sheets_fit(table: Table) -> None:
    """Refuses the campaign as saved, if its rules leave a sheet's wounds with no box."""
    tracks = table.rules.tracks
    stranded = [
        sheet.name
        for sheet in await table.ledger.all(Character)
        for (track, level), count in Counter((w.track, w.level) for w in sheet.wounds).items()
        if count > tracks[track].levels[level].boxes
    ]
    if stranded:
        raise Refusal("That leaves no box for wounds of {names}. Heal them first.", names=stranded)
