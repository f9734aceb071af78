"""Spending XP, and buying it with Fudge points."""

from collections.abc import Mapping

from attrs import evolve, frozen

from bot.errors import Forbidden, Overrulable, Rule
from bot.rules.engine.actor import Actor
from bot.rules.magic.kinds import magic_of
from bot.rules.model.character import Character
from bot.rules.model.ruleset import Ruleset
from bot.rules.progress.creation import gift_count


@frozen
class Advance:
    """A sheet after a purchase with XP, and the new level if a trait was raised."""

    sheet: Character
    cost: int  # the XP paid; a GM who forces it takes only what there is
    level: int | None = None


def is_attribute(sheet: Character, rules: Ruleset, trait: str) -> bool:
    """Whether a trait is an attribute. The sheet's own heading outranks the ruleset's lists."""
    return trait in sheet.attributes or (trait in rules.attributes and trait not in sheet.skills)


def _price(costs: Mapping[str, int], level: int) -> int | None:
    """The XP to reach a level. One below the table costs what its lowest does."""
    lowest = min((int(key) for key in costs if key != "else"), default=level)
    return costs.get(str(max(level, lowest)), costs.get("else"))


def _pay(sheet: Character, what: str, cost: int, force: bool) -> Advance:
    if sheet.xp < cost and not force:
        raise Overrulable(Rule.TOO_LITTLE_XP, name=sheet.name, what=what, cost=cost, xp=sheet.xp)
    paid = min(cost, sheet.xp)
    return Advance(evolve(sheet, xp=sheet.xp - paid, advanced=True), paid)


def raise_trait(actor: Actor, trait: str, force: bool = False) -> Advance:
    sheet, rules, terms = actor.sheet, actor.rules, actor.rules.advancement
    attribute = is_attribute(sheet, rules, trait)
    level = actor.level(trait) + 1
    unlearned = not attribute and trait not in sheet.skills and sheet.level is None
    if unlearned and terms.new_skill is not None:
        level = terms.new_skill
    cost = _price(terms.attributes if attribute else terms.skills, level)
    if cost is None:
        raise Forbidden(Rule.TOP_LEVEL, trait=trait, level=level - 1)

    if not force:
        if rules.trait(trait).magical and not magic_of(rules).has_magic(actor):
            raise Overrulable(Rule.NO_MAGIC_TO_LEARN, name=sheet.name, trait=trait)
        if terms.needs_exercise and trait not in sheet.exercised:
            raise Overrulable(Rule.NOT_EXERCISED, name=sheet.name, trait=trait)
        if attribute and terms.attribute_cap is not None and level > terms.attribute_cap:
            raise Overrulable(Rule.NEEDS_LEAVE, trait=trait, level=terms.attribute_cap)
        if 0 < terms.leave_from <= level:
            raise Overrulable(Rule.NEEDS_LEAVE, trait=trait, level=level - 1)
    if attribute:
        sheet = evolve(sheet, attributes={**sheet.attributes, trait: level})
    else:
        sheet = evolve(sheet, skills={**sheet.skills, trait: level})
    exercised = tuple(name for name in sheet.exercised if name != trait)
    return evolve(_pay(evolve(sheet, exercised=exercised), trait, cost, force), level=level)


def buy_gift(actor: Actor, gift: str, force: bool = False) -> Advance:
    sheet, cost = actor.sheet, actor.rules.advancement.gift
    if cost is None:
        raise Forbidden(Rule.GIFTS_NOT_SOLD)
    cost *= gift_count([gift], actor.rules)
    return _pay(evolve(sheet, gifts=(*sheet.gifts, gift)), gift, cost, force)


def buy_off(actor: Actor, fault: str, force: bool = False) -> Advance:
    sheet, cost = actor.sheet, actor.rules.advancement.fault
    if cost is None:
        raise Forbidden(Rule.FAULTS_STAY)
    faults = tuple(name for name in sheet.faults if name != fault)
    return _pay(evolve(sheet, faults=faults), fault, cost, force)


def convert(actor: Actor) -> Character:
    """Buys 1 XP with Fudge points."""
    sheet, price = actor.sheet, actor.rules.advancement.fudge_points_per_xp
    if (points := sheet.fudge_points) < price:
        raise Forbidden(Rule.TOO_FEW_POINTS, name=sheet.name, price=price, points=points)
    return evolve(sheet, fudge_points=points - price, xp=sheet.xp + 1)
