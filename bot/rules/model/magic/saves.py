"""Magic by saves: a roll against the spell's difficulty, which a target may then resist."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import Factory, frozen

from bot import limits
from bot.rules.model.bounds import Aliases, Between, Entries, Prose
from bot.rules.model.magic.common import MagicRules


@frozen(kw_only=True)
class Spell:
    difficulty: int
    save: str = ""  # the trait with which a target can negate it
    damage: int | None = None
    wound_type: str = ""
    heals: int | None = None  # with the margin, the damage factor that it can mend
    lasts: bool = False  # it leaves an effect of its name
    modifier: int = 0
    applies_to: str = ""
    condition: str = ""  # whose rules its effect has
    touch: bool = False  # its target must be within melee distance
    rounds: Annotated[int, Between(0, limits.ROUNDS)] = 0  # 0 is until the fight ends, or a rest
    about: Prose = ""
    aliases: Aliases = ()


@frozen(kw_only=True)
class SaveMagic(MagicRules):
    kind: Literal["saves"]
    rolls: Annotated[tuple[str, ...], Entries(1, 6)]
    word_bonus: int  # a ladder word's difficulty is its level plus this
    saves: tuple[str, ...]
    profile: str
    spells: Mapping[str, Spell] = Factory(dict)
