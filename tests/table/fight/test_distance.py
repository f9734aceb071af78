"""A fight with distances. Ochodan and Leena have Move 6, and the Pirate 7."""

import re

import pytest

from tests.table.fighting import (
    change,
    degree,
    places,
    put,
    roll_blanks,
    row,
    spend,
    tap_late,
    turns,
)


async def test_range_counts_itself_unless_it_is_given(line):
    for at, penalty in ((30, 0), (31, -1), (-61, -2)):  # a Long Bow's base range is 30
        await put(line, "Pirate", at)
        assert await degree(line.bob, target="Pirate") == 1 + penalty - 1
    assert await degree(line.bob, target="Pirate", range=5) == 1 - 1
    given = await line.gm("odds", character="Leena", target="Pirate", range=61)
    counted = await line.gm("odds", character="Leena", target="Pirate")
    assert counted.number("Chance") == given.number("Chance")


@pytest.mark.parametrize(
    ("ruleset", "penalty"), [("fudge", 1), ("wythmende", 1), ("wilderlands", 0)]
)
async def test_the_other_rulesets(server, ruleset, penalty):
    await server.gm("campaign start", name="Play", ruleset=ruleset)
    await server.ann.sheet("Name: Edda; Skills: Bow +2; Weapons: Long Bow")
    await server.gm("fight start", distance=35)
    await server.gm("fight add", who="Thug", level="Fair")
    near = await degree(server.ann, target="Thug", range=5)
    assert await degree(server.ann, target="Thug") == near - penalty
    await server.ann("act", what="Close")
    assert await places(server) == {"Edda": 6, "Thug": 35}


async def test_melee_closes_by_itself_as_far_as_its_move_goes(line):
    await put(line, "Pirate", 8)
    assert "falls 1 short with 6 Move left" in await line.ann.refusal("attack", target="Pirate")
    assert await degree(line.gm, target="Pirate", force=True) == 2 - 1
    await line.ann("character add", item="Long Spear")
    card = await line.ann("attack", target="Pirate", weapon="Long Spear", dice="0 0")
    assert "Ochodan moves 6, and is 2 from Pirate" in card.text
    assert "0 Move left" in await line.ann.refusal("attack", target="Leena")
    await line.gm.tap("Undo", card)
    assert (await places(line))["Ochodan"] == 0


async def test_a_charge_that_falls_short_offers_close_once(line):
    ann = line.ann
    refusal = await ann.tap("Pirate (10 away)", await ann.tap("Attack"), refused=True)
    card = await ann.tap("Close", refusal)
    assert "moves 6, and is 4 from Pirate" in card.text
    assert "has moved since" in (await tap_late(ann, "Close", refusal, refused=True)).text

    card = await ann("act", what="Close")
    assert "runs 3, and is 1 from Pirate" in card.text
    assert "second action" in (await ann("attack", target="Pirate", dice="-4 0")).text
    assert "moved twice" in await ann.refusal("act", what="Fall back")
    assert "moves 6" in (await turns(line, 3) and await ann("act", what="Fall back")).text
    assert await places(line) == {"Ochodan": 3, "Pirate": 10, "Leena": 0}


async def test_what_is_left_of_a_move_after_close(line):
    await put(line, "Leena", 4)
    await put(line, "Pirate", 7)
    await line.ann("act", what="Close", target="Leena")
    assert "beside Leena already" in await line.ann.refusal("act", what="Close", target="Leena")
    card = await line.ann("attack", target="Pirate", dice="-4 0")
    assert "moves 3" in card.text
    assert "second action" not in card.text


async def test_falling_back_is_from_the_nearest_foe_in_view(line):
    await line.gm("fight add", who="Rat", level="Fair", distance=-3)
    await line.gm("fight add", who="Lurker", level="Fair", distance=1, hidden=True)
    await line.ann("act", what="Fall back")
    assert (await places(line))["Ochodan"] == 6


