"""`/machine` and `/armour`: vehicles, robots and their armour, under `armour_scale`."""

from attrs import evolve, frozen

from bot import limits
from bot.errors import Refusal
from bot.formats import names
from bot.message import say
from bot.play import find_character, options
from bot.play.character import changes, edits, views
from bot.play.character.remarks import Remarks
from bot.play.character.views import SheetView
from bot.play.context import GameContext, Notice
from bot.play.fight import recruits
from bot.rules.combat import machines
from bot.rules.engine.sums import Term, Who
from bot.rules.model.armour_scale import ArmourScale, Machine
from bot.rules.model.character import Character
from bot.rules.model.gear import Gear
from bot.rules.model.names import fold

_PLATING = "Plating"


@frozen
class ArmourLoad:
    """The armour that something can carry."""

    terms: tuple[Term, ...]
    about: str


def require_module(game: GameContext) -> ArmourScale:
    game.require_campaign()
    if not game.rules.armour_scale.on:
        problem = "That needs the armour_scale option. A GM turns it on with `/campaign option`."
        raise Refusal(problem)
    return game.rules.armour_scale


def _scale(value: int, what: str) -> int:
    return options.within(value, what, -limits.SCALE, limits.SCALE)


def _load(
    rules: ArmourScale, weight: str, era: str | None, strength: int, volume: int
) -> ArmourLoad:
    weight = names.find(weight, rules.classes, "armour class")
    eras = list(rules.classes[weight].values)
    # The source calls its second era Modern Day.
    era = names.find(era.casefold().removesuffix(" day"), eras, "era") if era else eras[0]
    strength, volume = _scale(strength, "strength"), _scale(volume, "volume")
    terms = machines.armour_terms(rules, weight, era, strength, volume)
    return ArmourLoad(terms, rules.classes[weight].about)


async def armour_load(
    game: GameContext,
    *,
    weight: str,
    era: str | None = None,
    strength: int | None = None,
    volume: int | None = None,
    character: str | None = None,
) -> ArmourLoad:
    """`/armour`. It only works a number out, so the option needn't be on."""
    if character or strength is None:
        sheet = await find_character.acting(game, character)
        own = sheet.machine or Machine(sheet.scale, sheet.scale, sheet.scale)
        strength = own.power if strength is None else strength
        volume = own.volume if volume is None else volume
    volume = strength if volume is None else volume
    return _load(game.rules.armour_scale, weight, era, strength, volume)


async def make(
    game: GameContext,
    *,
    name: str,
    mass: int,
    build: str,
    weight: str | None = None,
    era: str | None = None,
    structure: int | None = None,
    power: int | None = None,
    volume: int | None = None,
) -> SheetView:
    """Makes a machine, or turns a sheet of that name into one."""
    rules = require_module(game)
    game.require_gm("make a machine")
    if era and not weight:
        raise Refusal("`era` is that of its armour. Give the class in `armour` too.")
    mass = _scale(mass, "mass")
    usual = machines.built(mass, rules.builds[names.find(build, rules.builds, "build")])
    structure = usual.structure if structure is None else _scale(structure, "a figure")
    power = usual.power if power is None else _scale(power, "a figure")
    volume = usual.volume if volume is None else _scale(volume, "a figure")
    before = await find_character.exactly(game, name)
    if (sheet := before) is None:
        await recruits.require_room(game, 1)
        sheet = Character(id=(await game.guild.new_ids())[0], name=names.new_name(name))
    aboard = sheet.machine.occupants if sheet.machine else ()
    sheet = evolve(sheet, scale=mass, machine=Machine(structure, power, volume, aboard))
    if weight:
        value = sum(term.value for term in _load(rules, weight, era, power, volume).terms)
        if sheet.armour and sheet.armour.name == _PLATING:  # it is rebuilt, and leaves no spare
            sheet = evolve(sheet, armour=None)
        sheet = edits.with_gear(sheet, game.rules, "armour", Gear(_PLATING, max(0, value)))
    sheet = await edits.save(game, sheet)
    await game.record("machine", say("{who} was built", who=Who.of(sheet)), secret=sheet.npc)
    listed = changes.everything(before, sheet, game.rules) if before else {}
    return evolve(await views.view(game, sheet), remarks=Remarks(listed=listed))


async def _machine(game: GameContext, typed: str) -> tuple[Character, Machine]:
    require_module(game)
    sheet = await find_character.named(game, typed)
    if sheet.machine is None:
        problem = "{name} isn't a machine. A GM makes one with `/machine make`."
        raise Refusal(problem, name=sheet.name)
    return sheet, sheet.machine


async def _movers(game: GameContext, who: str | None) -> list[Character]:
    if not who:
        return [await find_character.acting(game, None)]
    return await find_character.several_own(game, who)


async def board(game: GameContext, *, machine: str, who: str | None = None) -> Notice:
    (sheet, parts), movers = await _machine(game, machine), await _movers(game, who)
    listed = {fold(name) for name in (sheet.name, *parts.occupants)}
    movers = [each for each in movers if fold(each.name) not in listed]
    aboard = (*parts.occupants, *(each.name for each in movers))
    if not movers:
        raise Refusal("Nobody new would be aboard {name}.", name=sheet.name)
    if len(aboard) > limits.OCCUPANTS:
        raise Refusal("A machine lists at most {limit} occupants.", limit=limits.OCCUPANTS)
    game.save(evolve(sheet, machine=evolve(parts, occupants=aboard)))
    message = say("Aboard {name}: {who}.", name=Who.of(sheet), who=[Who.of(s) for s in movers])
    return await game.announce("board", message, secret=not all(each.known for each in movers))


async def leave(game: GameContext, *, machine: str, who: str | None = None) -> Notice:
    sheet, parts = await _machine(game, machine)
    # A GM can strike off a name whose sheet has since been renamed or deleted.
    listed = names.exact(who, parts.occupants) if who and game.is_gm else None
    going = {fold(listed)} if listed else {fold(each.name) for each in await _movers(game, who)}
    aboard = tuple(name for name in parts.occupants if fold(name) not in going)
    if aboard == parts.occupants:
        raise Refusal("They aren't aboard {name}.", name=sheet.name)
    game.save(evolve(sheet, machine=evolve(parts, occupants=aboard)))
    gone = [name for name in parts.occupants if name not in aboard]
    message = say("No longer aboard {machine}: {who}.", machine=Who.of(sheet), who=gone)
    return await game.announce("board", message, secret=game.is_gm, quiet=True)
