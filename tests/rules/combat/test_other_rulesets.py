"""What sets fudge, wythmende and wilderlands apart, magic aside."""

import pytest

from bot.rules.engine.events import Harm, Remark
from bot.rules.healing import recovery, rest
from bot.rules.model.armour_scale import Machine
from tests.rules.sandbox import ANN, BOB, Sandbox, forbidden

ARMED = "Skills: Sword +1, Bow +1, Crossbow +1; Weapons: Short Sword, Long Bow, Crossbow"
GUARD = "Skills: Dodge +1, Sword +2, Shield +3; Weapons: Short Sword; Shield: Buckler"


@pytest.mark.parametrize(
    ("shield", "melee", "ranged"), [("Buckler", 1, 0), ("Medium Shield", 1, 1), ("Lid (+3)", 3, 3)]
)
def test_a_core_shield_comes_off_the_roll_and_only_melee_is_parried(shield, melee, ranged):
    sandbox = Sandbox("fudge", ARMED, f"Skills: Dodge +1, Axe +3; Weapons: Axe; Shield: {shield}")
    assert sandbox.attack().degree == 1 - melee - 3
    assert sandbox.attack(weapon="Long Bow").degree == 1 - ranged - (1 - 2)


@pytest.mark.parametrize(("attack", "factor"), [(-4, None), (-3, 4 + 2)])
def test_a_core_winner_needs_at_least_poor(attack, factor):
    assert Sandbox("fudge", ARMED, "").attack(attack, -4).factor == factor


@pytest.mark.parametrize(("weapon", "factor"), [(-1, 0), (0, 1), (4, 1), (5, 3), (12, 3)])
def test_a_graze_is_looked_up_and_rolls_no_damage_die(weapon, factor):
    sandbox = Sandbox("fudge", f"Weapons: Stick ({weapon:+d})", "", damage_die="on")
    outcome = sandbox.attack(1, 0)
    assert (outcome.factor, outcome.rolled) == (factor, ["attack", "defence"])


@pytest.mark.parametrize(
    ("ruleset", "degree", "sword", "crossbow"),  # a core dodge is 2 lower against the bolt
    [("fudge", 3, 2 + 3, 3 + 2), ("wythmende", 3, 1 + 3, 2 + 2), ("wilderlands", 1, 2 + 3, 3 + 3)],
)
def test_strength_and_scale_count_together(ruleset, degree, sword, crossbow):
    for weapon, offence in (("Short Sword", sword), ("Crossbow", crossbow)):
        sandbox = Sandbox(ruleset, f"{ARMED}; Attributes: Strength +2; Scale: 1", "")
        assert sandbox.attack(weapon=weapon).factor == degree + offence


def test_wilderlands_honours_a_weapon_without_muscle_and_a_machines_power():
    strong = "Attributes: Strength +2; Skills: Gun +1"
    assert (
        Sandbox("wilderlands", f"{strong}; Weapons: Gun (+3, no muscle)", "").attack().factor == 4
    )
    sandbox = Sandbox("wilderlands", f"{strong}; Weapons: Gun (+3)", "", armour_scale="on")
    sandbox.change(ANN, machine=Machine(structure=0, power=6, volume=0))
    assert sandbox.attack().factor == 1 + 3 + 6


def test_wythmende_has_no_grazes_unless_they_are_chosen():
    factors = [
        Sandbox("wythmende", "Weapons: Maul (+6)", "", **options).attack(1).factor
        for options in ({}, {"graze": "on"})
    ]
    assert factors == [7, 3]


def test_a_missile_or_a_surprise_gets_no_answer_in_a_simultaneous_round():
    for asked in ({"weapon": "Long Bow"}, {"defence": "unaware"}):
        sandbox = Sandbox("fudge", ARMED, GUARD, rounds="simultaneous")
        sandbox.attack(-4, 4, **asked)
        assert sandbox.wounds(ANN) == sandbox.wounds(BOB) == []


