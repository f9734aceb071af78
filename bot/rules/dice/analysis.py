"""Facts about a roll's arithmetic that are known before any die is thrown."""

from collections.abc import Sequence

from bot import limits
from bot.rules.dice.expression import Brackets, LadderWord, Step, pools
from bot.rules.dice.pools import FUDGE, Pool


def _is_fudge_as_d3s(steps: Sequence[Step]) -> bool:
    """Whether the roll starts like `4d3-8`, which stands for 4dF on bots with no Fudge dice."""
    first = steps[0].operand
    return (
        isinstance(first, Pool)
        and (steps[0].operator, first) == ("+", Pool(first.count, 3))
        and len(steps) > 1
        and (steps[1].operator, steps[1].operand) == ("-", 2 * first.count)
        and all(step.operator in "+-" for step in steps[2:3])
    )


def only_dice(steps: Sequence[Step]) -> bool:
    """Whether there are only dice, with no modifier."""
    return all(
        isinstance(step.operand, Pool)
        or (isinstance(step.operand, Brackets) and only_dice(step.operand.steps))
        for step in steps[2 if _is_fudge_as_d3s(steps) else 0 :]
    )


def on_the_ladder(steps: Sequence[Step]) -> bool:
    """Whether the total is a ladder level: all dice are Fudge dice, none multiplied or divided."""
    for place, step in enumerate(steps):
        operand = step.operand
        if isinstance(operand, Pool):
            if operand.sides != FUDGE and not (place == 0 and _is_fudge_as_d3s(steps)):
                return False
        elif not isinstance(operand, Brackets) or not any(pools(operand.steps)):
            continue
        elif not on_the_ladder(operand.steps):
            return False
        if any(each.operator in "*/" for each in steps[place : place + 2]):
            return False
    return True


def largest(steps: Sequence[Step]) -> int:
    """A bound on the size of the total, however the dice fall."""
    total = term = 0
    for step in steps:
        operand = step.operand
        if isinstance(operand, int):
            size = operand
        elif isinstance(operand, Pool):
            size = (limits.DICE if operand.explode else operand.count) * (operand.sides or 1)
        elif isinstance(operand, Brackets):
            size = largest(operand.steps)
        else:
            size = abs(operand.level) if isinstance(operand, LadderWord) else limits.LEVEL
        if step.operator == "*":
            term *= size
        elif step.operator != "/":
            total, term = total + term, size
    return total + term
