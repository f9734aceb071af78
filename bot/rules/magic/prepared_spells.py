"""A spell that is rolled against a difficulty, and what it then does to each target."""

from collections.abc import Mapping

from attrs import evolve, frozen

from bot import limits
from bot.errors import Forbidden, Rule
from bot.rules.combat import blows
from bot.rules.combat.blows import AttackSource, Blow
from bot.rules.engine import health
from bot.rules.engine.actor import Actor
from bot.rules.engine.checks import UNAWARE, helpless
from bot.rules.engine.events import EffectGained, UnopposedRoll
from bot.rules.engine.resolution import Resolution, numbered
from bot.rules.engine.sums import PendingRoll, Term, nonzero
from bot.rules.healing import recovery
from bot.rules.model.character import Effect
from bot.rules.model.gifts import SpellDefence
from bot.rules.model.tracks import WoundDetails


@frozen(kw_only=True)
class PreparedSpell:
    """A spell with everything added up but the dice. Both casting and odds start from it."""

    name: str
    roll: PendingRoll
    difficulty: int
    save: str = ""
    source: AttackSource | None = None  # where it does damage
    heals: int | None = None
    effect: Effect | None = None
    rounds: int = 0  # that the effect lasts in a fight; with 0 it lasts as it says itself

    @property
    def hostile(self) -> bool:
        return self.source is not None or bool(self.save)


def damage_source(
    caster: Actor, name: str, profile: str, damage: int, own: str, details: WoundDetails
) -> AttackSource:
    rules, followed = caster.rules, caster.rules.attacks[profile]
    lethality = rules.lethality(followed.lethality)
    source = AttackSource(
        name=name,
        profile=followed,
        lethality=lethality,
        damage=damage,
        ranged=True,
        details=WoundDetails(own),
    )
    return blows.with_wound_type(source, rules, details)


def saving_roll(target: Actor, spell: PreparedSpell, named: str = "") -> PendingRoll | None:
    """A target's save, before the caster's margin comes off it."""
    if not spell.save:
        if named not in ("", UNAWARE):
            raise Forbidden(Rule.NO_SAVE, spell=spell.name)
        return None
    if named == UNAWARE or target.out:
        return helpless(target)
    gifts = health.gift_effects(target.sheet, target.rules, SpellDefence)
    return target.pending_roll(
        [named or spell.save], "defence", *(Term(n, e.amount) for n, e in gifts)
    )


def _affect(
    resolution: Resolution, caster: Actor, target: int, spell: PreparedSpell, effect: Effect
) -> None:
    """Rounds are counted from the caster's turn. Casting it again starts it afresh."""
    turn, sheet = resolution.actor(target).turn, resolution.sheets[target]
    if turn and spell.rounds:
        whose = caster.sheet.id if caster.turn and caster.turn.fight == turn.fight else turn.current
        effect = evolve(effect, ends=turn.stamp(whose, spell.rounds), until="removed")
    others = tuple(each for each in sheet.effects if each.name != effect.name)
    if len(lasting := health.active_effects(evolve(sheet, effects=others), turn)) >= limits.EFFECTS:
        raise Forbidden(Rule.TOO_MANY_EFFECTS, name=sheet.name, limit=limits.EFFECTS)
    resolution.change(
        target, effects=(*(others if len(others) < limits.EFFECTS else lasting), effect)
    )
    resolution.tell(
        EffectGained(resolution.actor(target).who, effect, spell.rounds if effect.ends else None)
    )


def cast_prepared(
    resolution: Resolution, caster: int, spell: PreparedSpell, targets: Mapping[int, str]
) -> None:
    """One casting roll serves for every target. A kindly spell with none falls on the caster."""
    actor = resolution.actor(caster)
    saves = {
        target: saving_roll(resolution.actor(target), spell, way) for target, way in targets.items()
    }
    if caster in targets and spell.hostile:
        raise Forbidden(Rule.AT_THEMSELVES)
    trial = UnopposedRoll(
        resolution.roll("attack", spell.roll), spell.difficulty, "cast", spell.name
    )
    resolution.tell(trial)
    if trial.margin < 0:
        return
    for index, (target, save) in enumerate(
        (saves or ({} if spell.hostile else {caster: None})).items()
    ):
        if save:
            save = evolve(save, terms=save.terms + nonzero(Term("caster's margin", -trial.margin)))
            saved = UnopposedRoll(
                resolution.roll(numbered("defence", index), save), spell.difficulty, "save"
            )
            resolution.tell(saved)
            if saved.margin >= 0:
                continue
        if spell.source:
            blow = Blow.of(actor, resolution.actor(target), spell.source)
            names = numbered("damage", index), numbered("soak", index)
            blows.mark_wound(
                resolution, blow, blows.roll_damage(resolution, blow, trial.margin, names)
            )
        if spell.heals is not None:
            recovery.heal_by_spell(
                resolution,
                target,
                resolution.rules.recovery.treats,
                trial.margin + spell.heals,
                caster,
            )
        if spell.effect:
            _affect(resolution, actor, target, spell, spell.effect)