@pytest.mark.parametrize("ruleset", ["fudge", "wythmende", "wilderlands"])
@pytest.mark.parametrize(
    ("result", "left"),
    [
        (0, ["Hurt", "Very Hurt", "Incapacitated"]),
        (1, ["Hurt", "Very Hurt"]),
        (2, ["Hurt"]),
        (3, []),
    ],
)
def test_a_healer_lowers_every_wound(ruleset, result, left):
    sandbox = Sandbox(ruleset, "Skills: First Aid 0", "")
    sandbox.hurt(BOB, 3, 5, 7)
    sandbox.act("treat", ANN, BOB, [result])
    assert sandbox.wounds() == left


def test_core_rest():
    sandbox = Sandbox("fudge", "")
    sandbox.hurt(ANN, 1, 3, 5)
    for days, left in ((0, ["Hurt", "Very Hurt"]), (6, ["Hurt", "Very Hurt"]), (1, ["Hurt"])):
        sandbox.do(lambda s, days=days: recovery.set_wounds(s, ANN, rest.plain_rest(s, ANN, days)))
        assert sandbox.wounds(ANN) == left


def test_a_wythmende_scratch_with_no_room_is_lost_but_a_hurt_climbs_on():
    sandbox = Sandbox("wythmende", "")
    sandbox.hurt(ANN, 1, 1, 1, 1, 1)
    (harm,) = sandbox.act("damage", None, ANN, amount=2).every(Harm)
    assert (harm.marks[0].box, harm.marks[0].capped, harm.out) == (None, True, False)
    sandbox.hurt(ANN, 3)
    assert sandbox.wounds(ANN)[-1] == "Incapacitated"


def test_secondary_traits_follow_their_attributes_unless_the_sheet_gives_them():
    sandbox = Sandbox(
        "wilderlands", "Attributes: Dexterity +1, Intelligence +2, Constitution +3, Reflex -1"
    )
    traits = ("Initiative", "Reflex", "Willpower", "Fortitude", "Climbing")
    assert [sandbox.roll(trait) for trait in traits] == [1, -1, 2, 3, 0]


def defences(sandbox, count):
    found = (sandbox.attack(-4, 4).contest.defence for _ in range(count))
    return [(each.label, each.total - 4) for each in found]


def test_the_best_defence_left_is_chosen_until_the_defenders_turn():
    sandbox = Sandbox("wilderlands", "", GUARD)
    assert defences(sandbox, 2) == [("Block", 3)] * 2
    sandbox.start_fight()
    assert defences(sandbox, 4) == [("Block", 3), ("Dodge", 1), ("Dodge", -1), ("Dodge", -3)]
    for way in ("parry", "block", "Sword"):
        assert forbidden(sandbox.attack, defence=way) == "once_a_turn"
    sandbox.next()
    assert defences(sandbox, 2) == [("Block", 3), ("Dodge", 1)]
    sandbox.next()
    assert defences(sandbox, 1) == [("Dodge", -1)]


def test_what_bars_a_parry_or_a_block_and_a_dodge_wins_a_tie():
    sandbox = Sandbox("wilderlands", ARMED, "Weapons: Short Sword")
    assert defences(sandbox, 1) == [("Dodge", 0)]
    assert forbidden(sandbox.attack, defence="block") == "needs_shield"
    assert forbidden(sandbox.attack, defence="parry", weapon="Long Bow") == "melee_only"


def test_surprise_is_a_flat_nought_and_wounds_lower_the_damage_and_the_soak():
    sandbox = Sandbox("wilderlands", ARMED, f"{GUARD}; Armour: Chain Mail")
    sandbox.hurt(ANN, 3)
    sandbox.hurt(BOB, 5)
    outcome = sandbox.attack(2, 1, -1, defence="unaware")
    assert (outcome.degree, outcome.factor) == (2, (1 + 2 + 2 - 1) - (-1 + 3 - 2))


def test_a_second_attack_or_spell_in_one_turn_is_noted():
    sandbox = Sandbox("wilderlands", "", "")

    def noted(outcome):
        return [each.kind for each in outcome.every(Remark)] == ["second_attack"]

    assert [noted(sandbox.attack()) for _ in range(2)] == [False, False]
    sandbox.start_fight()
    assert [noted(sandbox.attack()) for _ in range(2)] == [False, True]
    assert noted(sandbox.cast("Glimmer", at=()))
    sandbox.next(2)
    assert not noted(sandbox.attack())
