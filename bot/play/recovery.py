"""`/heal` and `/rest`."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve, frozen

from bot import limits
from bot.formats import names
from bot.formats.words import Refusal, Words, say
from bot.play import editing, natures, people, reading
from bot.play.actions import Action, Target
from bot.play.combat import offstage
from bot.play.performing import Report, perform, report, scene_of
from bot.play.revising import following
from bot.play.table import Notice, Table
from bot.rules import condition, convalescence, prognosis, recovery
from bot.rules.character import Character
from bot.rules.dice import Dice
from bot.rules.scene import Scene
from bot.rules.sums import Who
from bot.rules.tracks import Nature, Wound


@frozen
class Rested:
    days: int
    report: Report


async def heal(
    table: Table,
    target: str,
    track: str | None = None,
    level: str | None = None,
    healer: str | None = None,
    kind: str | None = None,
    modifier: int = 0,
    dice: str | None = None,
    force: bool = False,
    worsens: int | None = None,
) -> Report | Notice:
    patient, tracks = await people.find(table, target), table.rules.tracks
    track = names.find(track, tracks, "track") if track else ""
    levels = {name: None for key in tracks if track in ("", key) for name in tracks[key].levels}
    level = names.find(level, levels, "wound level") if level else ""
    kind = natures.wound_type(table.rules, kind)
    if worsens is not None:
        if healer:
            raise Refusal("Give a `healer` or `worsens`, but not both.")
        found = recovery.matching(table.rules, patient.wounds, track, level, kind)
        return await _schedule(table, patient, found, worsens)
    if healer:
        if (track or level) and not table.rules.healing.on:
            raise Refusal("A healer's roll treats every wound. Leave out `track` and `level`.")
        medic = await people.acting(table, healer)
        action = Action(
            kind="treat",
            actor=medic.id,
            targets=(Target(patient.id),),
            modifier=reading.modifier(modifier),
            track=track,
            level=level,
            nature=Nature(kind),
            force=table.forcing(force),
            secret=offstage([medic, patient]),
        )
        return await perform(table, action, [medic, patient], dice)

    if not table.is_gm:
        raise Refusal("Only a GM clears a wound outright. Name your `healer` to roll for it.")
    scene = await scene_of(table, [patient])
    recovery.clear(scene, patient.id, track, level, kind)
    return await _conclude(
        table, scene, "heal", say("{who} had a wound cleared", who=Who.of(patient))
    )


async def _schedule(table: Table, patient: Character, found: Sequence[Wound], days: int) -> Notice:
    """The GM sets how often the worst of those wounds gets worse, or with 0 stops it."""
    rules = table.rules
    table.require_gm("set how a wound worsens")
    natures.require_module(rules, "A wound that worsens")
    reading.within(days, "the days between worsenings", 0, limits.REST_DAYS)
    fit = [
        wound
        for wound in found
        if condition.is_typed(rules, wound) and condition.wound_type(rules, wound).can_worsen
    ]
    if not fit:
        raise Refusal(
            "{name} has no wound like that which can worsen, as a toxin does. See their `/sheet`.",
            name=patient.name,
        )
    wound, wounds = max(fit, key=lambda each: prognosis.gravity(rules, each)), list(patient.wounds)
    wounds[wounds.index(wound)] = evolve(wound, worsens=days or None, due=days or None)
    table.save(evolve(patient, wounds=tuple(wounds)))
    told = "will get worse. Days between: {days}." if days else "will get no worse."
    words = say("{who}'s {level} " + told, who=Who.of(patient), level=wound.dealt, days=days)
    return await table.done("heal", words, secret=not patient.known)


async def _conclude(table: Table, scene: Scene, verb: str, summary: Words, **more: Any) -> Report:
    table.save(*scene.sheets.values())
    secret, rolls = offstage(list(scene.sheets.values())), scene.dice.rolls.values()
    entry = await table.record(verb, summary, secret=secret, used_dice=bool(rolls), **more)
    entered = any(roll.entered for roll in rolls)
    return report(
        table, scene.beats, private=secret, entry=entry.id, can_undo=True, entered=entered
    )


async def rest(
    table: Table, days: int = 1, character: str | None = None, dice: str | None = None
) -> Rested:
    if character:
        resting = [people.controlled(table, s) for s in await people.several(table, character)]
    elif table.is_gm:
        resting = await people.whole_party(table)
    else:
        raise Refusal("Only a GM can rest the whole party. Name your own `character`.")
    if not table.is_gm and (busy := next((s for s in resting if s.fight is not None), None)):
        raise Refusal("{name} is in a fight. Rest once it has ended, or ask a GM.", name=busy.name)
    reading.within(days, "the days of rest", 0, limits.REST_DAYS)
    scene = await scene_of(table, resting)
    scene.dice = Dice(table.chance, reading.entered(table, dice))
    for sheet in resting:
        convalescence.rest(scene, sheet.id, days)
    summary = say("{who} rested. Days: {days}", who=[Who.of(s) for s in resting], days=days)
    return Rested(days, await _conclude(table, scene, "rest", summary))


async def complicate(
    table: Table, entry: int, character: int, kind: str, infect: bool
) -> Report | Notice:
    """A bad burn that failed to heal: the GM's choice of a scar or an infection, once a rest."""
    table.require_gm("say how a burn turns out")
    natures.require_module(table.rules, "A scar or an infection")
    sheet, types = await people.by_id(table, character), table.rules.healing.wound_types
    burn, once = types[names.untag(kind, types, "wound type")], following(entry, character)
    rested = await table.journal.get(entry)
    if rested is None or rested.undone or await table.journal.taken(once):
        raise Refusal("That has been settled already, or the rest was undone.")
    if not infect:
        if burn.scar in sheet.faults:
            raise Refusal(
                "{name} has the fault {scar} already. Add another with `/character add`.",
                name=sheet.name,
                scar=burn.scar,
            )
        await editing.keep(table, evolve(sheet, faults=(*sheet.faults, burn.scar)), lasting=False)
        words = say("{who} now has the fault {scar}.", who=Who.of(sheet), scar=burn.scar)
        return await table.done("scar", words, secret=not sheet.known, once=once)
    action = Action(
        kind="damage",
        targets=(Target(sheet.id),),
        amount=1,
        nature=Nature(burn.infection),
        secret=not sheet.known,
    )
    return await perform(table, action, [sheet], once=once)
