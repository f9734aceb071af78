"""Gifts and faults, and their effects. What each does is data, so no code knows one by name."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import Factory, frozen

from bot.rules.model.bounds import Aliases, Between, Entries, Prose


@frozen(kw_only=True)
class RollBonus:
    kind: Literal["roll"]
    amount: int
    traits: tuple[str, ...] = ()  # empty for any trait roll
    situational: bool = False  # counts only when the roller names it with `because`


@frozen(kw_only=True)
class SpellDefence:
    """Adds to every defence against a spell but a dodge."""

    kind: Literal["spell_defence"]
    amount: int


@frozen(kw_only=True)
class Soak:
    """Comes off every blow that is soaked."""

    kind: Literal["soak"]
    amount: int


@frozen(kw_only=True)
class Pain:
    """Replaces the penalties of the named levels on body tracks."""

    kind: Literal["pain"]
    penalties: Mapping[str, int] = Factory(dict)
    in_fight: Mapping[str, int] = Factory(dict)


@frozen(kw_only=True)
class GrantsMagic:
    kind: Literal["magic"]


@frozen(kw_only=True)
class SkillCost:
    """Changes what a group of skills costs at creation."""

    kind: Literal["skill_cost"]
    group: str
    cost: str


@frozen(kw_only=True)
class SkillPoints:
    """Changes the skill points given at creation."""

    kind: Literal["skill_points"]
    amount: int


@frozen(kw_only=True)
class Hands:
    """Limits the hands that a weapon may need."""

    kind: Literal["hands"]
    most: Annotated[int, Between(0, 2)]


GiftEffect = RollBonus | SpellDefence | Soak | Pain | GrantsMagic | SkillCost | SkillPoints | Hands


@frozen(kw_only=True)
class GiftOrFault:
    about: Prose = ""
    effects: Annotated[tuple[GiftEffect, ...], Entries(0, 12)] = ()
    counts_as: Annotated[int, Between(1, 10)] = 1  # so many gifts, at creation and in XP
    ruling: Prose = ""  # which of the effects are our ruling, and not in the source
    aliases: Aliases = ()
