"""Casting by domains and foci: who may, at what cost, and what each spell does."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from attrs import evolve

from bot.errors import Forbidden, Rule
from bot.rules.combat import attacks, blows
from bot.rules.combat.attacks import Exchange
from bot.rules.combat.blows import AttackSource, Blow
from bot.rules.combat.wounds import harm
from bot.rules.engine import health
from bot.rules.engine.actor import Actor
from bot.rules.engine.checks import UNAWARE
from bot.rules.engine.events import CountChanged, UnopposedRoll
from bot.rules.engine.resolution import Resolution, numbered
from bot.rules.engine.sums import PendingRoll, Term
from bot.rules.healing import recovery
from bot.rules.model.gifts import GrantsMagic
from bot.rules.model.magic.domains import BorrowedMagic, DomainMagic
from bot.rules.model.ruleset import Ruleset
from bot.rules.model.tracks import NO_DETAILS, Lethality, WoundDetails

_STRAIN = 1  # the damage factor that finds the lowest free box


def system(rules: Ruleset) -> DomainMagic:
    if not isinstance(rules.magic, DomainMagic):
        raise Forbidden(Rule.NO_DOMAIN_MAGIC, ruleset=rules.name)
    return rules.magic


def has_magic(actor: Actor) -> bool:
    return actor.gifted or bool(actor.sheet.charges) or actor.sheet.boost is not None


def held_domains(actor: Actor) -> tuple[str, ...]:
    """Their own domains and those that borrowed magic brings; none without any magic."""
    sheet = actor.sheet
    borrowed = [*sheet.charges, *([sheet.boost] if sheet.boost else [])]
    names = [*sheet.domains, *(name for source in borrowed for name in source.domains)]
    return tuple(dict.fromkeys(names)) if has_magic(actor) else ()


def _holds(magic: DomainMagic, names: Sequence[str], focus: str) -> bool:
    return any(focus in magic.domains.get(name, ()) for name in names)


def castable(actor: Actor) -> list[str]:
    magic, known = system(actor.rules), held_domains(actor)
    if "no_casting" in health.states(actor.sheet, actor.rules):
        return []
    return [name for name, spell in magic.spells.items() if _holds(magic, known, spell.focus)]


def spell_source(
    caster: Actor,
    name: str,
    damage_type: str = "",
    lethality: str = "",
    details: WoundDetails = NO_DETAILS,
) -> AttackSource:
    """A spell as a means of attack. Only a physical focus has a choice of type and track."""
    rules, magic = caster.rules, system(caster.rules)
    spell = magic.spells[name]
    profile = rules.attacks[spell.profile]
    chosen = rules.lethality(lethality or profile.lethality)
    if (damage_type or lethality) and magic.foci[spell.focus].ethereal:
        raise Forbidden(Rule.FIXED_DAMAGE, spell=name)
    if lethality and (chosen.also or rules.tracks[chosen.track].kind != "body"):
        raise Forbidden(Rule.BODY_TRACK_ONLY, spell=name)
    source = AttackSource(
        name=name,
        profile=profile,
        lethality=chosen,
        damage_type=damage_type or spell.damage_type,
        ranged=True,
        casting=caster.casting,
        focus=magic.foci[spell.focus].skill,
        details=WoundDetails(spell.wound_type),
    )
    return blows.with_wound_type(source, rules, details)


def facing(source: AttackSource, target: Actor) -> AttackSource:
    """Only a defender who can control the focus may twist it away."""
    return evolve(source, twistable=source.name in castable(target))


def aim(
    caster: Actor, target: Actor, source: AttackSource, defence: str, modifier: int, force: bool
) -> Exchange:
    return attacks.build_exchange(
        caster, target, facing(source, target), defence, modifier=modifier, force=force
    )


def casting_roll(caster: Actor, source: AttackSource, modifier: int) -> PendingRoll:
    traits = source.traits(source.profile.rolls)
    return caster.pending_roll(traits, "attack", Term("modifier", modifier), casting=True)


def steering_roll(caster: Actor, modifier: int) -> PendingRoll:
    """With no target, a physical focus is an unopposed roll of the controlling skill."""
    return caster.pending_roll([system(caster.rules).control], "attack", Term("modifier", modifier))


def check_caster(resolution: Resolution, caster: int, spell: str) -> None:
    actor, magic = resolution.actor(caster), system(resolution.rules)
    name, focus = actor.sheet.name, magic.spells[spell].focus
    if not has_magic(actor):
        gifts = resolution.rules.gifts.items()
        needed = [n for n, gift in gifts if any(isinstance(e, GrantsMagic) for e in gift.effects)]
        resolution.forbid(Rule.NO_MAGIC, name=name, gifts=needed)
    if "no_casting" in health.states(actor.sheet, resolution.rules):
        resolution.forbid(Rule.DRAINED, name=name)
    if not _holds(magic, held_domains(actor), focus):
        needed = [domain for domain, held in magic.domains.items() if focus in held]
        resolution.forbid(Rule.OUTSIDE_DOMAINS, name=name, focus=focus, domains=needed)


@contextmanager
def paying(resolution: Resolution, caster: int, spell: str) -> Iterator[None]:
    """Around any cast. The caster's own gift is free; a charge is spent; a boost strains."""
    check_caster(resolution, caster, spell)
    actor, magic = resolution.actor(caster), system(resolution.rules)
    sheet, focus = actor.sheet, magic.spells[spell].focus
    known = (*sheet.domains, *(sheet.boost.domains if sheet.boost else ()))
    own = actor.gifted and _holds(magic, sheet.domains, focus)
    charge = next((c for c in sheet.charges if _holds(magic, known + c.domains, focus)), None)
    with attacks.taking_action(resolution, caster):
        yield
        if own:
            return
        if charge:
            left = list(resolution.sheets[caster].charges)
            left.remove(charge)
            resolution.change(caster, charges=tuple(left))
            resolution.tell(CountChanged(actor.who, "stolen charges", -1, len(left)))
        elif sheet.boost:
            harm(resolution, caster, _STRAIN, Lethality(track=magic.strain_track), strain=True)


