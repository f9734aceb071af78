"""Named rolls. An action asks for each by name, so resolving it again gives the same dice."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from random import Random

from attrs import frozen

from bot.errors import Forbidden, Rule

FUDGE_FACES = (-1, 0, 1)
TRAIT_DICE = 4


@frozen
class Roll:
    """What some dice came to. Real dice that were entered as a total have no faces."""

    total: int
    faces: tuple[int, ...] = ()
    sides: int = 0  # 0 for Fudge dice
    dropped: tuple[int, ...] = ()  # positions in `faces` that don't count
    entered: bool = False


@frozen
class FudgeFaces:
    """The faces of real Fudge dice, entered closed up in place of their total."""

    faces: tuple[int, ...]

    def __str__(self) -> str:
        return "".join("-0+"[face + 1] for face in self.faces)

    def unfit_for(self, notation: str) -> Forbidden:
        shown = f"the {len(self.faces)} Fudge faces “{self}”"
        return Forbidden(Rule.IMPOSSIBLE_DICE, dice=notation, total=shown)


Entered = int | FudgeFaces | None  # for one roll; None leaves it to chance


class Dice:
    """The source of an action's rolls: those `kept`, else those `entered`, else `chance`."""

    def __init__(
        self,
        chance: Random,
        entered: Iterable[Entered] = (),
        kept: Mapping[str, Roll] | None = None,
    ) -> None:
        self.chance = chance
        self.waiting = deque(entered)  # entered, and not yet taken by a roll
        self._kept = kept or {}
        self._foreseen: set[str] = set()
        self.rolls: dict[str, Roll] = {}

    def foresee(self, name: str, count: int) -> None:
        """Notes a roll of `count` dice that the action makes only if its earlier rolls go well."""
        if count:
            self._foreseen.add(name)

    @property
    def unused(self) -> tuple[Entered, ...]:
        """What no roll took, if more was entered than the action could use however it went."""
        unmade = len(self._foreseen - self.rolls.keys())
        if all(each is None for each in list(self.waiting)[unmade:]):
            return ()
        return tuple(each for each in self.waiting if each is not None)

    def take(
        self,
        name: str,
        notation: str,
        possible: Callable[[int], bool],
        throw: Callable[[], Roll],
        from_faces: Callable[[FudgeFaces], Roll] | None = None,
    ) -> Roll:
        """The roll called `name`, made only once. An entered total must be `possible`."""
        if name in self.rolls:
            return self.rolls[name]
        if name in self._kept:
            roll = self._kept[name]
        elif (entered := self.waiting.popleft() if self.waiting else None) is None:
            roll = throw()
        elif isinstance(entered, FudgeFaces):
            if from_faces is None:
                raise entered.unfit_for(notation)
            roll = from_faces(entered)
        elif possible(entered):
            roll = Roll(entered, entered=True)
        else:
            raise Forbidden(Rule.IMPOSSIBLE_DICE, dice=notation, total=entered)
        self.rolls[name] = roll
        return roll

    def fudge(self, name: str, count: int = TRAIT_DICE) -> Roll:
        notation = f"{count}dF"

        def throw() -> Roll:
            faces = tuple(self.chance.choices(FUDGE_FACES, k=count))
            return Roll(sum(faces), faces)

        def from_faces(entered: FudgeFaces) -> Roll:
            if len(entered.faces) != count:
                raise entered.unfit_for(notation)
            return Roll(sum(entered.faces), entered.faces, entered=True)

        return self.take(name, notation, lambda total: abs(total) <= count, throw, from_faces)
