"""Holds and conditions end when they should, however the table gets there."""

import pytest

from tests.table.fighting import change, places, put, row, spend, turns

TIE = "+3 0"  # Unarmed is Poor, and the Pirate's Speed is Good


@pytest.fixture
async def near(line):
    await put(line, "Pirate", 1)
    return line


async def effects(server, name):
    return [each["name"] for each in (await server.export(name)).get("effects", [])]


async def test_stunned_before_a_fight_ends_with_their_first_turn(party):
    await party.gm("effect add", target="Ochodan", name="Stunned")
    await party.gm("fight start")
    await party.gm("fight add", who="Ochodan", initiative=9)
    await party.gm.tap("Next")
    assert "Stunned" in await party.ann.refusal("attack", target="Leena")
    await party.gm.tap("Next")
    assert await effects(party, "Ochodan") == []


async def test_the_turn_stops_at_a_sleeper_who_burns(fight):
    for name in ("Asleep", "Burning"):
        await fight.gm("effect add", target="Pirate", name=name)
    assert await turns(fight, 1) == ["Pirate"]
    await fight.gm.tap("Burning: take 2")
    assert await effects(fight, "Pirate") == ["Burning"]


@pytest.mark.parametrize("moved", ["Ochodan", "Pirate"])
async def test_a_gm_who_parts_the_two_ends_the_hold(near, moved):
    await near.ann("act", what="Grapple", target="Pirate", dice="+4 0")
    assert "free: Pirate" in (await near.gm("fight add", who=moved, distance=-30)).text
    assert await effects(near, "Pirate") == []


async def test_a_second_holder_takes_the_hold_over_and_the_card_says_so(near):
    await near.ann("act", what="Grapple", target="Pirate", dice="+4 0")
    card = await near.bob("act", what="Grapple", target="Pirate", dice="+4 0")
    assert "Leena takes the hold over" in card.text


@pytest.mark.parametrize(
    ("what", "command", "options"),
    [
        ("Grapple", "damage", {"target": "Ochodan", "amount": 9}),
        ("Grapple", "act", {"what": "Fall back"}),
        ("Trip", "fight end", {}),
    ],
)
async def test_a_late_point_gives_nothing_that_would_have_ended(near, what, command, options):
    card = await near.ann("act", what=what, target="Pirate", dice=TIE)
    await near.gm(command, **options)
    assert "built on that" in (await near.ann.tap("Fudge point", card, refused=True)).text
    await near.gm("undo")
    await spend(near.ann, card, "Attack +1 → it works")
    assert len(await effects(near, "Pirate")) == 1


async def test_an_undo_brings_back_nothing_that_would_have_ended(near):
    await near.ann("act", what="Grapple", target="Pirate", dice="+4 0")
    let_go = await near.ann("act", what="Let go")
    await near.ann("act", what="Fall back")
    assert "Fall back" in (await near.gm.tap("Undo", let_go, refused=True)).text
    await near.gm("effect add", target="Leena", name="Prone")
    stood = await near.bob("act", what="Stand")
    await near.gm("fight end")
    await near.gm.tap("Undo", stood, refused=True)
    assert await effects(near, "Leena") == []


@pytest.mark.parametrize("name", ["Stunned", "Grappled", "Asleep"])
async def test_a_player_sheds_no_condition_by_leaving(fight, name):
    await fight.gm("effect add", target="Ochodan", name=name)
    assert name in await fight.ann.refusal("fight remove", who="Ochodan")
    assert name in await fight.ann.refusal("character status", state="away")
    assert name in row(fight, "Ochodan")


@pytest.mark.parametrize("targets", ["Pirate, Wolf", "Wolf, Pirate"])
async def test_one_spot_must_reach_every_target_in_any_order(near, targets):
    await put(near, "Pirate", 2)
    await near.gm("fight add", who="Wolf", distance=7)
    assert "5 apart" in await near.ann.refusal("attack", target=targets)
    await put(near, "Wolf", 4)
    await near.ann("attack", target=targets)
    assert (await places(near))["Ochodan"] == 3


async def test_nobody_reaches_one_who_has_fled(near):
    await near.gm("act", what="Flee", character="Pirate")
    assert "out of each other's reach" in await near.ann.refusal("attack", target="Pirate")
    await near.gm("attack", character="Ochodan", target="Pirate", force=True)


async def test_a_refused_change_tells_a_player_nothing_of_a_hidden_target(near):
    await near.gm("fight add", who="Lurker", level="Good", distance=47, hidden=True)
    card = await near.gm("attack", character="Leena", target="Lurker", dice="2 0 0")
    refusal = await change(near.bob, card, "Another weapon", "Unarmed", refused=True)
    assert [each for each in ("Lurker", "47", "Close") if each in refusal.text] == []
    told = await change(near.gm, card, "Another weapon", "Unarmed", refused=True)
    assert ("Lurker is 47 away" in told.text, told.buttons) == (True, [])


