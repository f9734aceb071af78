"""A healer's roll under `damage_types`: medicine, therapy, or another caster's magic."""

from attrs import evolve

from bot.errors import Forbidden
from bot.rules.engine import health
from bot.rules.engine.events import Relief, Trial
from bot.rules.engine.resolution import Scene
from bot.rules.engine.sums import Stake, Term
from bot.rules.healing import recovery, severity
from bot.rules.healing.recovery import Fates
from bot.rules.magic import spells
from bot.rules.model.modules import Trauma
from bot.rules.model.tracks import Wound


def _attempt(scene: Scene, stake: Stake, difficulty: int) -> bool:
    trial = Trial(scene.roll("check", stake), difficulty, "treat")
    scene.tell(trial)
    return trial.margin >= 0


def _therapy(scene: Scene, healer: int, penalty: int, modifier: Term) -> bool:
    """Its difficulty is always the same, and the wound's penalty makes it harder."""
    actor, healing = scene.actor(healer), scene.rules.healing
    skill = actor.best(healing.therapy)
    stake = actor.stake([skill], "check", modifier, Term("the wound", penalty))
    return _attempt(scene, stake, healing.therapy_difficulty)


def _is_fit(scene: Scene, healer: int, patient: int, wound: Wound) -> bool:
    """Anyone may try, except that directed magic needs another caster."""
    directed = health.wound_type(scene.rules, wound).mends == "caster"
    return not directed or (healer != patient and spells.is_caster(scene.actor(healer)))


def _tend(scene: Scene, healer: int, patient: int, wound: Wound, modifier: Term) -> bool:
    actor, rules = scene.actor(healer), scene.rules
    if not _is_fit(scene, healer, patient, wound):
        scene.forbid("needs_another_caster", name=actor.sheet.name)
    match health.wound_type(rules, wound).mends:
        case "mind":
            penalty = severity.own_penalty(scene.sheets[patient], rules, wound)
            return _therapy(scene, healer, penalty, modifier)
        case "caster":
            stake = actor.stake(spells.unbinding(actor), "check", modifier, casting=True)
        case _:
            stake = actor.stake([actor.best(rules.recovery.skills)], "check", modifier)
    return _attempt(scene, stake, severity.difficulty(rules, wound))


def _counsel(scene: Scene, healer: int, patient: int, trauma: Trauma, modifier: Term) -> None:
    sheet = scene.sheets[patient]
    if cured := _therapy(scene, healer, trauma.penalty, modifier):
        faults = tuple(fault for fault in sheet.faults if fault != trauma.fault)
        scene.change(patient, faults=faults, traumas=tuple(t for t in sheet.traumas if t != trauma))
    scene.tell(Relief(scene.actor(patient).who, (), (), trauma.fault if cured else ""))


def treat(
    scene: Scene, healer: int, patient: int, modifier: int, wanted: tuple[str, str, str]
) -> None:
    """Treats one wound: the worst with the `wanted` track, level and type that the healer can.

    Success lowers it a level, and stops it getting worse. With no such wound, it is therapy for
    the oldest fault that a mental wound left.
    """
    rules, sheet, bonus = scene.rules, scene.sheets[patient], Term("modifier", modifier)
    scene.able(healer)
    treatable = [
        wound
        for wound in recovery.matching(rules, sheet.wounds, *wanted)
        if health.is_typed(rules, wound)
        and health.wound_type(rules, wound).mends != "rest"
        and not health.is_final(rules, wound)
    ]
    if not treatable:
        track, level, kind = wanted
        trauma = next((each for each in sheet.traumas if each.fault in sheet.faults), None)
        mental = not kind or rules.healing.wound_types[kind].mends == "mind"
        if trauma is None or track or level or not mental:
            raise Forbidden("nothing_to_treat", name=sheet.name)
        _counsel(scene, healer, patient, trauma, bonus)
        return

    def urgency(wound: Wound) -> tuple[bool, int, bool]:
        fit = _is_fit(scene, healer, patient, wound) or scene.force
        return fit, severity.gravity(rules, wound), bool(wound.worsens)

    wound = max(treatable, key=urgency)
    fates: Fates = list(sheet.wounds)
    if _tend(scene, healer, patient, wound, bonus):
        left, due = severity.lowered(rules, wound), None if wound.worsens else wound.due
        fates[fates.index(wound)] = left and evolve(left, worsens=None, due=due)
    recovery.relieve(scene, patient, fates)
