"""Spells paid for in mana, and spells met by saves."""

import pytest

from bot.rules.engine.effects import active as active_effects
from bot.rules.engine.events import ManaPaid, SpellBegun
from bot.rules.healing import rest
from bot.rules.magic import mana
from bot.rules.magic.interface import Casting
from bot.rules.model.magic.mana import Design, Enchantment
from bot.rules.model.magic.saves import Spell
from tests.rules.sandbox import ANN, BOB, CY, Sandbox, forbidden

SPANS = ["15 seconds", "2 minutes", "15 minutes", "1 hour", "1 day", "1 week"]
WIZARD = "Attributes: Intelligence +1, Strength +3; Skills: Thaumatology +2; Scale: 2"


def mage(target="", **parts):
    """Ann has a pool of 5, and rolls her one design, Spell, at +1."""
    sandbox = Sandbox("wythmende", "Attributes: Will +1; Skills: Creation +3, Fire +1", target)
    parts = {"college": "Creation", "realm": "Fire", "effect": "Fair"} | parts
    sandbox.change(ANN, spells={"Spell": Design(**parts)})
    return sandbox


def pool(sandbox):
    return mana.available(sandbox.actor(ANN), sandbox.rules.magic)


def paid(outcome):
    (payment,) = outcome.every(ManaPaid)
    return [(term.label.split(" (")[0], term.value) for term in payment.result.terms]


def effects(sandbox, who=BOB):
    return [each.name for each in active_effects(sandbox.sheets[who], sandbox.turn)]


@pytest.mark.parametrize(
    ("parts", "cost", "difficulty"),
    [
        ({"effect": "Mediocre"}, 1, -1),
        ({"effect": "Fair"}, 2, 0),
        ({"effect": "Good"}, 4, 1),
        ({"effect": "Great"}, 6, 2),
        ({"effect": "Superb"}, 8, 3),
        *(({"duration": span}, 3 + step, 0) for step, span in enumerate(SPANS)),
        *(({"effect": "Superb", "casting_time": s}, 7 - step, 3) for step, s in enumerate(SPANS)),
        ({"range": "touch"}, 1, 0),
        ({"range": "sight"}, 4, 0),
        ({"size": -2}, 2, 0),
        ({"size": 1}, 3, 0),
        ({"size": 5}, 7, 2),
        ({"casting_time": "1 week"}, 1, 0),
    ],
)
def test_the_cost_table(parts, cost, difficulty):
    sandbox = mage(**parts)
    assert mana.cost(sandbox.rules.magic, sandbox.sheets[ANN].spells["Spell"]) == cost
    spell = mana.prepare(sandbox.actor(ANN), sandbox.rules.magic, Casting(spell="Spell"))
    assert spell.difficulty == difficulty


def test_mana_is_spent_even_on_a_failure_and_returns_on_the_casters_own_turns():
    sandbox = mage()
    assert (sandbox.cast("Spell").result, pool(sandbox)) == (1, 5)
    sandbox.start_fight()
    sandbox.cast("Spell", -4)
    sandbox.cast("Spell")
    assert forbidden(sandbox.cast, "Spell") == "too_little_mana"
    found = []
    for _ in range(11):
        sandbox.next()
        found.append(pool(sandbox))
    assert found == [1, 2, 2, 3, 3, 4, 4, 5, 5, 5, 5]
    sandbox.cast("Spell")
    assert pool(sandbox) == 3


def test_an_item_pays_first_then_the_pool_then_a_powerstone():
    sandbox = mage(effect="Superb")
    sandbox.change(
        ANN,
        charms=(
            Enchantment("Opal", 3),
            Enchantment("Rod", 9, "Lull"),
            Enchantment("Wand", 1, "Spell"),
        ),
    )
    assert paid(sandbox.cast("Spell")) == [("Wand", 1), ("own pool", 5), ("Opal", 2)]
    assert [charm.mana for charm in sandbox.sheets[ANN].charms] == [1, 9, 1]
    assert forbidden(sandbox.cast, "Spell") == "too_little_mana"


def test_a_component_is_needed_and_used_up():
    sandbox = mage(component="Sulphur")
    sandbox.change(ANN, items={"Sulphur": 2})
    sandbox.cast("Spell")
    sandbox.cast("Spell", -4)
    assert sandbox.sheets[ANN].items == {}
    assert forbidden(sandbox.cast, "Spell") == "no_component"


