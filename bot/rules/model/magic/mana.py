"""Two kinds of magic that roll against a difficulty: one paid in mana, and one met by saves."""

from collections.abc import Mapping
from typing import Literal

from attrs import Factory, frozen

from bot.rules.model.magic.common import MagicRules
from bot.rules.model.turns import TurnStamp

DesignKind = Literal["damaging", "protective", "healing", "other"]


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
    about: str = ""


@frozen(kw_only=True)
class TimeCost:
    mana: int
    seconds: int


@frozen(kw_only=True)
class ManaMagic(MagicRules):
    kind: Literal["mana"]
    pool: int
    pool_trait: str
    regained: int  # at the start of the caster's turn
    turn_seconds: int
    colleges: tuple[str, ...]
    realms: tuple[str, ...]
    effects: Mapping[str, int]
    durations: Mapping[str, TimeCost]
    casting_times: Mapping[str, TimeCost]
    ranges: Mapping[str, int]
    size_mana: int  # for each step of Scale above 0
    sizes_a_level: int  # so many steps make it a level harder
    least_mana: int
    fight_seconds: int  # a spell that lasts longer outlasts a fight
    kinds: Mapping[str, DesignKind] = Factory(dict)  # by College, unless a design says
    profile: str
    spells: Mapping[str, Design] = Factory(dict)


@frozen
class Enchantment:
    """Mana in an item: so much for each cast of its spell, or with none a powerstone's store."""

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
    """A slow spell that has been begun."""

    spell: str
    ready: TurnStamp
