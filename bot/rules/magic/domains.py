"""Casting by domains and foci: who may, at what cost, and what each spell does."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from attrs import evolve, frozen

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
from bot.rules.magic.interface import Aims, Casting, Defences, Lists, MagicSystem, OpposedSpell
from bot.rules.magic.prepared_spells import PreparedSpell
from bot.rules.model.attack_profiles import AttackProfile
from bot.rules.model.character import Character
from bot.rules.model.gifts import GrantsMagic
from bot.rules.model.magic.domains import BorrowedMagic, DomainMagic, FocusSpell
from bot.rules.model.ruleset import Ruleset
from bot.rules.model.tracks import NO_DETAILS, Lethality, WoundDetails

_STRAIN = 1  # the damage factor that finds the lowest free box


def require(rules: Ruleset) -> DomainMagic:
    """The ruleset's magic by domains, for what only this kind can do."""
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
    magic, known = require(actor.rules), held_domains(actor)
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
    rules, magic = caster.rules, require(caster.rules)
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


def _facing(source: AttackSource, target: Actor) -> AttackSource:
    """Only a defender who can control the focus may twist it away."""
    return evolve(source, twistable=source.name in castable(target))


def aim(
    caster: Actor, target: Actor, source: AttackSource, defence: str, modifier: int, force: bool
) -> Exchange:
    return attacks.build_exchange(
        caster, target, _facing(source, target), defence, modifier=modifier, force=force
    )


def casting_roll(caster: Actor, source: AttackSource, modifier: int) -> PendingRoll:
    traits = source.traits(source.profile.rolls)
    return caster.pending_roll(traits, "attack", Term("modifier", modifier), casting=True)


def _check_caster(resolution: Resolution, caster: int, spell: str) -> None:
    actor, magic = resolution.actor(caster), require(resolution.rules)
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
    _check_caster(resolution, caster, spell)
    actor, magic = resolution.actor(caster), require(resolution.rules)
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
    spell, target = require(resolution.rules).spells[exchange.source.name], exchange.defence.who.id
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
    magic = require(resolution.rules)
    trial = UnopposedRoll(
        resolution.roll(prefix + "attack", cast), magic.heal_difficulty, "cast", name
    )
    resolution.tell(trial)
    for index, target in enumerate(targets if trial.margin >= 0 else ()):
        nothing = PendingRoll(resolution.actor(target).who, "soak", 0, ())
        blow = Blow(power, nothing, Lethality(track=magic.heals[0]))
        amount = blows.roll_damage(resolution, blow, 0, (numbered(prefix + "damage", index), ""))
        recovery.heal_by_spell(resolution, target, magic.heals, amount, cast.who.id)


