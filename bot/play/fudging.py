"""Spending a Fudge point, by `/fudge` or from a card's button."""

from collections.abc import Iterator, Mapping

from attrs import evolve, frozen

from bot.formats import names
from bot.formats.words import Refusal, Words, say
from bot.play import checks, people, performing, revising
from bot.play.actions import Action, Deed
from bot.play.revising import Revised
from bot.play.table import Table
from bot.rules.character import Character
from bot.rules.forbidden import Forbidden
from bot.rules.scene import Nudge, numbered
from bot.rules.sums import Who

ROLLS = ("attack", "defence", "damage", "soak", "check", "infusion defence", "infusion damage")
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


@frozen
class FudgeMenu:
    entry: int
    purses: tuple[Purse, ...]


def _reachable(action: Action, rollers: Mapping[str, int], character: int) -> dict[str, str]:
    """The rolls that bear on one character, by the name that a player knows each by."""
    ids = [target.id for target in action.targets]
    index = ids.index(character) if character in ids else 0
    named = {roll: roll if roll in ("attack", "check") else numbered(roll, index) for roll in ROLLS}
    return {roll: name for roll, name in named.items() if name in rollers}


def _check_purse(sheet: Character, action: Action) -> None:
    if any(nudge.by == sheet.id for nudge in action.nudges):
        raise Refusal(
            "{name} has already spent a Fudge point on that action, and one is the most.",
            name=sheet.name,
        )
    if sheet.fudge_points < 1:
        raise Refusal("{name} has no Fudge points left. A GM can `/award` more.", name=sheet.name)


async def spend(table: Table, entry: int, character: int, roll: str, change: int) -> Revised:
    sheet = await people.own(table, character)
    found, deed = await revising.open_deed(table, entry)
    action = deed.action
    if sheet.id not in action.cast:
        raise Refusal("{name} is no longer part of that action.", name=sheet.name)
    _check_purse(sheet, action)
    rollers = performing.replay(table, deed).rollers
    reachable = _reachable(action, rollers, sheet.id)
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
    return await revising.revise(table, found, deed, evolve(action, nudges=nudges), summary)


async def fudge(table: Table, roll: str, change: int, character: str | None = None) -> Revised:
    if change not in (-1, 1):
        raise Refusal("A Fudge point moves a roll one level. Give `change` as 1 or -1.")
    roll = _ALSO.get(roll.casefold().strip()) or names.find(roll, ROLLS, "roll")
    sheet = await people.acting(table, character)
    entry = await table.journal.latest_action(sheet.id, None if table.is_gm else table.caller.user)
    if entry is None:
        raise Refusal("{name} has made no roll to spend a Fudge point on.", name=sheet.name)
    return await spend(table, entry.id, sheet.id, roll, change)


def _offers(table: Table, deed: Deed, character: int) -> Iterator[Offer]:
    """One's own rolls up and the foe's down, each with what it would come to."""
    action, rollers = deed.action, performing.replay(table, deed).rollers
    reachable = _reachable(action, rollers, character)
    own = {roll for roll, name in reachable.items() if rollers[name] == character}
    for roll in sorted(reachable, key=lambda roll: roll not in own):
        if roll not in own and {"attack": "defence", "defence": "attack"}.get(roll) in own:
            continue  # lowering theirs would come to the same as raising one's own
        change = 1 if roll in own else -1
        nudges = (*action.nudges, Nudge(character, reachable[roll], change))
        try:
            scene = performing.replay(table, deed, evolve(action, nudges=nudges))
        except Forbidden:
            continue
        unrolled = scene.dice.rolls.keys() - deed.rolls.keys()
        yield Offer(roll, change, say("hit") if unrolled else performing.verdict(scene.beats))


async def menu(table: Table, entry: int) -> FudgeMenu:
    _, deed = await revising.open_deed(table, entry)
    cast = (await table.ledger.several(Character, deed.action.cast)).values()
    own = [sheet for sheet in cast if table.controls(sheet)]
    if not own:
        raise Refusal("None of your characters is in that action.")
    spent = {nudge.by for nudge in deed.action.nudges}
    able = [sheet for sheet in own if sheet.fudge_points > 0 and sheet.id not in spent]
    if not able:
        _check_purse(own[0], deed.action)
    purses = (Purse(Who.of(s), s.fudge_points, tuple(_offers(table, deed, s.id))) for s in able)
    return FudgeMenu(entry, tuple(purses))


async def menu_for_check(table: Table, check: int) -> FudgeMenu:
    return await menu(table, await checks.own_roll(table, check))
