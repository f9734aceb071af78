"""A handful of like dice, such as `4d6r1kh3`: how it is thrown, and what it can come to."""

from collections.abc import Iterator
from random import Random

from attrs import frozen

from bot.errors import Forbidden, Rule
from bot.rules.dice.rolls import Roll

FUDGE = 0  # the `sides` of a Fudge die


@frozen
class Reroll:
    faces: range
    once: bool = False


@frozen
class Explode:
    """A face of `at` or more brings another die, which `compound` adds into the same one."""

    at: int
    compound: bool = False


@frozen
class Keep:
    """Picks the `count` highest or lowest dice, to keep or to `drop`."""

    count: int
    highest: bool
    drop: bool = False

    def kept(self, thrown: int) -> int:
        return thrown - self.count if self.drop else self.count

    @property
    def best(self) -> bool:
        """Whether the dice that count are the high ones."""
        return self.highest != self.drop


class DiceCounter:
    """Counts the dice thrown, so that rerolls and explosions stop at the limit."""

    def __init__(self, limit: int, used: int) -> None:
        self.limit = limit
        self.used = used

    def spend(self, dice: int) -> None:
        self.used += dice
        if self.used > self.limit:
            raise Forbidden(Rule.TOO_MANY_DICE, limit=self.limit)


@frozen
class Pool:
    """Dice are rerolled, then explode, and then are kept or dropped.

    Dice that explode reroll only their lowest faces, and never one that explodes.
    """

    count: int
    sides: int
    reroll: Reroll | None = None
    explode: Explode | None = None
    keep: Keep | None = None

    @property
    def faces(self) -> range:
        return range(1, self.sides + 1) if self.sides else range(-1, 2)

    @property
    def notation(self) -> str:
        """The one spelling of these dice. Comparisons include their number, as bots differ."""
        text = f"{self.count}d{self.sides or 'F'}"
        if reroll := self.reroll:
            low, high = reroll.faces[0], reroll.faces[-1]
            which = low if low == high else f"<={high}" if low == self.faces[0] else f">={low}"
            text += f"{'ro' if reroll.once else 'r'}{which}"
        if explode := self.explode:
            text += "!!" if explode.compound else "!"
            text += "" if explode.at == self.faces[-1] else f">={explode.at}"
        if keep := self.keep:
            text += f"{'d' if keep.drop else 'k'}{'h' if keep.highest else 'l'}{keep.count}"
        return text

    def throw(self, chance: Random, allowance: DiceCounter) -> Roll:
        if self.reroll or self.explode:
            faces, dropped = self._throw_each(chance, allowance)
        else:
            faces, dropped = chance.choices(self.faces, k=self.count), []
        if self.keep:
            rerolled = set(dropped)
            live = [place for place in range(len(faces)) if place not in rerolled]
            live.sort(key=faces.__getitem__, reverse=self.keep.best)
            dropped = sorted(dropped + live[self.keep.kept(len(live)) :])
        total = sum(faces) - (sum(map(faces.__getitem__, dropped)) if dropped else 0)
        return Roll(total, tuple(faces), self.sides, tuple(dropped))

    def _throw_each(self, chance: Random, allowance: DiceCounter) -> tuple[list[int], list[int]]:
        """Every face thrown, and the places of those that were rerolled."""
        faces: list[int] = []
        rerolled: list[int] = []
        die, reroll, explode = self.faces, self.reroll, self.explode

        def settle() -> int:
            face = chance.choice(die)
            while reroll and face in reroll.faces:
                allowance.spend(1)
                rerolled.append(len(faces))
                faces.append(face)
                face = chance.choice(die)
                if reroll.once:
                    break
            return face

        for _ in range(self.count):
            chain = [settle()]
            while explode and chain[-1] >= explode.at:
                allowance.spend(1)
                if not explode.compound:
                    faces.append(chain.pop())
                chain.append(settle())
            faces.append(sum(chain))
        return faces, rerolled

    def possible(self, total: int, limit: int) -> bool:
        """Whether at most `limit` dice can come to this total."""
        start, stop = self.faces.start, self.faces.stop
        gap = range(start, start)
        if self.reroll and not self.reroll.once:
            gap = self.reroll.faces
        if self.explode:
            low, high = range(gap.stop, self.explode.at), range(self.explode.at, stop)
        else:
            low, high = range(start, gap.start), range(gap.stop, stop)
        return any(
            lows * low.start + highs * high.start <= total
            and total <= lows * (low.stop - 1) + highs * (high.stop - 1)
            for lows, highs in self._mixes(limit - self.count)
            if (low or not lows) and (high or not highs)
        )

    def _mixes(self, spare: int) -> Iterator[tuple[int, int]]:
        """How many low and high faces may count: either side of a reroll, or of exploding."""
        count, keep = self.count, self.keep
        kept = keep.kept(count) if keep else count
        if not self.explode:
            yield from ((kept - highs, highs) for highs in range(kept + 1))
            return
        for extra in range(spare + 1):
            if self.explode.compound or not keep:
                yield kept, extra
                continue
            counted = keep.kept(count + extra)
            highs = min(extra, counted) if keep.best else max(0, counted - count)
            yield counted - highs, highs
