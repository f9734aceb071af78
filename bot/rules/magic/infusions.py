"""Storing a spell in an item, and delivering it with a weapon hit."""

import re

from attrs import evolve

from bot.errors import Forbidden, Rule
from bot.rules.combat import attacks
from bot.rules.dice.rolls import TRAIT_DICE
from bot.rules.engine.actor import Actor
from bot.rules.engine.checks import UNAWARE
from bot.rules.engine.events import UnopposedRoll
from bot.rules.engine.resolution import Resolution
from bot.rules.engine.sums import PendingRoll, Term, nonzero
from bot.rules.magic import domains
from bot.rules.magic.interface import Casting
from bot.rules.model.character import Character
from bot.rules.model.magic.domains import Infusion
from bot.rules.model.names import fold
from bot.rules.model.ruleset import Ruleset

_VALUED = re.compile(r" \([-+]\d")  # gear of one's own that is put away, as in Axe (+4)


def materials(rules: Ruleset) -> list[str]:
    """What an ethereal focus might go into: living things, and the domains' physical foci."""
    magic = domains.require(rules)
    held = {focus for domain in magic.domains.values() for focus in domain}
    return [*magic.living, *(n for n, f in magic.foci.items() if n in held and not f.ethereal)]


def labelled(sheet: Character) -> dict[str, Infusion]:
    """A sheet's infusions by label: the item, with the spell too where like items differ."""
    found: dict[str, Infusion] = {}
    for each in sheet.infusions:
        mixed = any(o.item == each.item and o.spell != each.spell for o in sheet.infusions)
        found.setdefault(f"{each.item}: {each.spell}" if mixed else each.item, each)
    return found


def carrier(actor: Actor, infusion: Infusion) -> str | None:
    """The infused weapon's name: blank if the item is no weapon, None if it is put away."""
    if infusion.item in actor.arms:
        return infusion.item
    weapons = actor.rules.weapons.items()
    listed = {fold(each) for name, weapon in weapons for each in (name, *weapon.aliases)}
    return None if fold(infusion.item) in listed or _VALUED.search(infusion.item) else ""


def infuse(
    resolution: Resolution, caster: int, name: str, item: str, material: str, modifier: int
) -> None:
    """Stores a spell and its casting roll in an item.

    An ethereal focus goes only into something alive, or into a material of a domain that
    holds that focus and that the caster has.
    """
    actor, magic = resolution.actor(caster), domains.require(resolution.rules)
    system, focus = domains.DomainSystem(resolution.rules, magic), magic.spells[name].focus
    source = system.source(actor, Casting(spell=name))
    with system.paying(resolution, caster, name):
        held = (magic.domains[domain] for domain in system.domains(actor))
        usable = {*magic.living, *(each for foci in held if focus in foci for each in foci)}
        fit = [each for each in materials(resolution.rules) if each in usable]
        if magic.foci[focus].ethereal and material not in fit:
            resolution.forbid_unless_forced(
                Rule.WRONG_MATERIAL, focus=focus, material=material, fit=fit
            )
        sheet = resolution.sheets[caster]
        carried = sheet.items.get(item, 0) + any(gear.name == item for gear in sheet.weapons)
        if carried <= sum(infusion.item == item for infusion in sheet.infusions):
            if carried:
                raise Forbidden(Rule.ALREADY_INFUSED, item=item)
            resolution.change(caster, items={**sheet.items, item: 1})
        result = resolution.roll("attack", domains.casting_roll(actor, source, modifier))
        stored = Infusion(item, name, result.total, actor.level(source.focus), sheet.scale)
        resolution.change(caster, infusions=(*sheet.infusions, stored))
        resolution.tell(UnopposedRoll(result, None, "infuse", f"{item} with {name}"))


def foresee(resolution: Resolution, target: int, infusion: Infusion, defence: str) -> None:
    """Notes the rolls that delivering the spell would take, before the weapon has hit."""
    spell = domains.require(resolution.rules).spells[infusion.spell]
    profile, opposed = resolution.rules.attacks[spell.profile], spell.does != "heal"
    if opposed and defence != UNAWARE and not resolution.actor(target).helpless:
        resolution.dice.foresee("infusion defence", TRAIT_DICE)
    soak = profile.soak_dice if opposed else 0
    resolution.foresee_blow(profile.damage_dice, soak, prefix="infusion ")


def deliver(
    resolution: Resolution, bearer: int, target: int, infusion: Infusion, defence: str
) -> None:
    """Delivers a stored spell after a weapon hit. The target defends against its recorded roll."""
    actor, sheet = resolution.actor(bearer), resolution.sheets[bearer]
    system = domains.DomainSystem(resolution.rules, domains.require(resolution.rules))
    source = system.source(actor, Casting(spell=infusion.spell))
    if infusion not in sheet.infusions:
        raise Forbidden(Rule.INFUSION_GONE, item=infusion.item)
    left = list(sheet.infusions)
    left.remove(infusion)
    resolution.change(bearer, infusions=tuple(left))

    focus, scale = Term(source.focus, infusion.focus_level), Term("Scale", infusion.scale)
    stored = {"@focus": focus, "@scale": scale}
    terms = nonzero(*(stored[mark] for mark in source.profile.offence if mark in stored))
    power = PendingRoll(actor.who, "damage", source.profile.damage_dice, terms)
    recorded = PendingRoll(actor.who, infusion.item, 0, (Term("recorded roll", infusion.result),))
    if system.data.spells[infusion.spell].does == "heal":
        domains.heal(resolution, infusion.spell, recorded, power, [target], "infusion ")
        return
    defender, force = resolution.actor(target), resolution.force
    source = system.facing(source, defender)
    # The item has struck already, so cover is no help against its spell.
    exchange = attacks.build_exchange(actor, defender, source, defence, force=force, touch=True)
    exchange = evolve(exchange, attack=recorded, blow=evolve(exchange.blow, offence=power))
    if (factor := attacks.roll_exchange(resolution, exchange, prefix="infusion ")) is not None:
        domains.take_effect(resolution, exchange, factor, bearer)
