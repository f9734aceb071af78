"""The armour_scale module, after "Additional FUDGE Armor and Scale Rules" by Peter Mikelsons."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from bot.errors import Refusal
from bot.formats import rulesets
from bot.formats.shares import read_shares
from bot.rules.combat import attacks, blows, machines, odds
from bot.rules.engine.actor import Actor
from bot.rules.model.armour_scale import Machine
from bot.rules.model.gear import Gear
from bot.rules.model.tracks import NO_DETAILS
from tests.rules.healing_sandbox import HEALER, PATIENT, RULESETS, HealingSandbox

ON = {"armour_scale": "on"}
BRUISING = {**ON, "bruise_band": "on"}
MODULE = rulesets.load("fudge").armour_scale

# Scale and armour.
OGRE, TROOPER, ROVER, TANK, STARSHIP = (4, 2), (0, 10), (12, 5), (15, 13), (34, 26)


def struck(target, blow, ruleset="fudge", options=ON, soak=0, **more):
    """What went through armour, how far it shook, the damage factor, and the boxes marked."""
    scale, armour = target
    sandbox = HealingSandbox(ruleset, options, scale=scale, armour=Gear("Hull", armour), **more)
    source = attacks.hazard_source(sandbox.rules, sandbox.rules.lethality(""), "", NO_DETAILS)
    dice = [soak] if source.profile.soak_dice else []
    damage = sandbox.play(attacks.damage_with_soak, {PATIENT: blow}, source, dice=dice)[0]
    read = damage.readings
    return read.through_armour, read.shaken, damage.damage_factor, sandbox.boxes


@pytest.mark.parametrize(
    ("target", "blow", "through", "shaken", "factor", "box"),
    [
        (OGRE, 2, 0, -2, -4, None),
        (OGRE, 4, 2, 0, -2, None),
        (OGRE, 6, 4, 2, 0, None),
        (OGRE, 10, 8, 6, 4, "Hurt"),
        (TROOPER, 0, -10, 0, -10, None),
        (TROOPER, 5, -5, 5, -5, None),
        (TROOPER, 10, 0, 10, 0, None),
        (TROOPER, 20, 10, 20, 10, "Near Death"),
        (ROVER, 3, -2, -9, -14, None),
        (ROVER, 7, 2, -5, -10, None),
        (ROVER, 16, 11, 4, -1, None),
        (ROVER, 20, 15, 8, 3, "Hurt"),
        (TANK, 10, -3, -5, -18, None),
        (TANK, 14, 1, -1, -14, None),
        (TANK, 20, 7, 5, -8, None),
        (TANK, 32, 19, 17, 4, "Hurt"),
        (STARSHIP, 20, -6, -14, -40, None),
        (STARSHIP, 32, 6, -2, -28, None),
        (STARSHIP, 40, 14, 6, -20, None),
        (STARSHIP, 66, 40, 32, 6, "Very Hurt"),  # the article says Hurt, against its own rule
    ],
)
def test_mikelsons_examples(target, blow, through, shaken, factor, box):
    assert struck(target, blow) == (through, shaken, factor, [box] if box else [])
    for ruleset in RULESETS:
        assert struck(target, blow, ruleset)[:3] == (through, shaken, factor)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_mikelsons_trooper_takes_a_point_from_7_to_10(ruleset):
    factors = [struck(TROOPER, blow, ruleset, BRUISING)[2] for blow in range(6, 13)]
    assert factors == [-4, 1, 1, 1, 1, 1, 2]


def test_a_bruise_needs_armour_and_a_blow_above_scale():
    assert [struck(TANK, blow, options=BRUISING)[2] for blow in (15, 16, 28)] == [-13, 1, 1]
    assert struck((-2, 0), 0, options=BRUISING)[2] == 2
    assert struck((4, 0), 4, options=BRUISING)[2] == 0


@pytest.mark.parametrize(
    ("ruleset", "toughness", "expected"),
    [
        ("common-realm", "Stamina", (7, 5, 2)),
        ("wilderlands", "Fortitude", (7, 3, 0)),  # with a soak roll of +2
        ("fudge", "Damage Capacity", (8, 5, 3)),  # whose shields hinder the attack instead
        ("wythmende", "Damage Capacity", (8, 5, 3)),
    ],
)
def test_a_shield_counts_with_armour_and_toughness_with_scale(ruleset, toughness, expected):
    more = {"shield": Gear("Lid", 1), "attributes": {toughness: 1}}
    assert struck(OGRE, 10, ruleset, soak=2, **more)[:3] == expected


def test_mikelsons_three_builds_and_table_of_classes():
    built = [machines.built(16, build) for build in MODULE.builds.values()]
    assert built == [Machine(17, 14, 18), Machine(18, 16, 18), Machine(18, 17, 14)]
    table = [list(each.values.values()) for each in MODULE.classes.values()]
    assert table == [[0, 0, 0], [1, 2, 4], [2, 3, 5], [3, 4, 6], [4, 5, 7], [5, 6, 8]]


def test_a_third_of_volume_is_rounded_toward_zero():
    loads = (machines.armour_terms(MODULE, "Light", "Iron Age", 0, n) for n in (-4, -2, 2, 5))
    assert [sum(term.value for term in load) for load in loads] == [3, 2, 2, 1]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_power_serves_as_a_machines_strength(ruleset):
    sandbox = HealingSandbox(ruleset, ON, scale=16, machine=Machine(17, 14, 18))
    tank = Actor(sandbox.sheet, sandbox.rules)
    assert blows.offence(tank, blows.weapon_source(tank, Gear("Ram", 2))).bonus == 16


def fudge_totals(dice):
    return Counter(map(sum, product((-1, 0, 1), repeat=dice))).items()


@pytest.mark.parametrize(
    ("ruleset", "damage_dice", "soak_dice"),
    [("common-realm", 1, 0), ("fudge", 0, 0), ("wythmende", 0, 0), ("wilderlands", 4, 4)],
)
def test_the_odds_of_a_bruise_match_every_fall_of_the_dice(ruleset, damage_dice, soak_dice):
    scale, armour, weapon = 2, 5, 2
    sandbox = HealingSandbox(
        ruleset,
        BRUISING,
        healer={"skills": {"Cosh": 0}},
        scale=scale,
        armour=Gear("Hull", armour),
        skills={"Dodge": 0},
    )
    attacker, target = (Actor(sandbox.sheets[key], sandbox.rules) for key in (HEALER, PATIENT))
    exchange = attacks.build_exchange(
        attacker, target, blows.weapon_source(attacker, Gear("Cosh", weapon)), "dodge"
    )

    counted = Counter()
    for (attack, a), (defence, b) in product(fudge_totals(4), repeat=2):
        degree = attack - defence
        if degree <= 0 or (ruleset in ("fudge", "wythmende") and attack < -3):  # a larger Scale
            continue
        for (damage, c), (soak, d) in product(fudge_totals(damage_dice), fudge_totals(soak_dice)):
            blow = weapon + damage + (0 if ruleset == "common-realm" else degree)
            factor = max(0, blow - armour - scale - soak)
            if not factor and blow > scale + soak and blow >= armour - 3:
                factor = 1
            counted[factor] += Fraction(a * b * c * d, 3 ** (8 + damage_dice + soak_dice))

    found = Counter()
    for factor, chance in odds.hits(exchange).items():
        found[max(0, factor)] += chance
    assert found == counted
    assert counted[1] > 0


@pytest.mark.parametrize(
    "text",
    [
        "driveshaft: 10\nengine 9\nDriver: 0",
        "driveshaft 10, engine = 9",
        "10 to the driveshaft, 9 to the engine",
        "10 to the driveshaft and 9 to the engine",
    ],
)
def test_shares_are_read_however_they_are_put(text):
    assert read_shares(text) == [("driveshaft", 10), ("engine", 9)]


@pytest.mark.parametrize("text", ["", "Engine", "Engine: -3", "Engine: 0", "9", "a 1;" * 26])
def test_what_is_no_share_is_refused(text):
    with pytest.raises(Refusal):
        read_shares(text)
