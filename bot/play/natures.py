"""Reads the options that say what kind of damage a blow is."""

from bot import limits
from bot.formats import names
from bot.formats.words import Refusal
from bot.play import reading
from bot.rules.ruleset import Ruleset
from bot.rules.tracks import Nature

_NEEDS_MODULE = (
    "`{option}` needs the damage_types option. A GM turns it on with `/campaign option`."
)


def types(rules: Ruleset) -> dict[str, object]:
    """Wound types, where the module is on, and the types that armour tells apart."""
    wounds = rules.healing.wound_types if rules.healing.on else {}
    return {**wounds, **dict.fromkeys(rules.damage_types)}


def wound_type(rules: Ruleset, typed: str | None) -> str:
    if typed and not rules.healing.on:
        raise Refusal(_NEEDS_MODULE, option="type")
    return names.find(typed, rules.healing.wound_types, "wound type") if typed else ""


def read(
    rules: Ruleset, typed: str | None, location: str | None = None, worsens: int | None = None
) -> tuple[str, Nature]:
    """The armour that a blow meets, and what its wound carries. `typed` may name one of each."""
    meets, kind, known = "", "", types(rules)
    for piece in typed.split(",", 1) if typed else ():
        if not known or (not rules.healing.on and names.exact(piece, rules.healing.wound_types)):
            raise Refusal(_NEEDS_MODULE, option="type")
        name = names.find(piece, known, "damage type")
        if meets if name in rules.damage_types else kind:
            raise Refusal("A blow has one type. Deal the other with a second command.")
        meets, kind = (name, kind) if name in rules.damage_types else (meets, name)
    if not rules.healing.on and (location or worsens is not None):
        raise Refusal(_NEEDS_MODULE, option="location" if location else "worsens")
    if worsens is not None:
        reading.within(worsens, "the days between worsenings", 1, limits.REST_DAYS)
        listed = rules.healing.wound_types
        fit = [name for name, each in listed.items() if each.mends in ("treatment", "caster")]
        if kind not in fit:
            raise Refusal("Only a wound of the type {fit} worsens. Give that `type`.", fit=fit)
    return meets, Nature(kind, names.new_name(location, "location") if location else "", worsens)
