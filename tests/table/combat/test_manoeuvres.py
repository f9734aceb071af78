"""`/act` and the Act panel.

In the fight, Ochodan has Sword +2, Unarmed -2, Fitness +1 and Speed 0, and the Pirate has Sword +1
and Speed +1.
"""

from fractions import Fraction

import pytest
from icepool import Die

from tests.table.fighting import change, degree, points, roll_blanks, row, spend, tap_late, turns

WINS = "+4 0"  # for Ochodan's Unarmed against the Pirate's Speed, by 1


@pytest.mark.parametrize(
    ("ruleset", "trip", "muscle"),
    [
        ("common-realm", 2 - 1, "Fitness"),
        ("fudge", 2 - 1, "Strength"),
        ("wythmende", 2 - 1, "Strength"),
        ("wilderlands", 2 + 1 - 1, "Strength"),
    ],
)
async def test_a_grapple_in_each_ruleset(server, ruleset, trip, muscle):
    gm, ann = server.gm, server.ann
    await gm("campaign start", name="Play", ruleset=ruleset)
    nimble = "Dexterity +1, " * (ruleset == "wilderlands")
    await ann.sheet(f"Name: Edda; Attributes: {nimble}{muscle} +3; Skills: Unarmed +2")
    dodges = "Attributes: Speed +1" if ruleset == "common-realm" else "Skills: Dodge +1"
    await gm.sheet(f"Name: Thug; {dodges}")
    card = await ann("act", what="Grapple", target="Thug", dice="0 0")
    assert (card.title, card.number("Relative degree")) == ("Edda grapples Thug", trip)
    card = await gm("act", what="Break free", character="Thug", dice="+3 0")
    assert (card.title, card.number("Relative degree")) == (
        "Thug's Break free fails against Edda",
        0,
    )
    await gm("act", what="Break free", character="Thug", dice="+4 0")
    assert "Nobody holds Thug" in await gm.refusal("act", what="Break free", character="Thug")


async def test_all_out_attack_is_free_and_leaves_them_open(fight):
    ann, gm = fight.ann, fight.gm
    assert "Attack" in (await ann("act", what="All-out attack")).buttons
    card = await ann("attack", target="Leena", dice="0 0 0")
    assert (card.number("Relative degree"), card.number("Damage factor")) == (2 + 1, 3 + 1 + 1)
    assert "second action" not in card.text
    assert "Only a GM" in await ann.refusal("effect remove", target="Ochodan", name="Exposed")
    await gm.tap("Next")
    assert await degree(ann, target="Pirate") == 2 - 1
    assert await degree(gm, target="Ochodan") == 1 + 2
    await turns(fight, 2)
    assert await degree(gm, character="Pirate", target="Ochodan") == 1


async def test_aim_waits_for_a_shot_and_counts_for_all_its_targets(fight):
    bob = fight.bob
    await bob("act", what="Aim")
    assert await degree(bob, target="Ochodan", weapon="Unarmed") == -2
    card = await bob("attack", target="Ochodan, Pirate", dice="-4 0 0")
    assert card.numbers("Relative degree") == [1 + 1 - 1 - 4, 1 + 1 - 1 - 4 - 1]
    assert "second action" in card.text
    assert await degree(bob, target="Ochodan") == 1
    await fight.gm.tap("Undo", card)
    assert await degree(bob, target="Ochodan") == 1 + 1


async def test_help_counts_for_one_trait_roll_of_any_kind(fight):
    card = await fight.ann("act", what="Help", target="Leena")
    assert (await fight.bob("roll", what="2d6", dice="7")).number("Result") == 7
    for level in (1 + 1, 1):
        assert (await fight.bob("roll", what="Bow", dice="0")).number("Result") == level
    await fight.gm.tap("Undo", card)
    await fight.ann("act", what="Help", target="Leena")
    assert await degree(fight.gm, character="Pirate", target="Leena") == 1 - 1


async def test_outside_a_fight_a_stance_lasts_until_the_next_action(party):
    for _ in range(2):
        await party.ann("act", what="Defend")
        assert await degree(party.bob, target="Ochodan") == 1 - 2
    await party.ann("attack", target="Pirate", dice="-4 0")
    assert await degree(party.bob, target="Ochodan") == 1


