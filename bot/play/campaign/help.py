"""`/help`: where the caller stands, which decides the steps that it suggests."""

from attrs import frozen

from bot.play import find_character
from bot.play.context import GameContext


@frozen
class HelpState:
    """Where the caller stands, so that help can give their next steps."""

    campaign: bool
    gm: bool
    character: bool
    fight: bool


async def help_state(game: GameContext) -> HelpState:
    if game.campaign_or_none is None:
        return HelpState(campaign=False, gm=False, character=False, fight=False)
    played = await find_character.played_by(game, game.caller.user)
    return HelpState(
        campaign=True,
        gm=game.is_gm,
        character=played is not None,
        fight=game.fight_or_none is not None,
    )
