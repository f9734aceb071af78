"""Named rolls. An action asks for each by name, so resolving it again gives the same dice."""

from collections.abc import Callable, Iterable, Mapping
from random import Random

from attrs import frozen

from bot.errors import Forbidden, Rule

FUDGE_FACES = (-1, 0, 1)
TRAIT_DICE = 4


@frozen
class Roll:
    """What some dice came to. Real dice that a player entered have a total and no faces."""

    total: int
    faces: tuple[int, ...] = ()
    sides: int = 0  # 0 for Fudge dice
    dropped: tuple[int, ...] = ()  # positions in `faces` that don't count
    entered: bool = False


class Dice:
    """The source of an action's rolls: those `kept`, else the totals `entered`, else `chance`."""

    def __init__(
        self,
        chance: Random,
        entered: Iterable[int | None] = (),
        kept: Mapping[str, Roll] | None = None,
    ) -> None:
        self.chance = chance
        self._entered = iter(entered)
        self._kept = kept or {}
        self.rolls: dict[str, Roll] = {}

    def take(
        self, name: str, notation: str, possible: Callable[[int], bool], throw: Callable[[], Roll]
    ) -> Roll:
        """The roll called `name`, made only once. An entered total must be `possible`."""
        if name not in self.rolls:
            if name in self._kept:
                self.rolls[name] = self._kept[name]
            elif (total := next(self._entered, None)) is None:
                self.rolls[name] = throw()
            elif possible(total):
                self.rolls[name] = Roll(total, entered=True)
            else:
                raise Forbidden(Rule.IMPOSSIBLE_DICE, dice=notation, total=total)
        return self.rolls[name]

    def fudge(self, name: str, count: int = TRAIT_DICE) -> Roll:
        def throw() -> Roll:
            faces = tuple(self.chance.choices(FUDGE_FACES, k=count))
            return Roll(sum(faces), faces)

        return self.take(name, f"{count}dF", lambda total: abs(total) <= count, throw)
