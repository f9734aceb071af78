"""Real dice that are entered for a pool face by face, and not as its total."""

from collections.abc import Sequence
from random import Random

from attrs import evolve

from bot.errors import Forbidden, Rule
from bot.rules.dice.pools import FUDGE, DiceCounter, Pool
from bot.rules.dice.rolls import Dice, FudgeFaces, Roll


def _needed(pool: Pool, faces: Sequence[int | None]) -> int:
    """How many faces the pool shows: its own dice, and one for each that exploded."""
    if pool.explode is None or pool.explode.compound:
        return pool.count
    return pool.count + sum(face is not None and face >= pool.explode.at for face in faces)


def _read(pool: Pool, faces: Sequence[int | None], chance: Random, counter: DiceCounter) -> Roll:
    """The roll of dice as they lay after any rerolls. A face of None is left to chance."""
    die, apart = evolve(pool, count=1, keep=None), bool(pool.explode and not pool.explode.compound)
    shows = evolve(die, explode=None) if apart else die
    lying: list[int] = []
    for face in faces:
        if face is None:
            thrown = die.throw(chance, counter)
            lying += [each for at, each in enumerate(thrown.faces) if at not in thrown.dropped]
        elif shows.possible(face):
            lying.append(face)
        else:
            raise Forbidden(Rule.IMPOSSIBLE_DICE, dice=f"One die of {pool.notation}", total=face)
    if len(faces) != _needed(pool, faces):
        shown = f"{len(faces)} faces, as each that explodes brings another"
        raise Forbidden(Rule.IMPOSSIBLE_DICE, dice=pool.notation, total=shown)
    return evolve(pool.counted(lying, []), entered=any(face is not None for face in faces))


def closed_up(pool: Pool, chance: Random, counter: DiceCounter, entered: FudgeFaces) -> Roll:
    if pool.sides != FUDGE or len(entered.faces) != _needed(pool, entered.faces):
        raise entered.unfit_for(pool.notation)
    return _read(pool, entered.faces, chance, counter)


def die_by_die(pool: Pool, repeats: int, dice: Dice, counter: DiceCounter) -> list[Roll]:
    """Takes a roll for each repeat of a lone pool, if a number was entered for each of its dice."""
    faces = [each for each in dice.waiting if not isinstance(each, FudgeFaces)]
    if len(faces) != len(dice.waiting) or len(faces) <= repeats:
        return []
    if len(faces) != pool.count * repeats and (repeats > 1 or len(faces) != _needed(pool, faces)):
        return []
    dice.waiting.clear()
    size = len(faces) // repeats
    groups = (faces[start : start + size] for start in range(0, len(faces), size))
    return [_read(pool, group, dice.chance, counter) for group in groups]
