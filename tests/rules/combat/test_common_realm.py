"""Weapons, armour and wounds in common-realm."""

import pytest

from bot.rules.engine.events import Remark
from bot.rules.healing import recovery
from bot.rules.healing.rest import plain_rest
from tests.rules.sandbox import ANN, BOB, Sandbox, forbidden

SWORD = "Skills: Sword +2; Weapons: Long Sword"


def realm(*sheets, **options):
    return Sandbox("common-realm", *sheets, **options)


@pytest.mark.parametrize(
    ("armour", "skill", "whole", "half"),
    [
        ("Leather", 0, 0, 0),
        ("Padding", 0, -1, 0),
        ("Banded Mail", 0, -3, -1),
        ("Full Plate", 0, -8, -4),
        ("Full Plate", -2, -8, -4),
        ("Full Plate", 3, -5, -2),
        ("Chain Mail", 4, 0, 0),
    ],
)
def test_the_armour_penalty(armour, skill, whole, half):
    sandbox = realm(f"Skills: Stealth 0, Riding 0, Sword 0, Armour {skill:+d}; Armour: {armour}")
    rolls = [sandbox.roll(trait) for trait in ("Stealth", "Riding", "Speed", "Sword", "Fitness")]
    assert rolls == [whole, half, half, 0, 0]
    assert sandbox.actor(ANN).movement == 6 + half


@pytest.mark.parametrize(
    ("weapon", "factor"), [("Long Sword", 3 - 5), ("Rapier", 2 - 3), ("Warhammer", 3 - 2)]
)
def test_armour_slows_the_dodge_and_stops_damage_by_its_type(weapon, factor):
    outcome = realm(f"Skills: Sword 0, Club 0; Weapons: {weapon}", "Armour: Plate Mail").attack()
    assert (outcome.degree, outcome.factor) == (2, factor)


@pytest.mark.parametrize(("distance", "penalty"), [(0, 0), (30, 0), (31, -1), (60, -1), (61, -2)])
def test_each_further_base_range_is_one_worse(distance, penalty):
    sandbox = realm("Skills: Bow 0; Weapons: Long Bow", "")
    assert sandbox.attack(distance=distance).degree == penalty


def test_a_melee_weapon_has_no_range():
    assert forbidden(realm(SWORD, "").attack, distance=5) == "no_range"


@pytest.mark.parametrize(
    ("weapon", "armour", "marks"),
    [
        ("Warhammer", 0, ["Lethal Moderate"]),
        ("Sap", 0, ["Non-Lethal Trivial"]),
        ("Huge Club", 0, ["Non-Lethal Moderate", "Lethal Trivial"]),
        ("Mace", 0, ["Lethal Moderate", "Non-Lethal Trivial"]),
        ("Mace", 3, []),
    ],
)
def test_lethality(weapon, armour, marks):
    sandbox = realm(f"Skills: Club +2; Weapons: {weapon}", f"Armour: Hide (+{armour})")
    sandbox.attack()
    assert sandbox.wounds() == marks


def test_the_second_mark_takes_the_lowest_free_box():
    sandbox = realm("Skills: Club +2; Weapons: Club", "")
    sandbox.hurt(BOB, 1, 1, 1)
    sandbox.attack()
    assert sandbox.wounds()[3:] == ["Non-Lethal Trivial", "Lethal Minor"]


@pytest.mark.parametrize("gear", ["", "; Shield: Buckler"])
def test_with_no_weapon_listed_an_attack_is_unarmed(gear):
    sandbox = realm(f"Attributes: Fitness +3; Skills: Unarmed +1{gear}", "Armour: Padded")
    outcome = sandbox.attack()
    assert (outcome.contest.source, outcome.degree, outcome.factor) == ("Unarmed", 1, 3 - 2)
    assert sandbox.wounds() == ["Non-Lethal Trivial"]


@pytest.mark.parametrize(("named", "degree"), [(3, 3), (0, 1)])
def test_a_skill_named_after_the_weapon_counts_if_it_is_higher(named, degree):
    sandbox = realm(f"Skills: Sword +1, Rapier {named:+d}; Weapons: Rapier", "")
    assert sandbox.attack().degree == degree


def test_the_weapon_last_attacked_with_stays_in_hand_and_decides_the_shield():
    sandbox = realm(
        "Skills: Sword +2, Bow +2; Weapons: Long Sword, Long Bow",
        "Weapons: Knife, Great Sword; Shield: Round Shield",
    )
    assert sandbox.attack().factor == 3 - 2
    assert sandbox.attack(weapon="Long Bow").factor == 2 - 1
    assert sandbox.attack(-4, 4).contest.source == "Long Bow"
    sandbox.attack(by=BOB, at=ANN, weapon="Great Sword")
    assert sandbox.attack().factor == 2
    assert forbidden(sandbox.attack, defence="block") == "needs_shield"
    assert forbidden(sandbox.attack, weapon="Lance") == "not_carried"


