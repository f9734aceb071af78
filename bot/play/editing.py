"""Small changes to a sheet: a trait set, and something added or removed."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from attrs import evolve

from bot import limits
from bot.formats import names, numbers, sheets
from bot.formats.words import Refusal, Words, say
from bot.play import people, reading
from bot.play.table import Notice, Table
from bot.rules.character import Character
from bot.rules.gear import Gear
from bot.rules.names import fold
from bot.rules.ruleset import Ruleset
from bot.rules.sums import Who

KINDS = ("gift", "fault", "weapon", "armour", "shield", "skill", "item")
# The parts of a sheet, other than traits, that `set` can write.
SETTABLE = {
    "Name": "name",
    "Scale": "scale",
    "XP": "xp",
    "Fudge points": "fudge_points",
    "Casting": "casting",
    "Domains": "domains",
    "Minion": "minion",
    "Notes": "notes",
}


async def keep(table: Table, sheet: Character, *, lasting: bool = True) -> Character:
    """Checks and saves an edited sheet. An NPC worth editing outlasts the fight it was made for."""
    sheets.check_sheet(sheet, table.rules)
    namesake = await table.ledger.keyed(Character, fold(sheet.name))
    if namesake and namesake.id != sheet.id:
        raise Refusal("That name is taken in this campaign. Pick another.")
    carried = Counter(sheet.items) + Counter(gear.name for gear in sheet.weapons)
    infusions = []
    for infusion in sheet.infusions:
        carried[infusion.item] -= 1
        infusions += [infusion] if carried[infusion.item] >= 0 else []
    sheet = evolve(sheet, extra=sheet.extra and not lasting, infusions=tuple(infusions))
    table.save(sheet)
    return sheet


async def edited(table: Table, sheet: Character, template: str, /, **facts: Any) -> Notice:
    """Keeps an edit and tells its maker. `{who}` in the template is the character."""
    words = say(template, who=Who.of(await keep(table, sheet)), **facts)
    return await table.done("edit", words, secret=sheet.npc, quiet=True)


def _unlisted(name: str, listed: names.Names) -> Words:
    if near := names.closest(name, listed):
        return say(" That isn't in the lists; {near} is.", near=near[0])
    return say("")


def with_level(sheet: Character, rules: Ruleset, trait: str, level: int) -> Character:
    if trait in rules.attributes or trait in sheet.attributes:
        return evolve(sheet, attributes={**sheet.attributes, trait: level})
    return evolve(sheet, skills={**sheet.skills, trait: level})


def _part(rules: Ruleset, heading: str, typed: str) -> Any:
    """One part, read as it would be on a sheet."""
    if heading == "Name":
        return names.new_name(typed)
    reading = sheets.read_sheet(f"Name: Anyone\n{heading}: {typed}", rules)
    if reading.unread:
        raise Refusal("I can't read “{typed}” as {part}.", typed=typed[: limits.NAME], part=heading)
    return getattr(reading.character, SETTABLE[heading])


async def set_trait(table: Table, trait: str, level: str, character: str | None = None) -> Notice:
    sheet, rules = await people.acting(table, character), table.rules
    traits = reading.traits(rules, sheet)
    found = names.exact(trait, traits) or names.match(trait, {**traits, **dict.fromkeys(SETTABLE)})
    if found in SETTABLE and found not in traits:
        changes = {SETTABLE[found]: _part(rules, found, level)}
        return await edited(table, evolve(sheet, **changes), "Set {who}'s {part}.", part=found)
    if not found and len(near := names.beginning(trait, traits)) > 1:
        raise names.unknown(trait, near, "trait")
    name, number = found or names.new_name(trait), numbers.read_level(level, rules.ladder)
    return await edited(
        table,
        with_level(sheet, rules, name, number),
        "{who}'s {trait} is now {level:+d}.{note}",
        trait=name,
        level=number,
        note=say("") if found else _unlisted(name, traits),
    )


def catalogue(rules: Ruleset) -> dict[str, Mapping[str, object]]:
    """The ruleset's lists, by the kind of thing that each holds."""
    return {
        "gift": rules.gifts,
        "fault": rules.faults,
        "armour": rules.armours,
        "shield": rules.shields,
        "weapon": rules.weapons,
        "skill": rules.skills,
    }


def holdings(sheet: Character) -> dict[str, list[str]]:
    """What a character has, by kind."""
    return {
        "item": list(sheet.items),
        "weapon": [gear.name for gear in sheet.weapons],
        "armour": [sheet.armour.name] if sheet.armour else [],
        "shield": [sheet.shield.name] if sheet.shield else [],
        "gift": list(sheet.gifts),
        "fault": list(sheet.faults),
        "skill": [*sheet.skills, *sheet.attributes],
    }


def held(sheet: Character, rules: Ruleset, typed: str, kinds: tuple[str, ...]) -> tuple[str, str]:
    """The kind and name of something on the sheet."""
    lists = catalogue(rules)
    own = [(kind, name) for kind, had in holdings(sheet).items() if kind in kinds for name in had]
    entries = {name: lists.get(kind, {}).get(name) for kind, name in own}
    found = names.find(typed, entries, f"thing of {sheet.name}'s")
    return next((kind, name) for kind, name in own if name == found)


