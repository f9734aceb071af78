"""Makes an action: resolves it, journals it, and reports it to its audience."""

import zlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from random import Random
from typing import Any, Unpack

from attrs import evolve, fields_dict, frozen

from bot.errors import Refusal
from bot.play import options
from bot.play.actions.kinds import NO_SHEET, Action, ActionRecord, Changeable
from bot.play.actions.summaries import highlights, summary
from bot.play.context import GameContext
from bot.play.visibility import redact
from bot.rules.dice.rolls import Dice, Roll
from bot.rules.engine.events import Event
from bot.rules.engine.resolution import Resolution, Snapshot
from bot.rules.model.character import Character
from bot.rules.model.ruleset import Ruleset, TableOptions
from bot.store.journal import Entry, EntryFields
from bot.store.records import from_body, to_body


@frozen(kw_only=True)
class Report:
    """An action's outcome, holding only what its audience may see."""

    events: tuple[Event, ...]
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


def fingerprint(game: GameContext) -> str:
    """Changes when any number of the campaign's rules might have."""
    manners = fields_dict(TableOptions)
    options = {key: value for key, value in game.campaign.options.items() if key not in manners}
    essence = evolve(game.campaign, id=0, name="", gms=(), options=dict(sorted(options.items())))
    return f"{zlib.crc32(repr(to_body(essence)).encode()):08x}"


def resolve_action(
    game: GameContext,
    action: Action,
    read: Sequence[Snapshot],
    dice: Dice,
    sheets: Mapping[int, Character] | None = None,
) -> Resolution:
    """Resolves an action on `sheets`, which are by default the ones that it read."""
    resolution = Resolution.of(game.rules, dice, *read)
    if sheets is not None:
        resolution.sheets = dict(sheets)
    resolution.sheets.pop(NO_SHEET, None)
    return action.resolve(resolution)


async def new_resolution(
    game: GameContext, sheets: Sequence[Character], force: bool = False
) -> Resolution:
    """For a change that is never revised, and so needs no deed."""
    resolution = Resolution.of(
        game.rules, Dice(game.chance), *[await game.snapshot(s) for s in sheets]
    )
    resolution.force = game.allow_force(force)
    return resolution


def record_of(game: GameContext, entry: Entry) -> ActionRecord:
    record = from_body(entry.body, ActionRecord)
    if record.rules != fingerprint(game):
        raise Refusal("The campaign's rules have changed since that action. Make it afresh.")
    return record


def replay(game: GameContext, record: ActionRecord) -> Resolution:
    """The action as it was last resolved, on paper only."""
    sheets = {sheet.id: sheet for sheet in (*(each.sheet for each in record.read), *record.onto)}
    return resolve_action(
        game, record.action, record.read, Dice(Random(0), kept=record.rolls), sheets
    )


def report(
    game: GameContext, resolution: Resolution, private: bool, hidden: Collection[int] | None = None
) -> Report:
    """Reports what happened, redacted unless it goes to a GM in private."""
    events = tuple(resolution.events)
    if not (private and game.campaign_or_none and game.is_gm):
        events = redact(events, open_npcs=game.rules.table.open_npcs, hidden=hidden)
    entered = any(roll.entered for roll in resolution.dice.rolls.values())
    return Report(events=events, rules=game.rules, private=private, entered=entered)


def with_buttons(report: Report, resolution: Resolution, action: Action, entry: int) -> Report:
    """The report of a journalled action, saying which buttons its card offers."""
    return evolve(
        report,
        entry=entry,
        can_fudge=bool(resolution.rollers),
        can_change=isinstance(action, Changeable) and bool(resolution.rollers),
        can_undo=not action.plain,
        has_details=not action.plain or any(each.sheet.npc for each in resolution.read.values()),
    )


def stored_record(
    game: GameContext,
    action: Action,
    read: Sequence[Snapshot],
    rolls: Mapping[str, Roll],
    onto: Iterable[Character] = (),
) -> Any:
    brief = tuple(Snapshot(evolve(e.sheet, notes=""), e.turn) if e.sheet.notes else e for e in read)
    marked = tuple(evolve(sheet, notes="") for sheet in onto)
    return to_body(ActionRecord(action, brief, rolls, fingerprint(game), marked))


async def perform(
    game: GameContext,
    action: Action,
    sheets: Sequence[Character],
    dice: str | None = None,
    **fields: Unpack[EntryFields],
) -> Report:
    """Resolves an action among those sheets, saves and journals the outcome, and reports it."""
    read = [await game.snapshot(sheet) for sheet in {s.id: s for s in sheets}.values()]
    entered = options.entered_dice(game, dice)
    resolution = resolve_action(game, action, read, Dice(game.chance, entered))
    shown = report(game, resolution, action.secret)
    if game.campaign_or_none is None:
        return shown

    if not (action.secret and action.plain):  # a secret roll leaves no trace on a sheet
        game.save(*resolution.sheets.values())
    fields |= EntryFields(
        kind="roll" if action.plain else "change",
        used_dice=bool(resolution.dice.rolls),
        characters=action.characters if resolution.rollers else (),
        body=stored_record(game, action, read, resolution.dice.rolls),
        highlights=highlights(resolution, action),
    )
    told = summary(game, resolution, action)
    entry = await game.record(action.kind, told, secret=action.secret, **fields)
    return with_buttons(shown, resolution, action, entry.id)
