"""The state of one action as it plays out: who is in it, its dice, and the events so far."""

from collections.abc import Collection, Mapping, Sequence
from typing import TypedDict, Unpack

from attrs import Factory, define, evolve, frozen

from bot.errors import Overrulable, Rule
from bot.message import Fact
from bot.rules.dice.rolls import Dice
from bot.rules.engine.actor import Actor
from bot.rules.engine.events import Event
from bot.rules.engine.landings import Landing
from bot.rules.engine.sums import PendingRoll, RollResult
from bot.rules.model.character import Character, UsedThisTurn
from bot.rules.model.damage_types import Trauma
from bot.rules.model.effects import Effect
from bot.rules.model.magic.domains import BorrowedMagic, Infusion
from bot.rules.model.magic.mana import Enchantment, ManaSpent, SlowSpell
from bot.rules.model.ruleset import Ruleset
from bot.rules.model.tracks import Wound
from bot.rules.model.turns import Turn


@frozen
class FudgeSpend:
    """A Fudge point: who spent it, on which named roll, and which way."""

    by: int
    roll: str
    change: int


@frozen
class Snapshot:
    """A character's sheet and their fight's turn at the moment of an action, kept for a replay."""

    sheet: Character
    turn: Turn | None = None


class SheetChanges(TypedDict, total=False):
    """The fields of a `Character` that an action can change."""

    faults: tuple[str, ...]
    items: Mapping[str, int]
    wielded: str
    wounds: tuple[Wound, ...]
    exerted: bool
    effects: tuple[Effect, ...]
    exercised: tuple[str, ...]
    rest_days: int
    borrowed_life: int
    charges: tuple[BorrowedMagic, ...]
    boost: BorrowedMagic | None
    infusions: tuple[Infusion, ...]
    charms: tuple[Enchantment, ...]
    traumas: tuple[Trauma, ...]
    defences: UsedThisTurn
    attacks: UsedThisTurn
    drain: ManaSpent | None
    ritual: SlowSpell | None


def numbered(name: str, index: int) -> str:
    """The name of a roll that each of several targets makes."""
    return f"{name} {index + 1}" if index else name


@define
class Resolution:
    """One action in progress. The rules roll its dice, change its sheets and add to its events.

    Rolls are worked out from `read`, and changes land on `sheets`. The two are the same when an
    action is first made. In a revision `read` has the sheets as they were and `sheets` has them
    as they are, so that later events neither alter its arithmetic nor get lost.
    """

    rules: Ruleset
    dice: Dice
    read: dict[int, Snapshot]
    sheets: dict[int, Character]
    spends: Sequence[FudgeSpend] = ()
    force: bool = False
    unwitting: Collection[int] = ()  # whose players don't know of the roll, and mustn't find out
    events: list[Event] = Factory(list)
    rollers: dict[str, int] = Factory(dict)  # each named roll, and whose it is
    landings: list[Landing] = Factory(list)  # kept so that they can be marked again

    @classmethod
    def of(cls, rules: Ruleset, dice: Dice, *snapshots: Snapshot) -> "Resolution":
        read = {each.sheet.id: each for each in snapshots}
        return cls(rules, dice, read, {key: each.sheet for key, each in read.items()})

    def actor(self, character: int) -> Actor:
        snapshot = self.read[character]
        return Actor(snapshot.sheet, self.rules, snapshot.turn)

    def change(self, character: int, **parts: Unpack[SheetChanges]) -> None:
        snapshot, sheet = self.read[character], self.sheets[character]
        self.sheets[character] = changed = evolve(sheet, **parts)
        read = changed if snapshot.sheet is sheet else evolve(snapshot.sheet, **parts)
        self.read[character] = Snapshot(read, snapshot.turn)

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def forbid_unless_forced(self, rule: Rule, /, **facts: Fact) -> None:
        """Stops the action, unless a GM has forced it."""
        if not self.force:
            raise Overrulable(rule, **facts)

    def able(self, character: int) -> Actor:
        """The actor for a character who is about to act. Forbids it if they are out."""
        if (actor := self.actor(character)).out:
            rule = Rule.DEAD if actor.sheet.status == "dead" else Rule.OUT
            self.forbid_unless_forced(rule, name=actor.sheet.name)
        return actor

    def fudged(self, name: str) -> int:
        """What Fudge points add to the roll of that name."""
        return sum(spend.change for spend in self.spends if spend.roll == name)

    def exercise(self, character: int, traits: Sequence[str]) -> None:
        """Records that the traits were used, where only used traits can be raised."""
        if character not in self.unwitting and (sheet := self.sheets.get(character)):
            exercised = Actor(sheet, self.rules).exercising(traits)
            if exercised != sheet.exercised:
                self.change(character, exercised=exercised)

    def foresee_blow(self, damage: int, soak: int, index: int = 0, prefix: str = "") -> None:
        """Notes the dice of a blow that may not land, so that totals given for it are no excess."""
        self.dice.foresee(numbered(prefix + "damage", index), damage)
        self.dice.foresee(numbered(prefix + "soak", index), soak)

    def roll(self, name: str, pending: PendingRoll) -> RollResult:
        """Rolls under a name, by which a replay finds the same dice and a Fudge point its roll."""
        self.exercise(pending.who.id, [term.label for term in pending.terms if term.trait])
        if not pending.dice:
            return RollResult(pending.who, pending.label, None, pending.terms, pending.bonus)
        roll, fudged = self.dice.fudge(name, pending.dice), self.fudged(name)
        self.rollers[name] = pending.who.id
        total = roll.total + pending.bonus + fudged
        return RollResult(pending.who, pending.label, roll, pending.terms, total, fudged)
