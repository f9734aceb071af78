"""The damage factor: what each side adds up once an attack has landed."""

from attrs import frozen

from bot.rules import condition
from bot.rules.actor import Actor
from bot.rules.gear import Gear
from bot.rules.outcome import Damage
from bot.rules.profiles import AttackProfile, Graze
from bot.rules.scene import Scene
from bot.rules.sums import Stake, Term, counting
from bot.rules.tracks import Lethality


@frozen(kw_only=True)
class Means:
    """What an attack is made with: a weapon or a spell, and the profile that it follows."""

    name: str
    profile: AttackProfile
    lethality: Lethality
    damage: int = 0
    damage_type: str = ""
    base_range: int = 0
    ranged: bool = False
    muscle: bool = True
    skill: str = ""  # stands for `@weapon` in a roll
    casting: str = ""  # stands for `@casting`; set for a spell
    focus: str = ""  # the skill that stands for `@focus`
    twistable: bool = False  # the defender controls the focus too

    @property
    def spell(self) -> bool:
        return bool(self.casting)

    def traits(self, terms: tuple[str, ...]) -> list[str]:
        marks = {"@weapon": self.skill, "@casting": self.casting, "@focus": self.focus}
        return [marks.get(term, term) for term in terms]


def armed(actor: Actor, gear: Gear) -> Means:
    rules, weapon = actor.rules, actor.rules.weapon(gear)
    return Means(
        name=gear.name,
        profile=rules.attacks["weapon"],
        lethality=rules.lethality(weapon.lethality),
        damage=weapon.damage,
        damage_type=weapon.damage_type,
        base_range=weapon.range,
        ranged=weapon.range > 0,
        muscle=weapon.muscle,
        skill=actor.skill_with(gear),
    )


def shield_term(actor: Actor, means: Means) -> Term:
    if (shield := actor.shield) is None or actor.sheet.shield is None:
        return Term("", 0)
    return Term(actor.sheet.shield.name, shield.ranged if means.ranged else shield.melee)


def _term(actor: Actor, means: Means, mark: str) -> Term:
    sheet = actor.sheet
    match mark:
        case "@weapon":
            return Term(means.name, means.damage)
        case "@scale":
            return Term("Scale", sheet.scale)
        case "@shield":
            return shield_term(actor, means)
        case "@armour" if sheet.armour:
            armour = actor.rules.armour(sheet.armour)
            return Term(sheet.armour.name, armour.against.get(means.damage_type, armour.value))
        case "@armour":
            return Term("", 0)
    trait = {"@casting": sheet.casting, "@focus": means.focus}.get(mark, mark)
    # An improvised NPC's level is for its rolls: its damage adds only gear.
    improvised = sheet.level is not None and trait not in {*sheet.attributes, *sheet.skills}
    return Term(trait, actor.level(trait), trait=True) if trait and not improvised else Term("", 0)


def _stake(actor: Actor, means: Means, marks: tuple[str, ...], dice: int, kind: str) -> Stake:
    terms = [_term(actor, means, mark) for mark in marks]
    if means.profile.wounds_in_damage:
        terms += counting(*condition.wound_terms(actor.sheet, actor.rules))
    kept = tuple(term for term in terms if term.value or term.trait)
    return Stake(actor.who, kind, dice, kept + actor.effect_terms(kind))


def offence(attacker: Actor, means: Means) -> Stake:
    profile = means.profile
    marks = tuple(m for m in profile.offence if means.muscle or m not in profile.muscle)
    return _stake(attacker, means, marks, profile.damage_dice, "damage")


def soak(defender: Actor, means: Means) -> Stake:
    return _stake(defender, means, means.profile.defence, means.profile.soak_dice, "soak")


@frozen
class Blow:
    offence: Stake
    defence: Stake
    lethality: Lethality
    adds_degree: bool = False
    graze: Graze | None = None

    @classmethod
    def of(cls, attacker: Actor, defender: Actor, means: Means) -> "Blow":
        stakes = offence(attacker, means), soak(defender, means)
        return cls(*stakes, means.lethality, means.profile.adds_degree, means.profile.graze)

    def grazes(self, degree: int) -> bool:
        return self.graze is not None and self.graze.on and degree == self.graze.degree

    def damage_factor(self, degree: int, offence_less_defence: int) -> int:
        if self.graze and self.grazes(degree):
            steps = (factor for least, factor in self.graze.steps if offence_less_defence >= least)
            return max(steps, default=0)
        return offence_less_defence + (degree if self.adds_degree else 0)


def land(scene: Scene, blow: Blow, degree: int, names: tuple[str, str]) -> int:
    """Rolls a blow's damage and soak under those names, and gives its damage factor."""
    graze = blow.grazes(degree)
    dealt, soaked = (
        scene.roll(name, Stake(stake.who, stake.label, 0, stake.terms) if graze else stake)
        for name, stake in zip(names, (blow.offence, blow.defence), strict=True)
    )
    damage_factor = blow.damage_factor(degree, dealt.total - soaked.total)
    added = degree if blow.adds_degree and not graze else 0
    scene.tell(Damage(damage_factor, dealt, soaked, added, graze))
    return damage_factor
