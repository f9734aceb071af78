"""Moving a thing between a sheet's gear in use and its items."""

from attrs import evolve

from bot.errors import Refusal
from bot.formats import names
from bot.formats.sheets.gear import Kind, write_gear
from bot.formats.sheets.spares import write_spare
from bot.rules.model.character import Character
from bot.rules.model.gear import Gear
from bot.rules.model.ruleset import Ruleset


def with_items(sheet: Character, name: str, change: int) -> Character:
    """The sheet with `change` more of an item, or fewer if it is negative."""
    name = names.exact(name, list(sheet.items)) or name
    had = sheet.items.get(name, 0)
    if had + change < 0:
        problem = "{who} has only {had:,} {name}, and not {wanted:,}."
        raise Refusal(problem, who=sheet.name, had=had, name=name, wanted=-change)
    items = {**sheet.items, name: had + change}
    return evolve(sheet, items={item: count for item, count in items.items() if count})


def relabelled(sheet: Character, old: str, new: str) -> Character:
    """Moves an item's magic to its new name, as when Axe becomes Axe (+4) among the items."""
    infusions = list(sheet.infusions)
    if (at := next((n for n, each in enumerate(infusions) if each.item == old), None)) is not None:
        infusions[at] = evolve(infusions[at], item=new)
    charms = tuple(evolve(each, item=new) if each.item == old else each for each in sheet.charms)
    return evolve(sheet, infusions=tuple(infusions), charms=charms)


def taken_off(sheet: Character, kind: Kind, name: str) -> Character:
    if kind == "weapon":
        return evolve(sheet, weapons=tuple(gear for gear in sheet.weapons if gear.name != name))
    return evolve(sheet, armour=None) if kind == "armour" else evolve(sheet, shield=None)


def stowed(
    sheet: Character, rules: Ruleset, kind: Kind, gear: Gear, *, as_kind: bool = True
) -> tuple[Character, str]:
    """The sheet with gear that was in use among its items, and what it is called there."""
    spare = write_spare(gear, kind, rules) if as_kind else write_gear(gear)
    spare = names.exact(spare, list(sheet.items)) or spare
    sheet = with_items(taken_off(sheet, kind, gear.name), spare, 1)
    return relabelled(sheet, gear.name, spare), spare
