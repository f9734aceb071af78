"""The panel on which a GM gives a combatant a condition, or lifts any effect."""

from attrs import frozen

from bot.errors import Refusal
from bot.formats import names
from bot.play import find_character
from bot.play.combat import effects
from bot.play.context import GameContext, Notice
from bot.play.fight import turns
from bot.play.targets import in_sight
from bot.rules.engine.sums import Who
from bot.rules.model.character import Character
from bot.rules.model.names import fold


@frozen(kw_only=True)
class ConditionsPanel:
    fight: int
    combatants: tuple[Who, ...]
    page: int
    chosen: Who | None = None  # until there is one, the panel asks who
    has: tuple[str, ...] = ()
    lacks: tuple[str, ...] = ()


async def choose_who(game: GameContext, *, fight: int, page: int) -> ConditionsPanel:
    game.require_gm("give or lift a condition from here")
    turns.fight_on_button(game, fight)
    if not (everyone := await in_sight(game)):
        raise Refusal("There is nobody on the tracker. Bring someone in with `/fight add`.")
    return ConditionsPanel(fight=fight, combatants=tuple(map(Who.of, everyone)), page=page)


async def _combatant(game: GameContext, fight: int, character: int) -> Character:
    game.require_gm("give or lift a condition from here")
    turns.fight_on_button(game, fight)
    return turns.require_in_fight(game, await find_character.by_id(game, character))


async def choose_what(
    game: GameContext, *, fight: int, character: int, page: int = 0
) -> ConditionsPanel:
    actor = await game.actor(await _combatant(game, fight, character))
    has = tuple(effect.name for effect in actor.effects)
    lacks = tuple(name for name in game.rules.conditions if fold(name) not in map(fold, has))
    return ConditionsPanel(
        fight=fight, combatants=(), page=page, chosen=actor.who, has=has, lacks=lacks
    )


async def switch(game: GameContext, *, fight: int, character: int, name: str, on: bool) -> Notice:
    """Gives the condition, or lifts the effect. A second tap is refused."""
    sheet = await _combatant(game, fight, character)
    has = [effect.name for effect in (await game.actor(sheet)).effects]
    if not on:
        return await effects.lift(game, [sheet], names.from_tag(name, has, "effect"))
    name = names.from_tag(name, game.rules.conditions, "condition")
    if names.exact(name, has):
        raise Refusal("{who} has {name} already, so nothing changed.", who=sheet.name, name=name)
    return await effects.give(game, [sheet], name)
