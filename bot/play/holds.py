"""Who holds whom. A hold is an effect on the one held, and ends with what happens to the holder."""

from collections.abc import Collection

from bot.message import Message, say
from bot.play.context import GameContext
from bot.rules.combat import distance
from bot.rules.engine import effects
from bot.rules.engine.sums import Who
from bot.rules.model.character import Character
from bot.rules.model.effects import Effect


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


async def end_stretched(game: GameContext) -> Message | None:
    """Ends each hold in this fight whose two ends a GM has put apart, and says whose ended."""
    present = await game.ledger.several(Character, (each.id for each in game.fight.present))

    def freed(held: Character) -> Character:
        def stretched(effect: Effect) -> bool:
            holder = present.get(effect.holder) if effect.holder else None
            return holder is not None and distance.beyond_melee(game.rules, holder, held)

        return effects.without(held, stretched)

    changed = [after for sheet in present.values() if (after := freed(sheet)) is not sheet]
    game.save(*changed)
    who = [Who.of(sheet) for sheet in changed]
    return say("Too far from their holder, and so free: {who}.", who=who) if who else None
