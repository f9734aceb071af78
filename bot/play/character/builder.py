"""Making a character by taps: a shelf of choices at a time, with the budget left."""

from collections.abc import Mapping

from attrs import evolve, frozen

from bot.errors import Refusal
from bot.formats import names
from bot.play import find_character
from bot.play.character import edits, views
from bot.play.character.views import SheetView
from bot.play.context import Table
from bot.rules.model.character import Character
from bot.rules.model.magic.domains import DomainMagic
from bot.rules.model.ruleset import Ruleset

TRAIT_SHELVES = ("attribute", "skill")


@frozen
class Ware:
    name: str
    entry: object
    held: bool
    level: int | None = None  # of a trait


@frozen
class Workbench:
    view: SheetView
    shelves: tuple[str, ...]
    shelf: str
    wares: tuple[Ware, ...]
    page: int
    picked: Ware | None  # the trait that Raise and Lower act on


def _shelves(rules: Ruleset) -> dict[str, Mapping[str, object]]:
    lists = edits.catalogue(rules)
    # One that follows another moves with it, so it isn't offered.
    bought = {name: trait for name, trait in rules.attributes.items() if not trait.follows}
    found: dict[str, Mapping[str, object]] = {"attribute": bought}
    found |= {
        kind: lists[kind] for kind in ("skill", "gift", "fault", "weapon", "armour", "shield")
    }
    if isinstance(magic := rules.magic, DomainMagic):
        found["domain"] = magic.domains
        found["casting"] = {name: way for way, names in magic.casting.items() for name in names}
    return {kind: shelf for kind, shelf in found.items() if shelf}


def _held(sheet: Character, shelf: str) -> list[str]:
    own = {
        "attribute": list(sheet.attributes),
        "skill": list(sheet.skills),
        "domain": list(sheet.domains),
        "casting": [sheet.casting] if sheet.casting else [],
    }
    return (edits.holdings(sheet) | own)[shelf]


def _stocked(table: Table, sheet: Character, shelf: str) -> dict[str, object]:
    """The ruleset's list, and after it whatever else of that kind is on the sheet."""
    listed = _shelves(table.rules).get(shelf)
    if listed is None:
        raise Refusal("The rules no longer have that list. Open the card again with `/sheet`.")
    own = (name for name in _held(sheet, shelf) if name not in listed)
    return {**listed, **{name: table.rules.attributes.get(name) for name in own}}


async def bench(
    table: Table, character: int, shelf: str = "attribute", page: int = 0, picked: str = ""
) -> Workbench:
    sheet = await find_character.own(table, character)
    actor, held = await table.actor(sheet), _held(sheet, shelf)
    wares = tuple(
        Ware(name, entry, name in held, actor.level(name) if shelf in TRAIT_SHELVES else None)
        for name, entry in _stocked(table, sheet, shelf).items()
    )
    chosen = next((ware for ware in wares if names.tag(ware.name) == picked), None)
    view = await views.view(table, sheet)
    return Workbench(view, tuple(_shelves(table.rules)), shelf, wares, page, chosen)


async def open_bench(table: Table, character: str | None = None) -> Workbench:
    return await bench(table, (await find_character.acting(table, character)).id)


async def set_level(
    table: Table, character: int, shelf: str, page: int, trait: str, level: int
) -> Workbench:
    """A button names the level that it leads to, so a double tap moves one step."""
    sheet = await find_character.own(table, character)
    name = names.untag(trait, _stocked(table, sheet, shelf), "trait")
    if shelf == "skill" and sheet.level is None and level <= table.rules.unlisted_skill:
        changed = edits.without(sheet, "skill", name)
    else:
        changed = edits.with_level(sheet, table.rules, name, level)
    if changed != sheet:
        told = "{who}'s {name} is now {level}."
        rung = edits.rung(table.rules, (await table.actor(changed)).level(name))
        await edits.edited(table, changed, told, name=name, level=rung)
    return await bench(table, character, shelf, page, trait)


def _toggled(sheet: Character, rules: Ruleset, shelf: str, name: str, wanted: bool) -> Character:
    if shelf == "casting":
        return evolve(sheet, casting=name if wanted else "")
    if shelf == "domain":
        others = tuple(domain for domain in sheet.domains if domain != name)
        return evolve(sheet, domains=(*others, name) if wanted else others)
    if not wanted:
        return edits.without(sheet, shelf, name)
    worn = _held(sheet, shelf) if shelf in ("armour", "shield") else []
    if worn and worn[0] in edits.catalogue(rules)[shelf]:
        sheet = edits.without(sheet, shelf, worn[0])  # choosing again is a change of mind
    return edits.with_thing(sheet, rules, shelf, name)


async def pick(
    table: Table, character: int, shelf: str, page: int, ware: str, wanted: bool
) -> Workbench:
    """Takes or drops a gift, a fault or gear. A trait is picked out for Raise and Lower."""
    sheet = await find_character.own(table, character)
    name = names.untag(ware, _stocked(table, sheet, shelf), "choice")
    if shelf not in TRAIT_SHELVES and wanted != (name in _held(sheet, shelf)):
        changed = _toggled(sheet, table.rules, shelf, name, wanted)
        told = "{who} takes {name}." if wanted else "{who} drops {name}."
        await edits.edited(table, changed, told, name=name)
    return await bench(table, character, shelf, page, ware if shelf in TRAIT_SHELVES else "")
