"""The size of every name, text, list and number in a ruleset.

Limits go by a field's name. One that has none of its own gets the usual, so none is unbounded.
"""

from collections.abc import Mapping, Sized
from typing import TypeVar

import attrs

from bot import limits
from bot.formats.names import tidy
from bot.formats.strict import Mistake, describe
from bot.rules.model.names import fold
from bot.rules.model.ruleset import Ruleset

T = TypeVar("T")

_LEVELS = (-limits.LEVEL, limits.LEVEL)
_ANY_NUMBER = (-limits.GEAR_VALUE, limits.GEAR_VALUE)
_NUMBERS = {
    "words unlisted_attribute unlisted_skill unaware new_skill Slots.skills": _LEVELS,
    "boxes": (1, limits.BOXES),
    "damage_dice soak_dice": (0, limits.DAMAGE_DICE),
    "hands Hands.most": (0, 2),
    "range": (0, limits.RANGE),
    "Armour.penalty WoundLevel.penalty": (-limits.GEAR_VALUE, 0),
    "least minion_out_at": (1, limits.DAMAGE),
    "week days die slow_die": (1, limits.REST_DAYS),
    "heals_itself heals_whole needs_care slow_from": (1, limits.DAMAGE),
    "seconds fight_seconds": (0, limits.REST_DAYS * 24 * 60 * 60),
    "turn_seconds": (1, 3_600),
    "rounds": (0, limits.ROUNDS),
    "regained least_mana size_mana bruise_depth bruise_damage ManaMagic.effects": (0, 100),
    "fault_levels fault_points fudge_points_per_xp most_domains sizes_a_level volume_a_point": (
        1,
        100,
    ),
    "fudge_points free_gifts gifts faults": (0, 100),
    "skill_points gift fault Advancement.skills Advancement.attributes": (0, limits.AWARD),
}
_ANY_COUNT = (0, limits.TRAITS)
_COUNTS = {
    "Ruleset.attributes": (1, 30),
    "tracks": (1, 6),
    "levels": (1, 12),
    "words lethalities attacks": (1, 25),
    "rolls": (1, 6),
    "AttackProfile.rolls": (0, 6),  # a spell that is rolled against a difficulty has none
    "therapy thaumaturgy difficulties ManaMagic.effects": (1, 12),
    "wound_types classes builds values durations casting_times ranges colleges realms": (1, 25),
    "offence defence muscle": (0, 8),
    "defences aliases effects steps results": (0, 12),
    "damage_types against rulings": (0, 25),
    "skill_costs Advancement.skills Advancement.attributes": (1, 50),
    "DomainMagic.casting DomainMagic.domains heals": (1, 25),
    "templates bestiary procedures": (0, 100),
}
_LENGTHS = {"about ruling rulings": 500, "Procedure.about": 1_000, "credit": 100, "sheet": 4_000}


def _by_field(table: Mapping[str, T]) -> dict[str, T]:
    return {field: limit for fields, limit in table.items() for field in fields.split()}


_numbers, _counts, _lengths = _by_field(_NUMBERS), _by_field(_COUNTS), _by_field(_LENGTHS)


def _limit(table: Mapping[str, T], field: str, usual: T) -> T:
    return table.get(field) or table.get(field.partition(".")[2], usual)


def check_name(key: str, name: str) -> None:
    if len(name) > limits.NAME:
        raise Mistake(key, f"a name of {len(name):,} characters", f"at most {limits.NAME}")
    if not fold(name) or name != tidy(name):
        raise Mistake(key, describe(name), "a name on one line, with no spare spaces")


def check_distinct(*tables: tuple[str, Mapping[str, object]]) -> None:
    """No two entries answer to one name, however it is spelt."""
    owners: dict[str, str] = {}
    for key, table in tables:
        for name, entry in table.items():
            for spelling in (name, *getattr(entry, "aliases", ())):
                here = f"{key}.{name}"
                if (owner := owners.setdefault(fold(spelling), here)) != here:
                    found = f"{describe(spelling)}, which also means {owner}"
                    raise Mistake(here, found, "a name of its own, or that entry's exact spelling")


def _check_count(key: str, field: str, entries: Sized) -> None:
    least, most = _limit(_counts, field, _ANY_COUNT)
    if not least <= len(entries) <= most:
        raise Mistake(key, f"{len(entries):,} entries", f"{least} to {most}")


def _check(key: str, field: str, value: object) -> None:
    if isinstance(value, str):
        if not (most := _limit(_lengths, field, 0)):
            if value or field.endswith(".aliases"):
                check_name(key, value)
        elif len(value) > most:
            raise Mistake(key, f"{len(value):,} characters", f"at most {most:,}")
    elif isinstance(value, int) and not isinstance(value, bool):
        least, most = _limit(_numbers, field, _ANY_NUMBER)
        if not least <= value <= most:
            raise Mistake(key, describe(value), f"a number from {least:,} to {most:,}")
    elif isinstance(value, Mapping):
        _check_count(key, field, value)
        for name, each in value.items():
            check_name(f"{key}.{name[: limits.NAME]}", name)
            _check(f"{key}.{name}", field, each)
        if field not in ("Advancement.skills", "Advancement.attributes"):  # -1 folds to 1
            check_distinct((key, value))
    elif isinstance(value, tuple):
        _check_count(key, field, value)
        for number, each in enumerate(value, 1):
            _check(f"{key}.{number}", field, each)
    elif attrs.has(kind := type(value)):
        for name in attrs.fields_dict(kind):
            if name != "choices":  # checked once they are laid over the rest
                _check(f"{key}.{name}".lstrip("."), f"{kind.__name__}.{name}", getattr(value, name))


def check_bounds(rules: Ruleset) -> None:
    _check("", "", rules)
