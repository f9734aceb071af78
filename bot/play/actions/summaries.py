"""An action in a few words, for the history and the recap."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from bot.message import Message, say
from bot.play.actions import kinds
from bot.play.actions.kinds import Action
from bot.play.context import GameContext
from bot.rules.engine.events import (
    ComponentDamage,
    Event,
    Harm,
    Healed,
    NotationRolled,
    OpposedRoll,
    SpellBegun,
    UnopposedRoll,
)
from bot.rules.engine.resolution import Resolution
from bot.store.journal import Highlight


def verdict(events: Sequence[Event]) -> Message:
    """What came of it, in a few words."""
    parts = []
    for event in events:
        match event:
            case NotationRolled():
                parts.append(say("{totals}", totals=event.totals[:10]))
            case UnopposedRoll(kind="save"):
                parts += [say("saved")] if event.margin >= 0 else []
            case UnopposedRoll():
                parts.append(say("{total:+d}", total=event.result.total))
            case OpposedRoll(source=None):
                parts.append(say("degree {degree:+d}", degree=event.relative_degree))
            case OpposedRoll(won=False):
                parts.append(say("miss"))
            case Harm(strain=False):
                boxes = [f"{mark.track} {mark.box or 'full'}" for mark in event.marks]
                parts.append(say("{boxes}", boxes=boxes or "no damage"))
            case Healed():
                parts.append(
                    say("wounds eased" if event.eased or event.fault else "nothing healed")
                )
            case ComponentDamage():
                parts.append(say("{part} {amount}", part=event.component, amount=event.amount))
            case SpellBegun():
                parts.append(say("begun"))
    return say("{parts}", parts=parts)


def summary(game: GameContext, resolution: Resolution, action: Action) -> Message:
    """The action's line in the history."""
    targets = [resolution.actor(target.id).who for target in action.targets]
    actor = None if action.actor is None else resolution.actor(action.actor).who
    used = ""
    match action:
        case kinds.NotationRoll():
            did = "{actor} rolled"
        case kinds.Check():
            did, used = "{actor} rolled {used}", action.trait
        case kinds.Oppose():
            did = "{actor} opposed {targets}"
        case kinds.Attack():
            did = "{actor} attacked {targets}"
        case kinds.DealDamage():
            did = "{targets} took damage"
        case kinds.ShareDamage():
            did = "What went through armour was shared out"
        case kinds.Cast():
            did, used = "{actor} cast {used}" + (" on {targets}" if targets else ""), action.spell
        case kinds.Infuse():
            did = "{actor} infused an item"
        case kinds.Treat():
            did = "{actor} treated {targets}"
        case _:
            assert_never(action)
    return say(
        did + ": {verdict}",
        actor=actor or game.caller.name,
        targets=targets,
        used="something" if actor and actor.hidden else used,  # it could hold their name
        verdict=verdict(resolution.events),
    )


def _highlights(events: Sequence[Event]) -> Iterator[Highlight]:
    for event in events:
        if isinstance(event, Harm) and not event.who.hidden:
            yield from (
                Highlight("wound", event.who.name, f"{mark.track} {mark.box or mark.dealt}")
                for mark in event.marks
            )
        elif isinstance(event, UnopposedRoll | OpposedRoll):
            for each in (
                (event.result,)
                if isinstance(event, UnopposedRoll)
                else (event.attack, event.defence)
            ):
                if each.roll and not each.who.npc:
                    yield Highlight("roll", each.who.name, each.label, each.roll.total)


def highlights(resolution: Resolution, action: Action) -> tuple[Highlight, ...]:
    """Wounds, and the players' own 4dF."""
    if action.secret:
        return ()
    found = list(_highlights(resolution.events))
    event, roll = resolution.events[0], resolution.dice.rolls.get("check")
    fudge = isinstance(event, NotationRolled) and event.expression.fudge and roll and not roll.sides
    if fudge and roll and isinstance(event, NotationRolled) and event.who and not event.who.npc:
        label = " + ".join(event.expression.traits) or "4dF"
        found.append(Highlight("roll", event.who.name, label, roll.total))
    return tuple(found)
