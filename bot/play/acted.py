"""Who has already acted in the present turn of a fight."""

from collections.abc import Collection

from bot.play.context import GameContext
from bot.rules.combat.fights import Fight
from bot.rules.model.turns import Turn
from bot.store.journal import Entry
from bot.store.records import from_body


def _turn_of(act: Entry, actor: int) -> Turn | None:
    """The turn that an act was made in, from the snapshots in its `ActionRecord`."""
    snapshots = (act.body or {})["read"]
    turn = next(each for each in snapshots if each["sheet"]["id"] == actor).get("turn")
    return None if turn is None else from_body(turn, Turn)


def _is_now(then: Turn | None, fight: Fight, actor: int) -> bool:
    if then is None or then.fight != fight.id:
        return False
    if actor in fight.acting:  # a turn that was put off is still the same turn
        return then.stamp(actor) == fight.turn.stamp(actor)
    return then.number == fight.turn.number


async def this_turn(game: GameContext, fight: Fight, among: Collection[int]) -> set[int]:
    """Those of them who have taken their action in it. A free manoeuvre isn't one."""
    began = await game.journal.last_to_change("fight", fight.id, [])
    latest = await game.journal.latest_acts(among, began.id if began else 0)
    return {who for who, act in latest.items() if _is_now(_turn_of(act, who), fight, who)}
