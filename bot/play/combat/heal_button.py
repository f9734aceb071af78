"""A patient's button on the panel that a sheet's Heal opens."""

from bot.errors import Refusal
from bot.play import find_character
from bot.play.actions.performing import Report
from bot.play.character import panels
from bot.play.combat import recovery
from bot.play.context import GameContext, Notice


async def treat(game: GameContext, *, character: int, since: int, patient: int) -> Report | Notice:
    """`/heal` with that healer. A panel serves for one act, since a failed roll changes nothing."""
    healer, hurt = await find_character.own(game, character), await panels.still_here(game, patient)
    if await game.journal.latest_acts([healer.id], since):
        problem = "{name} has acted since this panel was opened. Press Heal on `/sheet` again."
        raise Refusal(problem, name=healer.name)
    return await recovery.heal(game, target=hurt.name, healer=healer.name)
