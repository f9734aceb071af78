"""Spells paid for in mana, and spells met by saves."""

import pytest

from bot.rules.engine.events import Begun, Payment
from bot.rules.engine.health import lasting
from bot.rules.healing import recovery
from bot.rules.magic import mana
from bot.rules.model.magic.mana import Charm, Design
from bot.rules.model.magic.saves import Spell
from tests.rules.sandbox import ANN, BOB, CY, Bench, forbidden

SPANS = ["15 seconds", "2 minutes", "15 minutes", "1 hour", "1 day", "1 week"]
WIZARD = "Attributes: Intelligence +1, Strength +3; Skills: Thaumatology +2; Scale: 2"


def mage(target="", **parts):
    """Ann has a pool of 5, and rolls her one design, Spell, at +1."""
    bench = Bench("wythmende", "Attributes: Will +1; Skills: Creation +3, Fire +1", target)
    parts = {"college": "Creation", "realm": "Fire", "effect": "Fair"} | parts
    bench.change(ANN, spells={"Spell": Design(**parts)})
    return bench


def pool(bench):
    return mana.available(bench.actor(ANN), bench.rules.magic)


def paid(outcome):
    (payment,) = outcome.every(Payment)
    return [(term.label.split(" (")[0], term.value) for term in payment.sum.terms]


def effects(bench, who=BOB):
    return [each.name for each in lasting(bench.sheets[who], bench.turn)]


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
    bench = mage(**parts)
    assert mana.cost(bench.rules.magic, bench.sheets[ANN].spells["Spell"]) == cost
    assert mana.working(bench.actor(ANN), bench.rules.magic, "Spell").difficulty == difficulty


def test_mana_is_spent_even_on_a_failure_and_returns_on_the_casters_own_turns():
    bench = mage()
    assert (bench.cast("Spell").result, pool(bench)) == (1, 5)
    bench.start_fight()
    bench.cast("Spell", -4)
    bench.cast("Spell")
    assert forbidden(bench.cast, "Spell") == "too_little_mana"
    found = []
    for _ in range(11):
        bench.next()
        found.append(pool(bench))
    assert found == [1, 2, 2, 3, 3, 4, 4, 5, 5, 5, 5]
    bench.cast("Spell")
    assert pool(bench) == 3


def test_an_item_pays_first_then_the_pool_then_a_powerstone():
    bench = mage(effect="Superb")
    bench.change(ANN, charms=(Charm("Opal", 3), Charm("Rod", 9, "Lull"), Charm("Wand", 1, "Spell")))
    assert paid(bench.cast("Spell")) == [("Wand", 1), ("own pool", 5), ("Opal", 2)]
    assert [charm.mana for charm in bench.sheets[ANN].charms] == [1, 9, 1]
    assert forbidden(bench.cast, "Spell") == "too_little_mana"


def test_a_component_is_needed_and_used_up():
    bench = mage(component="Sulphur")
    bench.change(ANN, items={"Sulphur": 2})
    bench.cast("Spell")
    bench.cast("Spell", -4)
    assert bench.sheets[ANN].items == {}
    assert forbidden(bench.cast, "Spell") == "no_component"


def test_a_slow_spell_pays_and_rolls_on_its_last_turn():
    bench = mage(effect="Good", casting_time="15 seconds")
    assert paid(bench.cast("Spell")) == [("own pool", 3)]
    bench.start_fight()
    begun = bench.cast("Spell")
    assert (begun.every(Begun)[0].turns, begun.rolled, pool(bench)) == (2, [], 5)
    bench.next(3)
    assert forbidden(bench.cast, "Spell") == "still_casting"
    bench.next()
    assert (bench.cast("Spell").rolled, pool(bench), effects(bench, ANN)) == (["attack"], 2, [])


def test_an_attack_breaks_off_a_slow_spell():
    bench = mage(casting_time="15 seconds")
    bench.start_fight()
    bench.cast("Spell")
    bench.attack()
    bench.next(4)
    assert bench.cast("Spell").every(Begun)


@pytest.mark.parametrize(("die", "factor"), [(-1, None), (0, 4 - 3), (2, 2 + 4 - 3)])
def test_a_damaging_design_adds_its_margin_and_the_target_does_not_roll(die, factor):
    target = "Attributes: Damage Capacity +1; Armour: Leather; Scale: 1"
    outcome = mage(target, effect="Good", kind="damaging").cast("Spell", die)
    assert (outcome.factor, outcome.rolled) == (factor, ["attack"])


def test_a_protective_design_adds_to_the_defence_while_it_lasts():
    bench = mage(duration="15 seconds", kind="protective")
    bench.start_fight()
    bench.cast("Spell")
    bench.next(5)
    assert bench.attack(2).factor == 2 - 1 - 2
    bench.next()
    assert (effects(bench), bench.attack(2).factor) == ([], 2 - 1)


@pytest.mark.parametrize(("duration", "days"), [("1 hour", 0), ("1 week", 7)])
def test_a_long_spell_lasts_until_enough_rest(duration, days):
    bench = mage(effect="Mediocre", duration=duration, range="touch")
    bench.cast("Spell")
    if days:
        bench.do(recovery.rest, BOB, days - 1)
    assert effects(bench) == ["Spell"]
    bench.do(recovery.rest, BOB, min(days, 1))
    assert effects(bench) == []


def test_a_healing_design_reaches_as_far_as_its_margin_and_effect():
    bench = mage(kind="healing")
    bench.hurt(BOB, 1, 3, 5)
    bench.cast("Spell")
    assert bench.wounds() == ["Scratch", "Very Hurt"]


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
    outcome = Bench("wilderlands", WIZARD, target).cast("Cinder Burst", *dice)
    assert (outcome.factor, len(outcome.rolled)) == (factor, rolled)


def test_one_casting_roll_serves_and_each_target_saves_alone():
    bench = Bench("wilderlands", WIZARD, "Gifts: Magic Resistance", "")
    bench.start_fight()
    bench.cast("Dismay", 0, 0, 2, at=[BOB, CY])
    assert (bench.roll("Strength", by=BOB), bench.roll("Strength", by=CY)) == (0, -1)
    bench.next(8)
    assert effects(bench, CY) == ["Dismay"]
    bench.next()
    assert effects(bench, CY) == []


def test_a_spell_with_no_save_allows_no_defence():
    bench = Bench("wilderlands", WIZARD, "")
    outcome = bench.cast("Zap", made_up=Spell(difficulty=1, damage=2))
    assert (outcome.factor, outcome.rolled) == (4, ["attack", "damage", "soak"])
    assert forbidden(bench.cast, "Witch Dart", defence="Reflex") == "no_save"
    assert forbidden(bench.cast, "Witch Dart", at=ANN) == "at_themselves"
