"""Looking at characters: `/sheet`, `/party`, the list and the export."""

from typing import Literal

from attrs import evolve, frozen

from bot.errors import Refusal
from bot.formats import sheets
from bot.message import Words
from bot.play import find_character
from bot.play.character import views
from bot.play.context import Table
from bot.play.fight.tracker import Lasting, lasting
from bot.play.find_character import _presser
from bot.rules.engine import health
from bot.rules.engine.actor import Actor
from bot.rules.engine.health import TrackView
from bot.rules.engine.sums import Term
from bot.rules.magic import domains, mana
from bot.rules.model.character import Character
from bot.rules.model.gear import Armour, Shield, Weapon
from bot.rules.model.magic.domains import DomainMagic
from bot.rules.model.magic.mana import ManaMagic
from bot.rules.model.ruleset import Ruleset
from bot.rules.progress import creation
from bot.rules.progress.creation import Budget
from bot.store.ledger import Listing


@frozen
class Rating:
    name: str
    level: int
    armour_penalty: int


@frozen
class Arm:
    name: str
    weapon: Weapon
    skill: Term
    wielded: bool


@frozen(kw_only=True)
class SheetView:
    sheet: Character
    rules: Ruleset
    attributes: tuple[Rating, ...]
    skills: tuple[Rating, ...]
    weapons: tuple[Arm, ...]
    armour: Armour | None
    shield: Shield | None
    shield_counts: bool
    movement: int | None
    tracks: tuple[TrackView, ...]
    effects: tuple[Lasting, ...]
    out: bool
    budget: Budget
    lacks_magic: bool  # has magical skills or domains, and no magic to use them with
    casting: str  # the attribute, for a caster by domains
    mana: tuple[int, int] | None  # what there is, and the whole pool
    occupants: tuple[str, ...]
    controlled: bool
    public: bool = False
    page: int = 0
    notes: tuple[Words, ...] = ()  # on what was just read or changed
    unread: tuple[str, ...] = ()


@frozen
class Party:
    members: tuple[SheetView, ...]
    page: int


@frozen
class Directory:
    """The characters that the caller may know of."""

    listed: tuple[Listing, ...]
    active: int | None
    page: int


@frozen
class Export:
    name: str
    text: str
    format: Literal["json", "txt"]


def _mana(actor: Actor) -> tuple[int, int] | None:
    magic = actor.rules.magic
    return (
        (mana.available(actor, magic), mana.pool(actor, magic))
        if isinstance(magic, ManaMagic)
        else None
    )


async def _occupants(table: Table, sheet: Character) -> tuple[str, ...]:
    aboard = sheet.machine.occupants if sheet.machine else ()
    if not aboard or table.is_gm:
        return aboard
    known = await find_character.known_names(table)
    return tuple(name for name in aboard if name in known)


async def view(table: Table, sheet: Character) -> SheetView:
    actor, rules = await table.actor(sheet), table.rules

    def rated(names: list[str]) -> tuple[Rating, ...]:
        return tuple(Rating(name, actor.level(name), actor.armour_penalty(name)) for name in names)

    listed = (
        name
        for name, trait in rules.attributes.items()
        if not trait.optional and name not in sheet.skills
    )
    wielded, skills = actor.wielded, {g.name: actor.skill_with(g) for g in sheet.weapons}
    magical = sheet.domains or any(rules.trait(name).magical for name in sheet.skills)
    return SheetView(
        sheet=sheet,
        rules=rules,
        attributes=rated(list(dict.fromkeys([*listed, *sheet.attributes]))),
        skills=rated(sorted(sheet.skills, key=lambda name: (-sheet.skills[name], name))),
        weapons=tuple(
            Arm(
                g.name,
                rules.weapon(g),
                Term(skills[g.name], actor.level(skills[g.name])),
                g == wielded,
            )
            for g in sheet.weapons
        ),
        armour=rules.armour(sheet.armour) if sheet.armour else None,
        shield=rules.shield(sheet.shield) if sheet.shield else None,
        shield_counts=actor.shield is not None,
        movement=actor.movement,
        tracks=health.views(sheet, rules),
        effects=lasting(sheet, actor.turn),
        out=actor.out,
        budget=creation.budget(sheet, rules),
        casting=actor.own_casting,
        lacks_magic=isinstance(rules.magic, DomainMagic)
        and bool(magical)
        and not domains.has_magic(actor),
        mana=_mana(actor),
        occupants=await _occupants(table, sheet),
        controlled=table.controls(sheet),
    )


def _viewable(table: Table, sheet: Character) -> Character:
    if sheet.npc:
        table.require_gm("see an NPC's sheet")
    return sheet


async def show(table: Table, character: str | None = None, public: bool = False) -> SheetView:
    sheet = (
        await find_character.find(table, character)
        if character
        else await find_character.acting(table, None)
    )
    return evolve(await view(table, _viewable(table, sheet)), public=public and not sheet.npc)


async def turn_page(table: Table, character: int, page: int) -> SheetView:
    return evolve(
        await view(table, _viewable(table, await find_character.by_id(table, character))), page=page
    )


async def of_member(table: Table, user: int) -> SheetView:
    if not table.campaign or (sheet := await find_character.played_by(table, user)) is None:
        raise Refusal("That member has no character in this campaign.")
    return await view(table, sheet)


async def party(table: Table, page: int = 0) -> Party:
    return Party(
        tuple([await view(table, sheet) for sheet in await find_character.whole_party(table)]), page
    )


async def everyone(table: Table, page: int = 0) -> Directory:
    listed = await table.ledger.listing(known=not table.is_gm)
    if not listed:
        raise Refusal("This campaign has no characters yet. Make one with `/character new`.")
    active = await find_character.default(table)
    return Directory(tuple(listed), active.id if active else None, page)


async def export(table: Table, character: str | None = None, as_text: bool = False) -> Export:
    sheet = await find_character.acting(table, character)
    if as_text:
        return Export(sheet.name, sheets.write_sheet(sheet, table.rules), "txt")
    actor = await table.actor(sheet)
    derived = {"mana": pool[0]} if (pool := _mana(actor)) else {}
    sheet = evolve(sheet, effects=health.lasting(sheet, actor.turn))
    if sheet.machine:
        aboard = await _occupants(table, sheet)
        sheet = evolve(sheet, machine=evolve(sheet.machine, occupants=aboard))
    return Export(sheet.name, sheets.export_sheet(sheet, table.rules, derived), "json")


async def open_sheet(table: Table) -> SheetView:
    return await views.view(table, await _presser(table))
