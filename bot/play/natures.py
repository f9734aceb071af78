"""Reads the options that say what kind of damage a blow is."""

from bot import limits
from bot.formats import names
from bot.formats.words import Refusal
from bot.play import reading
from bot.rules.ruleset import Ruleset
from bot.rules.tracks import Nature


def require_module(rules: Ruleset, what: str) -> None:
    if not rules.healing.on:
        raise Refusal(
            "{what} needs the damage_types option. A GM turns it on with `/campaign option`.",
            what=what,
        )


def types(rules: Ruleset) -> dict[str, object]:
    """Wound types, where the module is on, and the types that armour tells apart."""
    wounds = rules.healing.wound_types if rules.healing.on else {}
    return {**wounds, **dict.fromkeys(rules.damage_types)}


def wound_type(rules: Ruleset, typed: str | None) -> str:
    if typed:
        require_module(rules, "A wound's type")
    return names.find(typed, rules.healing.wound_types, "wound type") if typed else ""


def read(
    rules: Ruleset, typed: str | None, location: str | None = None, worsens: int | None = None
) -> tuple[str, Nature]:
    """The armour that a blow meets, and what its wound carries. `typed` may name one of each."""
    meets, kind, known = "", "", types(rules)
    for piece in typed.split(",", 1) if typed else ():
        if not known or names.exact(piece, rules.healing.wound_types):
            require_module(rules, "A wound's type")
        name = names.find(piece, known, "damage type")
        if meets if name in rules.damage_types else kind:
            raise Refusal("A blow has one type. Deal the other with a second command.")
        meets, kind = (name, kind) if name in rules.damage_types else (meets, name)
    if location:
        require_module(rules, "A wound's location")
    if worsens is not None:
        require_module(rules, "A wound that worsens")
        reading.within(worsens, "the days between worsenings", 1, limits.REST_DAYS)
        listed = rules.healing.wound_types
        fit = [name for name, each in listed.items() if each.can_worsen]
        if kind not in fit:
            raise Refusal("Only a wound of the type {fit} worsens. Give that `type`.", fit=fit)
    place = names.new_name(location, "location") if location else ""
    return meets, Nature(kind, place, worsens, meets)