async def test_who_is_defending_does_not_strike_back(server):
    await server.gm("campaign start", name="Play", ruleset="fudge")
    await server.gm("campaign option", name="rounds", value="simultaneous")
    await server.ann.sheet("Name: Edda; Skills: Sword +1; Weapons: Short Sword")
    await server.bob.sheet("Name: Hob; Skills: Sword +2; Weapons: Short Sword")
    await server.bob("act", what="Defend")
    card = await server.ann("attack", target="Hob", dice="0 0")
    assert (card.title, card.number("Relative degree")) == ("Edda misses Hob", 1 - (2 + 2))


async def test_a_disarmed_foe_fights_bare_handed_until_they_equip(fight):
    gm = fight.gm
    card = await fight.ann("act", what="Disarm", target="Pirate", dice="0 0")
    assert card.number("Relative degree") == 2 - 1
    assert (await fight.export("Pirate"))["items"] == {"Scimitar": 1}
    assert await degree(gm, character="Pirate", target="Leena") == -2
    assert "holds no weapon" in await fight.ann.refusal("act", what="Disarm", target="Pirate")
    await gm("character equip", item="Scimitar", character="Pirate")
    assert await degree(gm, character="Pirate", target="Leena") == 1
    await gm("fight add", who="Wolf")
    assert "holds no weapon" in await fight.ann.refusal("act", what="Disarm", target="Wolf")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("act", {"what": "Let go"}),
        ("act", {"what": "Flee"}),
        ("damage", {"target": "Ochodan", "amount": 9}),
        ("effect add", {"target": "Ochodan", "name": "Asleep"}),
        ("fight remove", {"who": "Ochodan"}),
        ("character delete", {"character": "Ochodan"}),
    ],
)
async def test_a_hold_ends_with_what_happens_to_the_holder(fight, command, options):
    await fight.ann("act", what="Grapple", target="Pirate", dice=WINS)
    assert "Grappled" in row(fight, "Pirate")
    await fight.gm(command, **options)
    assert "Grappled" not in row(fight, "Pirate")
    await fight.gm("undo")
    assert "Grappled" in row(fight, "Pirate")


async def test_a_hold_comes_back_if_the_blow_that_felled_its_holder_is_changed(fight):
    await fight.ann("act", what="Grapple", target="Pirate", dice=WINS)
    await fight.bob("character add", item="Ballista (+9, range 50)", kind="weapon")
    card = await fight.bob("attack", target="Ochodan", weapon="Ballista", dice="+3 0 0")
    assert "Grappled has ended for Pirate" in card.text
    await spend(fight.ann, card, "Defence +1 → miss")
    assert "Grappled" in row(fight, "Pirate")


async def test_a_hold_that_a_gm_gave_is_broken_against_whoever_is_named(fight):
    await fight.gm("effect add", target="Ochodan", name="Grappled")
    assert "name the holder" in await fight.ann.refusal("act", what="Break free")
    assert "no hold" in await fight.bob.refusal("act", what="Let go", target="Ochodan")
    assert "Grappled" in await fight.ann.refusal("fight remove", who="Ochodan")
    await fight.ann("act", what="Break free", target="Pirate", dice="0 0")
    assert "Grappled" not in row(fight, "Ochodan")


async def test_change_fudge_points_and_undo_work_on_one(fight):
    ann, gm = fight.ann, fight.gm
    card = await ann("act", what="Trip", target="Pirate", dice="+3 0")
    assert card.number("Relative degree") == 0
    assert "Prone" not in row(fight, "Pirate")
    await spend(ann, card, "Attack +1 → it works")
    assert "Prone" in row(fight, "Pirate")
    await gm("effect add", target="Pirate", name="Hex")
    await change(ann, card, "Another target", "Leena")
    assert "Prone" not in row(fight, "Pirate")
    assert "Hex" in row(fight, "Pirate")
    await gm("effect add", target="Leena", name="Blessed")
    await gm.tap("Undo", card)
    assert row(fight, "Leena").endswith("Leena · Blessed")
    assert await points(fight, "Ochodan") == 3


