"""Makes an action: resolves it, journals it, and reports it to its audience."""

import zlib
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import Any

from attrs import evolve, fields_dict, frozen

from bot.formats.words import Refusal, Words, say
from bot.play import reading
from bot.play.actions import STAND_IN, Action, Deed, resolve
from bot.play.audience import veil
from bot.play.table import Table
from bot.rules.character import Character
from bot.rules.dice import Dice, Roll
from bot.rules.outcome import Beat, Begun, Contest, Harm, Relief, Rolled, Shared, Trial
from bot.rules.ruleset import Ruleset, TableManners
from bot.rules.scene import Scene, Standing
from bot.store.journal import Entry, Highlight
from bot.store.records import from_body, to_body


@frozen(kw_only=True)
class Report:
    """An action's outcome, holding only what its audience may see."""

    beats: tuple[Beat, ...]
    rules: Ruleset
    entry: int | None = None
    private: bool = False
    entered: bool = False  # some dice were rolled at the table
    can_fudge: bool = False
    can_change: bool = False
    can_undo: bool = False
    has_details: bool = False
    revisions: tuple[str, ...] = ()  # who changed what
    undone: bool = False


def fingerprint(table: Table) -> str:
    """Changes when any number of the campaign's rules might have."""
    manners = fields_dict(TableManners)
    options = {key: value for key, value in table.campaign.options.items() if key not in manners}
    essence = evolve(table.campaign, id=0, name="", gms=(), options=dict(sorted(options.items())))
    return f"{zlib.crc32(repr(to_body(essence)).encode()):08x}"


def stage(
    table: Table,
    action: Action,
    read: Sequence[Standing],
    dice: Dice,
    sheets: Mapping[int, Character] | None = None,
) -> Scene:
    """Resolves an action on `sheets`, which are by default the ones that it read."""
    scene = Scene.of(table.rules, dice, *read)
    if sheets is not None:
        scene.sheets = dict(sheets)
    scene.sheets.pop(STAND_IN, None)
    return resolve(scene, action)


async def scene_of(table: Table, sheets: Sequence[Character], force: bool = False) -> Scene:
    """For a change that is never revised, and so needs no deed."""
    scene = Scene.of(table.rules, Dice(table.chance), *[await table.standing(s) for s in sheets])
    scene.force = table.forcing(force)
    return scene


def deed_of(table: Table, entry: Entry) -> Deed:
    deed = from_body(entry.deed, Deed)
    if deed.rules != fingerprint(table):
        raise Refusal("The campaign's rules have changed since that action. Make it afresh.")
    return deed


def replay(table: Table, deed: Deed) -> Scene:
    """The action as it was last resolved, on paper only."""
    sheets = {sheet.id: sheet for sheet in (*(each.sheet for each in deed.read), *deed.onto)}
    return stage(table, deed.action, deed.read, Dice(Random(0), kept=deed.rolls), sheets)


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


def report(
    table: Table,
    beats: Sequence[Beat],
    *,
    private: bool = False,
    hidden: Collection[int] | None = None,
    **more: Any,
) -> Report:
    """Only a GM, in private, is shown everything."""
    if not (private and table.playing and table.is_gm):
        beats = veil(tuple(beats), open_npcs=table.rules.table.open_npcs, hidden=hidden)
    return Report(beats=tuple(beats), rules=table.rules, private=private, **more)


def report_action(table: Table, scene: Scene, action: Action, **more: Any) -> Report:
    more.setdefault("private", action.secret)
    return report(
        table,
        scene.beats,
        entered=any(roll.entered for roll in scene.dice.rolls.values()),
        can_fudge=bool(scene.rollers),
        can_change=action.kind in ("attack", "cast", "oppose") and bool(scene.rollers),
        can_undo=not action.plain,
        has_details=not action.plain or any(each.sheet.npc for each in scene.read.values()),
        **more,
    )


def journal_form(
    table: Table,
    action: Action,
    read: Sequence[Standing],
    rolls: Mapping[str, Roll],
    onto: Iterable[Character] = (),
) -> Any:
    brief = tuple(Standing(evolve(e.sheet, notes=""), e.turn) if e.sheet.notes else e for e in read)
    marked = tuple(evolve(sheet, notes="") for sheet in onto)
    return to_body(Deed(action, brief, rolls, fingerprint(table), marked))


async def perform(
    table: Table, action: Action, cast: Sequence[Character], dice: str | None = None, **more: Any
) -> Report:
    read = [await table.standing(sheet) for sheet in {s.id: s for s in cast}.values()]
    scene = stage(table, action, read, Dice(table.chance, reading.entered(table, dice)))
    if table.playing is None:
        return report_action(table, scene, action)

    if not (action.secret and action.plain):  # a secret roll leaves no trace on a sheet
        table.save(*scene.sheets.values())
    entry = await table.record(
        action.kind,
        _summary(table, scene, action),
        kind="roll" if action.plain else "change",
        secret=action.secret,
        used_dice=bool(scene.dice.rolls),
        cast=action.cast if scene.rollers else (),
        deed=journal_form(table, action, read, scene.dice.rolls),
        highlights=highlights(scene, action),
        **more,
    )
    return report_action(table, scene, action, entry=entry.id)
