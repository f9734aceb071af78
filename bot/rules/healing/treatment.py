"""A healer's roll under `damage_types`: medicine, therapy, or another caster's magic."""

from typing import Protocol

from attrs import evolve

from bot.errors import Forbidden, Overrulable, Rule
from bot.rules.engine import health
from bot.rules.engine.actor import Actor
from bot.rules.engine.events import Healed, UnopposedRoll
from bot.rules.engine.resolution import Resolution
from bot.rules.engine.sums import PendingRoll, Term
from bot.rules.healing import recovery, severity
from bot.rules.healing.recovery import WoundsAfter
from bot.rules.model.tracks import Wound


class Dispelling(Protocol):
    """What a healer's roll asks of the ruleset's magic, to lift a magical wound."""

    def is_caster(self, actor: Actor) -> bool: ...
    def dispel_traits(self, actor: Actor) -> list[str]: ...


def _attempt(resolution: Resolution, pending: PendingRoll, difficulty: int) -> bool:
    attempt = UnopposedRoll(resolution.roll("check", pending), difficulty, "treat")
    resolution.tell(attempt)
    return attempt.margin >= 0


def _therapy(resolution: Resolution, healer: Actor, penalty: int, bonus: Term) -> bool:
    """Rolls therapy. Its difficulty is always the same, and the wound's penalty makes it harder."""
    skill = healer.best(resolution.rules.healing.therapy)
    pending = healer.pending_roll([skill], "check", bonus, Term("the wound", penalty))
    return _attempt(resolution, pending, resolution.rules.healing.therapy_difficulty)


def _treat_trauma(resolution: Resolution, healer: Actor, patient: int, bonus: Term) -> None:
    """Therapy for the oldest fault that a mental wound left."""
    sheet = resolution.sheets[patient]
    if (trauma := next((t for t in sheet.traumas if t.fault in sheet.faults), None)) is None:
        raise Forbidden(Rule.NOTHING_TO_TREAT, name=sheet.name)
    recovery.use_try(resolution, healer.sheet.id, patient)
    if cured := _therapy(resolution, healer, trauma.penalty, bonus):
        faults = tuple(fault for fault in sheet.faults if fault != trauma.fault)
        traumas = tuple(each for each in sheet.traumas if each != trauma)
        resolution.change(patient, faults=faults, traumas=traumas)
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
    actor = resolution.able(healer)
    treatable = [
        wound
        for wound in recovery.matching(rules, sheet.wounds, *wanted)
        if health.is_typed(rules, wound)
        and health.wound_type(rules, wound).mends != "rest"
        and not health.is_final(rules, wound)
    ]
    if not treatable:
        track, level, kind = wanted
        if track or level or (kind and rules.healing.wound_types[kind].mends != "mind"):
            raise Forbidden(Rule.NOTHING_TO_TREAT, name=sheet.name)
        _treat_trauma(resolution, actor, patient, bonus)
        return

    def may_treat(wound: Wound) -> bool:
        directed = health.wound_type(rules, wound).mends == "caster"
        return resolution.force or not directed or (healer != patient and magic.is_caster(actor))

    if not (options := [wound for wound in treatable if may_treat(wound)]):
        raise Overrulable(Rule.NEEDS_ANOTHER_CASTER, name=actor.sheet.name)
    recovery.use_try(resolution, healer, patient)
    wound = max(options, key=lambda each: (severity.least_damage(rules, each), bool(each.worsens)))
    if (mends := health.wound_type(rules, wound).mends) == "mind":
        cured = _therapy(resolution, actor, severity.own_penalty(sheet, rules, wound), bonus)
    else:
        casting = mends == "caster"
        traits = magic.dispel_traits(actor) if casting else [actor.best(rules.recovery.skills)]
        pending = actor.pending_roll(traits, "check", bonus, casting=casting)
        cured = _attempt(resolution, pending, severity.difficulty(rules, wound))
    after: WoundsAfter = list(sheet.wounds)
    if cured:
        left, due = severity.lowered(rules, wound), None if wound.worsens else wound.due
        after[after.index(wound)] = left and evolve(left, worsens=None, due=due)
    recovery.apply_healing(resolution, patient, after)
