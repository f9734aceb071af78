"""Who holds whom. A hold is an effect on the one held, and ends with what happens to the holder."""

from collections.abc import Collection

from bot.play.context import GameContext
from bot.rules.engine import effects
from bot.rules.model.character import Character


async def held_by(game: GameContext, holders: Collection[Character]) -> list[Character]:
    ids = {sheet.id for sheet in holders}
    seized = await game.ledger.several(Character, (each for s in holders for each in s.grips))
    return [s for s in seized.values() if any(effect.holder in ids for effect in s.effects)]


async def let_go(game: GameContext, holder: Character) -> list[Character]:
    """Ends every hold that they have, and gives the sheets that it has freed and saved."""
    held = await held_by(game, [holder])
    freed = [effects.without(sheet, lambda effect: effect.holder == holder.id) for sheet in held]
    game.save(*freed)
    return freed
