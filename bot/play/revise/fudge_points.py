"""Spending a Fudge point, by `/fudge` or from a card's button."""

from collections.abc import Mapping
from random import Random

from attrs import evolve, frozen

from bot.errors import Forbidden, Refusal
from bot.formats import names
from bot.message import Words, say
from bot.play import find_character
from bot.play.actions import performing, summaries
from bot.play.actions.kinds import Action, Deed
from bot.play.context import Table
from bot.play.revise import replay
from bot.play.revise.replay import Revised, Versions
from bot.play.rolls import group_checks
from bot.rules.engine.events import Beat, Contest, Harm, Relief, Trial
from bot.rules.engine.resolution import Nudge, Scene, numbered
from bot.rules.engine.sums import Who
from bot.rules.model.character import Character

ROLLS = ("attack", "defence", "damage", "soak", "check", "infusion defence", "infusion damage")
_SHARED = ("attack", "check")
_MOST_PURSES = 5  # a row of buttons each
_ALSO = {"cast": "attack", "save": "defence"}


@frozen
class Offer:
    roll: str
    change: int
    outcome: Words  # what would come of it


@frozen
class Purse:
    who: Who
    points: int
    offers: tuple[Offer, ...]
    barred: Words | None  # why there aren't more


@frozen
class FudgeMenu:
    entry: int
    purses: tuple[Purse, ...]


def _reachable(action: Action, rollers: Mapping[str, int], character: int) -> dict[str, str]:
    """The rolls that bear on one character, by the name that a player knows each by.

    With several targets, only the roll that serves for them all bears on the caster.
    """
    ids, named = [target.id for target in action.targets], {roll: roll for roll in _SHARED}
    if character in ids or len(ids) <= 1:
        index = ids.index(character) if character in ids else 0
        named = {roll: named.get(roll) or numbered(roll, index) for roll in ROLLS}
    return {roll: name for roll, name in named.items() if name in rollers}


def _check_purse(sheet: Character, action: Action) -> None:
    if any(nudge.by == sheet.id for nudge in action.nudges):
        raise Refusal(
            "{name} has already spent a Fudge point on that action, and one is the most.",
            name=sheet.name,
        )
    if sheet.fudge_points < 1:
        raise Refusal("{name} has no Fudge points left. A GM can `/award` more.", name=sheet.name)


def _concerned(action: Action, spender: Character, roll: str, target: int | None) -> int:
    """Whose rolls are meant: the spender's own, or those of one of a caster's several targets."""
    ids, acting = [each.id for each in action.targets], spender.id == action.actor
    if target is not None and not (acting and target in ids):
        raise Refusal("`target` names one of those whom {name} aimed at.", name=spender.name)
    if target is None and len(ids) > 1 and spender.id not in ids and roll not in _SHARED:
        raise Refusal("Each target has their own {roll} roll. Say whose, with `target`.", roll=roll)
    return target or spender.id


async def spend(
    table: Table, entry: int, character: int, roll: str, change: int, target: int | None = None
) -> Revised:
    sheet = await find_character.own(table, character)
    found, deed = await replay.open_deed(table, entry)
    action = deed.action
    if sheet.id not in action.cast:
        raise Refusal("{name} is no longer part of that action.", name=sheet.name)
    _check_purse(sheet, action)
    rollers = performing.replay(table, deed).rollers
    reachable = _reachable(action, rollers, _concerned(action, sheet, roll, target))
    if roll == "check" and action.kind == "oppose":
        roll = "attack" if sheet.id == action.actor else "defence"
    if roll not in reachable:
        raise Refusal(
            "{name}'s latest action has no {roll} roll. It has: {rolls}.",
            name=sheet.name,
            roll=roll,
            rolls=list(reachable),
        )
    summary = say(
        "{user} spent a Fudge point of {who}'s: {roll} {change:+d}",
        user=table.caller.name,
        who=Who.of(sheet),
        roll=roll,
        change=change,
    )
    nudges = (*action.nudges, Nudge(sheet.id, reachable[roll], change))
    return await replay.revise(table, found, deed, evolve(action, nudges=nudges), summary)


async def fudge(
    table: Table, roll: str, change: int, character: str | None = None, target: str | None = None
) -> Revised:
    if change not in (-1, 1):
        raise Refusal("A Fudge point moves a roll one level. Give `change` as 1 or -1.")
    roll = _ALSO.get(roll.casefold().strip()) or names.find(roll, ROLLS, "roll")
    sheet = await find_character.acting(table, character)
    entry = await table.journal.latest_action(sheet.id, None if table.is_gm else table.caller.user)
    if entry is None:
        raise Refusal("{name} has made no roll to spend a Fudge point on.", name=sheet.name)
    aimed = (await find_character.find(table, target)).id if target else None
    return await spend(table, entry.id, sheet.id, roll, change, aimed)


def _subject(beat: Beat) -> int | None:
    match beat:
        case Contest():
            return beat.defence.who.id
        case Trial(kind="save"):
            return beat.sum.who.id
        case Harm() | Relief():
            return beat.who.id
    return None


def _outcome(deed: Deed, scene: Scene, character: int) -> Words:
    """One of several targets is told only what becomes of them."""
    if scene.dice.rolls.keys() - deed.rolls.keys():  # those dice are throwaways
        return say("hit")
    alone = len(deed.action.targets) > 1 and character != deed.action.actor
    told = summaries.verdict([b for b in scene.beats if not alone or _subject(b) == character])
    return told if told.text() else say("no wound")


async def _purse(
    table: Table, found: Versions, deed: Deed, rollers: Mapping[str, int], sheet: Character
) -> Purse:
    """One's own rolls up and the foe's down, each with what it would come to."""
    character, action = sheet.id, deed.action
    reachable = _reachable(action, rollers, character)
    own = {roll for roll, name in reachable.items() if rollers[name] == character}
    offers, obstacle = [], None
    for roll in sorted(reachable, key=lambda roll: roll not in own):
        if roll not in own and {"attack": "defence", "defence": "attack"}.get(roll) in own:
            continue  # lowering theirs would come to the same as raising one's own
        change = 1 if roll in own else -1
        nudged = evolve(action, nudges=(*action.nudges, Nudge(character, reachable[roll], change)))
        try:
            redone = await replay.redo(table, found, deed, nudged, Random(0))
        except Forbidden:
            continue
        except Refusal as refusal:
            obstacle = refusal
        else:
            offers.append(Offer(roll, change, _outcome(deed, redone.scene, character)))
    if obstacle and not offers:
        raise obstacle
    barred = obstacle.words if obstacle else None
    return Purse(Who.of(sheet), sheet.fudge_points, tuple(offers), barred)


async def menu(table: Table, entry: int) -> FudgeMenu:
    found, deed = await replay.open_deed(table, entry)
    cast = (await table.ledger.several(Character, deed.action.cast)).values()
    own = [sheet for sheet in cast if table.controls(sheet)]
    if not own:
        raise Refusal("None of your characters is in that action.")
    spent = {nudge.by for nudge in deed.action.nudges}
    able = [sheet for sheet in own if sheet.fudge_points > 0 and sheet.id not in spent]
    if not able:
        _check_purse(own[0], deed.action)
    rollers = performing.replay(table, deed).rollers
    purses = [await _purse(table, found, deed, rollers, sheet) for sheet in able[:_MOST_PURSES]]
    return FudgeMenu(entry, tuple(purses))


async def menu_for_check(table: Table, check: int) -> FudgeMenu:
    return await menu(table, await group_checks.own_roll(table, check))
