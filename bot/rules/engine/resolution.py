"""The working paper of one action: who is in it, its dice, and what has happened so far."""

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import Factory, define, evolve, frozen

from bot.errors import Overrulable
from bot.rules.dice.rolls import Dice
from bot.rules.engine.actor import Actor
from bot.rules.engine.events import Beat
from bot.rules.engine.sums import Stake, Sum
from bot.rules.model.character import Character
from bot.rules.model.ruleset import Ruleset
from bot.rules.model.turns import Turn


@frozen
class Nudge:
    """A Fudge point: who spent it, on which named roll, and which way."""

    by: int
    roll: str
    change: int


@frozen
class Standing:
    """A character as an action read them."""

    sheet: Character
    turn: Turn | None = None


def numbered(name: str, index: int) -> str:
    """The name of a roll that each of several targets makes."""
    return f"{name} {index + 1}" if index else name


@define
class Scene:
    """Sums come from `read`, and changes land on `sheets`.

    The two are the same when an action is first made. When it is revised, `read` is what it
    read then and `sheets` is how things stand now, so that later events neither alter its
    arithmetic nor get lost.
    """

    rules: Ruleset
    dice: Dice
    read: dict[int, Standing]
    sheets: dict[int, Character]
    nudges: Sequence[Nudge] = ()
    force: bool = False
    beats: list[Beat] = Factory(list)
    rollers: dict[str, int] = Factory(dict)  # each named roll, and whose it is

    @classmethod
    def of(cls, rules: Ruleset, dice: Dice, *cast: Standing) -> "Scene":
        read: Mapping[int, Standing] = {each.sheet.id: each for each in cast}
        return cls(rules, dice, dict(read), {key: each.sheet for key, each in read.items()})

    def actor(self, character: int) -> Actor:
        standing = self.read[character]
        return Actor(standing.sheet, self.rules, standing.turn)

    def change(self, character: int, **parts: Any) -> None:
        standing, sheet = self.read[character], self.sheets[character]
        self.sheets[character] = changed = evolve(sheet, **parts)
        read = changed if standing.sheet is sheet else evolve(standing.sheet, **parts)
        self.read[character] = Standing(read, standing.turn)

    def tell(self, beat: Beat) -> None:
        self.beats.append(beat)

    def forbid(self, rule: str, /, **facts: str | int | Sequence[str]) -> None:
        """Stops the action, unless a GM has forced it."""
        if not self.force:
            raise Overrulable(rule, **facts)

    def able(self, character: int) -> Actor:
        """Someone who is about to act, which nobody does while out."""
        if (actor := self.actor(character)).out:
            self.forbid("dead" if actor.sheet.status == "dead" else "out", name=actor.sheet.name)
        return actor

    def nudged(self, name: str) -> int:
        return sum(nudge.change for nudge in self.nudges if nudge.roll == name)

    def exercise(self, character: int, traits: Sequence[str]) -> None:
        if sheet := self.sheets.get(character):
            exercised = Actor(sheet, self.rules).exercising(traits)
            if exercised != sheet.exercised:
                self.change(character, exercised=exercised)

    def roll(self, name: str, stake: Stake) -> Sum:
        self.exercise(stake.who.id, [term.label for term in stake.terms if term.trait])
        if not stake.dice:
            return Sum(stake.who, stake.label, None, stake.terms, stake.bonus)
        roll, nudged = self.dice.fudge(name, stake.dice), self.nudged(name)
        self.rollers[name] = stake.who.id
        total = roll.total + stake.bonus + nudged
        return Sum(stake.who, stake.label, roll, stake.terms, total, nudged)
