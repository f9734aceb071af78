"""Checks that a ruleset's conditions, stances, manoeuvres and distances can be played."""

from attrs import fields

from bot.formats.rulesets.bounds import check_distinct
from bot.formats.strict import Mistake, among, describe
from bot.rules.model.effects import EVERY_ROLL, KINDS, Condition
from bot.rules.model.manoeuvres import MANOEUVRE_MARKS, Manoeuvre
from bot.rules.model.ruleset import Ruleset

_OUTCOMES = ("takes", "gives", "ends", "releases", "disarms", "moves", "leaves")
_WITH_LEAVES = ("leaves", "about", "says", "aliases", "free", "from_fudge")
_HOLDS = ("holder", "held")


def _check_condition(key: str, condition: Condition, rules: Ruleset) -> None:
    affected = dict.fromkeys((EVERY_ROLL, *KINDS, *rules.traits))
    among(f"{key}.modifiers", condition.modifiers, affected, "a trait, a kind of roll or all")
    among(f"{key}.wound_type", condition.wound_type, rules.healing.wound_types, "a wound type")
    for part, words in (("bars", condition.bars), ("ends_on", condition.ends_on)):
        if len({*words}) < len(words):
            raise Mistake(f"{key}.{part}", "a word twice", "each once")


def _check_shape(key: str, manoeuvre: Manoeuvre) -> None:
    """Refuses keys that make no sense together."""
    given = [field.name for field in fields(Manoeuvre) if getattr(manoeuvre, field.name)]
    if manoeuvre.leaves and (others := [each for each in given if each not in _WITH_LEAVES]):
        raise Mistake(f"{key}.{others[0]}", "a value", "none, since it leaves the fight")
    if manoeuvre.against and not manoeuvre.rolls:
        raise Mistake(f"{key}.rolls", "nothing", "a trait or a mark, since it has against")
    if manoeuvre.moves and manoeuvre.rolls:
        raise Mistake(f"{key}.rolls", describe(manoeuvre.rolls), "no roll, since it moves")
    if manoeuvre.releases and manoeuvre.target not in _HOLDS:
        found = describe(manoeuvre.target or None)
        raise Mistake(f"{key}.target", found, "“holder” or “held”, since it releases")
    if manoeuvre.target in _HOLDS and not manoeuvre.releases:
        raise Mistake(f"{key}.releases", "false", f"true, since its target is {manoeuvre.target}")
    aimed: list[str] = [each for each in ("rolls", "gives", "disarms") if each in given]
    aimed += ["moves"] if manoeuvre.moves == "toward" else []
    if aimed and not manoeuvre.target:
        raise Mistake(f"{key}.target", "nothing", f"“foe” or “friend”, since it {aimed[0]}")
    if not any(each in given for each in _OUTCOMES):
        raise Mistake(key, "a manoeuvre that does nothing", "one of " + ", ".join(_OUTCOMES))


def _check_manoeuvre(key: str, manoeuvre: Manoeuvre, rules: Ruleset) -> None:
    rolled, states = [*rules.traits, *MANOEUVRE_MARKS], {**rules.conditions, **rules.stances}
    for part in ("rolls", "against"):
        among(f"{key}.{part}", getattr(manoeuvre, part), rolled, "a trait or a mark")
    for part in ("takes", "gives", "ends"):
        among(f"{key}.{part}", getattr(manoeuvre, part), states, "a condition or a stance")
    _check_shape(key, manoeuvre)


def check_turns(rules: Ruleset) -> None:
    tables = ("conditions", rules.conditions), ("stances", rules.stances)
    check_distinct(*tables)
    for key, table in tables:
        for name, condition in table.items():
            _check_condition(f"{key}.{name}", condition, rules)
    for name, manoeuvre in rules.manoeuvres.items():
        _check_manoeuvre(f"manoeuvres.{name}", manoeuvre, rules)
    if (distance := rules.distance).melee > distance.reach:
        expected = f"at most distance.reach, which is {distance.reach}"
        raise Mistake("distance.melee", str(distance.melee), expected)
