"""Distance: everyone's place on one line, and moving along it."""

from collections.abc import Iterable

from attrs import evolve

from bot.errors import Closing, Forbidden, Rule, TooFar
from bot.message import say
from bot.rules.engine import effects
from bot.rules.engine.actor import Actor
from bot.rules.engine.events import Moved
from bot.rules.engine.resolution import Resolution
from bot.rules.model.character import Character, Moves
from bot.rules.model.gear import Gear
from bot.rules.model.ruleset import Ruleset

MOVES_A_TURN = 2  # the second is a run


def between(one: Character, other: Character) -> int | None:
    """How far apart they are, if both are in the same fight and it has distances."""
    if one.position is None or other.position is None or one.fight != other.fight:
        return None
    return abs(one.position - other.position)


def beyond_melee(rules: Ruleset, one: Character, other: Character) -> bool:
    """Whether they are on the same line, and too far apart for one to hold the other."""
    return (between(one, other) or 0) > rules.distance.melee


def reach(actor: Actor, weapon: Gear | None = None) -> int:
    """How far a melee attack carries, with that weapon or with a bare hand."""
    numbers = actor.rules.distance
    return numbers.reach if weapon and actor.rules.weapon(weapon).reach else numbers.melee


def full_move(actor: Actor) -> int:
    return actor.rules.distance.move if actor.movement is None else actor.movement


def _so_far(actor: Actor) -> tuple[int, int]:
    """How many moves they have made since their turn began, and how far in all."""
    moved, turn = actor.sheet.moved, actor.turn
    if moved and turn and turn.fight == moved.since.fight and turn.since(moved.since) == 0:
        return moved.count, moved.distance
    return 0, 0


def moves_made(actor: Actor) -> int:
    return _so_far(actor)[0]


def move_left(actor: Actor) -> int:
    """How far they could still close on the way to an attack."""
    return 0 if actor.barred("move") else max(0, full_move(actor) - _so_far(actor)[1])


def can_move(actor: Actor) -> bool:
    return not actor.barred("move") and moves_made(actor) < MOVES_A_TURN


def _count(resolution: Resolution, actor: Actor, moves: int, distance: int) -> None:
    if actor.turn:
        moved = Moves(actor.turn.stamp(actor.sheet.id), moves, _so_far(actor)[1] + distance)
        resolution.change(actor.sheet.id, moved=moved)


def _step(resolution: Resolution, actor: Actor, by: int, other: Actor | None, moves: int) -> None:
    """Moves them along the line, after which they will have made so many `moves` this turn."""
    mover, start = actor.sheet.id, actor.sheet.position or 0
    if resolution.sheets[mover].position != start:  # only in a revision
        raise Forbidden(Rule.MOVED_SINCE, name=actor.sheet.name)
    resolution.change(mover, position=start + by)
    _count(resolution, actor, moves, abs(by))
    gap = between(resolution.actor(mover).sheet, other.sheet) if other else None
    run = moves > max(1, moves_made(actor))
    resolution.tell(Moved(actor.who, abs(by), other.who if other else None, gap, run))
    resolution.end_effects(mover, effects.ended_by("move"))
    resolution.release(mover)


def _toward(actor: Actor, other: Actor | None) -> int:
    """The direction of the other, as 1 or -1. From the same spot, it is that of the other side."""
    ahead = (other.sheet.position or 0) - (actor.sheet.position or 0) if other else 0
    return 1 if ahead > 0 or (not ahead and actor.sheet.friend) else -1


def _too_far(actor: Actor, other: Actor, gap: int, short: int) -> TooFar:
    closing, turn = None, actor.turn
    if effect := actor.barred("move"):
        remedy = effects.way_out(effect, actor.rules)
        way_out = say("{effect} keeps them where they are. {it}", effect=effect.name, it=remedy)
    elif turn and can_move(actor):
        way_out = say("Close on them, or pick someone nearer.")
        closing = Closing(
            turn.fight, turn.number, actor.sheet.id, moves_made(actor), other.sheet.id
        )
    else:
        way_out = say("Pick someone nearer, or wait for the next turn.")
    names = {"name": actor.sheet.name, "target": other.sheet.name}
    return TooFar(closing, **names, gap=gap, short=short, left=move_left(actor), way_out=way_out)


def placed(sheet: Character, position: int) -> Character:
    """The sheet at that point of the line, without what moving ends."""
    if sheet.position in (None, position):
        return evolve(sheet, position=position)
    return effects.without(evolve(sheet, position=position), effects.ended_by("move"))


def approach(resolution: Resolution, mover: int, targets: Iterable[int], within: int) -> None:
    """Closes to the nearest spot within that distance of them all, or else refuses.

    It uses what is left of the turn's Move. A GM who forces it strikes from where they stand.
    """
    actor, others = resolution.actor(mover), [resolution.actor(each) for each in targets]
    for other in others:
        apart = between(actor.sheet, other.sheet) is None
        if apart and (actor.sheet.position, other.sheet.position) != (None, None):
            resolution.forbid_unless_forced(
                Rule.OFF_THE_LINE, name=actor.sheet.name, target=other.sheet.name
            )
    on_line = [each for each in others if between(actor.sheet, each.sheet) is not None]
    if not on_line:
        return
    on_line.sort(key=lambda each: each.sheet.position or 0)
    ends = on_line[0], on_line[-1]
    if (spread := between(ends[0].sheet, ends[1].sheet) or 0) > 2 * within:
        one, other_end = (each.sheet.name for each in ends)
        resolution.forbid_unless_forced(Rule.TOO_FAR_APART, one=one, other=other_end, gap=spread)
        return
    furthest = max(ends, key=lambda each: between(actor.sheet, each.sheet) or 0)
    if (gap := between(actor.sheet, furthest.sheet) or 0) <= within:
        return
    if (short := gap - within - move_left(actor)) <= 0:
        by = _toward(actor, furthest) * (gap - within)
        _step(resolution, actor, by, furthest, max(1, moves_made(actor)))
    elif not resolution.force:
        raise _too_far(actor, furthest, gap, short)


def close(resolution: Resolution, mover: int, target: int) -> None:
    """Goes up to a full Move toward the target, and stops at melee distance."""
    actor, other = resolution.actor(mover), resolution.actor(target)
    far = min(full_move(actor), (between(actor.sheet, other.sheet) or 0) - reach(actor))
    _step(resolution, actor, _toward(actor, other) * far, other, moves_made(actor) + 1)


def fall_back(resolution: Resolution, mover: int, foe: int | None) -> None:
    """Goes a full Move away from the foe, or with none, back the way that their side came."""
    actor, other = resolution.actor(mover), None if foe is None else resolution.actor(foe)
    by = -_toward(actor, other) * full_move(actor)
    _step(resolution, actor, by, other, moves_made(actor) + 1)


def spend_move(resolution: Resolution, mover: int) -> None:
    """Uses one of the turn's moves without going anywhere."""
    actor = resolution.actor(mover)
    _count(resolution, actor, moves_made(actor) + 1, full_move(actor))
