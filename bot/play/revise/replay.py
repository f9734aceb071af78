"""Revising an action: the same dice, a changed request, and the sheets put right."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any

from attrs import evolve, frozen

from bot.errors import Refusal
from bot.message import Words
from bot.play.actions import performing, summaries
from bot.play.actions.kinds import STAND_IN, Action, Deed
from bot.play.actions.performing import Report
from bot.play.context import Table
from bot.play.rolls import group_checks
from bot.play.rolls.group_checks import Gathering
from bot.rules.dice.rolls import Dice, Roll
from bot.rules.engine.resolution import Scene, Standing
from bot.rules.model.character import Character
from bot.store.journal import Entry
from bot.store.records import SOFT_PARTS, from_body, to_body, with_parts

# For each character and part that an action changed: its value before, and after.
Net = dict[tuple[int, str], tuple[Any, Any]]


@frozen
class Versions:
    """An action as first made, and each revision of it."""

    first: Entry
    revisions: tuple[Entry, ...]

    @property
    def standing(self) -> list[Entry]:
        return [self.first, *(entry for entry in self.revisions if not entry.undone)]


@frozen
class Repost:
    """What a card that is already in a channel should now show."""

    channel: int
    message: int | None
    shows: Report | Gathering


@frozen
class Revised:
    report: Report
    card: Repost | None


async def versions(table: Table, entry: int) -> Versions:
    """Someone else's secret roll is as if it had never been made."""
    gm, first = table.is_gm, await table.journal.get(entry)
    if first is None or not (gm or first.public_summary or first.user == table.caller.user):
        raise Refusal("That action is no longer on record.")
    return Versions(first, tuple(await table.journal.revisions(first.id)))


async def open_deed(table: Table, entry: int) -> tuple[Versions, Deed]:
    """An action that can still be revised, as it now stands."""
    found = await versions(table, entry)
    if found.first.undone:
        raise Refusal("That action has been undone. Make it afresh.")
    return found, performing.deed_of(table, found.standing[-1])


async def hidden_now(table: Table, deed: Deed) -> set[int]:
    read = {each.sheet.id: each.sheet for each in deed.read}
    now = read | await table.ledger.several(Character, read)
    return {key for key, sheet in now.items() if sheet.hidden}


async def retell(
    table: Table, found: Versions, deed: Deed, scene: Scene | None = None, **more: Any
) -> Report:
    """The report of an action as it now stands, with who changed what."""
    changed = (
        entry.public_summary
        or (entry.summary if table.is_gm or entry.user == table.caller.user else "A GM changed it")
        for entry in found.standing[1:]
    )
    return performing.report_action(
        table,
        scene or performing.replay(table, deed),
        deed.action,
        entry=found.first.id,
        hidden=await hidden_now(table, deed),
        revisions=tuple(changed),
        undone=found.first.undone,
        **more,
    )


async def repost(table: Table, first: Entry, report: Report) -> Repost | None:
    if report.private:
        return None
    if first.answers and (check := await table.journal.get(first.answers)):
        return Repost(check.channel, check.message, await group_checks.gathering(table, check.id))
    return Repost(first.channel, first.message, report)


async def details(table: Table, entry: int) -> Report:
    found = await versions(table, entry)
    deed = performing.deed_of(table, found.standing[-1])
    return evolve(await retell(table, found, deed, private=True), entry=None)


def in_the_way(table: Table, later: Entry | None) -> Refusal:
    told = later and (later.summary if table.is_gm else later.public_summary)
    if not told:
        return Refusal("Something since then has built on that. A GM can `/undo` it first.")
    return Refusal("A later action has built on that: “{told}”. Undo that one first.", told=told)


def following(entry: int, what: object = "") -> str:
    """The `once` of what a GM did from an entry's card, such as sharing out its damage."""
    return f"after:{entry}:{what}"


async def check_unfollowed(table: Table, entry: int) -> None:
    if later := await table.journal.taken_under(following(entry)):
        raise in_the_way(table, later)


async def built_on(table: Table, kind: str, record: int, parts: Iterable[str]) -> Refusal:
    """The refusal that says which later action is in the way."""
    return in_the_way(table, await table.journal.last_to_change(kind, record, list(parts)))


