"""Effects as a sheet holds them, and the conditions of a ruleset from which some are made."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import Factory, frozen

from bot import limits
from bot.rules.model.bounds import Aliases, Between, Entries, Prose
from bot.rules.model.turns import TurnStamp

# What a modifier can apply to, besides one trait.
EVERY_ROLL = "all"  # an effect stores this as a blank
ROLL_KINDS = ("attack", "defence", "check", "initiative")
SPAN_KINDS = ("melee", "ranged", "melee defence", "ranged defence")  # the first two are attacks
DAMAGE_KINDS = ("damage", "soak")
KINDS = (*ROLL_KINDS, *SPAN_KINDS, *DAMAGE_KINDS)
AIMED = "aimed"  # a condition's `attack`, which leaves out a spell that is cast at nobody

# What an effect can stop. `everything` also passes over their turn, and leaves them no defence.
Bar = Literal["action", "move", "flee", "riposte", "everything"]
# What can end an effect early. `use` is a roll that it counts in, `action` is the turn's, and
# `fight` is entering one.
Trigger = Literal["wound", "move", "treatment", "use", "action", "fight"]
Lasts = Literal["fight", "this turn", "until next turn", "through next turn"]
Span = Literal["melee", "ranged"]


@frozen
class Modifier:
    amount: int
    to: str = ""  # a trait, a kind of roll, or blank for every trait roll


@frozen
class Effect:
    """Something passing on a character, such as a blessing or a condition.

    It holds all of its own rules, so no later change to the ruleset alters it. With no `ends`, it
    lasts as `until` says.
    """

    name: str
    modifier: int = 0
    applies_to: str = ""  # as `Modifier.to`
    ends: TurnStamp | None = None  # it ends as that turn begins
    until: Literal["removed", "rest", "fight"] = "removed"  # a rest ends `fight` too
    days: int = 0  # the days of rest still needed, for one that lasts until a rest
    own: bool = False  # the player may end it; otherwise only a GM may
    through: bool = False  # it lasts through the turn that `ends` names
    modifiers: tuple[Modifier, ...] = ()  # a condition's, besides any `modifier`
    bars: tuple[Bar, ...] = ()
    damage: int = 0  # a damage factor on each of their turns
    wound_type: str = ""  # of that damage
    ends_on: tuple[Trigger, ...] = ()
    holder: int | None = None  # whose grip it is
    condition: str = ""  # the one whose rules a spell's effect has
    caster: int | None = None  # of a spell that holds them, who needn't stay near

    @property
    def counts_as(self) -> str:
        """The name of the condition that it is, if it is one."""
        return self.condition or self.name

    @property
    def held_by(self) -> int | None:
        """Whom they must beat to break free. None for a hold that a GM gave."""
        return self.holder or self.caster

    @property
    def all_modifiers(self) -> tuple[Modifier, ...]:
        own = (Modifier(self.modifier, self.applies_to),) if self.modifier else ()
        return own + self.modifiers


@frozen(kw_only=True)
class Condition:
    """A ruleset's entry for an effect that brings its own rules, such as Prone."""

    about: Prose = ""
    # By a trait, a kind of roll, or `all`.
    modifiers: Annotated[
        Mapping[str, Annotated[int, Between(-limits.MODIFIER, limits.MODIFIER)]], Entries(0, 8)
    ] = Factory(dict)
    bars: tuple[Bar, ...] = ()
    damage: Annotated[int, Between(0, limits.DAMAGE)] = 0
    wound_type: str = ""
    lasts: Lasts = "fight"
    ends_on: tuple[Trigger, ...] = ()
    held: bool = False  # whoever gives it by a manoeuvre holds them
    aliases: Aliases = ()
