"""Makes an action: resolves it, journals it, and reports it to its audience."""

import zlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from random import Random
from typing import Any

from attrs import evolve, fields_dict, frozen

from bot.errors import Refusal
from bot.play import options
from bot.play.actions.kinds import STAND_IN, Action, Deed, resolve
from bot.play.actions.summaries import _summary, highlights
from bot.play.context import Table
from bot.play.visibility import veil
from bot.rules.dice.rolls import Dice, Roll
from bot.rules.engine.events import Beat
from bot.rules.engine.resolution import Scene, Standing
from bot.rules.model.character import Character
from bot.rules.model.ruleset import Ruleset, TableManners
from bot.store.journal import Entry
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
    scene = stage(table, action, read, Dice(table.chance, options.entered(table, dice)))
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
