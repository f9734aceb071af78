"""Casting by domains and foci: who may, at what cost, and what each spell does."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from attrs import evolve

from bot.errors import Forbidden
from bot.rules.combat import attacks, blows
from bot.rules.combat.attacks import Exchange
from bot.rules.combat.blows import Blow, Means
from bot.rules.combat.wounds import harm
from bot.rules.engine import health
from bot.rules.engine.actor import Actor
from bot.rules.engine.checks import UNAWARE
from bot.rules.engine.events import Tally, Trial
from bot.rules.engine.resolution import Scene, numbered
from bot.rules.engine.sums import Stake, Term
from bot.rules.healing import recovery
from bot.rules.model.gifts import GrantsMagic
from bot.rules.model.magic.domains import Borrowed, DomainMagic
from bot.rules.model.ruleset import Ruleset
from bot.rules.model.tracks import PLAIN, Lethality, Nature

_STRAIN = 1  # the damage factor that finds the lowest free box


def system(rules: Ruleset) -> DomainMagic:
    if not isinstance(rules.magic, DomainMagic):
        raise Forbidden("no_domain_magic", ruleset=rules.name)
    return rules.magic


def has_magic(actor: Actor) -> bool:
    return actor.gifted or bool(actor.sheet.charges) or actor.sheet.boost is not None


def domains(actor: Actor) -> tuple[str, ...]:
    """Their own domains and those that borrowed magic brings; none without any magic."""
    sheet = actor.sheet
    borrowed = [*sheet.charges, *([sheet.boost] if sheet.boost else [])]
    names = [*sheet.domains, *(name for source in borrowed for name in source.domains)]
    return tuple(dict.fromkeys(names)) if has_magic(actor) else ()


def _holds(magic: DomainMagic, names: Sequence[str], focus: str) -> bool:
    return any(focus in magic.domains.get(name, ()) for name in names)


def castable(actor: Actor) -> list[str]:
    magic, known = system(actor.rules), domains(actor)
    if "no_casting" in health.states(actor.sheet, actor.rules):
        return []
    return [name for name, spell in magic.spells.items() if _holds(magic, known, spell.focus)]


def means_of(
    caster: Actor, name: str, damage_type: str = "", lethality: str = "", nature: Nature = PLAIN
) -> Means:
    """A spell as a means of attack. Only a physical focus has a choice of type and track."""
    rules, magic = caster.rules, system(caster.rules)
    spell = magic.spells[name]
    profile = rules.attacks[spell.profile]
    chosen = rules.lethality(lethality or profile.lethality)
    if (damage_type or lethality) and magic.foci[spell.focus].ethereal:
        raise Forbidden("fixed_damage", spell=name)
    if lethality and (chosen.also or rules.tracks[chosen.track].kind != "body"):
        raise Forbidden("body_track_only", spell=name)
    means = Means(
        name=name,
        profile=profile,
        lethality=chosen,
        damage_type=damage_type or spell.damage_type,
        ranged=True,
        casting=caster.casting,
        focus=magic.foci[spell.focus].skill,
        nature=Nature(spell.wound_type),
    )
    return blows.typed(means, rules, nature)


def facing(means: Means, target: Actor) -> Means:
    """Only a defender who can control the focus may twist it away."""
    return evolve(means, twistable=means.name in castable(target))


def aim(
    caster: Actor, target: Actor, means: Means, defence: str, modifier: int, force: bool
) -> Exchange:
    return attacks.aim(
        caster, target, facing(means, target), defence, modifier=modifier, force=force
    )


def casting_stake(caster: Actor, means: Means, modifier: int) -> Stake:
    traits = means.traits(means.profile.rolls)
    return caster.stake(traits, "attack", Term("modifier", modifier), casting=True)


def steering_stake(caster: Actor, modifier: int) -> Stake:
    """With no target, a physical focus is an unopposed roll of the controlling skill."""
    return caster.stake([system(caster.rules).control], "attack", Term("modifier", modifier))


def check_caster(scene: Scene, caster: int, spell: str) -> None:
    actor, magic = scene.actor(caster), system(scene.rules)
    name, focus = actor.sheet.name, magic.spells[spell].focus
    if not has_magic(actor):
        gifts = scene.rules.gifts.items()
        needed = [n for n, gift in gifts if any(isinstance(e, GrantsMagic) for e in gift.effects)]
        scene.forbid("no_magic", name=name, gifts=needed)
    if "no_casting" in health.states(actor.sheet, scene.rules):
        scene.forbid("drained", name=name)
    if not _holds(magic, domains(actor), focus):
        needed = [domain for domain, held in magic.domains.items() if focus in held]
        scene.forbid("outside_domains", name=name, focus=focus, domains=needed)


@contextmanager
def paying(scene: Scene, caster: int, spell: str) -> Iterator[None]:
    """Around any cast. The caster's own gift is free; a charge is spent; a boost strains."""
    check_caster(scene, caster, spell)
    actor, magic = scene.actor(caster), system(scene.rules)
    sheet, focus = actor.sheet, magic.spells[spell].focus
    known = (*sheet.domains, *(sheet.boost.domains if sheet.boost else ()))
    own = actor.gifted and _holds(magic, sheet.domains, focus)
    charge = next((c for c in sheet.charges if _holds(magic, known + c.domains, focus)), None)
    with attacks.exertion(scene, caster):
        yield
        if own:
            return
        if charge:
            left = list(scene.sheets[caster].charges)
            left.remove(charge)
            scene.change(caster, charges=tuple(left))
            scene.tell(Tally(actor.who, "stolen charges", -1, len(left)))
        elif sheet.boost:
            harm(scene, caster, _STRAIN, Lethality(track=magic.strain_track), strain=True)


