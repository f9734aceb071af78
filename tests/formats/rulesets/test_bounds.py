"""The limits on a ruleset's fields, as the manual's page on house rules gives them."""

import pytest
from attrs import evolve, frozen

from bot.errors import Refusal
from bot.formats import rulesets
from bot.formats.house_rules import check
from bot.formats.rulesets.bounds import check_bounds
from bot.rules.model.bounds import Level

LONG = '"' + "x" * 5_000 + '"'


def names(count):
    return str([f"Name {number}" for number in range(count)])


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("ladder.words.Godlike = 21", "a number from -20 to 20"),
        ("advancement.new_skill = -21", "a number from -20 to 20"),
        ("tracks.Wounds.levels.Hurt.boxes = 11", "a number from 1 to 10"),
        ("attacks.weapon.soak_dice = 9", "a number from 0 to 8"),
        ("weapons.Harpoon.damage = 101", "a number from -100 to 100"),
        (f"attacks.weapon.rolls = {names(7)}", "0 to 6"),
        (f"attacks.weapon.offence = {names(9)}", "0 to 8"),
        (f"gifts.Luck.about = {LONG}", "at most 500"),
        (f"procedures.Chases.about = {LONG}", "at most 1,000"),
        (f"procedures.Chases = {{about = 'Run.', rulings = [{LONG}]}}", "at most 500"),
        (f"templates.Hob = {{about = 'A hob.', sheet = {LONG}}}", "at most 4,000"),
        ("weapons.Harpoon.aliases = ['']", "a name on one line"),
        ("gifts = {Zip.aliases = ['Zap'], Zap = {}}", "a name of its own"),
    ],
    ids=lambda text: text[:30],
)
def test_a_value_past_its_limit_is_refused(line, expected):
    with pytest.raises(Refusal, match=f"but expected {expected}[,.]"):
        check(f"format = 1\n{line}", "fudge")


@pytest.mark.parametrize(
    ("field", "most"),
    [("attributes", 30), ("tracks", 6), ("attacks", 25), ("templates", 100), ("skills", 300)],
)
def test_a_table_holds_as_many_entries_as_its_limit_and_no_more(field, most):
    rules = rulesets.load("fudge")
    entry = next(iter(getattr(rules, field).values()))
    full = {f"Name {number}": entry for number in range(most)}
    check_bounds(evolve(rules, **{field: full}))
    with pytest.raises(Refusal, match=f"At {field}: found {most + 1} entries"):
        check_bounds(evolve(rules, **{field: full | {"One more": entry}}))


@frozen
class Novelty:
    number: int = 100
    text: str = "x" * 60
    numbers: tuple[int, ...] = (-100,) * 300
    rung: Level | None = 20


@pytest.mark.parametrize(
    "past", [{"number": 101}, {"text": "x" * 61}, {"numbers": (0,) * 301}, {"rung": 21}]
)
def test_a_new_field_has_the_limit_that_it_states_or_else_the_usual(past):
    check_bounds(Novelty())
    with pytest.raises(Refusal, match=f"At {next(iter(past))}:"):
        check_bounds(Novelty(**past))


def test_only_what_equals_a_sound_ruleset_goes_unchecked():
    sound = rulesets.load("fudge")
    name, skill = next(iter(sound.skills.items()))
    rules = evolve(sound, skills=sound.skills | {name: evolve(skill, about="x" * 501)})
    with pytest.raises(Refusal, match=f"At skills.{name}.about: found 501 characters"):
        check_bounds(rules, sound=sound)
