"""Rolls that deal no damage: dice notation, a trait against a difficulty, and opposed rolls."""

from bot.rules.dice.expression import Expression, evaluate
from bot.rules.engine.actor import Actor
from bot.rules.engine.events import NotationRolled, OpposedRoll, UnopposedRoll
from bot.rules.engine.resolution import Resolution
from bot.rules.engine.sums import PendingRoll, Term

UNAWARE = "unaware"


def roll(
    resolution: Resolution,
    roller: int | None,
    expression: Expression,
    difficulty: int | None = None,
    because: str = "",
) -> None:
    """Rolls dice notation. Wounds, armour and effects count where it names a trait."""
    who, levels, fudged = None, {}, 0
    modifiers: tuple[Term, ...] = ()
    if roller is not None:
        actor = resolution.actor(roller)
        who, levels = actor.who, {trait: actor.level(trait) for trait in expression.traits}
        if levels or because:
            modifiers = actor.modifiers(expression.traits, "check", because=because)
        resolution.exercise(roller, expression.traits)
        resolution.note_use(roller, modifiers)
        if expression.repeats == 1:
            resolution.rollers["check"], fudged = roller, resolution.fudged("check")
    rolls = evaluate(expression, resolution.dice, levels)
    bonus = fudged + sum(term.value for term in modifiers)
    totals = tuple(each.total + bonus for each in rolls)
    difficulty = expression.difficulty if difficulty is None else difficulty
    resolution.tell(NotationRolled(who, expression, rolls, modifiers, totals, difficulty, fudged))


def check(
    resolution: Resolution, roller: int, trait: str, difficulty: int | None, modifier: int
) -> None:
    pending = resolution.actor(roller).pending_roll([trait], "check", Term("modifier", modifier))
    resolution.tell(UnopposedRoll(resolution.roll("check", pending), difficulty))


def opposed(
    roller: Actor, trait: str, other: Actor, against: str, modifier: int, because: str = ""
) -> tuple[PendingRoll, PendingRoll]:
    """The two sides of an opposed roll, before the dice."""
    first = roller.pending_roll([trait], "check", Term("modifier", modifier), because=because)
    return first, helpless(other) if other.helpless else other.pending_roll([against], "check")


def oppose(
    resolution: Resolution,
    roller: int,
    trait: str,
    opponent: int,
    against: str,
    modifier: int,
    because: str,
) -> None:
    actor = resolution.able(roller)
    rolls = opposed(actor, trait, resolution.actor(opponent), against, modifier, because)
    first, second = resolution.roll("attack", rolls[0]), resolution.roll("defence", rolls[1])
    degree = first.total - second.total
    resolution.tell(OpposedRoll(first, second, degree, degree > 0))


def helpless(defender: Actor) -> PendingRoll:
    """The flat result of a defender who is unaware, out or asleep, and so doesn't roll."""
    effect = defender.barred("everything")
    label = "out" if defender.out else effect.name.lower() if effect else UNAWARE
    return PendingRoll(defender.who, label.capitalize(), 0, (Term(label, defender.rules.unaware),))
