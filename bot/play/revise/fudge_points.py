"""Spending a Fudge point, by `/fudge` or from the menu that a card's button opens."""

from collections.abc import Iterable, Mapping

from attrs import evolve

from bot.errors import Refusal
from bot.formats import names
from bot.message import say
from bot.play import find_character
from bot.play.actions import performing
from bot.play.actions.kinds import Action, ActionRecord, Cast, Check, Infuse, Oppose
from bot.play.context import GameContext
from bot.play.revise import replay
from bot.play.revise.replay import Revised
from bot.rules.engine.resolution import FudgeSpend, numbered
from bot.rules.engine.sums import Who
from bot.rules.model.character import Character

ROLLS = ("attack", "defence", "damage", "soak", "check", "infusion defence", "infusion damage")
_SHARED = ("attack", "check")  # rolled once, however many targets there are
_ALIASES = {"cast": "attack", "save": "defence"}


def reachable_rolls(action: Action, rollers: Mapping[str, int], character: int) -> dict[str, str]:
    """The rolls that bear on one character, by the name that a player knows each by.

    With several targets, only the roll that serves for them all bears on the caster.
    """
    ids, named = [target.id for target in action.targets], {roll: roll for roll in _SHARED}
    if character in ids or len(ids) <= 1:
        index = ids.index(character) if character in ids else 0
        named = {roll: named.get(roll) or numbered(roll, index) for roll in ROLLS}
    return {roll: name for roll, name in named.items() if name in rollers}


def roll_name(record: ActionRecord, roll: str) -> str:
    """What a player would call one of the action's rolls, such as Stealth for an opposed roll's."""
    action = record.action
    if isinstance(action, Cast | Infuse):
        return "cast" if roll in _SHARED else roll
    if not action.roll_only:
        return roll
    if any(each.sheet.hidden for each in record.read):  # a skill's name could give them away
        return "roll"
    if isinstance(action, Oppose) and roll == "defence":
        return action.targets[0].defence
    return action.trait if isinstance(action, Oppose | Check) else "roll"


def check_can_spend(sheet: Character, action: Action) -> None:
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
    check_can_spend(sheet, action)
    rollers = performing.replay(game, record).rollers
    reachable = reachable_rolls(action, rollers, _concerned(action, sheet, roll, target))
    if roll == "check" and isinstance(action, Oppose):
        roll = "attack" if sheet.id == action.actor else "defence"
    if roll not in reachable:
        problem = "{name}'s latest action has no {roll} roll. It has: {rolls}."
        raise Refusal(problem, name=sheet.name, roll=roll, rolls=list(reachable))
    template = "{user} spent a Fudge point of {who}'s: {roll} {change:+d}"
    name = roll_name(record, roll)
    summary = say(template, user=game.caller.name, who=Who.of(sheet), roll=name, change=change)
    spends = (*action.spends, FudgeSpend(sheet.id, reachable[roll], change))
    return await replay.revise(game, found, evolve(action, spends=spends), summary)


async def _spenders(game: GameContext, typed: str | None) -> list[Character]:
    """Whose point `/fudge` may mean, likeliest first. It is whichever of them rolled last.

    A GM means a player's only by naming them, or after `/character use`.
    """
    if typed:
        return [await find_character.acting(game, typed)]
    user, fight = game.caller.user, game.fight_or_none

    async def theirs(ids: Iterable[int]) -> list[Character]:
        found = (await game.ledger.several(Character, ids)).values()
        return [each for each in found if each.owner == user or (each.npc and game.is_gm)]

    if having_turn := await theirs(fight.acting if fight else ()):
        return having_turn
    others = await theirs(each.id for each in (fight.present if fight else ()))
    others += await game.ledger.owned(user)
    active = await find_character.default(game)
    return [*filter(None, [active]), *others] or [await find_character.acting(game, None)]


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
    sheets = await _spenders(game, character)
    sheet, among = sheets[0], [each.id for each in sheets]
    entry = await game.journal.latest_action(among, None if game.is_gm else game.caller.user)
    if entry is None:
        raise Refusal("{name} has made no roll to spend a Fudge point on.", name=sheet.name)
    actor = (await replay.versions(game, entry.id)).record.action.actor
    helps_actor = roll == "check" or (change > 0) == roll.endswith(("attack", "damage"))
    in_it = [each for each in among if each in entry.characters]
    spender = max(in_it, key=lambda each: (each == actor) == helps_actor)
    if game.is_gm and not character and helps_actor and spender != actor and roll != "check":
        raise Refusal("That would help the attacker. Say whose point it is, with `character`.")
    aimed = (await find_character.named(game, target)).id if target else None
    return await spend(
        game, entry=entry.id, character=spender, roll=roll, change=change, target=aimed
    )
