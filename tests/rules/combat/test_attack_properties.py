"""The tracks and the attack against a second, plain statement of the rules, in every ruleset."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.engine.events import Harm
from bot.rules.model.gear import Gear
from tests.rules.sandbox import ANN, BOB, Sandbox

SWITCH = ("on", "off")
CORE = ["Scratch", "Hurt", "Very Hurt", "Incapacitated", "Near Death"]
REALM = ["Trivial", "Minor", "Moderate", "Major", "Severe", "Near Complete"]
# Each track's levels, their boxes, and the penalty once that level is the worst marked.
TRACKS = [
    ("common-realm", {}, "Lethal", REALM, [3, 2, 2, 1, 1, 1], [0, -1, -1, -2, -2, -2]),
    ("common-realm", {}, "Non-Lethal", REALM, [3, 2, 2, 1, 1, 1], [0, -1, -1, -2, -2, -2]),
    ("common-realm", {}, "Magic", REALM, [3, 2, 2, 1, 1, 1], [0] * 6),
    ("common-realm", {}, "Evil", REALM, [4, 2, 1, 1, 1, 1], [0] * 6),
    *(
        (name, {"boxes": " ".join(map(str, boxes))} if chosen else {}, "Wounds", levels, boxes,
         [0, -1, -2, -2, -2])
        for name, levels, usual in [
            ("fudge", CORE, [3, 1, 1, 1, 1]),
            ("wythmende", CORE, [3, 1, 1, 1, 1]),
            ("wilderlands", [*CORE[:4], "Death"], [3, 2, 1, 1, 1]),
        ]
        for chosen, boxes in [(False, usual), (True, [2, 1, 2, 1, 1])]
    ),
]  # fmt: skip

level, dice, value = st.integers(-3, 4), st.integers(-4, 4), st.integers(0, 5)
fighters = st.fixed_dictionaries(
    dict.fromkeys(("skill", "dodge", "block", "strong", "quick", "tough", "scale"), level)
    | dict.fromkeys(("weapon", "armour", "shield"), value)
)

# Neither module changes a plain weapon's relative degree or damage factor.
modules = st.fixed_dictionaries(
    dict.fromkeys(("damage_types", "armour_scale"), st.sampled_from(("off", "on")))
)


@pytest.mark.parametrize(("ruleset", "options", "track", "levels", "boxes", "penalties"), TRACKS)
@settings(max_examples=25)
@given(amounts=st.lists(st.integers(0, 2) | st.integers(0, 12), max_size=14))
def test_a_wound_takes_the_first_free_box_from_its_level_up(
    ruleset, options, track, levels, boxes, penalties, amounts
):
    sandbox, marked = Sandbox(ruleset, "Skills: Sword 0", **options), []
    for amount in amounts:
        sandbox.hurt(ANN, amount, track=track)
        first = min(4, (amount - 1) // 2)
        first += levels is REALM and first > 0  # Minor is reached only by overflow
        last = 3 if ruleset == "wythmende" and first == 0 else len(levels)
        free = [rank for rank in range(first, last) if marked.count(rank) < boxes[rank]]
        marked += free[:1] if amount > 0 else []

    assert [(w.track, w.level) for w in sandbox.sheets[ANN].wounds] == [
        (track, levels[rank]) for rank in marked
    ]
    assert sandbox.roll("Sword") == penalties[max(marked, default=0)]
    out_at = {"Wounds": 3, "Lethal": 5, "Non-Lethal": 5}.get(track, 6)
    assert sandbox.actor(ANN).out == (max(marked, default=0) >= out_at)


def duel(ruleset, options, attributes, first, second):
    sandbox = Sandbox(ruleset, "", "", **options)
    for who, fighter in ((ANN, first), (BOB, second)):
        sandbox.change(
            who,
            attributes={name: fighter[key] for name, key in attributes.items()},
            skills={
                "Sword": fighter["skill"],
                "Dodge": fighter["dodge"],
                "Shield": fighter["block"],
            },
            weapons=(Gear("Old Sword", fighter["weapon"]),),
            armour=Gear("Hide", fighter["armour"]),
            shield=Gear("Lid", fighter["shield"]),
            scale=fighter["scale"],
        )
    return sandbox


def check_marks(sandbox, outcome, loser, factor):
    """Only the loser is marked, once, and only by a damage factor above 0."""
    assert outcome.factor == factor
    marks = {who: len(sandbox.wounds(who)) for who in (ANN, BOB)}
    assert marks == {ANN: 0, BOB: 0} | {loser: int(factor is not None and factor > 0)}
    assert len(outcome.every(Harm)) == (factor is not None)


@pytest.mark.parametrize("degree_in_damage", SWITCH)
@settings(max_examples=60)
@given(modules, fighters, fighters, dice, dice, st.integers(-1, 1))
def test_a_common_realm_attack(degree_in_damage, modules, ann, bob, attack, defence, die):
    attributes = {"Fitness": "strong", "Speed": "quick", "Stamina": "tough"}
    options = modules | {"degree_in_damage": degree_in_damage}
    sandbox = duel("common-realm", options, attributes, ann, bob)
    outcome = sandbox.attack(attack, defence, die)

    degree = attack + ann["skill"] - defence - bob["quick"]
    factor = die + ann["strong"] + ann["weapon"] + ann["scale"]
    factor -= bob["tough"] + bob["armour"] + bob["shield"] + bob["scale"]
    factor += degree if degree_in_damage == "on" else 0
    assert outcome.degree == degree
    check_marks(sandbox, outcome, BOB, factor if degree > 0 else None)


@pytest.mark.parametrize(
    ("ruleset", "graze", "damage_die", "rounds"),
    list(product(("fudge", "wythmende"), SWITCH, SWITCH, ("alternating", "simultaneous"))),
)
@settings(max_examples=25)
@given(modules, fighters, fighters, st.integers(-3, 3), dice, st.integers(-1, 1))
def test_a_core_attack(ruleset, graze, damage_die, rounds, modules, ann, bob, lead, defence, die):
    options = modules | {"graze": graze, "damage_die": damage_die, "rounds": rounds}
    sandbox = duel(ruleset, options, {"Strength": "strong", "Damage Capacity": "tough"}, ann, bob)
    at_once = rounds == "simultaneous"
    theirs = defence + (
        bob["skill"] - ann["shield"] if at_once else max(bob["skill"], bob["dodge"])
    )
    # The modifier keeps the two results close, where the grazes and the ties are.
    ours = theirs + lead
    modifier = ours - (ann["skill"] - bob["shield"])
    outcome = sandbox.attack(0, defence, die, modifier=modifier)

    larger = (ann["scale"] > bob["scale"]) - (ann["scale"] < bob["scale"])
    back = at_once and lead < 0 and theirs >= -2 - larger
    winner, loser, degree = (bob, ann, -lead) if back else (ann, bob, lead)
    excess = winner["strong"] + winner["weapon"] + winner["scale"]
    excess -= loser["tough"] + loser["armour"] + loser["scale"]
    if not back and (lead <= 0 or ours < -2 + larger):
        factor = None
    elif degree == 1 and graze == "on":
        factor = 0 if excess < 0 else 1 if excess < 5 else 3
    else:
        factor = degree + excess + (die if damage_die == "on" else 0)
    assert outcome.degree == degree
    check_marks(sandbox, outcome, ANN if back else BOB, factor)


@settings(max_examples=100)
@given(modules, fighters, fighters, st.tuples(dice, dice, dice, dice))
def test_a_wilderlands_attack(modules, ann, bob, rolls):
    attributes = {"Strength": "strong", "Dexterity": "quick", "Constitution": "tough"}
    sandbox = duel("wilderlands", modules, attributes, ann, bob)
    outcome = sandbox.attack(*rolls)

    attack, defence, damage, soak = rolls
    best = max(bob["skill"], bob["dodge"], bob["block"])
    degree = attack + ann["skill"] + ann["quick"] - (defence + best + bob["quick"])
    factor = damage + ann["weapon"] + ann["strong"] + degree + ann["scale"]
    factor -= soak + bob["armour"] + bob["shield"] + bob["tough"] + bob["scale"]
    assert outcome.degree == degree
    check_marks(sandbox, outcome, BOB, factor if degree > 0 else None)
