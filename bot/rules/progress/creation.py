"""Checks a sheet against the budget for a new character. Going over only gives a warning."""

from collections.abc import Iterable
from math import ceil

from attrs import frozen

from bot.rules.engine import health
from bot.rules.engine.actor import Actor
from bot.rules.model.character import Character
from bot.rules.model.gifts import SkillCost, SkillPoints
from bot.rules.model.progress import PointBuy, Slots
from bot.rules.model.ruleset import Ruleset


@frozen
class Allowance:
    what: str
    spent: int
    allowed: int


@frozen
class Budget:
    allowances: tuple[Allowance, ...]
    legal: bool
    faults_spare: int = 0  # left after paying for what is over; negative if more are needed
    over_slots: tuple[str, ...] = ()  # skills too high for the slots left to them


def gift_count(gifts: Iterable[str], rules: Ruleset) -> int:
    """What those gifts come to, where a supernormal power counts as more than one."""
    listed = (health.listed_feature(name, rules.gifts) for name in gifts)
    return sum(each.counts_as if each else 1 for each in listed)


def _attribute_levels(sheet: Character, rules: Ruleset) -> int:
    """The levels spent. A secondary trait costs what it has over the attribute that it follows."""
    actor, total = Actor(sheet, rules), 0
    for name, level in sheet.attributes.items():
        follows = rules.trait(name).follows
        total += max(0, level - actor.level(follows)) if follows else level
    return total


def _skill_cost(sheet: Character, rules: Ruleset, buy: PointBuy, name: str, level: int) -> int:
    skill, gifts = rules.trait(name), health.gift_effects(sheet, rules, SkillCost)
    cost = next((effect.cost for _, effect in gifts if effect.group == skill.group), skill.cost)
    return level + buy.skill_costs[cost]


def _by_points(sheet: Character, rules: Ruleset, buy: PointBuy) -> Budget:
    counted = sum(not (trait.follows or trait.optional) for trait in rules.attributes.values())
    free = ceil(counted / 2) if buy.attribute_levels is None else buy.attribute_levels
    bonus = sum(effect.amount for _, effect in health.gift_effects(sheet, rules, SkillPoints))
    points = sum(_skill_cost(sheet, rules, buy, *skill) for skill in sheet.skills.items())
    allowances = (
        Allowance("attribute levels", _attribute_levels(sheet, rules), free),
        Allowance("skill points", points, buy.skill_points + bonus),
        Allowance("gifts", gift_count(sheet.gifts, rules), buy.free_gifts),
    )
    # In faults, scaled up so that the sums stay whole.
    unit = buy.fault_levels * buy.fault_points
    rates = (buy.fault_points, buy.fault_levels, unit)
    over = [(a.spent - a.allowed) * rate for a, rate in zip(allowances, rates, strict=True)]
    needed = sum(max(0, ceil(each / unit)) for each in ([sum(over)] if buy.free_trade else over))
    spare = len(sheet.faults) - needed
    return Budget(allowances, spare >= 0, spare)


def _by_slots(sheet: Character, rules: Ruleset, slots: Slots) -> Budget:
    allowances = (
        Allowance("attribute levels", _attribute_levels(sheet, rules), slots.attribute_levels),
        Allowance("skills", len(sheet.skills), len(slots.skills)),
        Allowance("gifts", gift_count(sheet.gifts, rules), slots.gifts),
    )
    best_first = sorted(sheet.skills, key=lambda name: -sheet.skills[name])
    filled = zip(best_first, slots.skills, strict=False)
    over = tuple(name for name, slot in filled if sheet.skills[name] > slot)
    missing = min(0, len(sheet.faults) - slots.faults)
    legal = not over and not missing and all(a.spent <= a.allowed for a in allowances)
    return Budget(allowances, legal, missing, over)


def budget(sheet: Character, rules: Ruleset) -> Budget:
    if isinstance(rules.creation, PointBuy):
        return _by_points(sheet, rules, rules.creation)
    return _by_slots(sheet, rules, rules.creation)
