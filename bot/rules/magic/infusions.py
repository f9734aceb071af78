"""Storing a spell in an item, and delivering it with a weapon hit."""

import re

from attrs import evolve

from bot.errors import Forbidden
from bot.rules.combat import attacks
from bot.rules.engine.actor import Actor
from bot.rules.engine.events import Trial
from bot.rules.engine.resolution import Scene
from bot.rules.engine.sums import Stake, Term, counting
from bot.rules.magic import domains
from bot.rules.model.character import Character
from bot.rules.model.magic.domains import Infusion
from bot.rules.model.names import fold
from bot.rules.model.ruleset import Ruleset

_VALUED = re.compile(r" \([-+]\d")  # gear of one's own that is put away, as in Axe (+4)


def materials(rules: Ruleset) -> list[str]:
    magic = domains.system(rules)
    held = {focus for domain in magic.domains.values() for focus in domain}
    return [*magic.living, *(n for n, f in magic.foci.items() if n in held and not f.ethereal)]


def labelled(sheet: Character) -> dict[str, Infusion]:
    """Each choice of infusion, by its item, and its spell too where like items hold others."""
    found: dict[str, Infusion] = {}
    for each in sheet.infusions:
        mixed = any(o.item == each.item and o.spell != each.spell for o in sheet.infusions)
        found.setdefault(f"{each.item}: {each.spell}" if mixed else each.item, each)
    return found


def carrier(actor: Actor, infusion: Infusion) -> str | None:
    """The weapon that must deliver it: blank for any, and None while that weapon is put away."""
    if infusion.item in actor.arms:
        return infusion.item
    weapons = actor.rules.weapons.items()
    listed = {fold(each) for name, weapon in weapons for each in (name, *weapon.aliases)}
    return None if fold(infusion.item) in listed or _VALUED.search(infusion.item) else ""


def infuse(scene: Scene, caster: int, name: str, item: str, material: str, modifier: int) -> None:
    """Stores a spell and its casting roll in an item.

    An ethereal focus goes only into something alive, or into a material of a domain that
    holds that focus and that the caster has.
    """
    actor, magic = scene.actor(caster), domains.system(scene.rules)
    focus, means = magic.spells[name].focus, domains.means_of(actor, name)
    with domains.paying(scene, caster, name):
        fit = [
            each
            for each in materials(scene.rules)
            if each in magic.living
            or any({focus, each} <= {*magic.domains[domain]} for domain in domains.domains(actor))
        ]
        if magic.foci[focus].ethereal and material not in fit:
            scene.forbid("wrong_material", focus=focus, material=material, fit=fit)
        sheet = scene.sheets[caster]
        carried = sheet.items.get(item, 0) + any(gear.name == item for gear in sheet.weapons)
        if carried <= sum(infusion.item == item for infusion in sheet.infusions):
            if carried:
                raise Forbidden("already_infused", item=item)
            scene.change(caster, items={**sheet.items, item: 1})
        result = scene.roll("attack", domains.casting_stake(actor, means, modifier))
        stored = Infusion(item, name, result.total, actor.level(means.focus), sheet.scale)
        scene.change(caster, infusions=(*sheet.infusions, stored))
        scene.tell(Trial(result, None, "infuse", f"{item} with {name}"))


def deliver(scene: Scene, bearer: int, target: int, infusion: Infusion, defence: str) -> None:
    """A weapon hit has carried a stored spell home: the target defends against its old roll."""
    actor, magic, sheet = scene.actor(bearer), domains.system(scene.rules), scene.sheets[bearer]
    means = domains.means_of(actor, infusion.spell)
    if infusion not in sheet.infusions:
        raise Forbidden("infusion_gone", item=infusion.item)
    left = list(sheet.infusions)
    left.remove(infusion)
    scene.change(bearer, infusions=tuple(left))

    stored = {
        "@focus": Term(means.focus, infusion.focus_level),
        "@scale": Term("Scale", infusion.scale),
    }
    terms = counting(*(stored[mark] for mark in means.profile.offence if mark in stored))
    power = Stake(actor.who, "damage", means.profile.damage_dice, terms)
    recorded = Stake(actor.who, infusion.item, 0, (Term("recorded roll", infusion.result),))
    if magic.spells[infusion.spell].does == "heal":
        domains.heal(scene, infusion.spell, recorded, power, [target], "infusion ")
        return
    exchange = domains.aim(actor, scene.actor(target), means, defence, 0, scene.force)
    exchange = evolve(exchange, attack=recorded, blow=evolve(exchange.blow, offence=power))
    if (damage_factor := attacks.clash(scene, exchange, prefix="infusion ")) is not None:
        domains.take_effect(scene, exchange, damage_factor, bearer)