def take_effect(
    resolution: Resolution, exchange: Exchange, damage_factor: int, recipient: int
) -> None:
    spell, target = system(resolution.rules).spells[exchange.source.name], exchange.defence.who.id
    if spell.does == "purify":
        recovery.heal_by_spell(
            resolution, target, [exchange.blow.lethality.track], damage_factor, recipient
        )
        return
    stolen = BorrowedMagic(resolution.sheets[target].domains)
    harmed = blows.mark_wound(resolution, exchange.blow, damage_factor)
    sheet, who = resolution.sheets[recipient], resolution.actor(recipient).who
    if spell.drains == "life" and damage_factor > 0:
        life = sheet.borrowed_life + damage_factor
        resolution.change(recipient, borrowed_life=life)
        resolution.tell(CountChanged(who, "borrowed life", damage_factor, life))
    elif spell.drains == "magic" and any(mark.box for mark in harmed.marks):
        resolution.change(recipient, charges=(*sheet.charges, stolen))
        resolution.tell(CountChanged(who, "stolen charges", 1, len(sheet.charges) + 1))


def heal(
    resolution: Resolution,
    name: str,
    cast: PendingRoll,
    power: PendingRoll,
    targets: Sequence[int],
    prefix: str = "",
) -> None:
    magic = system(resolution.rules)
    trial = UnopposedRoll(
        resolution.roll(prefix + "attack", cast), magic.heal_difficulty, "cast", name
    )
    resolution.tell(trial)
    for index, target in enumerate(targets if trial.margin >= 0 else ()):
        nothing = PendingRoll(resolution.actor(target).who, "soak", 0, ())
        blow = Blow(power, nothing, Lethality(track=magic.heals[0]))
        amount = blows.roll_damage(resolution, blow, 0, (numbered(prefix + "damage", index), ""))
        recovery.heal_by_spell(resolution, target, magic.heals, amount, cast.who.id)


def cast(
    resolution: Resolution,
    caster: int,
    source: AttackSource,
    targets: Mapping[int, str],
    *,
    modifier: int = 0,
    recipient: int | None = None,
) -> None:
    """Casts at each target, who defends in the way named. One casting roll serves for all."""
    actor, magic = resolution.actor(caster), system(resolution.rules)
    spell = magic.spells[source.name]
    if recipient is not None and spell.drains != "magic":
        raise Forbidden(Rule.NO_RECIPIENT, spell=source.name)
    if caster in targets and spell.does == "harm":
        raise Forbidden(Rule.AT_THEMSELVES)
    if spell.does == "heal" and {*targets.values()} - {"", UNAWARE}:
        raise Forbidden(Rule.NO_SAVE, spell=source.name)
    with paying(resolution, caster, source.name):
        if spell.does == "heal":
            rolls = casting_roll(actor, source, modifier), blows.offence(actor, source)
            heal(resolution, source.name, *rolls, list(targets) or [caster])
        elif targets:
            for index, (target, defence) in enumerate(targets.items()):
                exchange = aim(
                    actor, resolution.actor(target), source, defence, modifier, resolution.force
                )
                if (
                    damage_factor := attacks.roll_exchange(resolution, exchange, index)
                ) is not None:
                    take_effect(resolution, exchange, damage_factor, recipient or caster)
        elif magic.foci[spell.focus].ethereal:
            raise Forbidden(Rule.NEEDS_TARGET, spell=source.name)
        else:
            result = resolution.roll("attack", steering_roll(actor, modifier))
            resolution.tell(UnopposedRoll(result, None, "cast", source.name))


def lend(resolution: Resolution, lender: int, borrower: int) -> None:
    """Boosts someone until a rest, with the lender's domains."""
    actor = resolution.able(lender)
    if not actor.gifted:
        resolution.forbid(Rule.CANNOT_LEND, name=actor.sheet.name)
    if "no_casting" in health.states(actor.sheet, resolution.rules):
        resolution.forbid(Rule.DRAINED, name=actor.sheet.name)
    resolution.change(borrower, boost=BorrowedMagic(actor.sheet.domains))
