"""A spell that is rolled against a difficulty, and what it then does to each target."""

from collections.abc import Mapping

from attrs import evolve, frozen

from bot import limits
from bot.errors import Forbidden
from bot.rules.combat import blows
from bot.rules.combat.blows import Blow, Means
from bot.rules.engine import health
from bot.rules.engine.actor import Actor
from bot.rules.engine.checks import UNAWARE, helpless
from bot.rules.engine.events import Affected, Trial
from bot.rules.engine.resolution import Scene, numbered
from bot.rules.engine.sums import Stake, Term, counting
from bot.rules.healing import recovery
from bot.rules.model.character import Effect
from bot.rules.model.gifts import SpellDefence
from bot.rules.model.tracks import Nature


@frozen(kw_only=True)
class Working:
    """A spell with everything added up but the dice. Both casting and odds start from it."""

    name: str
    stake: Stake
    difficulty: int
    save: str = ""
    means: Means | None = None  # where it does damage
    heals: int | None = None
    effect: Effect | None = None
    rounds: int = 0  # that the effect lasts in a fight; with 0 it lasts as it says itself

    @property
    def hostile(self) -> bool:
        return self.means is not None or bool(self.save)


def damaging(
    caster: Actor, name: str, profile: str, damage: int, own: str, nature: Nature
) -> Means:
    rules, followed = caster.rules, caster.rules.attacks[profile]
    lethality = rules.lethality(followed.lethality)
    means = Means(
        name=name,
        profile=followed,
        lethality=lethality,
        damage=damage,
        ranged=True,
        nature=Nature(own),
    )
    return blows.typed(means, rules, nature)


def saving(target: Actor, working: Working, named: str = "") -> Stake | None:
    """A target's save, before the caster's margin comes off it."""
    if not working.save:
        if named not in ("", UNAWARE):
            raise Forbidden("no_save", spell=working.name)
        return None
    if named == UNAWARE or target.out:
        return helpless(target)
    gifts = health.features(target.sheet, target.rules, SpellDefence)
    return target.stake([named or working.save], "defence", *(Term(n, e.amount) for n, e in gifts))


def _affect(scene: Scene, caster: Actor, target: int, working: Working, effect: Effect) -> None:
    """Rounds are counted from the caster's turn. Casting it again starts it afresh."""
    turn, sheet = scene.actor(target).turn, scene.sheets[target]
    if turn and working.rounds:
        whose = caster.sheet.id if caster.turn and caster.turn.fight == turn.fight else turn.current
        effect = evolve(effect, ends=turn.stamp(whose, working.rounds), until="removed")
    others = tuple(each for each in sheet.effects if each.name != effect.name)
    if len(lasting := health.lasting(evolve(sheet, effects=others), turn)) >= limits.EFFECTS:
        raise Forbidden("too_many_effects", name=sheet.name, limit=limits.EFFECTS)
    scene.change(target, effects=(*(others if len(others) < limits.EFFECTS else lasting), effect))
    scene.tell(Affected(scene.actor(target).who, effect, working.rounds if effect.ends else None))


def release(scene: Scene, caster: int, working: Working, targets: Mapping[int, str]) -> None:
    """One casting roll serves for every target. A kindly spell with none falls on the caster."""
    actor = scene.actor(caster)
    saves = {target: saving(scene.actor(target), working, way) for target, way in targets.items()}
    if caster in targets and working.hostile:
        raise Forbidden("at_themselves")
    trial = Trial(scene.roll("attack", working.stake), working.difficulty, "cast", working.name)
    scene.tell(trial)
    if trial.margin < 0:
        return
    for index, (target, save) in enumerate(
        (saves or ({} if working.hostile else {caster: None})).items()
    ):
        if save:
            save = evolve(save, terms=save.terms + counting(Term("caster's margin", -trial.margin)))
            saved = Trial(scene.roll(numbered("defence", index), save), working.difficulty, "save")
            scene.tell(saved)
            if saved.margin >= 0:
                continue
        if working.means:
            blow = Blow.of(actor, scene.actor(target), working.means)
            names = numbered("damage", index), numbered("soak", index)
            blows.deal(scene, blow, blows.land(scene, blow, trial.margin, names))
        if working.heals is not None:
            recovery.mend(
                scene, target, scene.rules.recovery.treats, trial.margin + working.heals, caster
            )
        if working.effect:
            _affect(scene, actor, target, working, working.effect)
