"""`/redo`, the Redo button, and what an undo says that it took."""

from tests.table.fighting import change, points, tap_late, turns


async def xp(server, name="Ochodan"):
    return (await server.export(name))["xp"]


async def test_an_undo_says_that_it_passed_over_rolls_and_redo_puts_it_back(party):
    await party.gm("award", xp=3)
    await party.ann("roll")
    await party.bob("roll", what="Bow")
    answer = await party.gm("undo")
    assert "passed over 2 rolls" in answer.text
    assert await xp(party) == 0
    assert "gm redid: " in (await party.gm.tap("Redo", answer)).text
    assert "redone already" in (await party.gm.tap("Redo", answer, refused=True)).text
    assert await xp(party) == 3


async def test_a_secret_roll_that_is_passed_over_is_mentioned_only_in_private(party):
    await party.gm("award", xp=3)
    await party.gm("roll", secret=True)
    answer = await party.gm("undo")
    (aside,) = answer.result.followups
    assert "passed over" not in answer.text
    assert (aside.flags.ephemeral, "a roll" in aside.embeds[0].description) == (True, True)


async def test_a_player_redoes_the_sheet_that_their_undo_took(table):
    await table.ann.sheet("Name: Wren; Skills: Bow Great; Notes: A long tale")
    sheet = await table.export("Wren")
    await table.ann("roll")
    assert "passed over a roll" in (await table.ann("undo")).text
    await table.restart()
    await table.bob.refusal("redo")
    await table.ann("redo")
    assert await table.export("Wren") == sheet


async def test_redo_walks_back_up_a_run_of_undos(party):
    for amount in (1, 2, 4):
        await party.gm("award", xp=amount)
    answers = [await party.gm("undo") for _ in range(3)]
    assert "earlier" in (await party.gm.tap("Redo", answers[0], refused=True)).text
    for total in (1, 3, 7):
        await party.gm("redo")
        assert await xp(party) == total
    assert "no undo" in await party.gm.refusal("redo")


async def test_undo_after_a_redo_takes_what_was_redone(party):
    await party.gm("award", xp=3)
    await party.gm("undo")
    await party.gm("damage", target="Leena", amount=3)
    await party.gm("redo")
    await party.gm("undo")
    assert (await xp(party), await party.wounds("Leena")) == (0, ["Lethal Moderate"])


async def test_redo_never_overwrites_a_later_change(party):
    await party.gm("award", xp=3)
    await party.gm("undo")
    await party.gm("award", xp=1, character="Leena")
    assert "has built on that" in await party.gm.refusal("redo")
    assert (await xp(party), await xp(party, "Leena")) == (0, 1)


async def test_a_player_cannot_redo_what_a_gm_undid(party):
    await party.ann("effect add", target="Ochodan", name="Aiming", modifier=3)
    answer = await party.gm("undo")
    await party.ann.tap("Redo", answer, refused=True)
    await party.ann.refusal("redo")


async def test_undo_names_the_version_that_it_removed_and_redo_restores_that(fight):
    card = await fight.ann("attack", target="Pirate", dice="0 0 0")
    await change(fight.ann, card, "Another target", "Leena")
    await fight.ann("fudge", roll="damage", change=1)
    shown = fight.ann.now(card).embed
    answer = await fight.gm.tap("Undo", card)
    assert "gm undid: Ochodan attacked Leena: Major wound" in answer.text
    assert fight.ann.now(card).title.startswith("Undone: Ochodan hits Leena")
    await turns(fight, 1)
    assert "Ochodan attacked Leena: Major wound" in (await fight.gm.tap("Redo", answer)).text
    assert fight.ann.now(card).embed == shown
    assert (await fight.wounds("Leena"), await points(fight, "Ochodan")) == (["Lethal Major"], 2)


async def test_undoing_a_revision_says_how_the_blow_now_stands(party):
    await party.ann("attack", target="Pirate", dice="0 0 0")
    await party.ann("fudge", roll="damage", change=1)
    answer = await party.ann("undo")
    assert "It now stands as: Ochodan attacked Pirate: Moderate wound" in answer.text
    await party.ann("fudge", roll="attack", change=-1)
    await party.ann.tap("Redo", answer, refused=True)
    assert await points(party, "Ochodan") == 2


async def test_a_tapped_attack_that_was_made_afresh_is_not_redone_too(fight):
    panel = await fight.ann.tap("Attack")
    await fight.ann.tap("Pirate", panel)
    await fight.gm("undo")
    await fight.gm("redo")
    await tap_late(fight.ann, "Pirate", panel, refused=True)
    answer = await fight.gm("undo")
    await tap_late(fight.ann, "Pirate", panel)
    assert "afresh" in (await fight.gm.tap("Redo", answer, refused=True)).text


async def test_a_secret_change_is_undone_and_redone_in_private(table):
    await table.gm.sheet("Name: Duke Orsin")
    assert (await table.gm("undo")).private
    assert (await table.gm("redo")).private
    assert "Orsin" not in (await table.ann("history")).text


async def test_a_former_gm_undoes_nothing_that_they_did_as_one(party):
    await party.gm("campaign gm", member=party.ann.actor)
    await party.ann("award", xp=3)
    await party.gm("campaign gm", member=party.ann.actor, remove=True)
    assert "no longer yours" in await party.ann.refusal("undo")
    await party.gm("undo")
    await party.ann("campaign gm", member=party.ann.actor, remove=True)
    assert "no longer yours" in await party.ann.refusal("undo")


async def test_a_player_undoes_nothing_on_a_character_who_has_been_handed_on(party):
    await party.ann("character set", trait="Sword", level="+3")
    await party.gm("character assign", player=party.bob.actor, character="Ochodan")
    assert "no longer yours" in await party.ann.refusal("undo")


async def test_nothing_is_redone_across_an_erasure_and_no_redo_keeps_the_name(party):
    await party.bob("effect add", target="Leena", name="Aiming")
    await party.gm("undo")
    await party.gm("redo")
    await party.gm("fight start")
    await party.gm("undo")
    await party.bob.tap("Erase it", await party.bob.tap("Erase…", await party.bob("privacy")))
    await party.gm.refusal("redo")
    assert "Aiming" not in (await party.gm("history")).text
