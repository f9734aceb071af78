"""Magic by domains and foci: who may cast, at what cost, and what each spell does."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager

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
from bot.rules.engine.landings import LifeGained
from bot.rules.engine.resolution import Resolution
from bot.rules.engine.sums import PendingRoll, Term
from bot.rules.healing import recovery
from bot.rules.magic.interface import Aims, Casting, Lists, MagicSystem, OpposedSpell, Prepared
from bot.rules.magic.prepared_spells import Defences, PreparedSpell, aimed_kinds
from bot.rules.model.attack_profiles import AttackProfile
from bot.rules.model.character import Character
from bot.rules.model.gifts import GrantsMagic
from bot.rules.model.magic.domains import BorrowedMagic, DomainMagic, FocusSpell
from bot.rules.model.ruleset import Ruleset
from bot.rules.model.tracks import Lethality, WoundDetails

_STRAIN = 1  # the damage factor that finds the lowest free box


def require(rules: Ruleset) -> DomainMagic:
    """The ruleset's magic by domains, for what only this kind can do."""
    if not isinstance(rules.magic, DomainMagic):
        raise Forbidden(Rule.NO_DOMAIN_MAGIC, ruleset=rules.name)
    return rules.magic


def _is_drained(actor: Actor) -> bool:
    return "no_casting" in health.states(actor.sheet, actor.rules)


def _borrowed_domains(sheet: Character) -> list[str]:
    return [name for each in (*sheet.charges, sheet.boost) if each for name in each.domains]


def casting_roll(
    caster: Actor, source: AttackSource, modifier: int, aimed: bool = False
) -> PendingRoll:
    """The roll of a spell that nobody defends against."""
    traits, kinds = source.traits(source.profile.rolls), aimed_kinds(aimed, hostile=False)
    extra = Term("modifier", modifier)
    return caster.pending_roll(traits, "attack", extra, casting=True, also=kinds)


@frozen
class DomainSystem(MagicSystem):
    data: DomainMagic

    def known(self, actor: Actor) -> Mapping[str, FocusSpell]:
        return self.data.spells

    def has_magic(self, actor: Actor) -> bool:
        return actor.has_magic_gift or bool(actor.sheet.charges) or actor.sheet.boost is not None

    def is_caster(self, actor: Actor) -> bool:
        return self.has_magic(actor)

    def domains(self, actor: Actor) -> tuple[str, ...]:
        """Their own domains and those that borrowed magic brings; none without any magic."""
        names = (*actor.sheet.domains, *_borrowed_domains(actor.sheet))
        return tuple(dict.fromkeys(names)) if self.has_magic(actor) else ()

    def _holds(self, domains: Sequence[str], focus: str) -> bool:
        return any(focus in self.data.domains.get(name, ()) for name in domains)

    def controls(self, actor: Actor, focus: str) -> bool:
        return not _is_drained(actor) and self._holds(self.domains(actor), focus)

    def castable(self, actor: Actor) -> list[str]:
        held = () if _is_drained(actor) else self.domains(actor)
        return [name for name, spell in self.data.spells.items() if self._holds(held, spell.focus)]

    def check_caster(self, resolution: Resolution, caster: int, spell: str) -> None:
        self._check_focus(resolution, caster, self.data.spells[spell].focus)

    def _check_focus(self, resolution: Resolution, caster: int, focus: str) -> None:
        actor = resolution.actor(caster)
        name = actor.sheet.name
        if not self.has_magic(actor):
            gifts = self.rules.gifts.items()
            needed = [n for n, g in gifts if any(isinstance(e, GrantsMagic) for e in g.effects)]
            resolution.forbid_unless_forced(Rule.NO_MAGIC, name=name, gifts=needed)
        if _is_drained(actor):
            resolution.forbid_unless_forced(Rule.DRAINED, name=name)
        if not self._holds(self.domains(actor), focus):
            needed = [domain for domain, foci in self.data.domains.items() if focus in foci]
            resolution.forbid_unless_forced(
                Rule.OUTSIDE_DOMAINS, name=name, focus=focus, domains=needed
            )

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

    def source(self, caster: Actor, casting: Casting) -> AttackSource:
        """A spell as the source of an attack. Only a physical focus can choose type and track."""
        rules, spell = self.rules, self.data.spells[casting.spell]
        profile, focus = rules.attacks[spell.profile], self.data.foci[spell.focus]
        lethality = rules.lethality(casting.lethality or profile.lethality)
        if (casting.damage_type or casting.lethality) and focus.ethereal:
            raise Forbidden(Rule.FIXED_DAMAGE, spell=casting.spell)
        if casting.lethality and (lethality.also or rules.tracks[lethality.track].kind != "body"):
            raise Forbidden(Rule.BODY_TRACK_ONLY, spell=casting.spell)
        source = AttackSource(
            name=casting.spell,
            profile=profile,
            lethality=lethality,
            damage_type=casting.damage_type or spell.damage_type,
            ranged=True,
            casting=caster.casting,
            focus=focus.skill,
            details=WoundDetails(spell.wound_type),
        )
        return blows.with_wound_type(source, rules, casting.details)

    def facing(self, source: AttackSource, target: Actor) -> AttackSource:
        """The source, with `twistable` set if the target can cast the same spell."""
        return evolve(source, twistable=source.name in self.castable(target))

    def prepare(self, actor: Actor, casting: Casting, target: Actor | None = None) -> Prepared:
        source, does = self.source(actor, casting), self.data.spells[casting.spell].does
        roll = casting_roll(actor, source, casting.modifier, casting.aimed)
        if does == "heal":
            return PreparedSpell(name=source.name, roll=roll, difficulty=self.data.heal_difficulty)
        return OpposedSpell(self.facing(source, target) if target else source, roll, does == "harm")

    def paying(
        self, resolution: Resolution, caster: int, spell: str
    ) -> AbstractContextManager[None]:
        return self.paying_for(resolution, caster, self.data.spells[spell].focus)

    @contextmanager
    def paying_for(self, resolution: Resolution, caster: int, focus: str) -> Iterator[None]:
        """Pays for a cast: free with the gift, else a stolen charge, else a strain wound."""
        self._check_focus(resolution, caster, focus)
        actor = resolution.actor(caster)
        sheet = actor.sheet
        known = (*sheet.domains, *(sheet.boost.domains if sheet.boost else ()))
        with attacks.taking_action(resolution, caster):
            yield
            if actor.has_magic_gift and self._holds(sheet.domains, focus):
                return
            if charges := [c for c in sheet.charges if self._holds(known + c.domains, focus)]:
                left = list(resolution.sheets[caster].charges)
                if charges[0] not in left:  # in a revision, a later spell may have spent it
                    raise Forbidden(Rule.CHARGE_GONE, name=sheet.name)
                left.remove(charges[0])
                resolution.change(caster, charges=tuple(left))
                resolution.tell(CountChanged(actor.who, "stolen charges", -1, len(left)))
            elif sheet.boost:
                strain = Lethality(track=self.data.strain_track)
                harm(resolution, caster, _STRAIN, strain, strain=True)

    def cast(self, resolution: Resolution, caster: int, casting: Casting, at: Defences) -> None:
        """Casts at each target, who defends in the way named. One casting roll serves for all."""
        actor, name, modifier = resolution.actor(caster), casting.spell, casting.modifier
        source, spell = self.source(actor, casting), self.data.spells[name]
        if casting.recipient is not None and spell.drains != "magic":
            raise Forbidden(Rule.NO_RECIPIENT, spell=name)
        if caster in at and spell.does == "harm":
            raise Forbidden(Rule.AT_THEMSELVES)
        if spell.does == "heal" and {*at.values()} - {"", UNAWARE}:
            raise Forbidden(Rule.NO_SAVE, spell=name)
        with self.paying(resolution, caster, name):
            if spell.does == "heal":
                roll = casting_roll(actor, source, modifier, casting.aimed)
                heal(resolution, name, roll, blows.offence(actor, source), list(at) or [caster])
            elif at:
                for index, (target, way) in enumerate(at.items()):
                    defender = resolution.actor(target)
                    aimed = self.facing(source, defender)
                    exchange = attacks.build_exchange(
                        actor, defender, aimed, way, modifier=modifier, force=resolution.force
                    )
                    if (factor := attacks.roll_exchange(resolution, exchange, index)) is not None:
                        take_effect(resolution, exchange, factor, casting.recipient or caster)
            elif self.data.foci[spell.focus].ethereal:
                raise Forbidden(Rule.NEEDS_TARGET, spell=name)
            else:  # only as the first release recorded it: `foci.use` does this now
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
        magic, domains = self.data, (*sheet.domains, *_borrowed_domains(sheet))
        unknown = (each for each in sheet.infusions if each.spell not in magic.spells)
        yield from (f"{each.spell} in {each.item}" for each in unknown)
        yield from (f"the {name} domain" for name in domains if name not in magic.domains)
        if len(sheet.domains) > magic.most_domains:
            yield f"{len(sheet.domains)} domains"
        if sheet.casting and sheet.casting not in magic.casting_attributes:
            yield f"casting with {sheet.casting}"