def take_effect(scene: Scene, exchange: Exchange, damage_factor: int, recipient: int) -> None:
    spell, target = system(scene.rules).spells[exchange.means.name], exchange.defence.who.id
    if spell.does == "purify":
        recovery.mend(scene, target, [exchange.blow.lethality.track], damage_factor, recipient)
        return
    stolen = Borrowed(scene.sheets[target].domains)
    harmed = blows.deal(scene, exchange.blow, damage_factor)
    sheet, who = scene.sheets[recipient], scene.actor(recipient).who
    if spell.drains == "life" and damage_factor > 0:
        life = sheet.borrowed_life + damage_factor
        scene.change(recipient, borrowed_life=life)
        scene.tell(Tally(who, "borrowed life", damage_factor, life))
    elif spell.drains == "magic" and any(mark.box for mark in harmed.marks):
        scene.change(recipient, charges=(*sheet.charges, stolen))
        scene.tell(Tally(who, "stolen charges", 1, len(sheet.charges) + 1))


def heal(
    scene: Scene, name: str, cast: Stake, power: Stake, targets: Sequence[int], prefix: str = ""
) -> None:
    magic = system(scene.rules)
    trial = Trial(scene.roll(prefix + "attack", cast), magic.heal_difficulty, "cast", name)
    scene.tell(trial)
    for index, target in enumerate(targets if trial.margin >= 0 else ()):
        nothing = Stake(scene.actor(target).who, "soak", 0, ())
        blow = Blow(power, nothing, Lethality(track=magic.heals[0]))
        amount = blows.land(scene, blow, 0, (numbered(prefix + "damage", index), ""))
        recovery.mend(scene, target, magic.heals, amount, cast.who.id)


def cast(
    scene: Scene,
    caster: int,
    means: Means,
    targets: Mapping[int, str],
    *,
    modifier: int = 0,
    recipient: int | None = None,
) -> None:
    """Casts at each target, who defends in the way named. One casting roll serves for all."""
    actor, magic = scene.actor(caster), system(scene.rules)
    spell = magic.spells[means.name]
    if recipient is not None and spell.drains != "magic":
        raise Forbidden("no_recipient", spell=means.name)
    if caster in targets and spell.does == "harm":
        raise Forbidden("at_themselves")
    if spell.does == "heal" and {*targets.values()} - {"", UNAWARE}:
        raise Forbidden("no_save", spell=means.name)
    with paying(scene, caster, means.name):
        if spell.does == "heal":
            stakes = casting_stake(actor, means, modifier), blows.offence(actor, means)
            heal(scene, means.name, *stakes, list(targets) or [caster])
        elif targets:
            for index, (target, defence) in enumerate(targets.items()):
                exchange = aim(actor, scene.actor(target), means, defence, modifier, scene.force)
                if (damage_factor := attacks.clash(scene, exchange, index)) is not None:
                    take_effect(scene, exchange, damage_factor, recipient or caster)
        elif magic.foci[spell.focus].ethereal:
            raise Forbidden("needs_target", spell=means.name)
        else:
            result = scene.roll("attack", steering_stake(actor, modifier))
            scene.tell(Trial(result, None, "cast", means.name))


def lend(scene: Scene, lender: int, borrower: int) -> None:
    """Boosts someone until a rest, with the lender's domains."""
    actor = scene.able(lender)
    if not actor.gifted:
        scene.forbid("cannot_lend", name=actor.sheet.name)
    if "no_casting" in health.states(actor.sheet, scene.rules):
        scene.forbid("drained", name=actor.sheet.name)
    scene.change(borrower, boost=Borrowed(actor.sheet.domains))
