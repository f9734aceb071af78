"""The tracker's Act button: a private panel of the manoeuvres that make sense now."""

from attrs import frozen

from bot.errors import Forbidden
from bot.formats import names
from bot.message import Message, say
from bot.play import acted, find_character, holds
from bot.play.actions.performing import new_resolution
from bot.play.combat import act, conditions_panel
from bot.play.combat.conditions_panel import ConditionsPanel
from bot.play.context import GameContext
from bot.play.fight import ongoing, panels
from bot.play.fight.ongoing import Due
from bot.play.fight.panels import PanelId
from bot.play.targets import Candidate, in_sight, targets
from bot.rules.combat import distance, manoeuvres
from bot.rules.engine import effects
from bot.rules.engine.actor import Actor
from bot.rules.engine.resolution import Resolution
from bot.rules.engine.sums import Who
from bot.rules.magic.kinds import magic_of
from bot.rules.model.character import Character
from bot.rules.model.manoeuvres import Manoeuvre
from bot.rules.model.names import fold


@frozen
class Offer:
    name: str
    free: bool


@frozen(kw_only=True)
class ActPanel:
    panel_id: PanelId
    actor: Who
    offers: tuple[Offer, ...]
    remarks: tuple[Message, ...]
    mob: tuple[Who, ...]  # who share the turn, any of whom a GM may act as
    due: tuple[Due, ...]  # for a hidden combatant, since the tracker can't offer it
    gm: bool


@frozen(kw_only=True)
class TargetPanel:
    """The second step, for a manoeuvre that could be made on any of several."""

    panel_id: PanelId
    actor: Who
    name: str
    about: str
    kindly: bool
    targets: tuple[Candidate, ...]
    page: int


def _has_all(actor: Actor, conditions: tuple[str, ...]) -> bool:
    had = {fold(effect.name) for effect in actor.effects}
    return bool(conditions) and all(fold(name) in had for name in conditions)


def _can_shoot(actor: Actor) -> bool:
    armed = any(actor.rules.weapon(gear).range for gear in actor.arms.values())
    return armed or bool(magic_of(actor.rules).castable(actor))


def _helps_only_shots(actor: Actor, manoeuvre: Manoeuvre) -> bool:
    conditions = map(actor.rules.condition, manoeuvre.takes)
    return {kind for each in conditions for kind in each.modifiers} == {"ranged"}


def _worth_making_on(resolution: Resolution, actor: Actor, name: str, each: Candidate) -> bool:
    manoeuvre, target = resolution.rules.manoeuvres[name], resolution.actor(each.who.id)
    try:
        manoeuvres.check(resolution, actor.sheet.id, name, each.who.id)
    except Forbidden:
        return False
    carries = manoeuvres.reach(actor, manoeuvre) + distance.move_left(actor)
    if manoeuvres.is_melee(manoeuvre) and (each.gap or 0) > carries:
        return False
    return not _has_all(target, manoeuvre.gives) and (not each.out or bool(manoeuvre.moves))


async def _targets(
    game: GameContext, resolution: Resolution, actor: Actor, name: str
) -> tuple[Candidate, ...]:
    kindly = game.rules.manoeuvres[name].target == "friend"
    everyone = await targets(game, actor.sheet, {actor.sheet.id}, kindly=kindly)
    return tuple(each for each in everyone if _worth_making_on(resolution, actor, name, each))


async def _makes_sense(game: GameContext, resolution: Resolution, actor: Actor, name: str) -> bool:
    manoeuvre = game.rules.manoeuvres[name]
    try:
        manoeuvres.check_actor(resolution, actor.sheet.id, name)
    except Forbidden:
        return False
    if _has_all(actor, manoeuvre.takes):
        return False
    if _helps_only_shots(actor, manoeuvre) and not _can_shoot(actor):
        return False
    match manoeuvre.target:
        case "holder":
            return any(effects.is_hold(each, game.rules) for each in actor.effects)
        case "held":
            return bool(await holds.held_by(game, [actor.sheet]))
        case "foe" | "friend":
            found = await _targets(game, resolution, actor, name)
            return any(each.likely and not each.out for each in found)
    return True


