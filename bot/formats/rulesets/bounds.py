"""Checks each name, text, list and number in a ruleset against the limits in its field's type."""

from collections.abc import Mapping, Sized
from functools import cache
from typing import Any, TypeVar, get_args

import attrs

from bot import limits
from bot.formats.names import tidy
from bot.formats.strict import Mistake, describe
from bot.rules.model.bounds import Between, Entries, Holds, Length
from bot.rules.model.names import fold

T = TypeVar("T")
Bounds = tuple[Between | Length | Holds, ...]

# For a field that states none of its own, so that nothing is unbounded.
_USUAL_NUMBER = Between(-100, 100)
_USUAL_ENTRIES = Entries(0, limits.TRAITS)


def _stated(kind: object) -> Bounds:
    """The limits anywhere in a type."""
    if isinstance(kind, Between | Length | Holds):
        return (kind,)
    return tuple(bound for part in get_args(kind) for bound in _stated(part))


@cache
def _by_field(kind: type) -> dict[str, Bounds]:
    return {f.name: _stated(f.type) for f in attrs.fields(kind)} if attrs.has(kind) else {}


def _find(bounds: Bounds, kind: type[T]) -> T | None:
    return next((bound for bound in bounds if type(bound) is kind), None)


def check_name(key: str, name: str) -> None:
    if len(name) > limits.NAME:
        raise Mistake(key, f"a name of {len(name):,} characters", f"at most {limits.NAME}")
    if not fold(name) or name != tidy(name):
        raise Mistake(key, describe(name), "a name on one line, with no spare spaces")


def check_distinct(*tables: tuple[str, Mapping[str, Any]]) -> None:
    """Refuses two entries of these tables that share a name or an alias, however it is spelt."""
    owners: dict[str, str] = {}
    for key, table in tables:
        for name, entry in table.items():
            here, spellings = f"{key}.{name}", [name]
            for field, bounds in _by_field(entry.__class__).items():
                if Holds.ALIASES in bounds:
                    spellings += getattr(entry, field)
            for spelling in spellings:
                if (owner := owners.setdefault(fold(spelling), here)) != here:
                    found = f"{describe(spelling)}, which also means {owner}"
                    raise Mistake(here, found, "a name of its own, or that entry's exact spelling")


def _check_count(key: str, entries: Sized, bounds: Bounds) -> None:
    count = _find(bounds, Entries) or _USUAL_ENTRIES
    if not count.least <= len(entries) <= count.most:
        raise Mistake(key, f"{len(entries):,} entries", f"{count.least} to {count.most}")


def check_bounds(value: Any, key: str = "", bounds: Bounds = (), sound: Any = None) -> None:
    """Raises a `Mistake` for the first thing in a ruleset, or a part of one, past its limit.

    `sound` is the same part of a ruleset that is known to pass. What equals it isn't walked again.
    """
    if type(sound) is not type(value):
        sound = None
    elif value == sound:
        return
    if isinstance(value, str):
        if length := _find(bounds, Length):
            if len(value) > length.most:
                raise Mistake(key, f"{len(value):,} characters", f"at most {length.most:,}")
        elif value or Holds.ALIASES in bounds:
            check_name(key, value)
    elif type(value) is int:
        span = _find(bounds, Between) or _USUAL_NUMBER
        if not span.least <= value <= span.most:
            raise Mistake(key, describe(value), f"a number from {span.least:,} to {span.most:,}")
    elif isinstance(value, Mapping):
        _check_count(key, value, bounds)
        for name, each in value.items():
            check_name(f"{key}.{name[: limits.NAME]}", name)
            check_bounds(each, f"{key}.{name}", bounds, sound.get(name) if sound else None)
        if Holds.LEVEL_KEYS not in bounds:
            check_distinct((key, value))
    elif isinstance(value, tuple):
        _check_count(key, value, bounds)
        for number, each in enumerate(value, 1):
            check_bounds(each, f"{key}.{number}", bounds)
    else:
        for name, stated in _by_field(value.__class__).items():
            if Holds.OVERLAYS not in stated:
                here = f"{key}.{name}".lstrip(".")
                check_bounds(getattr(value, name), here, stated, getattr(sound, name, None))