async def _net(table: Table, entries: Sequence[Entry]) -> Net:
    """Fudge points are left out: they stay spent however the action changes."""
    net: Net = {}
    for entry in entries:
        for change in await table.journal.changes(entry.id):
            key = change.id, change.part
            if change.kind == "character" and change.part != "fudge_points":
                net[key] = net.get(key, (change.before,))[0], change.after
                if net[key][0] == change.after:
                    del net[key]
    return net


def _with_part(sheet: Character, part: str, value: Any) -> Character:
    return from_body(with_parts(to_body(sheet), {part: value}), Character)


async def _reconcile(
    table: Table, net: Net, now: Mapping[int, Character], redone: dict[int, Character]
) -> None:
    """A part that has moved on since is left as it is, provided that the revision agrees on it."""
    for (character, part), (_, after) in net.items():
        current = to_body(now[character]).get(part)
        if current != after:
            if part not in SOFT_PARTS and to_body(redone[character]).get(part) != after:
                raise await built_on(table, "character", character, [part])
            redone[character] = _with_part(redone[character], part, current)


def _pay(sheets: dict[int, Character], old: Action, new: Action) -> None:
    for nudges, others, change in ((new.nudges, old.nudges, -1), (old.nudges, new.nudges, 1)):
        for nudge in set(nudges) - set(others):
            sheet = sheets[nudge.by]
            sheets[nudge.by] = evolve(sheet, fudge_points=sheet.fudge_points + change)


@frozen
class Redone:
    scene: Scene
    read: Sequence[Standing]
    onto: Sequence[Character]  # the sheets that it marked, where they aren't as it read them
    kept: Mapping[str, Roll]  # the dice that had been rolled before


async def redo(
    table: Table,
    found: Versions,
    deed: Deed,
    action: Action,
    chance: Random,
    newcomers: Sequence[Character] = (),
) -> Redone:
    """What a revision would come to on the sheets as they are now. It saves nothing."""
    await check_unfollowed(table, found.first.id)
    read = {each.sheet.id: each for each in deed.read}
    for sheet in newcomers:
        read[sheet.id] = read.get(sheet.id) or await table.standing(sheet)
    now = await table.ledger.several(Character, read.keys() - {STAND_IN})
    net = await _net(table, found.standing)
    needed = {*action.cast, *deed.action.cast, *(key[0] for key in net), action.recipient} - {None}
    if not needed <= now.keys():
        raise Refusal("Someone in that action has since left the campaign, so it must stand.")

    before = dict(now)
    for (character, part), (value, _) in net.items():
        before[character] = _with_part(before[character], part, value)
    # Dice rolled for a version that was undone are kept too, so that undoing is no reroll.
    every = (from_body(entry.deed, Deed).rolls for entry in (found.first, *found.revisions))
    kept = {name: roll for rolls in every for name, roll in rolls.items()}
    scene = performing.stage(table, action, list(read.values()), Dice(chance, kept=kept), before)
    await _reconcile(table, net, now, scene.sheets)
    _pay(scene.sheets, deed.action, action)
    onto = [sheet for key, sheet in before.items() if sheet != read[key].sheet]
    return Redone(scene, list(read.values()), onto, kept)


async def revise(
    table: Table,
    found: Versions,
    deed: Deed,
    action: Action,
    summary: Words,
    newcomers: Sequence[Character] = (),
) -> Revised:
    redone = await redo(table, found, deed, action, table.chance, newcomers)
    scene = redone.scene
    table.save(*scene.sheets.values())
    rolls = {**redone.kept, **scene.dice.rolls}
    entry = await table.record(
        "revise",
        summary,
        secret=action.secret,
        revises=found.first.id,
        used_dice=len(rolls) > len(redone.kept),
        deed=performing.journal_form(table, action, redone.read, rolls, redone.onto),
        highlights=summaries.highlights(scene, action),
    )
    await table.journal.recast(found.first.id, action.cast)
    found = Versions(found.first, (*found.revisions, entry))
    report = await retell(table, found, from_body(entry.deed, Deed), scene)
    return Revised(report, await repost(table, found.first, report))
