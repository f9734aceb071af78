"""`/heal` and `/rest`."""

from collections.abc import Sequence

from attrs import frozen

from bot import limits
from bot.formats import names
from bot.formats.words import Refusal, say
from bot.play import people, reading
from bot.play.actions import Action, Target
from bot.play.combat import offstage
from bot.play.performing import Report, perform, report
from bot.play.table import Table
from bot.rules import recovery
from bot.rules.character import Character
from bot.rules.dice import Dice
from bot.rules.scene import Scene
from bot.rules.sums import Who


@frozen
class Rested:
    days: int
    report: Report


async def scene_of(table: Table, sheets: Sequence[Character], force: bool = False) -> Scene:
    """For a change that is never revised, and so needs no deed."""
    scene = Scene.of(table.rules, Dice(table.chance), *[await table.standing(s) for s in sheets])
    scene.force = table.forcing(force)
    return scene


async def heal(
    table: Table,
    target: str,
    track: str | None = None,
    level: str | None = None,
    healer: str | None = None,
    modifier: int = 0,
    dice: str | None = None,
    force: bool = False,
) -> Report:
    patient, tracks = await people.find(table, target), table.rules.tracks
    if healer:
        if track or level:
            raise Refusal("A healer's roll treats every wound. Leave out `track` and `level`.")
        medic = await people.acting(table, healer)
        action = Action(
            kind="treat",
            actor=medic.id,
            targets=(Target(patient.id),),
            modifier=reading.modifier(modifier),
            force=table.forcing(force),
            secret=offstage([medic, patient]),
        )
        return await perform(table, action, [medic, patient], dice)

    if not table.is_gm:
        raise Refusal("Only a GM clears a wound outright. Name your `healer` to roll for it.")
    track = names.find(track, tracks, "track") if track else ""
    levels = {name: None for key in tracks if track in ("", key) for name in tracks[key].levels}
    scene = await scene_of(table, [patient])
    recovery.clear(
        scene, patient.id, track, names.find(level, levels, "wound level") if level else ""
    )
    table.save(*scene.sheets.values())
    secret = offstage([patient])
    summary = say("{who} had a wound cleared", who=Who.of(patient))
    entry = await table.record("heal", summary, secret=secret)
    return report(table, scene.beats, private=secret, entry=entry.id, can_undo=True)


async def rest(table: Table, days: int = 1, character: str | None = None) -> Rested:
    if character:
        resting = [people.controlled(table, s) for s in await people.several(table, character)]
    elif table.is_gm:
        resting = await people.whole_party(table)
    else:
        raise Refusal("Only a GM can rest the whole party. Name your own `character`.")
    reading.within(days, "the days of rest", 0, limits.REST_DAYS)
    scene = await scene_of(table, resting)
    for sheet in resting:
        recovery.rest(scene, sheet.id, days)
    table.save(*scene.sheets.values())
    secret = offstage(resting)
    summary = say("{who} rested. Days: {days}", who=[Who.of(s) for s in resting], days=days)
    entry = await table.record("rest", summary, secret=secret, used_dice=bool(scene.dice.rolls))
    return Rested(days, report(table, scene.beats, private=secret, entry=entry.id, can_undo=True))
