"""A card's Change button: another target, defence, weapon or modifier, on the same dice."""

from collections.abc import Iterator

from attrs import evolve, frozen

from bot.errors import Refusal
from bot.formats import names
from bot.message import Words, say
from bot.play import find_character, options
from bot.play.actions.kinds import Action, Deed, Target, casting
from bot.play.context import Table
from bot.play.revise import replay
from bot.play.revise.replay import Revised
from bot.play.targets import Page, targets
from bot.rules.combat import blows, defences
from bot.rules.engine import checks
from bot.rules.engine.actor import Actor
from bot.rules.engine.sums import Who
from bot.rules.magic import domains, spells
from bot.rules.model.character import Character
from bot.rules.model.gear import Gear


@frozen
class Guard:
    """A way that one target could defend."""

    who: Who
    way: str
    label: str


@frozen
class ChangeMenu:
    entry: int
    targets: Page | None
    guards: tuple[Guard, ...]
    weapons: tuple[str, ...]
    modifier: int | None  # None where the caller may not change it


def _as_read(table: Table, deed: Deed, character: int) -> Actor:
    """A character as they stood when the action was made."""
    standing = next(each for each in deed.read if each.sheet.id == character)
    return Actor(standing.sheet, table.rules, standing.turn)


def _guards(table: Table, deed: Deed, target: Character) -> Iterator[Guard]:
    action, defender = deed.action, _as_read(table, deed, target.id)
    attacker = _as_read(table, deed, action.actor or 0)
    if action.kind == "attack":
        gear = attacker.arms.get(action.means, Gear(action.means))
        means = blows.armed(attacker, gear if action.means else attacker.wielded)
    elif action.kind == "cast" and (made := spells.working(attacker, casting(action))):
        ways = {"": made.save, checks.UNAWARE: "Unaware"} if made.save else {}
        yield from (Guard(Who.of(target), way, label) for way, label in ways.items())
        return
    elif action.kind == "cast":
        means = domains.facing(domains.means_of(attacker, action.means), defender)
    else:
        return
    allowed = defences.allowed(defender, means)
    for way in [*allowed, checks.UNAWARE] if allowed and not defender.out else ():
        yield Guard(Who.of(target), way, defences.defend(defender, means, way)[1].label)


async def _sheet(table: Table, character: int | None) -> Character | None:
    return await table.ledger.get(Character, character) if character else None


async def menu(table: Table, entry: int, page: int = 0) -> ChangeMenu:
    """A player changes only their own target, weapon or defence. A modifier needs a GM."""
    _, deed = await replay.open_deed(table, entry)
    action, actor = deed.action, await _sheet(table, deed.action.actor)
    choices, weapons = None, []
    if actor and table.controls(actor):
        if len(action.targets) == 1:
            choices = await targets(
                table, {actor.id, action.targets[0].id}, page, npcs_first=not actor.npc
            )
        if action.kind == "attack":
            weapons = list(_as_read(table, deed, actor.id).arms)
    defenders = await table.ledger.several(Character, [target.id for target in action.targets])
    own = filter(table.controls, defenders.values())
    guards = tuple(guard for sheet in own for guard in _guards(table, deed, sheet))
    if not (table.is_gm or guards or weapons or choices):
        raise Refusal("There is nothing of yours to change on that card. Ask a GM.")
    modifier = action.modifier if table.is_gm else None
    return ChangeMenu(entry, choices, guards, tuple(weapons), modifier)


async def _apply(
    table: Table,
    versions: replay.Versions,
    deed: Deed,
    action: Action,
    what: str,
    to: Who | Words | str,
    *newcomers: Character,
) -> Revised:
    if action == deed.action:
        raise Refusal("The card already stands that way, so nothing changed.")
    summary = say("{user} changed the {what} to {to}", user=table.caller.name, what=what, to=to)
    return await replay.revise(table, versions, deed, action, summary, newcomers)


async def _as_actor(table: Table, action: Action) -> Character:
    actor = await _sheet(table, action.actor)
    if actor is None or not table.controls(actor):
        raise Refusal("Only whoever made that action, or a GM, can change that.")
    return actor


async def retarget(table: Table, entry: int, target: int) -> Revised:
    """The old target gets back any Fudge point, and the new one defends in their own way."""
    versions, deed = await replay.open_deed(table, entry)
    action, sheet = deed.action, await find_character.by_id(table, target)
    await _as_actor(table, action)
    (old,) = action.targets
    if old.id != target:
        keep = action.kind == "oppose" or old.defence == checks.UNAWARE
        action = evolve(
            action,
            targets=(Target(target, old.defence if keep else ""),),
            nudges=tuple(nudge for nudge in action.nudges if nudge.by == action.actor),
        )
    return await _apply(table, versions, deed, action, "target", Who.of(sheet), sheet)


async def redefend(table: Table, entry: int, target: int, way: str) -> Revised:
    versions, deed = await replay.open_deed(table, entry)
    action = deed.action
    sheet = await find_character.own(table, target)
    if all(each.id != target for each in action.targets):
        raise Refusal("{name} is no longer the target of that action.", name=sheet.name)
    guards = {guard.way: guard.label for guard in _guards(table, deed, sheet)}
    way = names.untag(way, guards, "defence")
    changed = tuple(Target(target, way) if each.id == target else each for each in action.targets)
    to = say("{label} for {who}", label=guards[way], who=Who.of(sheet))
    return await _apply(table, versions, deed, evolve(action, targets=changed), "defence", to)


async def rearm(table: Table, entry: int, weapon: str) -> Revised:
    versions, deed = await replay.open_deed(table, entry)
    action = deed.action
    actor = await _as_actor(table, action)
    arms = _as_read(table, deed, actor.id).arms
    weapon = names.untag(weapon, arms, "weapon")
    action = evolve(
        action,
        means=weapon,
        distance=action.distance if table.rules.weapon(arms[weapon]).range else None,
        item="" if action.item in arms and action.item != weapon else action.item,
    )
    return await _apply(
        table, versions, deed, action, "weapon", "another" if actor.hidden else weapon
    )


async def remodify(table: Table, entry: int, modifier: int) -> Revised:
    table.require_gm("change a modifier")
    versions, deed = await replay.open_deed(table, entry)
    action = evolve(deed.action, modifier=options.modifier(modifier))
    return await _apply(table, versions, deed, action, "modifier", f"{modifier:+d}")