def test_a_slow_spell_pays_and_rolls_on_its_last_turn():
    sandbox = mage(effect="Good", casting_time="15 seconds")
    assert paid(sandbox.cast("Spell")) == [("own pool", 3)]
    sandbox.start_fight()
    begun = sandbox.cast("Spell")
    assert (begun.every(SpellBegun)[0].turns, begun.rolled, pool(sandbox)) == (2, [], 5)
    sandbox.next(3)
    assert forbidden(sandbox.cast, "Spell") == "still_casting"
    sandbox.next()
    finished = sandbox.cast("Spell")
    assert (finished.rolled, pool(sandbox), effects(sandbox, ANN)) == (["attack"], 2, [])


def test_an_attack_breaks_off_a_slow_spell():
    sandbox = mage(casting_time="15 seconds")
    sandbox.start_fight()
    sandbox.cast("Spell")
    sandbox.attack()
    sandbox.next(4)
    assert sandbox.cast("Spell").every(SpellBegun)


@pytest.mark.parametrize(("die", "factor"), [(-1, None), (0, 4 - 3), (2, 2 + 4 - 3)])
def test_a_damaging_design_adds_its_margin_and_the_target_does_not_roll(die, factor):
    target = "Attributes: Damage Capacity +1; Armour: Leather; Scale: 1"
    outcome = mage(target, effect="Good", kind="damaging").cast("Spell", die)
    assert (outcome.factor, outcome.rolled) == (factor, ["attack"])


def test_a_protective_design_adds_to_the_defence_while_it_lasts():
    sandbox = mage(duration="15 seconds", kind="protective")
    sandbox.start_fight()
    sandbox.cast("Spell")
    sandbox.next(5)
    assert sandbox.attack(2).factor == 2 - 1 - 2
    sandbox.next()
    assert (effects(sandbox), sandbox.attack(2).factor) == ([], 2 - 1)


@pytest.mark.parametrize(("duration", "days"), [("1 hour", 0), ("1 week", 7)])
def test_a_long_spell_lasts_until_enough_rest(duration, days):
    sandbox = mage(effect="Mediocre", duration=duration, range="touch")
    sandbox.cast("Spell")
    if days:
        sandbox.do(rest.plain_rest, BOB, days - 1)
    assert effects(sandbox) == ["Spell"]
    sandbox.do(rest.plain_rest, BOB, min(days, 1))
    assert effects(sandbox) == []


def test_a_healing_design_reaches_as_far_as_its_margin_and_effect():
    sandbox = mage(kind="healing")
    sandbox.hurt(BOB, 1, 3, 5)
    sandbox.cast("Spell")
    assert sandbox.wounds() == ["Scratch", "Very Hurt"]


@pytest.mark.parametrize(
    ("dice", "factor", "rolled"),
    [
        ((-1,), None, 1),
        ((0, 1), None, 2),
        ((0, 0, 1, -1), (1 + 3 + 0) - (-1 + 1 + 2 + 1), 4),
        ((2, 3), None, 2),
        ((2, 2, 1, -1), (1 + 3 + 2) - (-1 + 1 + 2 + 1), 4),
    ],
)
def test_the_margin_comes_off_the_save_and_adds_to_the_damage(dice, factor, rolled):
    target = "Attributes: Dexterity +2, Constitution +1; Armour: Leather; Shield: Large Shield"
    outcome = Sandbox("wilderlands", WIZARD, target).cast("Cinder Burst", *dice)
    assert (outcome.factor, len(outcome.rolled)) == (factor, rolled)


def test_one_casting_roll_serves_and_each_target_saves_alone():
    sandbox = Sandbox("wilderlands", WIZARD, "Gifts: Magic Resistance", "")
    sandbox.start_fight()
    sandbox.cast("Dismay", 0, 0, 2, at=[BOB, CY])
    assert (sandbox.roll("Strength", by=BOB), sandbox.roll("Strength", by=CY)) == (0, -1)
    sandbox.next(8)
    assert effects(sandbox, CY) == ["Dismay"]
    sandbox.next()
    assert effects(sandbox, CY) == []


def test_a_spell_with_no_save_allows_no_defence():
    sandbox = Sandbox("wilderlands", WIZARD, "")
    outcome = sandbox.cast("Zap", made_up=Spell(difficulty=1, damage=2))
    assert (outcome.factor, outcome.rolled) == (4, ["attack", "damage", "soak"])
    assert forbidden(sandbox.cast, "Witch Dart", defence="Reflex") == "no_save"
    assert forbidden(sandbox.cast, "Witch Dart", at=ANN) == "at_themselves"