@frozen
class DomainSystem(MagicSystem):
    data: DomainMagic

    def known(self, actor: Actor) -> Mapping[str, FocusSpell]:
        return self.data.spells

    def castable(self, actor: Actor) -> list[str]:
        return castable(actor)

    def has_magic(self, actor: Actor) -> bool:
        return has_magic(actor)

    def is_caster(self, actor: Actor) -> bool:
        return has_magic(actor)

    def domains(self, actor: Actor) -> tuple[str, ...]:
        return held_domains(actor)

    def check_caster(self, resolution: Resolution, caster: int, spell: str) -> None:
        _check_caster(resolution, caster, spell)

    def dispel_traits(self, actor: Actor) -> list[str]:
        return [actor.casting]

    def power(self, actor: Actor, spell: str) -> Term:
        skill = self.data.foci[self.data.spells[spell].focus].skill
        return Term(skill, actor.level(skill))

    def attack_profile(self, spell: str) -> AttackProfile:
        return self.rules.attacks[self.data.spells[spell].profile]

    def aims(self, actor: Actor, spell: str) -> Aims:
        entry = self.data.spells[spell]
        return Aims(nobody=not self.data.foci[entry.focus].ethereal, oneself=entry.does != "harm")

    def prepare(
        self, actor: Actor, casting: Casting, target: Actor | None = None
    ) -> PreparedSpell | OpposedSpell:
        name, does = casting.spell, self.data.spells[casting.spell].does
        source = spell_source(actor, name, casting.damage_type, casting.lethality, casting.details)
        roll = casting_roll(actor, source, casting.modifier)
        if does == "heal":
            return PreparedSpell(name=name, roll=roll, difficulty=self.data.heal_difficulty)
        return OpposedSpell(_facing(source, target) if target else source, roll, does == "harm")

    def cast(
        self, resolution: Resolution, caster: int, casting: Casting, targets: Defences
    ) -> None:
        """Casts at each target, who defends in the way named. One casting roll serves for all."""
        actor, name, modifier = resolution.actor(caster), casting.spell, casting.modifier
        source = spell_source(actor, name, casting.damage_type, casting.lethality, casting.details)
        spell = self.data.spells[name]
        if casting.recipient is not None and spell.drains != "magic":
            raise Forbidden(Rule.NO_RECIPIENT, spell=name)
        if caster in targets and spell.does == "harm":
            raise Forbidden(Rule.AT_THEMSELVES)
        if spell.does == "heal" and {*targets.values()} - {"", UNAWARE}:
            raise Forbidden(Rule.NO_SAVE, spell=name)
        with paying(resolution, caster, name):
            if spell.does == "heal":
                rolls = casting_roll(actor, source, modifier), blows.offence(actor, source)
                heal(resolution, name, *rolls, list(targets) or [caster])
            elif targets:
                for index, (target, defence) in enumerate(targets.items()):
                    defender = resolution.actor(target)
                    exchange = aim(actor, defender, source, defence, modifier, resolution.force)
                    if (factor := attacks.roll_exchange(resolution, exchange, index)) is not None:
                        take_effect(resolution, exchange, factor, casting.recipient or caster)
            elif self.data.foci[spell.focus].ethereal:
                raise Forbidden(Rule.NEEDS_TARGET, spell=name)
            else:  # with no target, a physical focus is an unopposed roll of the controlling skill
                roll = actor.pending_roll([self.data.control], "attack", Term("modifier", modifier))
                resolution.tell(UnopposedRoll(resolution.roll("attack", roll), None, "cast", name))

    def spell_by_other_name(self, match: Callable[[Mapping[str, object]], str | None]) -> str:
        """A focus stands for its spell, if it has just one."""
        if (focus := match(self.data.foci)) is None:
            return ""
        found = [name for name, spell in self.data.spells.items() if spell.focus == focus]
        if len(found) > 1:
            raise Forbidden(Rule.SEVERAL_SPELLS, focus=focus, spells=found)
        if not found:
            realm = self.data.foci[focus].realm
            raise Forbidden(Rule.FOCUS_WITHOUT_SPELL, focus=focus, realm=realm)
        return found[0]

    def topics(self) -> Lists:
        return {"spell": self.data.spells, "focus": self.data.foci, "domain": self.data.domains}

    def sheet_choices(self) -> Lists:
        casting = {name: way for way, names in self.data.casting.items() for name in names}
        return {"domain": self.data.domains, "casting": casting}

    def most_domains(self) -> int:
        return self.data.most_domains

    def misfits(self, sheet: Character) -> Iterator[str]:
        magic = self.data
        yield from (
            f"{e.spell} in {e.item}" for e in sheet.infusions if e.spell not in magic.spells
        )
        borrowed = (name for e in (*sheet.charges, sheet.boost) if e for name in e.domains)
        yield from (
            f"the {n} domain" for n in (*sheet.domains, *borrowed) if n not in magic.domains
        )
        if len(sheet.domains) > magic.most_domains:
            yield f"{len(sheet.domains)} domains"
        if sheet.casting and sheet.casting not in magic.casting_attributes:
            yield f"casting with {sheet.casting}"


def lend(resolution: Resolution, lender: int, borrower: int) -> None:
    """Boosts someone until a rest, with the lender's domains."""
    actor = resolution.able(lender)
    if not actor.gifted:
        resolution.forbid(Rule.CANNOT_LEND, name=actor.sheet.name)
    if "no_casting" in health.states(actor.sheet, resolution.rules):
        resolution.forbid(Rule.DRAINED, name=actor.sheet.name)
    resolution.change(borrower, boost=BorrowedMagic(actor.sheet.domains))
