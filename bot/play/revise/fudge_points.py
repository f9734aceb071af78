"""Spending a Fudge point, by `/fudge` or from a card's button."""

from collections.abc import Mapping
from random import Random

from attrs import evolve, frozen

from bot import limits
from bot.errors import Forbidden, Refusal
from bot.formats import names
from bot.message import Message, say
from bot.play import find_character
from bot.play.actions import performing, summaries
from bot.play.actions.kinds import Action, ActionRecord, Oppose
from bot.play.context import GameContext
from bot.play.revise import replay
from bot.play.revise.replay import Revised, Versions
from bot.play.rolls import group_checks
from bot.rules.engine.events import Event, Harm, Healed, OpposedRoll, UnopposedRoll
from bot.rules.engine.resolution import FudgeSpend, Resolution, numbered
from bot.rules.engine.sums import Who
from bot.rules.model.character import Character

ROLLS = ("attack", "defence", "damage", "soak", "check", "infusion defence", "infusion damage")
_SHARED = ("attack", "check")  # rolled once, however many targets there are
_ALIASES = {"cast": "attack", "save": "defence"}


@frozen
class Offer:
    roll: str
    change: int
    outcome: Message  # what would come of it


@frozen
class FudgeOptions:
    who: Who
    points: int
    offers: tuple[Offer, ...]
    barred: Message | None  # why some offers are left out


@frozen
class FudgeMenu:
    entry: int
    spenders: tuple[FudgeOptions, ...]


def _reachable(action: Action, rollers: Mapping[str, int], character: int) -> dict[str, str]:
    """The rolls that bear on one character, by the name that a player knows each by.

    With several targets, only the roll that serves for them all bears on the caster.
    """
    ids, named = [target.id for target in action.targets], {roll: roll for roll in _SHARED}
    if character in ids or len(ids) <= 1:
        index = ids.index(character) if character in ids else 0
        named = {roll: named.get(roll) or numbered(roll, index) for roll in ROLLS}
    return {roll: name for roll, name in named.items() if name in rollers}


def _check_can_spend(sheet: Character, action: Action) -> None:
    if any(spend.by == sheet.id for spend in action.spends):
        problem = "{name} has already spent a Fudge point on that action, and one is the most."
        raise Refusal(problem, name=sheet.name)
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
    game: GameContext,
    *,
    entry: int,
    character: int,
    roll: str,
    change: int,
    target: int | None = None,
) -> Revised:
    """A button of the Fudge point menu: moves one of the action's rolls, and revises it."""
    sheet = await find_character.own(game, character)
    found, record = await replay.open_record(game, entry)
    action = record.action
    if sheet.id not in action.characters:
        raise Refusal("{name} is no longer part of that action.", name=sheet.name)
    _check_can_spend(sheet, action)
    rollers = performing.replay(game, record).rollers
    reachable = _reachable(action, rollers, _concerned(action, sheet, roll, target))
    if roll == "check" and isinstance(action, Oppose):
        roll = "attack" if sheet.id == action.actor else "defence"
    if roll not in reachable:
        problem = "{name}'s latest action has no {roll} roll. It has: {rolls}."
        raise Refusal(problem, name=sheet.name, roll=roll, rolls=list(reachable))
    template = "{user} spent a Fudge point of {who}'s: {roll} {change:+d}"
    summary = say(template, user=game.caller.name, who=Who.of(sheet), roll=roll, change=change)
    spends = (*action.spends, FudgeSpend(sheet.id, reachable[roll], change))
    return await replay.revise(game, found, evolve(action, spends=spends), summary)


async def fudge(
    game: GameContext,
    *,
    roll: str,
    change: int,
    character: str | None = None,
    target: str | None = None,
) -> Revised:
    """`/fudge`: spends a point on the character's latest action."""
    if change not in (-1, 1):
        raise Refusal("A Fudge point moves a roll one level. Give `change` as 1 or -1.")
    roll = _ALIASES.get(roll.casefold().strip()) or names.find(roll, ROLLS, "roll")
    sheet = await find_character.acting(game, character)
    entry = await game.journal.latest_action(sheet.id, None if game.is_gm else game.caller.user)
    if entry is None:
        raise Refusal("{name} has made no roll to spend a Fudge point on.", name=sheet.name)
    aimed = (await find_character.named(game, target)).id if target else None
    return await spend(
        game, entry=entry.id, character=sheet.id, roll=roll, change=change, target=aimed
    )


def _subject(event: Event) -> int | None:
    match event:
        case OpposedRoll():
            return event.defence.who.id
        case UnopposedRoll(kind="save"):
            return event.result.who.id
        case Harm() | Healed():
            return event.who.id
    return None


def _outcome(record: ActionRecord, resolution: Resolution, character: int) -> Message:
    """What a spend would come to. One of several targets is told only what becomes of them."""
    if resolution.dice.rolls.keys() - record.rolls.keys():  # a new hit, whose dice aren't real
        return say("hit")
    alone = len(record.action.targets) > 1 and character != record.action.actor
    events = [event for event in resolution.events if not alone or _subject(event) == character]
    verdict = summaries.verdict(events)
    return verdict if verdict.text() else say("no wound")


async def _options_of(
    game: GameContext, found: Versions, rollers: Mapping[str, int], sheet: Character
) -> FudgeOptions:
    """A character's offers: their own rolls up and the foe's down, each with its outcome."""
    character, action = sheet.id, found.record.action
    reachable = _reachable(action, rollers, character)
    own = {roll for roll, name in reachable.items() if rollers[name] == character}
    offers, obstacle = [], None
    for roll in sorted(reachable, key=lambda roll: roll not in own):
        if roll not in own and {"attack": "defence", "defence": "attack"}.get(roll) in own:
            continue  # lowering theirs would come to the same as raising one's own
        change = 1 if roll in own else -1
        point = FudgeSpend(character, reachable[roll], change)
        fudged = evolve(action, spends=(*action.spends, point))
        try:
            redone = await replay.replay_revised(game, found, fudged, Random(0))
        except Forbidden:
            continue
        except Refusal as refusal:
            obstacle = refusal
        else:
            offers.append(Offer(roll, change, _outcome(found.record, redone.resolution, character)))
    if obstacle and not offers:
        raise obstacle
    barred = obstacle.message if obstacle else None
    return FudgeOptions(Who.of(sheet), sheet.fudge_points, tuple(offers), barred)


async def menu(game: GameContext, entry: int) -> FudgeMenu:
    """The Fudge point button: what each of the caller's characters in the action could buy."""
    found, record = await replay.open_record(game, entry)
    sheets = (await game.ledger.several(Character, record.action.characters)).values()
    own = [sheet for sheet in sheets if game.controls(sheet)]
    if not own:
        raise Refusal("None of your characters is in that action.")
    spent = {spend.by for spend in record.action.spends}
    able = [sheet for sheet in own if sheet.fudge_points > 0 and sheet.id not in spent]
    if not able:
        _check_can_spend(own[0], record.action)
    rollers = performing.replay(game, record).rollers
    spenders = [await _options_of(game, found, rollers, each) for each in able[: limits.SPENDERS]]
    return FudgeMenu(entry, tuple(spenders))


async def menu_for_check(game: GameContext, check: int) -> FudgeMenu:
    """The Fudge point button of a `/check`, which is for the caller's own roll in it."""
    return await menu(game, await group_checks.own_roll(game, check))