def with_items(sheet: Character, name: str, change: int) -> Character:
    name = names.exact(name, list(sheet.items)) or name
    had = sheet.items.get(name, 0)
    if had + change < 0:
        raise Refusal(
            "{who} has only {had:,} {name}, and not {wanted:,}.",
            who=sheet.name,
            had=had,
            name=name,
            wanted=-change,
        )
    items = {**sheet.items, name: had + change}
    return evolve(sheet, items={item: count for item, count in items.items() if count})


def with_gear(sheet: Character, kind: str, gear: Gear) -> Character:
    """Armour or a shield that is replaced goes among the items, and so does a second weapon."""
    if kind == "weapon":
        if names.exact(gear.name, [each.name for each in sheet.weapons]):
            return with_items(sheet, sheets.write_gear(gear), 1)
        return evolve(sheet, weapons=(*sheet.weapons, gear))
    if worn := (sheet.armour if kind == "armour" else sheet.shield):
        sheet = with_items(sheet, sheets.write_gear(worn), 1)
    return evolve(sheet, armour=gear) if kind == "armour" else evolve(sheet, shield=gear)


def read_gear(typed: str, kind: str, rules: Ruleset) -> Gear:
    as_kind: Any = kind
    return sheets.read_gear(typed, as_kind, rules)


def with_thing(sheet: Character, rules: Ruleset, kind: str, name: str, count: int = 1) -> Character:
    if kind == "item":
        return with_items(sheet, name, count)
    if kind in ("weapon", "armour", "shield"):
        gear = read_gear(name, kind, rules)
        sheet = with_gear(sheet, kind, gear)
        return with_items(sheet, sheets.write_gear(gear), count - 1)
    if names.exact(name, holdings(sheet)[kind]):
        raise Refusal("{who} has {name} already.", who=sheet.name, name=name)
    if kind == "skill":
        return with_level(sheet, rules, name, 0)
    if kind == "gift":
        return evolve(sheet, gifts=(*sheet.gifts, name))
    return evolve(sheet, faults=(*sheet.faults, name))


def without(sheet: Character, kind: str, name: str, count: int = 1) -> Character:
    match kind:
        case "item":
            return with_items(sheet, name, -count)
        case _ if count != 1:
            raise Refusal("{who} has only one {name}.", who=sheet.name, name=name)
        case "weapon":
            return evolve(sheet, weapons=tuple(gear for gear in sheet.weapons if gear.name != name))
        case "armour":
            return evolve(sheet, armour=None)
        case "shield":
            return evolve(sheet, shield=None)
        case "gift":
            return evolve(sheet, gifts=tuple(each for each in sheet.gifts if each != name))
        case "fault":
            return evolve(sheet, faults=tuple(each for each in sheet.faults if each != name))
    return evolve(
        sheet,
        skills={trait: level for trait, level in sheet.skills.items() if trait != name},
        attributes={trait: level for trait, level in sheet.attributes.items() if trait != name},
    )


def listed_kind(rules: Ruleset, name: str) -> str | None:
    stem = name.partition("(")[0]
    return next((k for k, listed in catalogue(rules).items() if names.exact(stem, listed)), None)


def classify(rules: Ruleset, typed: str, kind: str | None) -> tuple[str, str]:
    """What kind of thing a name is. Outside the lists it is an item, or with brackets a weapon."""
    lists = {k: listed for k, listed in catalogue(rules).items() if kind in (None, k)}
    every = {name: entry for listed in lists.values() for name, entry in listed.items()}
    stem, bracket, rest = typed.partition("(")
    if found := names.exact(typed, every) or names.match(stem, every):
        whole = found if names.exact(typed, every) or not bracket else f"{found} ({rest}"
        return next(k for k, listed in lists.items() if found in listed), whole
    if kind is None and names.closest(stem, every, cutoff=80):
        raise Refusal(
            "“{typed}” isn't in the lists. Did you mean {near}? To add it as it is, give `kind`.",
            typed=typed[: limits.NAME],
            near=names.closest(stem, every, cutoff=80),
        )
    return kind or ("weapon" if rest.lstrip()[:1] in ("+", "-") else "item"), typed


def counted(typed: str, count: int | None) -> tuple[str, int]:
    """A name and how many, given as an option or as in `Silver x35`."""
    name, written = sheets.read_item(typed)
    if count is not None and written not in (1, count):
        raise Refusal("The count is given twice, and differently. Keep one of them.")
    return name, reading.within(written if count is None else count, "the count", 1, limits.COUNT)


async def add(
    table: Table,
    what: str,
    kind: str | None = None,
    count: int | None = None,
    character: str | None = None,
) -> Notice:
    sheet, (name, number) = await people.acting(table, character), counted(what, count)
    kind = names.find(kind, KINDS, "kind") if kind else None
    if kind is None and names.exact(name, list(sheet.items)):
        kind = "item"
    kind, name = classify(table.rules, name, kind)
    changed = with_thing(sheet, table.rules, kind, name, number)
    told = "{who} gains the {kind} {name}" + (" ×{count:,}." if number > 1 else ".")
    return await edited(table, changed, told, kind=kind, name=name, count=number)


async def remove(
    table: Table, what: str, count: int | None = None, character: str | None = None
) -> Notice:
    sheet, (typed, number) = await people.acting(table, character), counted(what, count)
    kind, name = held(sheet, table.rules, typed, KINDS)
    changed = without(sheet, kind, name, number)
    left = changed.items.get(name, 0) if kind == "item" else 0
    told = "{who} has {left:,} {name} left." if left else "{who} no longer has {name}."
    return await edited(table, changed, told, name=name, left=left)
