"""A pool of identical dice, such as `4d6r1kh3`: how it is thrown, and what it can come to."""

from collections.abc import Iterator
from random import Random

from attrs import frozen

from bot import limits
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

    thrown = 0

    def add(self, dice: int) -> None:
        self.thrown += dice
        if self.thrown > limits.DICE:
            raise Forbidden(Rule.TOO_MANY_DICE, limit=limits.DICE)


@frozen
class Pool:
    """Some identical dice, which are rerolled, then explode, and then are kept or dropped.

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
        """The pool in standard notation. It uses `<=` and `>=`, as bots differ on `<` and `>`."""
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

    def throw(self, chance: Random, counter: DiceCounter) -> Roll:
        if self.reroll or self.explode:
            faces, dropped = self._throw_each(chance, counter)
        else:
            faces, dropped = chance.choices(self.faces, k=self.count), []
        return self.counted(faces, dropped)

    def counted(self, faces: list[int], dropped: list[int]) -> Roll:
        """What those faces come to. `dropped` has the places of any that were rerolled."""
        if self.keep:
            rerolled = set(dropped)
            live = [place for place in range(len(faces)) if place not in rerolled]
            live.sort(key=faces.__getitem__, reverse=self.keep.best)
            dropped = sorted(dropped + live[self.keep.kept(len(live)) :])
        total = sum(faces) - (sum(map(faces.__getitem__, dropped)) if dropped else 0)
        return Roll(total, tuple(faces), self.sides, tuple(dropped))

    def _throw_each(self, chance: Random, counter: DiceCounter) -> tuple[list[int], list[int]]:
        """Every face thrown, and the places of those that were rerolled."""
        faces: list[int] = []
        rerolled: list[int] = []
        die, reroll, explode = self.faces, self.reroll, self.explode

        def throw_one() -> int:
            face = chance.choice(die)
            while reroll and face in reroll.faces:
                counter.add(1)
                rerolled.append(len(faces))
                faces.append(face)
                face = chance.choice(die)
                if reroll.once:
                    break
            return face

        for _ in range(self.count):
            chain = [throw_one()]
            while explode and chain[-1] >= explode.at:
                counter.add(1)
                if not explode.compound:
                    faces.append(chain.pop())
                chain.append(throw_one())
            faces.append(sum(chain))
        return faces, rerolled

    def possible(self, total: int) -> bool:
        """Whether the pool can come to this total, within the limit on dice thrown."""
        start, stop = self.faces.start, self.faces.stop
        gap = self.reroll.faces if self.reroll and not self.reroll.once else range(start, start)
        if self.explode:
            low, high = range(gap.stop, self.explode.at), range(self.explode.at, stop)
        else:
            low, high = range(start, gap.start), range(gap.stop, stop)
        return any(
            lows * low.start + highs * high.start <= total
            and total <= lows * (low.stop - 1) + highs * (high.stop - 1)
            for lows, highs in self._low_high_counts()
            if (low or not lows) and (high or not highs)
        )

    def _low_high_counts(self) -> Iterator[tuple[int, int]]:
        """Each possible number of low and high dice that count, split at a reroll or explosion."""
        count, keep = self.count, self.keep
        kept = keep.kept(count) if keep else count
        if not self.explode:
            yield from ((kept - highs, highs) for highs in range(kept + 1))
            return
        for extra in range(limits.DICE - count + 1):
            if self.explode.compound or not keep:
                yield kept, extra
                continue
            counted = keep.kept(count + extra)
            highs = min(extra, counted) if keep.best else max(0, counted - count)
            yield counted - highs, highs
