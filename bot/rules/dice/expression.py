"""A parsed roll such as `4dF + Sword`, and rolling it to get a total. Division rounds down."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Literal, TypeAlias

from attrs import frozen

from bot.errors import Forbidden, Rule
from bot.rules.dice import real_dice
from bot.rules.dice.pools import DiceCounter, Pool
from bot.rules.dice.rolls import Dice, Roll

Operator: TypeAlias = Literal["+", "-", "*", "/"]
Operand: TypeAlias = "int | LadderWord | TraitName | Pool | Brackets"


@frozen
class LadderWord:
    word: str
    level: int


@frozen
class TraitName:
    """A trait, whose level is looked up when the roll is made."""

    name: str


@frozen
class Step:
    """An operand and the operator before it. The first step of a sum has `+` or `-`."""

    operator: Operator
    operand: Operand
    label: str = ""


@frozen
class Brackets:
    steps: tuple[Step, ...]


@frozen
class Expression:
    """A whole roll as it was typed: its arithmetic, and what was written around that."""

    steps: tuple[Step, ...]
    repeats: int = 1
    comment: str = ""
    difficulty: int | None = None
    traits: tuple[str, ...] = ()
    fudge: bool = False  # Fudge dice and modifiers, so the total is a level on the ladder
    dice: int = 0  # in one repeat, before any reroll or explosion


@frozen
class Evaluation:
    """The result of one repeat. `rolls` has a roll for each pool of `steps`, from left to right."""

    total: int
    steps: tuple[Step, ...]
    rolls: tuple[Roll, ...]
    levels: Mapping[str, int]


def pools(steps: Sequence[Step]) -> Iterator[Pool]:
    for step in steps:
        if isinstance(step.operand, Pool):
            yield step.operand
        elif isinstance(step.operand, Brackets):
            yield from pools(step.operand.steps)


def _name(number: int) -> str:
    return "check" if number == 1 else f"check {number}"


def evaluate(
    expression: Expression, dice: Dice, levels: Mapping[str, int]
) -> tuple[Evaluation, ...]:
    """Rolls each repeat. Its pools are named `check`, `check 2` and so on, through all repeats."""
    counter = DiceCounter()
    counter.add(expression.dice * expression.repeats)
    steps, results, taken = expression.steps, [], 0
    if len(terms := list(pools(steps))) == 1:
        entered = real_dice.die_by_die(terms[0], expression.repeats, dice, counter)
        dice.rolls |= {_name(number): roll for number, roll in enumerate(entered, 1)}
    for _ in range(expression.repeats):
        rolls = []
        for pool in terms:
            taken += 1
            throw = partial(pool.throw, dice.chance, counter)
            from_faces = partial(real_dice.closed_up, pool, dice.chance, counter)
            rolls.append(dice.take(_name(taken), pool.notation, pool.possible, throw, from_faces))
        results.append(Evaluation(_total(steps, iter(rolls), levels), steps, tuple(rolls), levels))
    return tuple(results)


def _total(steps: tuple[Step, ...], rolls: Iterator[Roll], levels: Mapping[str, int]) -> int:
    total, sign, term = 0, 1, 0
    for step in steps:
        operand = step.operand
        if isinstance(operand, Pool):
            value = next(rolls).total
        elif isinstance(operand, Brackets):
            value = _total(operand.steps, rolls, levels)
        else:
            value = fixed_value(operand, levels)
        if step.operator == "*":
            term *= value
        elif step.operator == "/":
            if not value:
                raise Forbidden(Rule.DIVIDE_BY_ZERO)
            term //= value
        else:
            total += sign * term
            sign, term = -1 if step.operator == "-" else 1, value
    return total + sign * term


def fixed_value(operand: int | LadderWord | TraitName, levels: Mapping[str, int]) -> int:
    """The value of an operand that has no dice."""
    if isinstance(operand, int):
        return operand
    return operand.level if isinstance(operand, LadderWord) else levels[operand.name]
