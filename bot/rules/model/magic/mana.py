"""Magic paid for in mana, as a ruleset describes it and as a sheet holds it."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import Factory, frozen

from bot import limits
from bot.rules.model.bounds import Amount, Between, Entries, Prose, Rate
from bot.rules.model.magic.common import MagicRules
from bot.rules.model.turns import TurnStamp

DesignKind = Literal["damaging", "protective", "healing", "enhancing", "hindering", "other"]
SIGNS = {"enhancing": 1, "hindering": -1}  # the kinds that carry a modifier, and which way
Seconds = Annotated[int, Between(0, limits.REST_DAYS * 24 * 60 * 60)]


@frozen(kw_only=True)
class Design:
    """A spell made of a College and a Realm. A blank part is the first of the ruleset's."""

    college: str
    realm: str
    effect: str  # a ladder word, which is also its difficulty
    duration: str = ""
    casting_time: str = ""
    range: str = ""
    size: int = 0
    kind: Literal["", DesignKind] = ""  # blank for its College's
    component: str = ""
    wound_type: str = ""
    # The traits and kinds of roll that it enhances or hinders, by as much as its effect gives.
    modifies: Annotated[tuple[str, ...], Entries(0, 8)] = ()
    condition: str = ""  # whose rules its effect has
    about: Prose = ""


@frozen(kw_only=True)
class TimeCost:
    mana: int
    seconds: Seconds


@frozen(kw_only=True)
class ManaMagic(MagicRules):
    kind: Literal["mana"]
    pool: int
    pool_trait: str
    regained: Amount  # at the start of the caster's turn
    turn_seconds: Annotated[int, Between(1, 3_600)]
    colleges: Annotated[tuple[str, ...], Entries(1, 25)]
    realms: Annotated[tuple[str, ...], Entries(1, 25)]
    effects: Annotated[Mapping[str, Amount], Entries(1, 12)]
    # The size of a spell's modifier, by its effect. One that isn't listed gives none.
    modifiers: Annotated[Mapping[str, Amount], Entries(0, 12)] = Factory(dict)
    durations: Annotated[Mapping[str, TimeCost], Entries(1, 25)]
    casting_times: Annotated[Mapping[str, TimeCost], Entries(1, 25)]
    ranges: Annotated[Mapping[str, int], Entries(1, 25)]
    touch: str = ""  # the range at which a target must be within melee distance
    size_mana: Amount  # for each step of Scale above 0
    sizes_a_level: Rate  # so many steps make it a level harder
    least_mana: Amount
    fight_seconds: Seconds  # a spell that lasts longer outlasts a fight
    kinds: Mapping[str, DesignKind] = Factory(dict)  # by College, unless a design says
    profile: str
    spells: Mapping[str, Design] = Factory(dict)


@frozen
class Enchantment:
    """An item that holds mana: towards each cast of its spell, or with no spell, a powerstone."""

    item: str
    mana: int
    spell: str = ""


@frozen
class ManaSpent:
    """The mana that was missing from a pool at one moment of a fight."""

    since: TurnStamp
    mana: int


@frozen
class SlowSpell:
    """A spell that takes several turns to cast, and the turn on which it will be ready."""

    spell: str
    ready: TurnStamp
