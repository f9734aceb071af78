"""An action in a few words, for the history and the recap."""

from collections.abc import Iterator, Sequence

from bot.message import Words, say
from bot.play.actions.kinds import Action
from bot.play.context import Table
from bot.rules.engine.events import Beat, Begun, Contest, Harm, Relief, Rolled, Shared, Trial
from bot.rules.engine.resolution import Scene
from bot.store.journal import Highlight

_SUMMARIES = {
    "roll": "{actor} rolled: {verdict}",
    "check": "{actor} rolled {means}: {verdict}",
    "oppose": "{actor} opposed {targets}: {verdict}",
    "attack": "{actor} attacked {targets}: {verdict}",
    "damage": "{targets} took damage: {verdict}",
    "share": "What went through armour was shared out: {verdict}",
    "cast": "{actor} cast {spell}: {verdict}",
    "infuse": "{actor} infused an item: {verdict}",
    "treat": "{actor} treated {targets}: {verdict}",
}


def verdict(beats: Sequence[Beat]) -> Words:
    """What came of it, in a few words."""
    parts = []
    for beat in beats:
        match beat:
            case Rolled():
                parts.append(say("{totals}", totals=beat.totals[:10]))
            case Trial(kind="save"):
                parts += [say("saved")] if beat.margin >= 0 else []
            case Trial():
                parts.append(say("{total:+d}", total=beat.sum.total))
            case Contest(means=None):
                parts.append(say("degree {degree:+d}", degree=beat.relative_degree))
            case Contest(won=False):
                parts.append(say("miss"))
            case Harm(strain=False):
                boxes = [f"{mark.track} {mark.box or 'full'}" for mark in beat.marks]
                parts.append(say("{boxes}", boxes=boxes or "no damage"))
            case Relief():
                parts.append(say("wounds eased" if beat.eased or beat.fault else "nothing healed"))
            case Shared():
                parts.append(say("{part} {amount}", part=beat.component, amount=beat.amount))
            case Begun():
                parts.append(say("begun"))
    return say("{parts}", parts=parts)


def _summary(table: Table, scene: Scene, action: Action) -> Words:
    targets = [scene.actor(target.id).who for target in action.targets]
    actor = None if action.actor is None else scene.actor(action.actor).who
    # A name of their own could be in a spell's or a skill's.
    means = "something" if actor and actor.hidden else action.means
    return say(
        _SUMMARIES[action.kind],
        actor=actor or table.caller.name,
        targets=targets,
        means=means,
        spell=say("{it} on {them}", it=means, them=targets) if targets else means,
        verdict=verdict(scene.beats),
    )


def _highlights(beats: Sequence[Beat]) -> Iterator[Highlight]:
    for beat in beats:
        if isinstance(beat, Harm) and not beat.who.hidden:
            yield from (
                Highlight("wound", beat.who.name, f"{mark.track} {mark.box or mark.dealt}")
                for mark in beat.marks
            )
        elif isinstance(beat, Trial | Contest):
            for each in (beat.sum,) if isinstance(beat, Trial) else (beat.attack, beat.defence):
                if each.roll and not each.who.npc:
                    yield Highlight("roll", each.who.name, each.label, each.roll.total)


def highlights(scene: Scene, action: Action) -> tuple[Highlight, ...]:
    """Wounds, and the players' own 4dF."""
    if action.secret:
        return ()
    found = list(_highlights(scene.beats))
    beat, roll = scene.beats[0], scene.dice.rolls.get("check")
    fudge = isinstance(beat, Rolled) and beat.expression.fudge and roll and not roll.sides
    if fudge and roll and isinstance(beat, Rolled) and beat.who and not beat.who.npc:
        label = " + ".join(beat.expression.traits) or "4dF"
        found.append(Highlight("roll", beat.who.name, label, roll.total))
    return tuple(found)
