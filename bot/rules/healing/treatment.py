"""A healer's roll under `damage_types`: medicine, therapy, or another caster's magic."""

from typing import Protocol

from attrs import evolve

from bot.errors import Forbidden, Rule
from bot.rules.engine import health
from bot.rules.engine.actor import Actor
from bot.rules.engine.events import Healed, UnopposedRoll
from bot.rules.engine.resolution import Resolution
from bot.rules.engine.sums import PendingRoll, Term
from bot.rules.healing import recovery, severity
from bot.rules.healing.recovery import WoundsAfter
from bot.rules.model.damage_types import Trauma
from bot.rules.model.tracks import Wound


class Dispelling(Protocol):
    """What a healer's roll asks of the ruleset's magic, to lift a magical wound."""

    def is_caster(self, actor: Actor) -> bool: ...
    def dispel_traits(self, actor: Actor) -> list[str]: ...


def _attempt(resolution: Resolution, pending: PendingRoll, difficulty: int) -> bool:
    trial = UnopposedRoll(resolution.roll("check", pending), difficulty, "treat")
    resolution.tell(trial)
    return trial.margin >= 0


def _therapy(resolution: Resolution, healer: int, penalty: int, modifier: Term) -> bool:
    """Its difficulty is always the same, and the wound's penalty makes it harder."""
    actor, healing = resolution.actor(healer), resolution.rules.healing
    skill = actor.best(healing.therapy)
    pending = actor.pending_roll([skill], "check", modifier, Term("the wound", penalty))
    return _attempt(resolution, pending, healing.therapy_difficulty)


def _is_fit(
    resolution: Resolution, magic: Dispelling, healer: int, patient: int, wound: Wound
) -> bool:
    """Anyone may try, except that directed magic needs another caster."""
    directed = health.wound_type(resolution.rules, wound).mends == "caster"
    return not directed or (healer != patient and magic.is_caster(resolution.actor(healer)))


def _tend(
    resolution: Resolution,
    magic: Dispelling,
    healer: int,
    patient: int,
    wound: Wound,
    modifier: Term,
) -> bool:
    actor, rules = resolution.actor(healer), resolution.rules
    if not _is_fit(resolution, magic, healer, patient, wound):
        resolution.forbid(Rule.NEEDS_ANOTHER_CASTER, name=actor.sheet.name)
    match health.wound_type(rules, wound).mends:
        case "mind":
            penalty = severity.own_penalty(resolution.sheets[patient], rules, wound)
            return _therapy(resolution, healer, penalty, modifier)
        case "caster":
            pending = actor.pending_roll(
                magic.dispel_traits(actor), "check", modifier, casting=True
            )
        case _:
            pending = actor.pending_roll([actor.best(rules.recovery.skills)], "check", modifier)
    return _attempt(resolution, pending, severity.difficulty(rules, wound))


def _counsel(
    resolution: Resolution, healer: int, patient: int, trauma: Trauma, modifier: Term
) -> None:
    sheet = resolution.sheets[patient]
    if cured := _therapy(resolution, healer, trauma.penalty, modifier):
        faults = tuple(fault for fault in sheet.faults if fault != trauma.fault)
        resolution.change(
            patient, faults=faults, traumas=tuple(t for t in sheet.traumas if t != trauma)
        )
    resolution.tell(Healed(resolution.actor(patient).who, (), (), trauma.fault if cured else ""))


def treat(
    resolution: Resolution,
    healer: int,
    patient: int,
    modifier: int,
    wanted: tuple[str, str, str],
    magic: Dispelling,
) -> None:
    """Treats one wound: the worst with the `wanted` track, level and type that the healer can.

    Success lowers it a level, and stops it getting worse. With no such wound, it is therapy for
    the oldest fault that a mental wound left.
    """
    rules, sheet, bonus = resolution.rules, resolution.sheets[patient], Term("modifier", modifier)
    resolution.able(healer)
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
            raise Forbidden(Rule.NOTHING_TO_TREAT, name=sheet.name)
        _counsel(resolution, healer, patient, trauma, bonus)
        return

    def urgency(wound: Wound) -> tuple[bool, int, bool]:
        fit = _is_fit(resolution, magic, healer, patient, wound) or resolution.force
        return fit, severity.least_damage(rules, wound), bool(wound.worsens)

    wound = max(treatable, key=urgency)
    after: WoundsAfter = list(sheet.wounds)
    if _tend(resolution, magic, healer, patient, wound, bonus):
        left, due = severity.lowered(rules, wound), None if wound.worsens else wound.due
        after[after.index(wound)] = left and evolve(left, worsens=None, due=due)
    recovery.apply_healing(resolution, patient, after)
