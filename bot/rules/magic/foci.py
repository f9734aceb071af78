"""A focus used for a purpose, with no target: how much of it a caster controls, and how far off."""

from collections.abc import Sequence
from typing import TypeVar

from bot.rules.engine.actor import Actor
from bot.rules.engine.events import Control, FocusUsed, UnopposedRoll
from bot.rules.engine.resolution import Resolution
from bot.rules.engine.sums import PendingRoll, Term
from bot.rules.magic import domains
from bot.rules.magic.domains import DomainSystem
from bot.rules.model.magic.domains import DomainMagic, Focus
from bot.rules.model.ruleset import Ruleset

T = TypeVar("T")


def usable(rules: Ruleset) -> dict[str, Focus]:
    """The foci that any caster could control. Rules without domains have none."""
    listed = rules.magic.foci if isinstance(rules.magic, DomainMagic) else {}
    return {name: focus for name, focus in listed.items() if focus.skill}


def _at(magic: DomainMagic, steps: Sequence[T], level: int) -> T | None:
    return steps[max(0, min(level - magic.weakest, len(steps) - 1))] if steps else None


def control(actor: Actor, focus: str) -> Control:
    magic = domains.require(actor.rules)
    amount = _at(magic, magic.amounts, actor.level(magic.foci[focus].skill))
    return Control(focus, amount or "", _at(magic, magic.reaches, actor.level(magic.control)))


def controlled(actor: Actor) -> tuple[Control, ...]:
    """Every focus that they can use now."""
    if not isinstance(magic := actor.rules.magic, DomainMagic):
        return ()
    system = DomainSystem(actor.rules, magic)
    return tuple(control(actor, f) for f in usable(actor.rules) if system.controls(actor, f))


def pending_roll(actor: Actor, modifier: int) -> PendingRoll:
    skill = domains.require(actor.rules).control
    return actor.pending_roll([skill], "check", Term("modifier", modifier))


def use(
    resolution: Resolution,
    caster: int,
    focus: str,
    purpose: str,
    difficulty: int | None,
    modifier: int,
) -> None:
    """An unopposed roll of the controlling skill, which is paid for as any spell is."""
    magic, actor = domains.require(resolution.rules), resolution.actor(caster)
    with DomainSystem(resolution.rules, magic).paying_for(resolution, caster, focus):
        result = resolution.roll("attack", pending_roll(actor, modifier))
        resolution.tell(UnopposedRoll(result, difficulty, "cast", focus))
        resolution.tell(FocusUsed(actor.who, purpose, control(actor, focus)))
