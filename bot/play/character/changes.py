"""Compares two versions of a sheet, and puts each difference into a few words."""

from collections import Counter
from collections.abc import Iterator

from attrs import fields_dict, frozen

from bot.formats.sheets import TEXT_PARTS, factors
from bot.formats.sheets.checks import CAMPAIGN_FIELDS
from bot.formats.sheets.gear import Kind, write_gear
from bot.formats.sheets.spares import write_spare
from bot.message import Message, say
from bot.play import belongings
from bot.play.character import edits
from bot.rules.engine.actor import Actor
from bot.rules.model.character import Character
from bot.rules.model.names import fold
from bot.rules.model.ruleset import Ruleset

_HEADINGS = ("Removed", "Changed", "Added", "Put among the items", "Taken from the items")
_VALUES = {"xp": "XP", "fudge_points": "Fudge points", "scale": "Scale", "level": "Level"}
_VALUES |= factors.TITLES
_WORDS = {"name": "Name", "casting": "Casting", "status": "Status", "minion": "Minion"}
_TOLD = (*_VALUES, "gift", "fault", "wound", "traumas")  # and any level that moves
_NAMED_APART = (*TEXT_PARTS, *CAMPAIGN_FIELDS, *_WORDS)
# What play adds and a file can overwrite, where the field's name isn't the game's word.
_PLAY_PARTS = {
    "wielded": "weapon in hand",
    "exerted": "exertion",
    "exercised": "traits used in play",
    "advanced": "record of XP spent",
    "charms": "enchanted items",
    "infusions": "infused items",
}


@frozen
class _Change:
    heading: str
    what: Message
    told: bool = False  # the table hears of it, if a player makes it in play


def _moved(what: str, old: str, new: str, *, told: bool) -> _Change:
    return _Change("Changed", say("{what} {old} → {new}", what=what, old=old, new=new), told)


def put_away(before: Character, after: Character, rules: Ruleset) -> list[tuple[Kind, str, str]]:
    """The gear that went from use into the items: its kind, its name, and the item's name."""
    had, has = ({fold(name): n for name, n in each.items.items()} for each in (before, after))
    found = []
    for kind in edits.GEAR:
        kept = set(edits.in_use(after, kind))
        for gear in (each for each in edits.in_use(before, kind) if each not in kept):
            key = fold(spare := write_spare(gear, kind, rules))
            if has.get(key, 0) > had.get(key, 0):
                has[key] -= 1
                found.append((kind, gear.name, spare))
    return found


def lost_magic(before: Character, after: Character) -> list[Message]:
    """The spells and mana that went with their items. One whose item is renamed is still there."""
    spells = Counter(each.spell for each in after.infusions)
    spells.subtract(each.spell for each in before.infusions)
    charms = Counter((each.spell, each.mana) for each in after.charms)
    charms.subtract((each.spell, each.mana) for each in before.charms)
    infused = (e for e in before.infusions if spells[e.spell] < 0 and e not in after.infusions)
    charmed = (e for e in before.charms if charms[e.spell, e.mana] < 0 and e not in after.charms)
    return [
        *(say("the {spell} in {item}", spell=e.spell, item=e.item) for e in dict.fromkeys(infused)),
        *(say("the {mana} mana in {item}", mana=e.mana, item=e.item) for e in charmed),
    ]


def _value(sheet: Character, part: str, rules: Ruleset) -> str:
    value = getattr(sheet, part)
    if part == "minion":
        return "yes" if value else "no"
    if value in (None, ""):
        return "none"
    if part in factors.TITLES:
        return f"{value:+d}"
    return edits.level_name(rules, value) if part == "level" else str(value)


def _parts(before: Character, after: Character, rules: Ruleset) -> Iterator[_Change]:
    """The changes to whatever isn't listed entry by entry."""
    for part, title in (_VALUES | _WORDS).items():
        old, new = (_value(each, part, rules) for each in (before, after))
        if old != new:
            yield _moved(title, old, new, told=part in _TOLD)
    if before.notes != after.notes:
        yield _Change("Changed" if after.notes else "Removed", say("the notes"))
    apart = (*_NAMED_APART, "wounds") if _wounds(before) != _wounds(after) else _NAMED_APART
    for part in fields_dict(Character):
        if part not in apart and getattr(before, part) != getattr(after, part):
            what = say("the {part}", part=_PLAY_PARTS.get(part, part.replace("_", " ")))
            yield _Change("Changed", what, part in _TOLD)


