"""`/act`: a manoeuvre, such as Grapple, Defend or Close."""

from typing import Unpack

from bot.errors import Closing, Refusal
from bot.formats import names
from bot.message import say
from bot.play import find_character, holds, options
from bot.play.actions import timing
from bot.play.actions.kinds import MakeManoeuvre, Target
from bot.play.actions.performing import Report, new_resolution, perform
from bot.play.context import GameContext, Notice
from bot.play.fight import lifecycle, panels, turns
from bot.play.fight.panels import Acted, PanelId
from bot.play.fight.tracker import Tracker
from bot.rules.combat import distance, manoeuvres
from bot.rules.engine import effects, health
from bot.rules.engine.sums import Who
from bot.rules.model.character import Character
from bot.store.journal import EntryFields

Outcome = Report | Tracker | Notice


async def _nearest_foe(game: GameContext, sheet: Character) -> Character | None:
    """The nearest who can still fight. Nobody in view steers by a hidden one, which would tell."""
    fight = await game.fight_of(sheet)
    present = await game.ledger.several(Character, [c.id for c in fight.present] if fight else ())
    foes = (
        each
        for each in present.values()
        if each.friend != sheet.friend and not each.hidden and not health.is_out(each, game.rules)
    )
    return min(foes, key=lambda each: distance.between(sheet, each) or 0, default=None)


async def _holder(game: GameContext, sheet: Character, name: str) -> Character | None:
    lasting = (await game.actor(sheet)).effects
    if not (held := [each for each in lasting if effects.is_hold(each, game.rules)]):
        raise Refusal(
            "Nobody holds {who}, so there is no need to {name}.", who=sheet.name, name=name
        )
    if (holder := held[0].held_by) is None:
        raise Refusal("A GM gave that hold, so name the holder as the `target` of `/act`.")
    if (found := await game.ledger.get(Character, holder)) is None:
        problem = "Whoever cast {hold} is gone, so there is no roll. A GM can `/effect remove` it."
        raise Refusal(problem, hold=held[0].name)
    return found


async def _held(game: GameContext, sheet: Character, name: str) -> Character | None:
    if not (held := await holds.held_by(game, [sheet])):
        raise Refusal(
            "{who} holds nobody, so there is no need to {name}.", who=sheet.name, name=name
        )
    return held[0] if len(held) == 1 else None


async def target_of(
    game: GameContext, sheet: Character, name: str, typed: str | None
) -> Character | None:
    """The target who is named, else the one whom the manoeuvre can only mean, if there is one."""
    manoeuvre = game.rules.manoeuvres[name]
    if typed:
        return await find_character.named(game, typed)
    if manoeuvre.moves in ("toward", "away"):
        foe = await _nearest_foe(game, sheet)
        if foe is None and manoeuvre.moves == "toward" and sheet.position is not None:
            raise Refusal("No foe is in view, so {name} needs a `target`.", name=name)
        return foe
    if manoeuvre.target == "holder":
        return await _holder(game, sheet, name)
    return await _held(game, sheet, name) if manoeuvre.target == "held" else None


async def _leave(
    game: GameContext, sheet: Character, name: str, target: Character | None, force: bool
) -> Tracker | Notice:
    resolution = await new_resolution(game, [sheet], force)
    manoeuvres.check(resolution, sheet.id, name, target.id if target else None)
    turns.require_in_fight(game, sheet)
    does = game.rules.manoeuvres[name].says or f"uses {name}"
    late = {"out_of_turn": " out of turn", "second_action": " as a second action"}
    when = (
        ""
        if sheet.hidden
        else ",".join(late[each] for each in await timing.untimely(game, sheet, free=False))
    )
    told = say("{who} {does}" + when + ", and leaves the fight.", who=Who.of(sheet), does=does)
    return await lifecycle.leave(game, [sheet], told)


async def make(
    game: GameContext,
    sheet: Character,
    name: str,
    target: Character | None,
    modifier: int = 0,
    dice: str | None = None,
    force: bool = False,
    **fields: Unpack[EntryFields],
) -> Outcome:
    """Makes a manoeuvre whose actor and target are settled."""
    manoeuvre = game.rules.manoeuvres[name]
    if (dice or modifier) and not manoeuvre.rolls:
        raise Refusal("{name} has no roll. Leave out `dice` and `modifier`.", name=name)
    if manoeuvre.leaves:
        return await _leave(game, sheet, name, target, force)
    unseen = target is None or target.hidden or bool(manoeuvre.moves)
    action = MakeManoeuvre(
        actor=sheet.id,
        targets=(Target(target.id),) if target else (),
        name=name,
        modifier=options.modifier(modifier),
        free=manoeuvres.is_free(await game.actor(sheet), manoeuvre),
        force=game.allow_force(force),
        secret=sheet.hidden and unseen,
    )
    return await perform(game, action, [sheet, *filter(None, [target])], dice, **fields)


async def act(
    game: GameContext,
    *,
    what: str,
    target: str | None = None,
    character: str | None = None,
    modifier: int = 0,
    dice: str | None = None,
    force: bool = False,
) -> Outcome:
    sheet = await find_character.performer_in_public(game, character)
    if not game.rules.manoeuvres:
        raise Refusal("This campaign's rules have no manoeuvres. See `/campaign rules`.")
    name = names.find(what, game.rules.manoeuvres, "manoeuvre")
    other = await target_of(game, sheet, name, target)
    return await make(game, sheet, name, other, modifier, dice, force)


async def close(game: GameContext, closing: Closing) -> Acted:
    """The Close button of a refusal. The rest of a mob is offered after it."""
    turns.fight_on_button(game, closing.fight, closing.turn)
    sheet = await find_character.own(game, closing.character)
    if distance.moves_made(await game.actor(sheet)) != closing.moves:
        raise Refusal("{name} has moved since. Attack again, or use Act.", name=sheet.name)
    if (name := manoeuvres.closing(game.rules)) is None:
        raise Refusal("This campaign's rules have no manoeuvre that closes. See `/campaign rules`.")
    report = await make(game, sheet, name, await find_character.by_id(game, closing.target))
    assert isinstance(report, Report)
    return Acted(report, await panels.rest_of_mob(game, panels.new_id(game, closing.fight), sheet))


async def close_from_mob(
    game: GameContext, *, panel_id: PanelId, character: int, closing: Closing
) -> Acted:
    """A choice in the menu of one of a mob, whose id is that of an attack."""
    return await close(game, closing)
