"""How a ruleset makes, improves and mends characters."""

from collections.abc import Mapping
from typing import Literal

from attrs import Factory, frozen


@frozen(kw_only=True)
class PointBuy:
    kind: Literal["points"]
    attribute_levels: int | None = None  # None is half the number of attributes, rounded up
    skill_points: int
    skill_costs: Mapping[str, int]  # what each difficulty adds to a skill's level
    free_gifts: int
    # What one fault buys: a gift, or this many attribute levels, or this many skill points.
    fault_levels: int
    fault_points: int
    free_trade: bool = False  # unspent levels, points and gifts buy each other at those rates


@frozen(kw_only=True)
class Slots:
    kind: Literal["slots"]
    attribute_levels: int
    gifts: int
    faults: int
    skills: tuple[int, ...]  # the level of each slot, best first


@frozen(kw_only=True)
class Advancement:
    """XP costs. The tables are keyed by the level reached, and `else` serves for the rest."""

    skills: Mapping[str, int]
    attributes: Mapping[str, int]
    new_skill: int | None = None  # where a skill not on the sheet starts, if it must be learned
    attribute_cap: int | None = None  # higher needs the GM's leave
    gift: int | None = None  # None: gifts can't be bought
    fault: int | None = None  # None: faults can't be bought off
    needs_exercise: bool = False
    fudge_points_per_xp: int


@frozen(kw_only=True)
class Recovery:
    # Track by track, the levels that one day of rest clears; `all` stands for every level.
    daily: Mapping[str, tuple[str, ...]] = Factory(dict)
    short: Mapping[str, tuple[str, ...]] = Factory(dict)  # the same for a rest of under a day
    weekly: tuple[str, ...] = ()  # tracks whose wounds drop a level every `week` days of rest
    week: int = 7
    skills: tuple[str, ...] = ()  # a healer rolls the best of these
    treats: tuple[str, ...] = ()  # the tracks that a healer can treat
    results: tuple[int, ...] = ()  # the least result that lowers every wound 1, 2, 3... levels
    floor: str = ""  # a wound lowered below this level is healed
