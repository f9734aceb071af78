"""Core Fudge's rules of combat, which wythmende shares and wilderlands doesn't."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from bot.play.actions.kinds import Attack, Target
from bot.rules.combat import odds, outnumbered
from bot.rules.engine.events import Damage, OpposedRoll
from bot.rules.healing import rest
from bot.rules.progress import advancement, creation
from tests.rules.sandbox import ANN, BOB, CY, Sandbox, forbidden

CORE = ["fudge", "wythmende"]
WAYS = Counter(map(sum, product((-1, 0, 1), repeat=4)))
SWORD = "Weapons: Old Sword (+2); Skills: Old Sword "


@pytest.mark.parametrize("ruleset", CORE)
@pytest.mark.parametrize(
    ("weapon", "degree"), [("Long Bow", 1 + 2), ("Sling", 1 + 2), ("Thrown Spear", 1), ("Club", 1)]
)
def test_only_a_shot_is_harder_to_dodge(ruleset, weapon, degree):
    archer = f"Skills: Bow +1, Sling +1, Throwing +1, Club +1; Weapons: {weapon}"
    assert Sandbox(ruleset, archer, "Skills: Dodge 0").attack().degree == degree


def test_the_unaware_are_no_worse_off_against_a_shot():
    sandbox = Sandbox("fudge", "Skills: Bow +1; Weapons: Long Bow", "Skills: Dodge +3")
    assert sandbox.attack(defence="unaware").degree == 1 - -2


@pytest.mark.parametrize(("gun", "value"), [("Small Pistol", 2), ("Large Pistol", 3), ("Rifle", 5)])
def test_a_gun_adds_no_strength_or_scale(gun, value):
    shooter = f"Attributes: Strength +3; Scale: 2; Skills: Firearm 0; Weapons: {gun}"
    assert Sandbox("fudge", shooter, "Skills: Dodge 0").attack().factor == 2 + value


@pytest.mark.parametrize("ruleset", CORE)
@pytest.mark.parametrize(("scale", "least"), [(4, -3), (1, -3), (0, -2), (-1, -1), (-6, -1)])
def test_the_least_result_that_hits_follows_the_targets_scale(ruleset, scale, least):
    for result in (least - 1, least):
        sandbox = Sandbox(ruleset, SWORD + "0", f"Scale: {scale}")
        assert sandbox.attack(result, -4).contest.won == (result == least)


@pytest.mark.parametrize(
    ("ruleset", "against", "degree"),
    [("fudge", "Strength", -5), ("wythmende", "Strength", -5), ("fudge", "Dexterity", 1),
     ("wilderlands", "Strength", 1)],
)  # fmt: skip
def test_scale_counts_in_strength_against_strength(ruleset, against, degree):
    sandbox = Sandbox(ruleset, "Attributes: Strength +1; Scale: -4", "Scale: 2")
    assert sandbox.act("oppose", ANN, BOB, defence=against, trait="Strength").degree == degree


@pytest.mark.parametrize(
    ("ruleset", "factor"), [("fudge", 3), ("wythmende", 3), ("wilderlands", 4)]
)
def test_tough_hide_takes_one_off(ruleset, factor):
    sandbox = Sandbox(ruleset, SWORD + "+2", "Skills: Dodge 0; Gifts: Tough Hide")
    assert sandbox.attack().factor == factor


@pytest.mark.parametrize("ruleset", CORE)
@pytest.mark.parametrize("module", ["off", "on"])
def test_near_death_does_not_mend_by_rest(ruleset, module):
    sandbox = Sandbox(ruleset, "", "Attributes: Strength +3", damage_types=module)
    sandbox.hurt(BOB, 9)
    sandbox.do(rest.rest, BOB, 14)
    assert sandbox.wounds() == ["Near Death"]


def test_lesser_wounds_mend_beside_near_death():
    sandbox = Sandbox("fudge", "", "")
    sandbox.hurt(BOB, 9, 5)
    sandbox.do(rest.rest, BOB, 7)
    assert sandbox.wounds() == ["Near Death", "Hurt"]


@pytest.mark.parametrize("ruleset", CORE)
def test_legendary_needs_the_gm(ruleset):
    sandbox = Sandbox(ruleset, "Skills: Sword +3, Bow +2; XP: 99")
    sandbox.change(ANN, exercised=("Sword", "Bow"))
    actor = sandbox.actor(ANN)
    assert forbidden(advancement.raise_trait, actor, "Sword") == "needs_leave"
    assert advancement.raise_trait(actor, "Sword", force=True).sheet.skills["Sword"] == 4
    assert advancement.raise_trait(actor, "Bow").sheet.skills["Bow"] == 3


def test_a_power_costs_two_gifts():
    sandbox = Sandbox("fudge", "Gifts: Supernormal Power (flight), Night Vision; XP: 12")
    assert creation.gift_count(sandbox.sheets[ANN].gifts, sandbox.rules) == 3
    assert advancement.buy_gift(sandbox.actor(ANN), "Supernormal Power (telepathy)").sheet.xp == 0


def brawl(bob="0", cy="0", ann="+1"):
    """Ann is at Fair once she faces both."""
    return Sandbox(
        "fudge", SWORD + ann, SWORD + bob, SWORD + cy, rounds="simultaneous", graze="off"
    )


def blows_on(outcome):
    """The relative degree of each blow that landed, by whom it landed on."""
    landed = [(e.defence.who.id, e.relative_degree) for e in outcome.every(OpposedRoll) if e.won]
    assert len(landed) == len(outcome.every(Damage))
    return landed


@pytest.mark.parametrize(
    ("bob", "cy", "blows"),
    [
        (-1, -2, [(CY, 2)]),
        (-2, -2, [(BOB, 2)]),
        (0, -1, []),
        (0, -2, [(CY, 2)]),
        (0, 0, []),
        (1, -4, [(ANN, 1)]),
        (1, 3, [(ANN, 1), (ANN, 3)]),
    ],
)
def test_one_against_two(bob, cy, blows):
    assert blows_on(brawl().attack(0, bob, cy, at=(BOB, CY))) == blows


@pytest.mark.parametrize(("bob", "cy"), [("0", "0"), ("-2", "+1")])
def test_the_odds_against_two_match_every_fall_of_the_dice(bob, cy):
    counted, struck = {BOB: Counter(), CY: Counter()}, Fraction()
    sandbox = brawl(bob, cy)
    fresh = sandbox.sheets
    for dice in product(WAYS, repeat=3):
        chance = Fraction(WAYS[dice[0]] * WAYS[dice[1]] * WAYS[dice[2]], 81**3)
        sandbox.sheets = dict(fresh)
        landed = blows_on(sandbox.attack(*dice, at=(BOB, CY)))
        struck += chance * any(who == ANN for who, _ in landed)
        for who, degree in landed:
            if who != ANN:
                counted[who][degree + 2] += chance

    sandbox.sheets = fresh
    action = Attack(actor=ANN, targets=(Target(BOB), Target(CY)))
    exchanges = action.exchanges(sandbox.resolution())
    assert [dict(each) for each in outnumbered.hits(exchanges)] == [counted[BOB], counted[CY]]
    assert odds.struck_back(*exchanges) == struck


def test_in_alternating_rounds_one_roll_can_wound_each_target():
    sandbox = Sandbox("fudge", SWORD + "+3", "Skills: Dodge 0", "Skills: Dodge 0")
    assert blows_on(sandbox.attack(at=(BOB, CY))) == [(BOB, 2), (CY, 2)]
