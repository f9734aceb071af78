"""Compares two versions of a sheet, and puts each difference into a few words."""

from collections import Counter
from collections.abc import Iterator, Mapping

from attrs import fields_dict

from bot.formats.sheets import TEXT_PARTS
from bot.formats.sheets.checks import CAMPAIGN_FIELDS
from bot.formats.sheets.gear import write_gear
from bot.message import Message, say
from bot.play.character import edits
from bot.rules.engine.actor import Actor
from bot.rules.model.character import Character
from bot.rules.model.ruleset import Ruleset

_MOVED = "{what} {old} → {new}"
_COUNTS = {"xp": "XP", "fudge_points": "Fudge points", "scale": "Scale"}
_WORDS = {"name": "Name", "casting": "Casting", "status": "Status"}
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


def _moved(what: str, old: str | int, new: str | int) -> list[Message]:
    return [say(_MOVED, what=what, old=old, new=new)] if old != new else []


def numbers(before: Character, after: Character, rules: Ruleset) -> list[Message]:
    """Each change of XP, Fudge points, Scale or a level."""
    found = []
    for part, title in _COUNTS.items():
        found += _moved(title, getattr(before, part), getattr(after, part))
    old, new = (
        "none" if each.level is None else edits.level_name(rules, each.level)
        for each in (before, after)
    )
    found += _moved("Level", old, new)
    for trait in {**before.attributes, **before.skills, **after.attributes, **after.skills}:
        old, new = (edits.level_name(rules, Actor(s, rules).level(trait)) for s in (before, after))
        found += _moved(trait, old, new)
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


def _entries(sheet: Character, rules: Ruleset) -> dict[tuple[str, str], str]:
    """Everything in a sheet's lists by kind and name, and how it is written."""
    levels = {"attribute": sheet.attributes, "skill": sheet.skills}
    named = {"gift": sheet.gifts, "fault": sheet.faults, "domain": sheet.domains}
    return {
        **{(k, g.name): write_gear(g) for k in edits.GEAR for g in edits.in_use(sheet, k)},
        **{("item", name): f"{name} ×{count:,}" for name, count in sheet.items.items()},
        **{(kind, name): name for kind, had in named.items() for name in had},
        **{("spell", name): name for name in sheet.spells},
        **{
            (kind, name): f"{name} at {edits.level_name(rules, level)}"
            for kind, had in levels.items()
            for name, level in had.items()
        },
    }


def _only_in(
    these: Mapping[tuple[str, str], str], those: Mapping[tuple[str, str], str]
) -> list[Message]:
    alone = ((key[0], text) for key, text in these.items() if key not in those)
    return [say("the {kind} {it}", kind=kind, it=text) for kind, text in alone]


def _altered(before: Character, after: Character) -> Iterator[Message]:
    for part, title in (_COUNTS | _WORDS | {"level": "Level"}).items():
        old, new = (getattr(each, part) for each in (before, after))
        yield from _moved(title, *("none" if each in (None, "") else each for each in (old, new)))
    yield from _moved("Minion", *("yes" if each.minion else "no" for each in (before, after)))
    if before.notes != after.notes and after.notes:
        yield say("the notes")
    for part in fields_dict(Character):
        if part not in _NAMED_APART and getattr(before, part) != getattr(after, part):
            yield say("the {part}", part=_PLAY_PARTS.get(part, part.replace("_", " ")))


def everything(before: Character, after: Character, rules: Ruleset) -> dict[str, list[Message]]:
    """What was removed, changed and added, under those headings."""
    old, new = _entries(before, rules), _entries(after, rules)
    removed = [say("the notes")] if before.notes and not after.notes else []
    changed = list(_altered(before, after))
    for key in (key for key in old if new.get(key, old[key]) != old[key]):
        changed.append(say("{old} → {new}", old=old[key], new=new[key]))
    return {
        "Removed": [*removed, *lost_magic(before, after), *_only_in(old, new)],
        "Changed": changed,
        "Added": _only_in(new, old),
    }
