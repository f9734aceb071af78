"""A spell that is rolled against a difficulty, and what it then does to each target."""

import zlib
from collections.abc import Mapping

from attrs import evolve, frozen

from bot.errors import Forbidden, Rule
from bot.rules.combat import blows, distance
from bot.rules.combat.blows import AttackSource, Blow
from bot.rules.engine import effects, health
from bot.rules.engine.actor import Actor
from bot.rules.engine.checks import UNAWARE, helpless
from bot.rules.engine.events import EffectGained, UnopposedRoll
from bot.rules.engine.resolution import Resolution, numbered
from bot.rules.engine.sums import PendingRoll, Term, nonzero
from bot.rules.healing import recovery
from bot.rules.model.effects import AIMED, Effect, Span
from bot.rules.model.gifts import SpellDefence
from bot.rules.model.names import fold
from bot.rules.model.ruleset import Ruleset
from bot.rules.model.tracks import WoundDetails

Defences = Mapping[int, str]  # each target, and how they defend: blank for their best way


@frozen(kw_only=True)
class PreparedSpell:
    """A spell with everything added up but the dice. Both casting and odds start from it."""

    name: str
    roll: PendingRoll
    difficulty: int
    save: str = ""
    source: AttackSource | None = None  # set if it does damage
    heals: int | None = None
    effect: Effect | None = None
    hinders: bool = False  # its effect is unwelcome, though nobody rolls against it
    touch: bool = False  # its targets must be within melee distance
    rounds: int = 0  # how long the effect lasts in a fight; with 0, as its `until` says
    instant: bool = False  # outside a fight, its effect counts for one roll

    @property
    def hostile(self) -> bool:
        return self.source is not None or bool(self.save)

    @property
    def kindly(self) -> bool:
        """Whether a target would welcome it."""
        return not (self.hostile or self.hinders)

    @property
    def span(self) -> Span:
        return "melee" if self.touch else "ranged"


def aimed_kinds(aimed: bool, *, hostile: bool, touch: bool = False) -> tuple[str, ...]:
    """The kinds of roll that a cast is besides an attack, for effects that apply to those."""
    span = ("melee" if touch else "ranged",) if hostile else ()
    return (AIMED, *span) if aimed else ()


def damage_source(rules: Ruleset, name: str, profile: str, damage: int, wound: str) -> AttackSource:
    """A damaging spell as the source of a blow, with that attack profile and wound type."""
    return AttackSource(
        name=name,
        profile=rules.attacks[profile],
        lethality=rules.lethality(rules.attacks[profile].lethality),
        damage=damage,
        ranged=True,
        details=WoundDetails(wound),
    )


def saving_roll(target: Actor, spell: PreparedSpell, named: str = "") -> PendingRoll | None:
    """A target's save, before the caster's margin comes off it."""
    if not spell.save:
        if named not in ("", UNAWARE):
            raise Forbidden(Rule.NO_SAVE, spell=spell.name)
        return None
    if named == UNAWARE or target.helpless:
        return helpless(target)
    gifts = health.gift_effects(target.sheet, target.rules, SpellDefence)
    terms = (Term(gift, effect.amount) for gift, effect in gifts)
    return target.pending_roll(
        [named or spell.save], "defence", *terms, also=[f"{spell.span} defence"]
    )


def veiled(name: str) -> str:
    """What a hidden caster's spell is called. The number keeps two such spells apart."""
    return f"Unseen spell {zlib.crc32(fold(name).encode()) % 9_000 + 1_000}"


def _affect(
    resolution: Resolution, by: Actor, target: int, spell: PreparedSpell, effect: Effect
) -> None:
    """Gives the target a spell's effect, or restarts it. Rounds count from the caster's turn."""
    who, turn = resolution.actor(target).who, resolution.actor(target).turn
    if turn and spell.rounds:
        whose = by.sheet.id if by.turn and by.turn.fight == turn.fight else turn.current
        effect = evolve(effect, ends=turn.stamp(whose, spell.rounds), until="removed")
    elif spell.instant:  # there is no turn to end it
        effect = evolve(effect, ends_on=tuple(dict.fromkeys((*effect.ends_on, "use", "fight"))))
    if effect.condition and effects.is_hold(effect, by.rules) and target != by.sheet.id:
        effect = evolve(effect, caster=by.sheet.id)
    # An effect's name shows on the tracker, on sheets and in later rolls, so it is stored veiled.
    name, other = effect.name, veiled(effect.name)
    if by.sheet.hidden:
        name, other = other, name
    resolution.end_effects(target, lambda each: each.name == other, quietly=True)
    effect = evolve(effect, name=name)
    resolution.give(target, effect)
    resolution.tell(EffectGained(who, effect, spell.rounds if effect.ends else None))


def cast_prepared(resolution: Resolution, caster: int, spell: PreparedSpell, at: Defences) -> None:
    """Casts with one roll for every target. A helpful spell with no target falls on the caster."""
    actor, treats = resolution.actor(caster), resolution.rules.recovery.treats
    saves = {each: saving_roll(resolution.actor(each), spell, way) for each, way in at.items()}
    if caster in at and spell.hostile:
        raise Forbidden(Rule.AT_THEMSELVES)
    if spell.touch:
        distance.approach(resolution, caster, at, distance.reach(actor))
    if not at and spell.kindly:
        saves = {caster: None}
    for index, save in enumerate(saves.values()):
        resolution.dice.foresee(numbered("defence", index), save.dice if save else 0)
        if source := spell.source:
            resolution.foresee_blow(source.profile.damage_dice, source.profile.soak_dice, index)
    result = resolution.roll("attack", spell.roll)
    resolution.tell(UnopposedRoll(result, spell.difficulty, "cast", spell.name))
    if (margin := result.total - spell.difficulty) < 0:
        return
    for index, (target, save) in enumerate(saves.items()):
        if save:
            save = evolve(save, terms=save.terms + nonzero(Term("caster's margin", -margin)))
            saved = resolution.roll(numbered("defence", index), save)
            resolution.tell(UnopposedRoll(saved, spell.difficulty, "save"))
            if saved.total >= spell.difficulty:
                continue
        if spell.source:
            blow = Blow.of(actor, resolution.actor(target), spell.source)
            blows.mark_wound(resolution, blow, blows.roll_damage(resolution, blow, margin, index))
        if spell.heals is not None:
            recovery.heal_by_spell(resolution, target, treats, margin + spell.heals, caster)
        if spell.effect:
            _affect(resolution, actor, target, spell, spell.effect)