async def test_the_prone_stand_with_their_move_and_moving_ends_cover_and_holds(line):
    ann, gm = line.ann, line.gm
    await put(line, "Pirate", 2)
    await gm("effect add", target="Ochodan", name="Prone")
    for command, options in (("attack", {"target": "Pirate"}), ("act", {"what": "Close"})):
        refusal = await ann(command, refused=True, **options)
        assert ("Prone" in refusal.text, refusal.buttons) == (True, [])
    await ann("act", what="Stand")
    assert "1 short" in await ann.refusal("attack", target="Pirate")

    await turns(line, 3)
    await ann("act", what="Take cover")
    await ann("act", what="Grapple", target="Pirate", dice="+4 0")
    assert ("In cover" in row(line, "Ochodan"), "Grappled" in row(line, "Pirate")) == (False, True)
    await ann("act", what="Fall back")
    assert "Grappled" not in row(line, "Pirate")


async def test_changing_an_attack_moves_the_attacker_afresh(line):
    await put(line, "Pirate", 5)
    await put(line, "Leena", -3)
    card = await line.ann("attack", target="Pirate", dice="0 0 0")
    await change(line.ann, card, "Another target", "Leena")
    assert (await places(line))["Ochodan"] == -2
    await put(line, "Ochodan", 20)
    await spend(line.ann, card, "Damage +1 → Major wound")
    assert (await places(line))["Ochodan"] == 20


async def test_a_blow_can_be_undone_after_its_fight(line):
    await put(line, "Pirate", 5)
    card = await line.ann("attack", target="Pirate", dice="0 0 0")
    await line.gm("fight end")
    await line.gm.tap("Undo", card)
    assert await line.wounds("Pirate") == []


async def test_a_touch_spell_and_a_treatment_need_melee_distance(server):
    gm, ann = server.gm, server.ann
    await gm("campaign start", name="Play", ruleset="wythmende")
    await ann.sheet("Name: Edda; Skills: Breaking +2, Body +2, Fire +2, Creation +2")
    await gm("fight start", distance=8)
    await gm("fight add", who="Thug", level="Fair")
    await gm("damage", target="Thug", amount=1)
    assert "1 short" in await ann.refusal("cast", spell="Wrenching Touch", target="Thug")
    assert "1 short" in await ann.refusal("heal", target="Thug", healer="Edda")
    assert (await server.export("Edda"))["mana"] == 4
    await put(server, "Thug", 7)
    assert "moves 6" in (await ann("cast", spell="Wrenching Touch", target="Thug")).text


async def test_nothing_tells_a_player_where_a_hidden_foe_is(line):
    gm, ann = line.gm, line.ann
    await gm("fight add", who="Lurker", level="Good", distance=-77, hidden=True)
    assert (await gm("act", what="Close", character="Lurker")).private
    assert (await gm("attack", character="Lurker", target="Leena", refused=True)).private
    await gm("act", what="Close", character="Leena", target="Lurker")
    await put(line, "Lurker", 5)
    await turns(line, 4)
    card = await gm("attack", character="Lurker", target="Ochodan", dice="0 0")
    assert "moves" not in card.text
    assert "moves" not in (await ann.tap("Details", card)).text
    assert "moves 4" in (await gm.tap("Details", card)).text
    await ann.tap("Attack")
    await ann("history")
    seen = "\n".join(each.text for each in ann.seen())
    assert not [each for each in ("Lurker", "77", "71", "65") if each in re.findall(r"\w+", seen)]


async def test_a_mob_closes_from_its_attack_panel(line):
    gm = line.gm
    roll_blanks(line)
    await gm("fight add", who="Rat", level="Fair", count=2, together=True, initiative=3)
    await put(line, "Leena", 4)
    await gm.tap("Next")
    panel = await gm.tap("Attack")
    assert panel.choices("Rat 1") == [
        "Leena (6 away)",
        "Close on Ochodan (10 away)",
        "Pirate (0 away)",
    ]
    await gm.pick("Rat 1", "Close on Ochodan", panel)
    await gm.pick("Rat 1", "Run at Ochodan", gm.seen()[-1])
    assert "1 still to act" in gm.seen()[-1].text
    assert "Next" in (await gm.pick("Rat 2", "Leena", gm.seen()[-1])).buttons
    assert await places(line) == {"Ochodan": 0, "Rat 1": 1, "Rat 2": 5, "Pirate": 10, "Leena": 4}