def take_effect(resolution: Resolution, exchange: Exchange, factor: int, recipient: int) -> None:
    """Applies a spell that hit for that damage factor. The recipient gets whatever it drains."""
    spell, target = require(resolution.rules).spells[exchange.source.name], exchange.defence.who.id
    if spell.does == "purify":
        tracks = [exchange.blow.lethality.track]
        recovery.heal_by_spell(resolution, target, tracks, factor, recipient)
        return
    stolen = BorrowedMagic(resolution.sheets[target].domains)
    harmed = blows.mark_wound(resolution, exchange.blow, factor)
    sheet, who = resolution.sheets[recipient], resolution.actor(recipient).who
    if spell.drains == "life" and factor > 0:
        resolution.landings.append(LifeGained(recipient, factor))
        resolution.change(recipient, borrowed_life=sheet.borrowed_life + factor)
        resolution.tell(CountChanged(who, "borrowed life", factor, sheet.borrowed_life + factor))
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
    """Casts a healing spell: one roll to cast it, then its power for each target."""
    magic, result = require(resolution.rules), resolution.roll(prefix + "attack", cast)
    resolution.tell(UnopposedRoll(result, magic.heal_difficulty, "cast", name))
    for index in range(len(targets)):
        resolution.foresee_blow(power.dice, 0, index, prefix)
    for index, target in enumerate(targets if result.total >= magic.heal_difficulty else ()):
        no_soak = PendingRoll(resolution.actor(target).who, "soak", 0, ())
        blow = Blow(power, no_soak, Lethality(track=magic.heals[0]))
        amount = blows.roll_damage(resolution, blow, 0, index, prefix)
        recovery.heal_by_spell(resolution, target, magic.heals, amount, cast.who.id)


def lend(resolution: Resolution, lender: int, borrower: int) -> None:
    """Lends the lender's magic and domains to someone, until the borrower rests."""
    actor = resolution.able(lender)
    if not actor.has_magic_gift:
        resolution.forbid_unless_forced(Rule.CANNOT_LEND, name=actor.sheet.name)
    if _is_drained(actor):
        resolution.forbid_unless_forced(Rule.DRAINED, name=actor.sheet.name)
    resolution.change(borrower, boost=BorrowedMagic(actor.sheet.domains))
