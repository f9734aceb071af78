"""House rules for conditions, stances, manoeuvres and distance."""

import pytest

from bot.errors import Refusal
from bot.formats import house_rules
from bot.formats.house_rules.renaming import SheetRenamer, in_value
from bot.rules.model.character import Character
from bot.rules.model.effects import Effect, Modifier


def load(text, ruleset="fudge"):
    return house_rules.load(ruleset, f"format = 1\n{text}")


def shove(keys):
    return f"manoeuvres.Shove = {{ {keys} }}"


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("conditions.Dazed.modifiers.Dexterty = -1", "conditions.Dazed.modifiers"),
        ("conditions.Prone.modifiers.aimed = -1", "conditions.Prone.modifiers"),
        ("stances.Low.wound_type = 'Frost'", "stances.Low.wound_type"),
        ("conditions.Dazed.bars = ['move', 'move']", "conditions.Dazed.bars"),
        ("conditions.Low = {}\nstances.low = {}", "stances.low"),
        (shove("takes = ['Dazed']"), "manoeuvres.Shove.takes"),
        (shove("target = 'foe', rolls = '@focus', disarms = true"), "manoeuvres.Shove.rolls"),
        (shove("target = 'foe', against = 'Dodge', disarms = true"), "manoeuvres.Shove.rolls"),
        (shove("target = 'foe', rolls = 'Dodge', moves = 'away'"), "manoeuvres.Shove.rolls"),
        (shove("rolls = 'Dodge', takes = ['Prone']"), "manoeuvres.Shove.target"),
        (shove("gives = ['Prone']"), "manoeuvres.Shove.target"),
        (shove("disarms = true"), "manoeuvres.Shove.target"),
        (shove("moves = 'toward'"), "manoeuvres.Shove.target"),
        (shove("target = 'foe', releases = true"), "manoeuvres.Shove.target"),
        (shove("target = 'held', gives = ['Prone']"), "manoeuvres.Shove.releases"),
        (shove("leaves = true, takes = ['Prone']"), "manoeuvres.Shove.takes"),
        (shove("free = true"), "manoeuvres.Shove"),
        ("manoeuvres.Trip.gives = []", "manoeuvres.Trip"),
        ("distance.melee = 3", "distance.melee"),
    ],
)
def test_a_mistake_names_its_key(text, key):
    with pytest.raises(Refusal, match=f"At {key}: "):
        load(text)


def test_spells_name_real_conditions_kinds_and_ranges():
    spell = "magic.spells.Zap = { difficulty = 1, modifier = 1, applies_to = 'ranged defence' }"
    assert load(spell, "wilderlands").magic.spells["Zap"].applies_to == "ranged defence"
    with pytest.raises(Refusal, match=r"At magic\.spells\.Drowse\.condition"):
        load("magic.spells.Drowse.condition = 'Sleepy'", "wilderlands")
    with pytest.raises(Refusal, match=r"At magic\.touch"):
        load("magic.touch = 'close'", "wythmende")


def test_a_change_to_a_stock_condition_merges():
    prone = load("conditions.Prone.modifiers.defence = -2").conditions["Prone"]
    assert (prone.modifiers, prone.bars) == ({"attack": -1, "defence": -2}, ("move",))


def test_stock_that_needs_what_a_file_removed_is_left_out():
    text = "format = 1\nconditions.Prone = false\nhealing.wound_types.Burn = false"
    _, left_out = house_rules.set_aside("fudge", text)
    assert left_out == ["conditions.Burning", "manoeuvres.Stand", "manoeuvres.Trip"]


def test_a_file_older_than_touch_may_have_its_own_ranges():
    text = "replaces = ['magic.ranges', 'magic.spells']\nmagic.ranges = { far = 0 }"
    assert load(text, "wythmende").magic.touch == ""


def test_a_renamed_attribute_is_followed():
    renames = {"Strength": "Might"}
    assert in_value("Weak", {"modifiers": {"Strength": -1}}, renames) == {
        "modifiers": {"Might": -1}
    }
    rules = load("rename.attributes.Strength = 'Might'\nskills.Melee = {}\nskills.Aimed = {}")
    modifiers = tuple(Modifier(-1, to) for to in ("Strength", "melee", "aimed", ""))
    effect = Effect("Weak", 1, "melee", modifiers=modifiers)
    sheet = Character(name="Hob", gifts=("Strength of ten (+1 Strength)",), effects=(effect,))
    after = SheetRenamer(rules, renames).follow(sheet)
    kinds = [each.to for each in after.effects[0].all_modifiers]
    assert kinds == ["melee", "Might", "melee", "aimed", ""]
    assert after.gifts == ("Strength of ten (+1 Might)",)
