"""What an action came to, as the beats of a short story that a card then tells."""

from typing import Literal

from attrs import frozen

from bot.rules.dice.expression import Expression, Worked
from bot.rules.engine.health import TrackView
from bot.rules.engine.sums import Sum, Term, Who
from bot.rules.model.character import Effect
from bot.rules.model.tracks import PLAIN, Nature, Wound


@frozen
class Rolled:
    """Dice notation. `worked` is empty where an NPC's side is closed."""

    who: Who | None
    expression: Expression
    worked: tuple[Worked, ...]
    modifiers: tuple[Term, ...]
    totals: tuple[int, ...]
    difficulty: int | None
    nudged: int = 0


@frozen
class Trial:
    """An unopposed roll, which succeeds if it meets its difficulty."""

    sum: Sum
    difficulty: int | None = None
    kind: Literal["check", "cast", "save", "infuse", "treat"] = "check"
    subject: str = ""  # the spell, or the item infused

    @property
    def margin(self) -> int:
        return self.sum.total - (self.difficulty or 0)


@frozen
class Contest:
    """An opposed roll. With `means` it is an attack, by that weapon or spell."""

    attack: Sum
    defence: Sum
    relative_degree: int
    won: bool
    means: str | None = None
    riposte: bool = False  # the one attacked won a simultaneous round, and is shown as attacker


@frozen
class Readings:
    """Under `armour_scale`, the blow less the armour alone, and less everything else."""

    through_armour: int
    shaken: int
    # What kind of blow it is, for whoever takes a share of it.
    track: str = ""
    nature: Nature = PLAIN


@frozen
class Damage:
    damage_factor: int
    offence: Sum | None = None  # None where a GM gave the amount
    defence: Sum | None = None
    degree: int = 0  # as much of the relative degree as was added
    graze: bool = False
    readings: Readings | None = None
    bruise: bool = False


@frozen
class Mark:
    track: str
    dealt: str
    box: str | None  # None when there was no room
    capped: bool = False  # it may not overflow further, and so is lost rather than beyond the track


@frozen
class Harm:
    who: Who
    marks: tuple[Mark, ...]
    tracks: tuple[TrackView, ...]
    out: bool
    absorbed: int = 0  # by borrowed life
    strain: bool = False


@frozen
class Relief:
    who: Who
    eased: tuple[tuple[Wound, str | None], ...]  # each wound, and the box that it is now in
    tracks: tuple[TrackView, ...]
    fault: str = ""  # one that therapy removed


@frozen
class Tally:
    """Something counted that went up or down, such as borrowed life."""

    who: Who
    what: str
    change: int
    left: int


@frozen
class Remark:
    who: Who
    kind: Literal["passes_out", "second_attack"]


@frozen
class Payment:
    """A spell's mana, with a term for each thing that paid."""

    sum: Sum


@frozen
class Begun:
    """A slow spell, which is paid for and rolled when it is finished."""

    who: Who
    spell: str
    turns: int


@frozen
class Affected:
    who: Who
    effect: Effect
    rounds: int | None


@frozen
class Shared:
    """What went through armour, on a component that has no sheet."""

    component: str
    amount: int


Turnout = Literal["healed", "lowered", "failed", "worsened", "fault"]
Awaited = Literal["", "roll", "rest", "worsening", "care", "treatment", "caster", "nothing"]


@frozen
class Step:
    """One day's news of a wound. `result` is None where nothing was rolled."""

    day: int
    turnout: Turnout
    now: str = ""  # the level, or the fault, that it became
    result: int | None = None
    difficulty: int = 0


@frozen
class Course:
    """How one wound fared over a rest."""

    wound: Wound
    steps: tuple[Step, ...]
    left: Wound | None
    awaits: Awaited
    may_scar: bool


@frozen
class Convalescence:
    who: Who
    courses: tuple[Course, ...]
    tracks: tuple[TrackView, ...]


Beat = (
    Rolled
    | Trial
    | Contest
    | Damage
    | Harm
    | Relief
    | Tally
    | Remark
    | Payment
    | Begun
    | Affected
    | Shared
    | Convalescence
)