def test_someone_unaware_or_out_counts_as_poor_and_rolls_nothing():
    sandbox = realm(SWORD, "Attributes: Speed +3")
    outcome = sandbox.attack(0, 1, defence="unaware")
    assert (outcome.degree, outcome.factor, outcome.rolled) == (4, 4, ["attack", "damage"])
    sandbox.hurt(BOB, 9)
    assert sandbox.attack().degree == 4
    assert forbidden(sandbox.attack, by=BOB, at=ANN) == "out"


def test_wounds_lower_rolls_but_no_damage_factor_and_only_the_worse_track_counts():
    sandbox = realm(SWORD, "")
    sandbox.hurt(ANN, 3)
    sandbox.hurt(ANN, 5, track="Non-Lethal")
    outcome = sandbox.attack(1)
    assert (outcome.degree, outcome.factor) == (1, 3)


def test_a_minor_waits_for_the_end_of_its_own_fight():
    sandbox = realm("")
    sandbox.start_fight()
    sandbox.hurt(ANN, 1, 1, 1, 1)
    assert sandbox.roll("Luck") == 0
    for fight in (None, 2):
        sandbox.change(ANN, fight=fight)
        assert sandbox.roll("Luck") == -1


@pytest.mark.parametrize("gifts", ["", "; Gifts: Pain Tolerance"])
def test_someone_severe_finishes_one_attack_and_is_then_out(gifts):
    sandbox = realm(SWORD + gifts, "")
    sandbox.hurt(ANN, 7)
    sandbox.roll("Luck")
    sandbox.attack(by=BOB, at=ANN)
    assert not sandbox.actor(ANN).out
    outcome = sandbox.attack(2)
    assert sandbox.wounds() == ["Lethal Moderate"]
    assert [each.kind for each in outcome.every(Remark)] == ["passes_out"]
    assert forbidden(sandbox.attack) == "out"


@pytest.mark.parametrize(
    ("ruleset", "track", "amounts", "out"),
    [
        ("common-realm", "Lethal", [2] * 5, False),
        ("common-realm", "Lethal", [2] * 6, True),
        ("common-realm", "Non-Lethal", [3], True),
        ("common-realm", "Magic", [5], False),
        ("common-realm", "Evil", [9], False),
        ("fudge", "Wounds", [2], False),
        ("wythmende", "Wounds", [3], True),
        ("wilderlands", "Wounds", [1] * 4, True),
    ],
)
def test_a_minion_drops_at_a_real_wound_to_the_body(ruleset, track, amounts, out):
    sandbox = Sandbox(ruleset, "Minion: yes")
    sandbox.hurt(ANN, *amounts, track=track)
    assert sandbox.actor(ANN).out == out


@pytest.mark.parametrize(
    ("feature", "in_a_fight", "after"),
    [
        ("", [0, 0, -1, -2, -2], [0, -1, -1, -2, -2]),
        ("Gifts: Pain Tolerance", [0, 0, 0, -1, -1], [0, -1, -1, -1, -1]),
        ("Faults: Pain Intolerant", [-1, -1, -2, -3, -3], [-1, -1, -2, -3, -3]),
    ],
)
@pytest.mark.parametrize("track", ["Lethal", "Non-Lethal"])
def test_the_pain_rows(feature, in_a_fight, after, track):
    found = []
    for amounts in ([1], [1] * 4, [3], [5], [7]):
        sandbox = realm(feature)
        sandbox.start_fight()
        sandbox.hurt(ANN, *amounts, track=track)
        during = sandbox.roll("Luck")
        sandbox.change(ANN, fight=None)
        found.append((during, sandbox.roll("Luck")))
    assert found == list(zip(in_a_fight, after, strict=True))


def test_rest_clears_daily_and_lowers_lethal_wounds_every_seventh_day():
    sandbox = realm("")
    for track in ("Lethal", "Non-Lethal", "Magic", "Evil"):
        sandbox.hurt(ANN, 1, 5, track=track)

    def rest(days):
        sandbox.do(
            lambda resolution: recovery.set_wounds(
                resolution, ANN, plain_rest(resolution, ANN, days)
            )
        )
        return sandbox.wounds(ANN)

    evil = ["Evil Trivial", "Evil Major"]
    assert rest(1) == rest(5) == ["Lethal Major", *evil]
    assert rest(1) == rest(6) == ["Lethal Moderate", *evil]
    assert rest(1) == ["Lethal Minor", *evil]
