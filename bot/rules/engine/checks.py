"""Rolls that mark nothing: dice notation, a trait against a difficulty, and an opposed roll."""

from bot.rules.dice.expression import Expression, evaluate
from bot.rules.engine.actor import Actor
from bot.rules.engine.events import Contest, Rolled, Trial
from bot.rules.engine.resolution import Scene
from bot.rules.engine.sums import Stake, Term, counting

UNAWARE = "unaware"


def roll(
    scene: Scene,
    roller: int | None,
    expression: Expression,
    difficulty: int | None = None,
    because: str = "",
    modifier: int = 0,
) -> None:
    """Wounds, armour and effects count where the notation names a trait."""
    who, levels, modifiers, nudged = None, {}, counting(Term("modifier", modifier)), 0
    if roller is not None:
        actor = scene.actor(roller)
        who, levels = actor.who, {trait: actor.level(trait) for trait in expression.traits}
        if levels or because:
            modifiers += actor.modifiers(expression.traits, "check", because=because)
        scene.exercise(roller, expression.traits)
        if expression.repeats == 1:
            scene.rollers["check"], nudged = roller, scene.nudged("check")
    worked = evaluate(expression, scene.dice, levels)
    bonus = nudged + sum(term.value for term in modifiers)
    totals = tuple(each.total + bonus for each in worked)
    difficulty = expression.difficulty if difficulty is None else difficulty
    scene.tell(Rolled(who, expression, worked, modifiers, totals, difficulty, nudged))


def check(scene: Scene, roller: int, trait: str, difficulty: int | None, modifier: int) -> None:
    stake = scene.actor(roller).stake([trait], "check", Term("modifier", modifier))
    scene.tell(Trial(scene.roll("check", stake), difficulty))


def opposed(
    roller: Actor, trait: str, other: Actor, against: str, modifier: int, because: str = ""
) -> tuple[Stake, Stake]:
    first = roller.stake([trait], "check", Term("modifier", modifier), because=because)
    return first, helpless(other) if other.out else other.stake([against], "check")


def oppose(
    scene: Scene, roller: int, trait: str, opponent: int, against: str, modifier: int, because: str
) -> None:
    actor = scene.able(roller)
    stakes = opposed(actor, trait, scene.actor(opponent), against, modifier, because)
    first, second = scene.roll("attack", stakes[0]), scene.roll("defence", stakes[1])
    degree = first.total - second.total
    scene.tell(Contest(first, second, degree, degree > 0))


def helpless(defender: Actor) -> Stake:
    """A defender who is unaware or out doesn't roll."""
    label = "out" if defender.out else UNAWARE
    return Stake(defender.who, label.capitalize(), 0, (Term(label, defender.rules.unaware),))
