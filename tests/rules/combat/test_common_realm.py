"""Weapons, armour and wounds in common-realm."""

import pytest

from bot.rules.engine.events import Remark
from bot.rules.healing import recovery
from tests.rules.sandbox import ANN, BOB, Bench, forbidden

SWORD = "Skills: Sword +2; Weapons: Long Sword"


def realm(*sheets, **options):
    return Bench("common-realm", *sheets, **options)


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
    bench = realm(f"Skills: Stealth 0, Riding 0, Sword 0, Armour {skill:+d}; Armour: {armour}")
    rolls = [bench.roll(trait) for trait in ("Stealth", "Riding", "Speed", "Sword", "Fitness")]
    assert rolls == [whole, half, half, 0, 0]
    assert bench.actor(ANN).movement == 6 + half


@pytest.mark.parametrize(
    ("weapon", "factor"), [("Long Sword", 3 - 5), ("Rapier", 2 - 3), ("Warhammer", 3 - 2)]
)
def test_armour_slows_the_dodge_and_stops_damage_by_its_type(weapon, factor):
    outcome = realm(f"Skills: Sword 0, Club 0; Weapons: {weapon}", "Armour: Plate Mail").attack()
    assert (outcome.degree, outcome.factor) == (2, factor)


@pytest.mark.parametrize(("distance", "penalty"), [(0, 0), (30, 0), (31, -1), (60, -1), (61, -2)])
def test_each_further_base_range_is_one_worse(distance, penalty):
    bench = realm("Skills: Bow 0; Weapons: Long Bow", "")
    assert bench.attack(distance=distance).degree == penalty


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
    bench = realm(f"Skills: Club +2; Weapons: {weapon}", f"Armour: Hide (+{armour})")
    bench.attack()
    assert bench.wounds() == marks


def test_the_second_mark_takes_the_lowest_free_box():
    bench = realm("Skills: Club +2; Weapons: Club", "")
    bench.hurt(BOB, 1, 1, 1)
    bench.attack()
    assert bench.wounds()[3:] == ["Non-Lethal Trivial", "Lethal Minor"]


@pytest.mark.parametrize("gear", ["", "; Shield: Buckler"])
def test_with_no_weapon_listed_an_attack_is_unarmed(gear):
    bench = realm(f"Attributes: Fitness +3; Skills: Unarmed +1{gear}", "Armour: Padded")
    outcome = bench.attack()
    assert (outcome.contest.means, outcome.degree, outcome.factor) == ("Unarmed", 1, 3 - 2)
    assert bench.wounds() == ["Non-Lethal Trivial"]


@pytest.mark.parametrize(("named", "degree"), [(3, 3), (0, 1)])
def test_a_skill_named_after_the_weapon_counts_if_it_is_higher(named, degree):
    bench = realm(f"Skills: Sword +1, Rapier {named:+d}; Weapons: Rapier", "")
    assert bench.attack().degree == degree


def test_the_weapon_last_attacked_with_stays_in_hand_and_decides_the_shield():
    bench = realm(
        "Skills: Sword +2, Bow +2; Weapons: Long Sword, Long Bow",
        "Weapons: Knife, Great Sword; Shield: Round Shield",
    )
    assert bench.attack().factor == 3 - 2
    assert bench.attack(means="Long Bow").factor == 2 - 1
    assert bench.attack(-4, 4).contest.means == "Long Bow"
    bench.attack(by=BOB, at=ANN, means="Great Sword")
    assert bench.attack().factor == 2
    assert forbidden(bench.attack, defence="block") == "needs_shield"
    assert forbidden(bench.attack, means="Lance") == "not_carried"


def test_someone_unaware_or_out_counts_as_poor_and_rolls_nothing():
    bench = realm(SWORD, "Attributes: Speed +3")
    outcome = bench.attack(0, 1, defence="unaware")
    assert (outcome.degree, outcome.factor, outcome.rolled) == (4, 4, ["attack", "damage"])
    bench.hurt(BOB, 9)
    assert bench.attack().degree == 4
    assert forbidden(bench.attack, by=BOB, at=ANN) == "out"


def test_wounds_lower_rolls_but_no_damage_factor_and_only_the_worse_track_counts():
    bench = realm(SWORD, "")
    bench.hurt(ANN, 3)
    bench.hurt(ANN, 5, track="Non-Lethal")
    outcome = bench.attack(1)
    assert (outcome.degree, outcome.factor) == (1, 3)


def test_a_minor_waits_for_the_end_of_its_own_fight():
    bench = realm("")
    bench.start_fight()
    bench.hurt(ANN, 1, 1, 1, 1)
    assert bench.roll("Luck") == 0
    for fight in (None, 2):
        bench.change(ANN, fight=fight)
        assert bench.roll("Luck") == -1


@pytest.mark.parametrize("gifts", ["", "; Gifts: Pain Tolerance"])
def test_someone_severe_finishes_one_attack_and_is_then_out(gifts):
    bench = realm(SWORD + gifts, "")
    bench.hurt(ANN, 7)
    bench.roll("Luck")
    bench.attack(by=BOB, at=ANN)
    assert not bench.actor(ANN).out
    outcome = bench.attack(2)
    assert bench.wounds() == ["Lethal Moderate"]
    assert [each.kind for each in outcome.every(Remark)] == ["passes_out"]
    assert forbidden(bench.attack) == "out"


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
    bench = Bench(ruleset, "Minion: yes")
    bench.hurt(ANN, *amounts, track=track)
    assert bench.actor(ANN).out == out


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
        bench = realm(feature)
        bench.start_fight()
        bench.hurt(ANN, *amounts, track=track)
        during = bench.roll("Luck")
        bench.change(ANN, fight=None)
        found.append((during, bench.roll("Luck")))
    assert found == list(zip(in_a_fight, after, strict=True))


def test_rest_clears_daily_and_lowers_lethal_wounds_every_seventh_day():
    bench = realm("")
    for track in ("Lethal", "Non-Lethal", "Magic", "Evil"):
        bench.hurt(ANN, 1, 5, track=track)

    def rest(days):
        bench.do(lambda scene: recovery.settle(scene, ANN, recovery.rest(scene, ANN, days)))
        return bench.wounds(ANN)

    evil = ["Evil Trivial", "Evil Major"]
    assert rest(1) == rest(5) == ["Lethal Major", *evil]
    assert rest(1) == rest(6) == ["Lethal Moderate", *evil]
    assert rest(1) == ["Lethal Minor", *evil]
