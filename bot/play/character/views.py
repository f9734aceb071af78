"""Looking at characters: `/sheet`, `/party`, `/character list` and `/character export`."""

from collections.abc import Iterable, Mapping
from typing import Literal

from attrs import Factory, evolve, frozen

from bot.errors import Refusal
from bot.formats import sheets
from bot.message import Message
from bot.play import find_character
from bot.play.character.remarks import Remarks
from bot.play.context import GameContext
from bot.play.fight.tracker import ActiveEffect, active_effects
from bot.rules.engine import health
from bot.rules.engine.health import TrackView
from bot.rules.engine.sums import Term
from bot.rules.magic.kinds import magic_of
from bot.rules.model.character import Character
from bot.rules.model.gear import Armour, Gear, Shield, Weapon
from bot.rules.model.ruleset import Ruleset
from bot.rules.progress import creation
from bot.rules.progress.creation import Budget
from bot.store.ledger import Listing


@frozen
class TraitView:
    name: str
    level: int
    armour_penalty: int


@frozen
class WeaponView:
    name: str
    weapon: Weapon
    skill: Term
    wielded: bool


@frozen(kw_only=True)
class SheetView:
    """A sheet, with everything that the rules work out from it."""

    sheet: Character
    rules: Ruleset
    attributes: tuple[TraitView, ...]
    skills: tuple[TraitView, ...]
    weapons: tuple[WeaponView, ...]
    armour: Armour | None
    shield: Shield | None
    shield_counts: bool
    movement: int | None
    tracks: tuple[TrackView, ...]
    effects: tuple[ActiveEffect, ...]
    out: bool
    budget: Budget
    lacks_magic: bool  # has magical skills or domains, and no magic to use them with
    casting: str  # the attribute, for a caster by domains
    mana: tuple[int, int] | None  # what there is, and the whole pool
    occupants: tuple[str, ...]
    controlled: bool  # the caller may act as them
    public: bool = False
    page: int = 0
    menu_page: int = 0  # of the traits to roll
    notes: tuple[Message, ...] = ()  # on what was just read or changed
    unread: tuple[str, ...] = ()
    remarks: Remarks = Factory(Remarks)


@frozen
class Party:
    members: tuple[SheetView, ...]
    page: int
    display_names: Mapping[int, str] = Factory(dict)


@frozen
class Directory:
    """The characters that the caller may know of."""

    listed: tuple[Listing, ...]
    active: int | None
    page: int
    display_names: Mapping[int, str] = Factory(dict)


@frozen
class Export:
    name: str
    text: str
    format: Literal["json", "txt"]


async def _occupants(game: GameContext, sheet: Character) -> tuple[str, ...]:
    aboard = sheet.machine.occupants if sheet.machine else ()
    if not aboard or game.is_gm:
        return aboard
    known = await find_character.known_names(game)
    return tuple(name for name in aboard if name in known)


async def view(game: GameContext, sheet: Character, *, public: bool = False) -> SheetView:
    if public or not game.controls(sheet):
        sheet = evolve(sheet, notes="")  # they are for its player and the GMs
    actor, rules = await game.actor(sheet), game.rules

    def rated(names: Iterable[str]) -> tuple[TraitView, ...]:
        return tuple(TraitView(n, actor.level(n), actor.armour_penalty(n)) for n in names)

    def armed(gear: Gear) -> WeaponView:
        skill = Term(trait := actor.skill_with(gear), actor.level(trait))
        return WeaponView(gear.label, rules.weapon(gear), skill, gear == actor.wielded)

    usual = (n for n, each in rules.attributes.items() if not (each.optional or n in sheet.skills))
    magical = sheet.domains or any(rules.trait(name).magical for name in sheet.skills)
    return SheetView(
        sheet=sheet,
        rules=rules,
        attributes=rated(dict.fromkeys([*usual, *sheet.attributes])),
        skills=rated(sorted(sheet.skills, key=lambda name: (-sheet.skills[name], name))),
        weapons=tuple(map(armed, sheet.weapons)),
        armour=rules.armour(sheet.armour) if sheet.armour else None,
        shield=rules.shield(sheet.shield) if sheet.shield else None,
        shield_counts=actor.shield is not None,
        movement=actor.movement,
        tracks=health.track_views(sheet, rules),
        effects=active_effects(sheet, actor.turn),
        out=actor.out,
        budget=creation.budget(sheet, rules),
        casting=actor.own_casting,
        lacks_magic=bool(magical) and not magic_of(rules).has_magic(actor),
        mana=magic_of(rules).mana(actor),
        occupants=await _occupants(game, sheet),
        controlled=game.controls(sheet),
        public=public,
    )


def _viewable(game: GameContext, sheet: Character) -> Character:
    if sheet.npc:
        game.require_gm("see an NPC's sheet")
    return sheet


async def show(
    game: GameContext, *, character: str | None = None, public: bool = False
) -> SheetView:
    if character:
        sheet = await find_character.named(game, character)
    else:
        sheet = await find_character.performer(game, None)
    public = public and not (sheet.npc or sheet.hidden)
    return await view(game, _viewable(game, sheet), public=public)


async def by_id(
    game: GameContext, *, character: int, page: int = 0, menu_page: int = 0
) -> SheetView:
    """The buttons that turn a sheet's pages."""
    sheet = _viewable(game, await find_character.by_id(game, character))
    return evolve(await view(game, sheet), page=page, menu_page=menu_page)


async def of_member(game: GameContext, user: int) -> SheetView:
    """Sheet, in the menu on a member's name."""
    game.require_campaign()
    if (sheet := await find_character.played_by(game, user)) is None:
        raise Refusal("That member has no character in this campaign.")
    return await view(game, sheet)


async def party(game: GameContext, page: int = 0) -> Party:
    members = [await view(game, sheet) for sheet in await find_character.whole_party(game)]
    names = await game.display_names(each.sheet.owner for each in members if each.sheet.owner)
    return Party(tuple(members), page, names)


async def directory(game: GameContext, page: int = 0) -> Directory:
    """`/character list`."""
    if not (listed := await game.ledger.listing(known=not game.is_gm)):
        raise Refusal("This campaign has no characters yet. Make one with `/character new`.")
    active = await find_character.default(game)
    names = await game.display_names(each.owner for each in listed if each.owner)
    return Directory(tuple(listed), active.id if active else None, page, names)


async def export(
    game: GameContext, *, character: str | None = None, as_text: bool = False
) -> Export:
    sheet = await find_character.acting(game, character)
    if as_text:
        return Export(sheet.name, sheets.write_sheet(sheet, game.rules), "txt")
    actor = await game.actor(sheet)
    derived = {"mana": pool[0]} if (pool := magic_of(game.rules).mana(actor)) else {}
    sheet = evolve(sheet, effects=health.active_effects(sheet, actor.turn))
    if sheet.machine:
        aboard = await _occupants(game, sheet)
        sheet = evolve(sheet, machine=evolve(sheet.machine, occupants=aboard))
    return Export(sheet.name, sheets.export_sheet(sheet, game.rules, derived), "json")


async def from_tracker(game: GameContext) -> SheetView:
    """The tracker's Sheet button."""
    return await view(game, await find_character.at_tracker(game))
