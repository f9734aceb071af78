"""How an act stands to the turn: out of turn, a second in one turn, or the turn's last."""

from collections.abc import Sequence

from attrs import evolve

from bot.play import acted, find_character
from bot.play.actions.kinds import Act, Action
from bot.play.context import GameContext
from bot.rules.engine.events import Untimely
from bot.rules.engine.resolution import Snapshot
from bot.rules.model.character import Character
from bot.rules.model.turns import Turn


async def untimely(game: GameContext, actor: Character, *, free: bool) -> tuple[Untimely, ...]:
    """What is amiss with an act made now. Before the first Next there are no turns to miss."""
    fight = await game.fight_of(actor)
    if fight is None or not fight.turn.number:
        return ()
    # A hidden combatant's turn and nobody's read alike, so this gives neither away.
    found: list[Untimely] = [] if actor.id in fight.acting else ["out_of_turn"]
    if not free and await acted.this_turn(game, fight, [actor.id]):
        found.append("second_action")
    return tuple(found)


async def turn_to_pass(game: GameContext, action: Action, read: Sequence[Snapshot]) -> Turn | None:
    """The turn that this act has used, if it is still going and nobody else has yet to act in it.

    Its `current` is the actor. It is never a hidden combatant's, since the card would then say when
    that is.
    """
    fight = game.fight_or_none
    if fight is None or action.secret or not isinstance(action, Act):
        return None
    actor = next(each for each in read if each.sheet.id == action.actor)
    if actor.sheet.hidden or action.actor not in fight.acting or actor.turn is None:
        return None
    same = (actor.turn.fight, actor.turn.number) == (fight.id, fight.turn.number)
    if not same or await find_character.yet_to_act(game):
        return None
    return evolve(fight.turn, current=action.actor)
