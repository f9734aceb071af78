"""Hidden combatants and secret rolls. Morwen is hidden, and acts just after Ochodan."""

import pytest

from tests.table.fighting import all_seen, change, pinged, spend, turns


@pytest.fixture
async def ambush(fight):
    await fight.gm.sheet("Name: Morwen; Skills: Morwen's Sting +1; Weapons: Morwen's Sting (+3)")
    await fight.gm("fight add", who="Morwen", initiative=3, hidden=True)
    yield fight
    for player in (fight.ann, fight.bob):
        for command in ("history", "campaign recap", "character list"):
            await player(command)
        assert "Morwen" not in all_seen(player)


async def test_a_hidden_turn_shows_no_marker_and_only_the_gm_is_told(ambush):
    answer = await ambush.gm.tap("Next")
    assert (ambush.turn(), pinged(ambush, answer)) == (None, [])
    assert "turn of Morwen" in ambush.gm.seen()[-1].text
    assert "▶ `+3` ▰▰▰▰ Morwen 🔺 · hidden" in (await ambush.gm("fight show", private=True)).text
    await ambush.ann("fight show", private=True)
    await ambush.ann.tap("Next", refused=True)
    assert (await ambush.ann.tap("Attack")).targets == ["Pirate", "Leena"]


async def test_a_player_who_takes_back_their_next_learns_nothing(ambush):
    await ambush.ann.tap("Next")
    await ambush.ann("undo")
    assert ambush.turn() == "Ochodan"


async def test_to_a_player_the_name_matches_nothing(ambush):
    for command, option in (("attack", "target"), ("fight delay", "after"), ("odds", "target")):
        assert "Morwen" not in await ambush.ann.offered(command, option, "Mor")
        assert "matches" in await ambush.ann.refusal(command, **{option: "morwen"})
        await ambush.ann.refusal(command, **{option: "Morwe"})


async def test_the_hidden_act_as_someone_through_revision_and_undo(ambush):
    await turns(ambush, 1)
    card = await ambush.gm("attack", target="Leena", dice="0 0 0")
    assert card.title == "Someone hits Leena: Moderate wound"
    await ambush.bob.tap("Details", card)
    await spend(ambush.bob, card, "Defence +1 → miss")
    await change(ambush.gm, card, "Another target", "Ochodan")
    await ambush.gm("fudge", roll="attack", change=1)
    assert "Morwen" in (await ambush.gm.tap("Details", card)).text
    await ambush.gm.tap("Undo", card)


async def test_what_befalls_the_hidden_stays_off_the_record(ambush):
    card = await ambush.ann("attack", target="Pirate", dice="4 0 0")
    await change(ambush.gm, card, "Another target", "Morwen")
    assert (await ambush.gm("damage", target="Morwen", amount=1)).private
    assert "marked again" not in (await ambush.ann("fudge", roll="damage", change=1)).text
    await ambush.gm("undo")
    await ambush.gm("heal", target="Morwen")
    assert "Something since" in (await ambush.ann.tap("Fudge point", card, refused=True)).text
    await ambush.ann.refusal("fudge", roll="damage", change=1)
    await ambush.gm("damage", target="Morwen, Leena", amount=1)
    await ambush.gm("effect add", target="Leena", name="Hex", until="Morwen")
    await ambush.gm("check", trait="Speed", who="Morwen, Leena")
    await ambush.gm.tap("Roll the rest")
    await ambush.gm("fight note", who="Morwen", text="Morwen waits")
    await ambush.gm("fight reroll", who="Morwen")
    await ambush.gm("fight delay", who="Morwen")
    await ambush.gm("fight remove", who="Morwen")
    await ambush.gm("undo")
    await ambush.gm("fight end")


async def test_revealing_puts_them_on_the_tracker_and_in_reach(fight):
    await fight.gm("fight add", who="Witch", initiative=3, hidden=True)
    assert await fight.gm.offered("fight reveal", "who") == ["Witch"]
    assert await fight.ann.offered("fight reveal", "who") == []
    await turns(fight, 1)
    await fight.gm("fight reveal", who="Witch")
    assert fight.turn() == "Witch"
    assert await fight.ann.offered("attack", "target", "wit") == ["Witch"]


async def test_a_gms_secret_roll_as_a_players_character_leaves_them_no_trace(party):
    before = await party.export("Leena"), all_seen(party.bob), (await party.bob("history")).text
    card = await party.gm("roll", what="Searching", character="Leena", secret=True, dice="4")
    assert (card.private, card.number("Result")) == (True, 4 - 2)
    assert await party.export("Leena") == before[0]
    assert all_seen(party.bob) == f"{before[1]}\n{before[2]}"
    assert (await party.bob("history")).text == before[2]
    assert "no roll" in await party.bob.refusal("fudge", roll="check", change=1)
    assert "(secret)" in (await party.gm("history")).text
    assert "Nothing of note" in (await party.gm("campaign recap")).text


async def test_a_players_secret_roll_stays_secret_when_it_is_revised_and_undone(party):
    before = all_seen(party.bob)
    await party.ann("roll", what="Sword", secret=True, dice="0")
    assert (await party.ann("fudge", roll="check", change=1)).number("Result") == 3
    await party.ann("undo")
    assert all_seen(party.bob) == before


async def test_a_machines_export_leaves_out_a_hidden_occupant(fight):
    await fight.gm("campaign option", name="armour_scale", value="on")
    await fight.gm("fight add", who="Spy", level="Good", hidden=True)
    await fight.gm("machine make", name="Ochodan", mass=10, build="Robot")
    await fight.gm("machine board", machine="Ochodan", who="Spy, Leena")
    export = await (await fight.ann("character export")).message.attachments[0].read()
    assert b"Leena" in export
    assert b"Spy" not in export