def _traits(before: Character, after: Character, rules: Ruleset) -> Iterator[_Change]:
    was, now = (
        {**dict.fromkeys(each.attributes, "attribute"), **dict.fromkeys(each.skills, "skill")}
        for each in (before, after)
    )
    for name, kind in (was | now).items():
        old, new = (edits.level_name(rules, Actor(s, rules).level(name)) for s in (before, after))
        stays = name in was and name in now
        if old != new and (stays or name in rules.attributes):
            yield _moved(name, old, new, told=True)
        elif not stays:
            heading, level = ("Added", new) if name in now else ("Removed", old)
            what = say("the {kind} {name} at {level}", kind=kind, name=name, level=level)
            yield _Change(heading, what, old != new)


def _wounds(sheet: Character) -> dict[tuple[str, str], str]:
    """Each marked box. Two of one level are two entries."""
    found, seen = {}, Counter[str]()
    for wound in sheet.wounds:
        seen[box := f"{wound.track} {wound.level}"] += 1
        found["wound", f"{box} {seen[box]}"] = box
    return found


def _entries(sheet: Character) -> dict[tuple[str, str], str]:
    """Everything in a sheet's lists but its traits, by kind and name, and how it is written."""
    named = {"gift": sheet.gifts, "fault": sheet.faults, "domain": sheet.domains}
    return {
        **{(k, g.name): write_gear(g) for k in edits.GEAR for g in edits.in_use(sheet, k)},
        **{("item", name): f"{name} ×{count:,}" for name, count in sheet.items.items()},
        **{(kind, name): name for kind, had in named.items() for name in had},
        **{("spell", name): name for name in sheet.spells},
        **_wounds(sheet),
    }


def _lists(before: Character, after: Character) -> Iterator[_Change]:
    old, new = _entries(before), _entries(after)
    for key, text in (old | new).items():
        if key not in old or key not in new:
            what = say("the {kind} {it}", kind=key[0], it=text)
            yield _Change("Added" if key in new else "Removed", what, key[0] in _TOLD)
        elif old[key] != text:
            yield _Change("Changed", say("{old} → {new}", old=old[key], new=text))


def _apart_from_moves(
    used: Character, packed: Character, rules: Ruleset
) -> tuple[Character, Character, list[Message]]:
    """Both sheets without the gear that is in use on one and an item on the other, and that."""
    moved, labels = put_away(used, packed, rules), edits.labels(used)
    for kind, name, spare in moved:
        used, packed = edits.without(used, kind, name), belongings.with_items(packed, spare, -1)
    return used, packed, [say("{it}", it=labels[kind, name]) for kind, name, _ in moved]


def _changes(before: Character, after: Character, rules: Ruleset) -> Iterator[_Change]:
    yield from _parts(before, after, rules)
    yield from (_Change("Removed", each) for each in lost_magic(before, after))
    before, after, stowed = _apart_from_moves(before, after, rules)
    after, before, taken = _apart_from_moves(after, before, rules)
    yield from _lists(before, after)
    yield from _traits(before, after, rules)
    yield from (_Change("Put among the items", each) for each in stowed)
    yield from (_Change("Taken from the items", each) for each in taken)


def everything(before: Character, after: Character, rules: Ruleset) -> dict[str, list[Message]]:
    """Each difference, under a heading such as Removed."""
    found = list(_changes(before, after, rules))
    return {title: [each.what for each in found if each.heading == title] for title in _HEADINGS}


def for_the_table(before: Character, after: Character, rules: Ruleset) -> list[Message]:
    """The differences in points, levels, gifts, faults and wounds, each able to stand alone."""
    verbs = {"Removed": "removed {it}", "Added": "added {it}"}
    told = (each for each in _changes(before, after, rules) if each.told)
    return [say(verbs.get(each.heading, "{it}"), it=each.what) for each in told]