def _remarks(resolution: Resolution, actor: Actor, done: bool) -> tuple[Message, ...]:
    found = []
    try:
        resolution.able(actor.sheet.id)
    except Forbidden as barred:
        found.append(barred.message)
    if done:
        found.append(say("{name} has already acted this turn.", name=actor.sheet.name))
    if actor.sheet.position is not None and distance.can_move(actor):
        told = "Another move is a run, and takes the action." * distance.moves_made(actor)
        found.append(say(f"Move {{move}}. {told}".strip(), move=distance.full_move(actor)))
    return tuple(found)


async def _everyone(game: GameContext, sheet: Character) -> Resolution:
    return await new_resolution(game, [sheet, *await in_sight(game)])


async def act_panel(game: GameContext, *, panel_id: PanelId, character: int) -> ActPanel:
    sheet = await panels.own_character(game, panel_id, character)
    resolution = await _everyone(game, sheet)
    actor, done = (
        resolution.actor(sheet.id),
        bool(await acted.this_turn(game, game.fight, [sheet.id])),
    )
    offers = []
    for name, manoeuvre in game.rules.manoeuvres.items():
        free = manoeuvres.is_free(actor, manoeuvre)
        # A free stance is for the action that follows it.
        too_late = free and manoeuvre.takes and (done or actor.barred("action"))
        if not too_late and await _makes_sense(game, resolution, actor, name):
            offers.append(Offer(name, free))
    sharing = game.fight.acting if game.is_gm and sheet.id in game.fight.acting else ()
    mob = tuple(each.who for each in map(resolution.actor, sharing) if not each.helpless)
    return ActPanel(
        panel_id=panel_id,
        actor=actor.who,
        offers=tuple(offers),
        remarks=_remarks(resolution, actor, done),
        mob=mob if len(mob) > 1 else (),
        due=await ongoing.due(game, game.fight, hidden=True) if game.is_gm else (),
        gm=game.is_gm,
    )


async def open_act(game: GameContext, fight: int) -> ActPanel | ConditionsPanel:
    """The Act button. While nobody has the turn, all that a GM can do with it is conditions."""
    panel_id = panels.new_id(game, fight)
    if game.is_gm and game.fight.turn.current is None:
        return await conditions_panel.choose_who(game, fight=fight, page=0)
    actor = await find_character.at_tracker(game)
    return await act_panel(game, panel_id=panel_id, character=actor.id)


async def target_panel(
    game: GameContext, *, panel_id: PanelId, character: int, manoeuvre: str, page: int = 0
) -> TargetPanel:
    sheet = await panels.own_character(game, panel_id, character)
    name = names.from_tag(manoeuvre, game.rules.manoeuvres, "manoeuvre")
    resolution, entry = await _everyone(game, sheet), game.rules.manoeuvres[name]
    actor = manoeuvres.check_actor(resolution, sheet.id, name)
    return TargetPanel(
        panel_id=panel_id,
        actor=actor.who,
        name=name,
        about=entry.about,
        kindly=entry.target == "friend",
        targets=await _targets(game, resolution, actor, name),
        page=page,
    )


async def pick(
    game: GameContext, *, panel_id: PanelId, character: int, manoeuvre: str
) -> TargetPanel | act.Outcome:
    """A manoeuvre's button. It is made at once, unless it needs to be told its target."""
    sheet = await panels.own_character(game, panel_id, character)
    name = names.from_tag(manoeuvre, game.rules.manoeuvres, "manoeuvre")
    wants, once = game.rules.manoeuvres[name].target, await panels.once(game, panel_id, sheet)
    target = None if wants in ("foe", "friend") else await act.target_of(game, sheet, name, None)
    if wants and target is None:
        return await target_panel(game, panel_id=panel_id, character=character, manoeuvre=manoeuvre)
    return await act.make(game, sheet, name, target, once=once)


async def make(
    game: GameContext, *, panel_id: PanelId, character: int, manoeuvre: str, target: int
) -> act.Outcome:
    """A target's button."""
    sheet = await panels.own_character(game, panel_id, character)
    name = names.from_tag(manoeuvre, game.rules.manoeuvres, "manoeuvre")
    other, once = await find_character.by_id(game, target), await panels.once(game, panel_id, sheet)
    return await act.make(game, sheet, name, other, once=once)