async def test_there_are_no_odds_against_a_hidden_holder(near):
    await near.gm("campaign option", name="open_npcs", value="on")
    await near.gm("fight add", who="Lurker", level="Good", distance=1, hidden=True)
    await near.gm("act", what="Grapple", character="Lurker", target="Ochodan", dice="+2 0")
    assert "Lurker" not in await near.ann.refusal("odds", what="Break free")


async def test_a_move_is_not_undone_behind_someone_who_has_left(line):
    closed = await line.ann("act", what="Close", target="Pirate")
    await line.gm("fight remove", who="Ochodan")
    assert "leaves the fight" in (await line.gm.tap("Undo", closed, refused=True)).text
    await line.gm("undo")
    await line.gm.tap("Undo", closed)
    assert (await places(line))["Ochodan"] == 0


async def test_damage_taken_from_a_tracker_is_no_reply_to_it(fight):
    await fight.gm("effect add", target="Pirate", name="Burning")
    assert await turns(fight, 1) == ["Pirate"]
    await fight.gm.tap("Burning: take 2")
    await fight.gm("fight next")  # which deletes that tracker
    assert fight.broken_replies() == []


@pytest.mark.parametrize(
    "first", [("act", {"what": "Close"}), ("attack", {"target": "Pirate", "dice": "-4 +4"})]
)
@pytest.mark.parametrize(("holder", "held"), [("Ochodan", "Pirate"), ("Pirate", "Ochodan")])
async def test_no_undo_parts_the_two_ends_of_a_hold(line, first, holder, held):
    gm, (command, options) = line.gm, first
    await put(line, "Pirate", 5)
    moved = await line.ann(command, **options)
    await gm("act", what="Grapple", character=holder, target=held, dice="+4 -4")
    told = (await gm.tap("Undo", moved, refused=True)).text
    assert f"leave {held} Grappled by someone who is too far away. End the hold first" in told
    assert (await places(line))["Ochodan"] == 5 - 1
    await gm("act", what="Let go", character=holder)
    await gm.tap("Undo", moved)
    assert ((await places(line))["Ochodan"], await effects(line, held)) == (0, [])


async def test_no_change_of_target_parts_the_two_ends_of_a_hold(line):
    await put(line, "Pirate", 5)
    await line.gm("fight add", who="Zed", level="Fair", distance=1)
    card = await line.ann("attack", target="Pirate", dice="-4 +4")
    await line.gm("act", what="Grapple", character="Pirate", target="Ochodan", dice="+4 -4")
    assert "too far away" in (await change(line.ann, card, "Another target", "Zed", True)).text
    await line.gm("effect remove", target="Ochodan", name="Grappled")
    await change(line.ann, card, "Another target", "Zed")
    assert (await places(line))["Ochodan"] == 0


@pytest.mark.parametrize(
    ("command", "options"), [("damage", {"amount": 30}), ("effect add", {"name": "Asleep"})]
)
async def test_no_redo_fells_a_holder_and_leaves_the_hold(near, command, options):
    await near.gm(command, target="Ochodan", **options)
    undone = await near.gm("undo")
    await near.ann("act", what="Grapple", target="Pirate", dice="+4 -4")
    assert "can't act" in (await near.gm.tap("Redo", undone, refused=True)).text
    await near.ann("act", what="Let go")
    await near.gm.tap("Redo", undone)


async def test_a_hold_that_a_gm_forced_from_afar_blocks_no_undo(line):
    gm = line.gm
    blow = await gm("damage", target="Ochodan", amount=1)
    await gm("act", what="Grapple", character="Ochodan", target="Pirate", dice="+4 -4", force=True)
    await gm.tap("Undo", blow)
    await put(line, "Pirate", 1)
    await gm("undo")
    assert ((await places(line))["Pirate"], await effects(line, "Pirate")) == (10, ["Grappled"])


@pytest.mark.parametrize("another_fight", [False, True])
@pytest.mark.parametrize(
    "leaving", [("act", {"what": "Flee"}), ("fight remove", {"who": "Ochodan"})]
)
async def test_a_closing_attack_is_undone_once_its_fight_is_over(line, leaving, another_fight):
    await put(line, "Pirate", 4)
    card = await line.ann("attack", target="Pirate", dice="+4 -4")
    assert await line.wounds("Pirate") != []
    await line.ann(leaving[0], **leaving[1])
    await line.gm("fight end")
    if another_fight:
        await line.gm("fight start", distance=10)
        await put(line, "Ochodan", 3)
    await line.gm.tap("Undo", card)
    assert await line.wounds("Pirate") == []
    assert not another_fight or (await places(line))["Ochodan"] == 3
