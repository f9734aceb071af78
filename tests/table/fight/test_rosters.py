"""Prepared fights, improvised foes, and one blow for several targets."""

import pytest

from tests.table.fighting import all_seen, turns


async def test_a_prepared_fight_is_private_and_starts_in_one_step(party):
    roster = "Bandit x2 together init 9; Pirate init 8; Mage hidden; Doorman level Good init 7"
    assert (await party.gm("fight prepare", name="Betrayal", roster=roster)).private
    assert await party.gm.offered("fight start", "name") == ["Betrayal"]
    assert await party.ann.offered("fight start", "name") == []
    await party.ann.refusal("fight prepare", name="Betrayal")
    await party.gm("fight start", name="betrayal")
    assert party.order()[:4] == ["Bandit 1", "Bandit 2", "Pirate", "Doorman"]
    assert sorted(party.order()[4:]) == ["Leena", "Ochodan"]
    assert await turns(party, 2) == ["Bandit 1", "Pirate"]
    await party.gm("fight end")
    for command in ("history", "campaign recap"):
        await party.ann(command)
    assert "Mage" not in all_seen(party.ann)
    assert "Betrayal" not in all_seen(party.ann)


async def test_one_undo_takes_the_whole_start_back_and_the_roster_is_kept(party):
    await party.gm("fight prepare", name="Ambush", roster="Bandit x3")
    await party.gm("fight start", name="Ambush")
    await party.gm("undo")
    assert await party.gm.offered("attack", "target") == ["Ochodan", "Leena", "Pirate"]
    await party.gm("fight start", name="Ambush")
    assert len(party.order()) == 5


@pytest.mark.parametrize(
    ("roster", "cause"),
    [
        ("Bandti x2", "Did you mean Bandit"),
        ("Leena", "party joins by itself"),
        ("Pirate; Pirate", "listed twice"),
        ("Wolf x0", "count"),
    ],
)
async def test_a_roster_is_checked_when_it_is_saved_and_the_text_is_kept(party, roster, cause):
    refusal = await party.gm("fight prepare", name="Ambush", roster=roster, refused=True)
    assert cause in refusal.text
    form = await party.gm.form_from("Fix it", refusal)
    assert form.boxes == {"name": "Ambush", "roster": roster}
    await form.submit(roster="Wolf")


async def test_a_roster_is_edited_in_a_form_and_deleted(party):
    await party.gm("fight prepare", name="Ambush", roster="Wolf")
    assert "Did you mean Ambush" in await party.gm.refusal("fight start", name="Ambsuh")
    form = await party.gm.form("fight prepare", name="ambush")
    assert form.boxes["roster"] == "Wolf"
    await party.restart()
    assert "Wolf ×2, Bear" in (await form.submit(roster="Wolf x2\nBear")).text
    await party.gm("fight prepare", name="Ambush", delete=True)
    assert (await party.gm("fight start", name="Ambush")).title == "Round 1 · Ambush"


async def test_an_improvised_foe_rolls_everything_at_its_level_and_adds_no_damage(fight):
    await fight.gm("fight add", who="Doorman", level="Great", count=2)
    card = await fight.gm("attack", target="Leena", character="Doorman 2", dice="0 0 1")
    assert (card.number("Relative degree"), card.number("Damage factor")) == (2, 1)
    card = await fight.ann("attack", target="Doorman 1", dice="0 0")
    assert card.number("Relative degree") == 0


async def test_an_opponent_with_a_level_needs_no_sheet_and_can_be_fudged(party):
    card = await party.ann("oppose", trait="Fitness", target="the door", level="Good", dice="0 0")
    assert card.title == "Ochodan ties with the door"
    await party.ann("fudge", roll="check", change=1)
    assert party.ann.now(card).title == "Ochodan beats the door"
    assert await party.gm.offered("attack", "target", "door") == []


async def test_a_rockfall_is_one_card_and_one_undo(fight):
    await fight.gm("fight add", who="Bandit")
    card = await fight.gm("damage", target="party, Bandit", amount=3, soak=True)
    assert card.numbers("Damage factor") == [3, 3, 3 - 1]
    await fight.gm.tap("Undo", card)
    assert "▱" not in fight.tracker().text


async def test_a_spell_at_several_has_a_defence_each_and_each_may_fudge_their_own(fight):
    await fight.gm("fight add", who="Mage")
    card = await fight.gm("cast", spell="Fire", target="party", character="Mage", dice="0 -1 1 0 0")
    assert card.numbers("Relative degree") == [2, 1]
    await fight.bob("fudge", roll="defence", change=1)
    assert fight.bob.now(card).numbers("Relative degree") == [2, 0]
    assert (await fight.wounds("Ochodan"), await fight.wounds("Leena")) == (["Lethal Moderate"], [])
    await fight.gm.tap("Undo", card)
    assert "▱" not in fight.tracker().text