async def test_the_odds_of_one(fight):
    lead = 8 @ Die([-1, 0, 1])
    await fight.gm("effect add", target="Ochodan", name="Grappled")
    for what, edge in (("Trip", -2 - 1 - 1), ("Disarm", 2 - 1 - 1), ("Break free", 1 - 0)):
        card = await fight.gm("odds", what=what, target="Pirate")
        exact = Fraction((lead + edge > 0).probability(True))
        assert card.number("Chance") == round(float(exact) * 100, 1), what
    assert "no roll" in await fight.gm.refusal("odds", what="Defend")
    assert "against an NPC" in await fight.ann.refusal("odds", what="Trip", target="Pirate")


async def test_what_is_refused_spends_nothing(fight):
    before = await fight.export("Ochodan")
    for options, says in [
        ({"what": "Trip"}, "needs a `target`"),
        ({"what": "Help", "target": "Ochodan"}, "other than Ochodan"),
        ({"what": "Defend", "target": "Leena"}, "has no target"),
        ({"what": "Defend", "modifier": 1}, "has no roll"),
        ({"what": "Stand"}, "Prone"),
        ({"what": "Let go"}, "holds nobody"),
        ({"what": "Close", "target": "Pirate"}, "/fight start"),
        ({"what": "Graple"}, "Did you mean Grapple"),
    ]:
        assert says in await fight.ann.refusal("act", **options)
    assert await fight.export("Ochodan") == before
    assert "second action" not in (await fight.ann("act", what="Defend")).text


async def test_fleeing_passes_the_turn(fight):
    assert "Ochodan flees" in (await fight.ann("act", what="Flee")).text
    assert (fight.order(), fight.turn()) == (["Pirate", "Leena"], "Pirate")
    assert "isn't in a fight" in await fight.ann.refusal("act", what="Flee")


async def test_the_panel_offers_what_makes_sense(fight):
    usual = ["Defend", "All-out attack", "Take cover", "Help", "Grapple", "Trip", "Disarm", "Flee"]
    assert (await fight.ann.tap("Act")).buttons == usual
    assert "Aim" in (await fight.bob.tap("Act")).buttons
    for name in ("Prone", "Grappled", "In cover"):
        await fight.gm("effect add", target="Ochodan, Pirate", name=name)
    offered = ["Stand", "Break free", "Defend", "All-out attack", "Help", "Disarm"]
    assert (await fight.ann.tap("Act")).buttons == offered
    await fight.gm("effect add", target="Ochodan", name="Stunned")
    panel = await fight.ann.tap("Act")
    assert panel.buttons == ["Stand"]
    assert "because of Stunned" in panel.text


async def test_a_panel_is_used_once_and_only_on_its_turn(fight):
    roll_blanks(fight)
    panel, spare = await fight.ann.tap("Act"), await fight.ann.tap("Act")
    card = await fight.ann.tap("Take cover", panel)
    assert "already acted" in (await tap_late(fight.ann, "Defend", panel, refused=True)).text
    await fight.ann.tap("Next", card)
    assert "moved on" in (await fight.ann.tap("Defend", spare, refused=True)).text


async def test_a_hidden_foes_manoeuvres_give_nothing_away(fight):
    gm = fight.gm
    await gm("fight add", who="Lurker", level="Good", hidden=True)
    assert (await gm("act", what="Take cover", character="Lurker")).private
    card = await gm("act", what="Grapple", character="Lurker", target="Ochodan", dice="0 0")
    assert card.title == "Someone grapples Ochodan"
    roll_blanks(fight)
    card = await fight.ann.tap("Break free", await fight.ann.tap("Act"))
    assert card.title == "Ochodan's Break free fails against Someone"
    await fight.ann("history")
    assert not [each for each in fight.ann.seen() if "Lurker" in each.text]


async def test_house_rules_add_a_condition_and_a_manoeuvre(fight):
    rules = b"""format = 1
[conditions.Cowed]
modifiers = { Sword = -3 }
[manoeuvres.Glare]
target = "foe"
rolls = "Fitness"
against = "Honour"
gives = ["Cowed"]
"""
    await fight.gm("campaign rules", file=("rules.toml", rules))
    roll_blanks(fight)
    card = await fight.ann.tap("Pirate", await fight.ann.tap("Glare", await fight.ann.tap("Act")))
    assert (card.title, card.number("Relative degree")) == ("Ochodan uses Glare on Pirate", 1)
    assert await degree(fight.gm, character="Pirate", target="Leena") == 1 - 3
