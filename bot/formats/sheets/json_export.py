"""A character as JSON. The keys are the attrs fields, so a new field needs no code here."""

import json
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

import attrs
from attrs import evolve
from cattrs.preconf.json import make_converter

from bot import limits
from bot.errors import Refusal
from bot.formats.names import exact, find, new_name, tidy
from bot.formats.numbers import read_level
from bot.formats.sheets.checks import PLACE, check_count
from bot.formats.sheets.gear import Kind, read_gear
from bot.formats.sheets.normalise import Reading, settle
from bot.formats.strict import Mistake, check_format, describe, structure
from bot.message import Message, say
from bot.rules.magic.kinds import magic_of
from bot.rules.model.character import Character
from bot.rules.model.gear import Gear
from bot.rules.model.ruleset import Ruleset
from bot.rules.model.tracks import Wound

FORMAT = 1

_ALWAYS = (
    *("name", "attributes", "skills", "gifts", "faults", "items"),
    *("scale", "fudge_points", "xp", "wounds"),
)
_DERIVED = ("format", "ruleset", "mana")  # exported for other programs, and worked out afresh
_FIELDS = [field.name for field in attrs.fields(Character) if field.name not in PLACE]
_brief = make_converter(omit_if_default=True)


def _out_of_fight(sheet: Character) -> Character:
    """Without the stamps of a fight, which mean nothing in another campaign."""
    effects = (
        evolve(effect, ends=None, until="rest")
        if effect.ends or effect.until == "fight"
        else effect
        for effect in sheet.effects
    )
    wounds = (evolve(wound, fight=None) for wound in sheet.wounds)
    return evolve(sheet, effects=tuple(effects), wounds=tuple(wounds))


def export_sheet(
    character: Character, rules: Ruleset, extra: Mapping[str, object] = MappingProxyType({})
) -> str:
    """`extra` adds keys that are worked out from the sheet, such as `mana`."""
    sheet = _out_of_fight(character)
    given = _brief.unstructure(sheet)
    data: dict[str, Any] = {"format": FORMAT, "ruleset": rules.name}
    for name in _FIELDS:
        if name in given or name in _ALWAYS:
            data[name] = given.get(name, getattr(sheet, name))
    for wound in data["wounds"]:
        if wound["dealt"] == wound["level"]:
            del wound["dealt"]
    data |= {key: value for key, value in extra.items() if key not in data}
    return json.dumps(data, ensure_ascii=False, indent=2) + "\n"


def _tidied(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _tidied(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_tidied(each) for each in value]
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return tidy(value) if isinstance(value, str) else value


def _as_exported(data: dict[str, Any], rules: Ruleset) -> None:
    """Fills in what a file written by hand may leave out or put in words."""

    def gear(entry: object, kind: Kind) -> object:
        if not isinstance(entry, str):
            return entry
        return _brief.unstructure(read_gear(entry, kind, rules)) if entry else None

    for part in ("attributes", "skills"):
        if isinstance(levels := data.get(part), dict):
            check_count("traits", limits.TRAITS, levels)
            for name, level in levels.items():
                levels[name] = read_level(level, rules.ladder) if isinstance(level, str) else level
    if isinstance(weapons := data.get("weapons"), list):
        check_count("weapons", limits.ITEMS, weapons)
        data["weapons"] = [gear(entry, "weapon") for entry in weapons]
    data["armour"] = gear(data.get("armour"), "armour")
    data["shield"] = gear(data.get("shield"), "shield")
    for wound in data["wounds"] if isinstance(data.get("wounds"), list) else ():
        if isinstance(wound, dict) and "level" in wound:
            wound.setdefault("dealt", wound["level"])
            if len(rules.tracks) == 1:
                wound.setdefault("track", next(iter(rules.tracks)))


def fitted(wounds: tuple[Wound, ...], rules: Ruleset) -> tuple[Wound, ...]:
    """The wounds under the ruleset's own names, if each has a box."""
    marked: list[Wound] = []
    for wound in wounds:
        track = find(wound.track, rules.tracks, "stress track")
        levels = rules.tracks[track].levels
        level, dealt = (find(name, levels, "wound level") for name in (wound.level, wound.dealt))
        if (
            sum((each.track, each.level) == (track, level) for each in marked)
            >= levels[level].boxes
        ):
            raise Refusal(
                "The sheet has more {level} wounds than the {boxes} that the {track} track has "
                "boxes for. Remove some from the file.",
                level=level,
                track=track,
                boxes=levels[level].boxes,
            )
        dealt = min(dealt, level, key=rules.tracks[track].rank)  # a wound overflows only upward
        marked.append(evolve(wound, track=track, level=level, dealt=dealt))
    return tuple(marked)


def _gear(gear: Gear, kind: Kind, rules: Ruleset, notes: list[Message]) -> Gear:
    """The gear with only what its brackets could say in this ruleset."""
    if kind == "weapon":
        traits = rules.traits
        kept = evolve(
            gear,
            damage_type=gear.damage_type and exact(gear.damage_type, rules.damage_types),
            lethality=gear.lethality and exact(gear.lethality, rules.lethalities),
            wound_type=gear.wound_type and exact(gear.wound_type, rules.healing.wound_types),
            skill=(exact(gear.skill, traits) or new_name(gear.skill)) if gear.skill else None,
            penalty=None,
        )
    else:
        kept = Gear(gear.name, gear.value, penalty=gear.penalty if kind == "armour" else None)
    for field, value in attrs.asdict(gear).items():
        if value is not None and getattr(kept, field) is None:
            lost = "The {what} of {name} has no meaning here, and is left out."
            notes.append(say(lost, what=field.replace("_", " "), name=gear.name[: limits.NAME]))
    return kept


def _check_magic(sheet: Character, rules: Ruleset) -> None:
    if rules.magic and magic_of(rules).sheet_choices():
        for infusion in sheet.infusions:
            if infusion.spell not in rules.magic.spells:
                raise Mistake("infusions", describe(infusion.spell), "a spell of this ruleset")


def read_export(data: dict[str, Any], rules: Ruleset) -> Reading:
    check_format(data.get("format", FORMAT), FORMAT)
    notes = []
    if spare := [tidy(key)[: limits.NAME] for key in data if key not in (*_FIELDS, *_DERIVED)]:
        notes.append(say("These keys have no meaning here: {keys}.", keys=spare[:10]))

    given = {"fudge_points": rules.fudge_points}
    given |= {
        key: data[key] if key == "notes" else _tidied(data[key]) for key in _FIELDS if key in data
    }
    _as_exported(given, rules)
    sheet = _out_of_fight(structure(given, Character))
    _check_magic(sheet, rules)

    source = data.get("ruleset", rules.name)
    if source != rules.name:
        other = "The sheet was made for {source}, and this campaign plays {here}. Check its traits."
        notes.append(say(other, source=tidy(str(source))[: limits.NAME], here=rules.name))
    try:
        wounds = fitted(sheet.wounds, rules)
    except Refusal:
        if source == rules.name:
            raise
        wounds = ()
        notes.append(say("Its wounds don't fit the tracks here, and are left out."))
    check_count("weapons", limits.ITEMS, sheet.weapons)
    sheet = evolve(
        sheet,
        wounds=wounds,
        weapons=tuple(_gear(gear, "weapon", rules, notes) for gear in sheet.weapons),
        armour=sheet.armour and _gear(sheet.armour, "armour", rules, notes),
        shield=sheet.shield and _gear(sheet.shield, "shield", rules, notes),
    )
    return settle(sheet, rules, notes, whole=True)
