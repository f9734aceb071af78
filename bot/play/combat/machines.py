"""Under `armour_scale`: machines, their occupants, and the armour that can be carried."""

from attrs import evolve, frozen

from bot import limits
from bot.errors import Refusal
from bot.formats import names
from bot.message import say
from bot.play import find_character, options
from bot.play.character import edits, views
from bot.play.character.views import SheetView
from bot.play.context import Notice, Table
from bot.play.fight import combatants
from bot.rules.combat import machines
from bot.rules.engine.sums import Term, Who
from bot.rules.model.character import Character
from bot.rules.model.gear import Gear
from bot.rules.model.modules import ArmourScale, Machine
from bot.rules.model.names import fold


@frozen
class Load:
    """The armour that something can carry."""

    terms: tuple[Term, ...]
    about: str


def module(table: Table) -> ArmourScale:
    if not (table.campaign and table.rules.armour_scale.on):
        raise Refusal(
            "That needs the armour_scale option. A GM turns it on with `/campaign option`."
        )
    return table.rules.armour_scale


def _scale(value: int, what: str) -> int:
    return options.within(value, what, -limits.GEAR_VALUE, limits.GEAR_VALUE)


def _load(rules: ArmourScale, weight: str, era: str | None, strength: int, volume: int) -> Load:
    weight = names.find(weight, rules.classes, "armour class")
    eras = list(rules.classes[weight].values)
    # The source calls its second era Modern Day.
    era = names.find(era.casefold().removesuffix(" day"), eras, "era") if era else eras[0]
    terms = machines.carried(
        rules, weight, era, _scale(strength, "strength"), _scale(volume, "volume")
    )
    return Load(terms, rules.classes[weight].about)


async def carrying(
    table: Table,
    weight: str,
    era: str | None = None,
    strength: int | None = None,
    volume: int | None = None,
    character: str | None = None,
) -> Load:
    """It only works a number out, so it doesn't need the module to be on."""
    if character or strength is None:
        sheet = await find_character.acting(table, character)
        own = (sheet.machine.power, sheet.machine.volume) if sheet.machine else (sheet.scale,) * 2
    else:
        own = strength, strength
    strength, volume = (
        own[0] if strength is None else strength,
        own[1] if volume is None else volume,
    )
    return _load(table.rules.armour_scale, weight, era, strength, volume)


async def make(
    table: Table,
    name: str,
    mass: int,
    build: str,
    weight: str | None = None,
    era: str | None = None,
    figures: tuple[int | None, int | None, int | None] = (None, None, None),
) -> SheetView:
    """Makes a machine, or turns a sheet of that name into one. `figures` overrule the build's."""
    rules = module(table)
    table.require_gm("make a machine")
    if era and not weight:
        raise Refusal("`era` is that of its armour. Give the class in `armour` too.")
    usual = machines.built(
        _scale(mass, "mass"), rules.builds[names.find(build, rules.builds, "build")]
    )
    given = zip(figures, (usual.structure, usual.power, usual.volume), strict=True)
    structure, power, volume = (
        own if typed is None else _scale(typed, "a figure") for typed, own in given
    )
    if (sheet := await find_character.whole_name(table, name)) is None:
        await combatants.make_room(table, 1)
        sheet = Character(id=(await table.guild.new_ids())[0], name=names.new_name(name))
    aboard = sheet.machine.occupants if sheet.machine else ()
    sheet = evolve(sheet, scale=mass, machine=Machine(structure, power, volume, aboard))
    if weight:
        value = sum(term.value for term in _load(rules, weight, era, power, volume).terms)
        sheet = evolve(sheet, armour=Gear("Plating", max(0, value)))
    sheet = await edits.keep(table, sheet)
    await table.record("machine", say("{who} was built", who=Who.of(sheet)), secret=sheet.npc)
    return await views.view(table, sheet)


async def _machine(table: Table, typed: str) -> tuple[Character, Machine]:
    module(table)
    sheet = await find_character.find(table, typed)
    if sheet.machine is None:
        raise Refusal(
            "{name} isn't a machine. A GM makes one with `/machine make`.", name=sheet.name
        )
    return sheet, sheet.machine


async def _movers(table: Table, who: str | None) -> list[Character]:
    found = (
        await find_character.several(table, who)
        if who
        else [await find_character.acting(table, None)]
    )
    return [find_character.controlled(table, sheet) for sheet in found]


async def board(table: Table, machine: str, who: str | None = None) -> Notice:
    (sheet, parts), movers = await _machine(table, machine), await _movers(table, who)
    listed = {fold(name) for name in (sheet.name, *parts.occupants)}
    movers = [each for each in movers if fold(each.name) not in listed]
    aboard = (*parts.occupants, *(each.name for each in movers))
    if not movers:
        raise Refusal("Nobody new would be aboard {name}.", name=sheet.name)
    if len(aboard) > limits.OCCUPANTS:
        raise Refusal("A machine lists at most {limit} occupants.", limit=limits.OCCUPANTS)
    table.save(evolve(sheet, machine=evolve(parts, occupants=aboard)))
    words = say("Aboard {machine}: {who}.", machine=Who.of(sheet), who=[Who.of(s) for s in movers])
    return await table.done("board", words, secret=not all(each.known for each in movers))


async def leave(table: Table, machine: str, who: str | None = None) -> Notice:
    sheet, parts = await _machine(table, machine)
    # A GM can strike off a name whose sheet has since been renamed or deleted.
    listed = names.exact(who, parts.occupants) if who and table.is_gm else None
    going = {fold(listed)} if listed else {fold(each.name) for each in await _movers(table, who)}
    aboard = tuple(name for name in parts.occupants if fold(name) not in going)
    if aboard == parts.occupants:
        raise Refusal("They aren't aboard {name}.", name=sheet.name)
    table.save(evolve(sheet, machine=evolve(parts, occupants=aboard)))
    gone = [name for name in parts.occupants if name not in aboard]
    words = say("No longer aboard {machine}: {who}.", machine=Who.of(sheet), who=gone)
    return await table.done("board", words, secret=table.is_gm, quiet=True)
