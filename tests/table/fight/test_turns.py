"""`/fight` as the roster changes. The order is Ochodan +4, Pirate +2, Leena 0."""

import pytest

from tests.table.fighting import pinged, roll_blanks, tap_late, turns


async def test_next_is_for_a_gm_and_whoever_has_the_turn(fight):
    await fight.bob.tap("Next", refused=True)
    await fight.ann.tap("Next")
    await fight.ann.tap("Next", refused=True)
    assert await turns(fight, 2) == ["Leena", "Ochodan"]
    assert fight.round() == 2


@pytest.mark.parametrize("command", ["add", "move", "reveal", "reroll", "remove", "note", "delay"])
async def test_a_player_cannot_order_an_npc_about(fight, command):
    await fight.ann.refusal(f"fight {command}", who="Pirate")


async def test_two_people_press_next_and_the_turn_moves_once(fight):
    tracker = fight.tracker()
    await fight.ann.tap("Next", tracker)
    await tap_late(fight.gm, "Next", tracker, refused=True)
    assert "▶ `+2` ▰▰▰▰ Pirate" in (await fight.gm("fight show")).text


async def test_an_empty_fight_says_what_to_do(table):
    assert "/fight add" in (await table.gm("fight start")).text
    assert "Nobody in this fight can act" in await table.gm.refusal("fight next")
    assert "no earlier turn" in await table.gm.refusal("fight back")


async def test_whoever_is_out_is_skipped_until_healed(fight):
    await fight.gm("damage", target="Pirate", amount=9)
    assert await turns(fight, 2) == ["Leena", "Ochodan"]
    await fight.gm("heal", target="Pirate")
    assert await turns(fight, 1) == ["Pirate"]


async def test_leaving_on_ones_own_turn_passes_it_on_with_a_ping(fight):
    await turns(fight, 1)
    answer = await fight.gm("fight remove", who="Pirate")
    assert "Pirate leaves the fight" in answer.text
    assert pinged(fight, answer) == [fight.bob.id]
    await fight.gm("fight back")
    assert fight.turn() == "Ochodan"
    assert await turns(fight, 2) == ["Leena", "Ochodan"]


async def test_a_delay_waits_for_the_round_or_for_someone_and_back_reverses_it(fight):
    await fight.ann("fight delay")
    assert (fight.turn(), fight.order()) == ("Pirate", ["Pirate", "Leena", "Ochodan"])
    await fight.gm("fight back")
    assert (fight.turn(), fight.order()) == ("Ochodan", ["Ochodan", "Pirate", "Leena"])
    await fight.ann("fight delay", after="Pirate")
    assert await turns(fight, 3) == ["Ochodan", "Leena", "Pirate"]


async def test_going_back_lets_a_forgotten_foe_act(fight):
    await turns(fight, 1)
    await fight.gm("fight add", who="Wolf", initiative=3)
    await fight.gm("fight back")
    assert await turns(fight, 2) == ["Wolf", "Pirate"]


async def test_going_back_finds_a_mob_whose_leader_has_fled(fight):
    await fight.gm("fight add", who="Rat", count=3, initiative=3, together=True)
    assert await turns(fight, 2) == ["Rat 1", "Pirate"]
    await fight.gm("fight remove", who="Rat 1")
    await fight.gm("fight back")
    assert fight.turn() == "Rat 2"


async def test_a_latecomer_joins(fight):
    cat = fight.member("cat")
    await cat.sheet("Name: Daleem")
    await cat("fight join", initiative=1)
    assert "already" in await cat.refusal("fight join")
    assert await turns(fight, 3) == ["Pirate", "Daleem", "Leena"]


async def test_a_move_or_a_reroll_gives_nobody_a_second_turn(fight):
    await turns(fight, 1)
    await fight.gm("fight move", who="Ochodan", after="Leena")
    await fight.gm("fight reroll")
    assert await turns(fight, 1) == ["Leena"]
    assert sorted(await turns(fight, 3)) == ["Leena", "Ochodan", "Pirate"]
    assert fight.round() == 2


@pytest.mark.parametrize(
    ("option", "second_round"),
    [("rolled", ["Pirate", "Leena", "Ochodan"]), ("each_round", ["Leena", "Ochodan", "Pirate"])],
)
async def test_initiative_is_rolled_once_or_each_round(party, option, second_round):
    roll_blanks(party)
    await party.gm("campaign option", name="initiative", value=option)
    for who, luck in (("Leena", "+2"), ("Ochodan", "+1")):
        await party.gm("character set", trait="Luck", level=luck, character=who)
    await party.gm("fight start")
    await party.gm("fight add", who="Pirate", initiative=9)
    assert await turns(party, 3) == ["Pirate", "Leena", "Ochodan"]
    last = party.tracker().text
    assert await turns(party, 1) == second_round[:1]
    assert party.order() == second_round
    await party.gm("fight back")
    assert party.tracker().text == last


async def test_fixed_initiative_is_the_bare_trait(party):
    await party.gm("campaign option", name="initiative", value="fixed")
    await party.bob("character set", trait="Luck", level="+2")
    await party.gm("fight start")
    await party.gm("fight add", who="Pirate", count=6)
    await party.gm("fight reroll")
    assert "`+2` ▰▰▰▰ Leena" in party.tracker().text
    assert party.tracker().text.count("` 0`") == 7


async def test_similar_names_never_collide(fight):
    await fight.gm("fight add", who="Bandit", count=12)
    await fight.gm("fight remove", who="bandit  1")
    assert "isn't in this fight" in await fight.gm.refusal("fight remove", who="Bandit 1")
    assert "Did you mean" in await fight.gm.refusal("fight remove", who="Band")
    assert {"Bandit 10", "Bandit 11", "Bandit 12"} < set(fight.order())
    assert (await fight.gm.offered("attack", "target", "Bandit 1"))[0] == "Bandit 1"


async def test_copies_are_numbered_on_and_a_number_is_never_doubled(fight):
    await fight.gm("fight add", who="Wolf")
    await fight.gm("fight add", who="Wolf")
    assert "already" in await fight.gm.refusal("fight add", who="Wolf 1")
    await fight.gm("fight add", who="Wolf 1", count=2)
    wolves = sorted(name for name in fight.order() if "Wolf" in name)
    assert wolves == ["Wolf", "Wolf 1", "Wolf 2", "Wolf 3"]


async def test_two_channels_each_get_their_own_wolf_but_share_no_sheet(fight):
    gm = fight.gm.at(fight.guild.create_text_channel("cellar"))
    await fight.gm("fight add", who="Wolf")
    await gm("fight start")
    assert "Wolf 1" in (await gm("fight add", who="Wolf")).text
    assert "another channel" in await gm.refusal("fight add", who="Leena")


async def test_the_end_puts_copies_away_and_keeps_sheets(fight):
    await fight.gm("fight add", who="Pirate", count=2)
    await fight.gm("fight end")
    assert await fight.gm.offered("attack", "target", "Pir") == ["Pirate"]


async def test_a_minion_is_out_after_one_real_wound(fight):
    await fight.gm("fight add", who="Bandit", initiative=3, minion=True)
    await fight.gm("damage", target="Bandit", amount=3)
    assert await turns(fight, 1) == ["Pirate"]
