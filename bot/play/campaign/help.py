"""`/help`: where the caller stands, which decides the steps that it suggests."""

from attrs import frozen

from bot.play import find_character
from bot.play.context import Table


@frozen
class Bearings:
    """Where the caller stands, so that help can give their next steps."""

    campaign: bool
    gm: bool
    character: bool
    fight: bool


async def bearings(table: Table) -> Bearings:
    if table.playing is None:
        return Bearings(campaign=False, gm=False, character=False, fight=False)
    played = await find_character.played_by(table, table.caller.user)
    return Bearings(
        campaign=True,
        gm=table.is_gm,
        character=played is not None,
        fight=table.fight_here is not None,
    )
