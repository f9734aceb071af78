"""Acts out of turn, and second ones. The order is Ochodan, Pirate, Leena, from Ochodan's turn."""

import pytest

from tests.rules.sandbox import CASTER
from tests.table.fighting import all_seen, change, roll_blanks, turns

OUT, SECOND = "out of turn", "second action"


def remarks(card):
    return [words for words in (OUT, SECOND) if words in card.text]


async def miss(member, target="Pirate", **options):
    return await member("attack", target=target, dice="-4 4", **options)


async def test_each_turn_has_one_act(fight):
    assert [remarks(await miss(fight.ann)) for _ in range(3)] == [[], [SECOND], [SECOND]]
    assert [remarks(await miss(fight.bob)) for _ in range(2)] == [[OUT], [OUT, SECOND]]
    await turns(fight, 1)
    assert remarks(await miss(fight.ann)) == [OUT]
    await turns(fight, 1)
    assert remarks(await miss(fight.bob)) == []
    await turns(fight, 1)
    assert remarks(await miss(fight.ann)) == []


async def test_there_are_no_turns_outside_a_fight_or_before_the_first_next(party):
    assert [remarks(await miss(party.ann)) for _ in range(2)] == [[], []]
    await party.gm("fight start")
    await party.gm("fight add", who="Ochodan", initiative=20)
    assert [remarks(await miss(party.ann)) for _ in range(2)] == [[], []]
    await turns(party, 1)
    assert remarks(await miss(party.ann)) == []
    assert remarks(await miss(party.gm, "Leena", character="Pirate")) == []  # not on the tracker


async def test_an_undone_act_does_not_count(fight):
    first, second = await miss(fight.ann), await miss(fight.ann)
    await fight.gm.tap("Undo", first)
    await fight.gm.tap("Undo", second)
    assert remarks(await miss(fight.ann)) == []


async def test_a_turn_that_is_put_off_or_gone_back_to_is_the_same_turn(fight):
    await miss(fight.ann)
    await turns(fight, 1)
    await fight.gm("fight back")
    assert remarks(await miss(fight.ann)) == [SECOND]
    await fight.ann("fight delay")
    assert await turns(fight, 2) == ["Leena", "Ochodan"]
    assert remarks(await miss(fight.ann)) == [SECOND]


async def test_the_remark_outlasts_the_turn_and_every_revision(fight):
    await miss(fight.bob)
    card = await miss(fight.bob)
    await turns(fight, 2)
    await change(fight.bob, card, "Another target", "Ochodan")
    assert remarks(fight.bob.now(card)) == [OUT, SECOND]
    await fight.bob("fudge", roll="attack", change=1)
    await fight.restart()
    assert remarks(fight.bob.now(card)) == [OUT, SECOND]
    assert remarks(await fight.ann.tap("Details", card)) == [OUT, SECOND]
    assert remarks(await miss(fight.bob)) == []


async def test_a_panel_and_another_channel_remark_alike(fight):
    roll_blanks(fight)
    aside = fight.guild.create_text_channel("aside")
    assert remarks(await miss(fight.bob.at(aside))) == [OUT]
    await miss(fight.ann.at(aside))
    await fight.ann.tap("Pirate", await fight.ann.tap("Attack", fight.tracker()))
    assert remarks(next(c for c in reversed(fight.bob.seen()) if "Undo" in c.buttons)) == [SECOND]


async def test_each_of_a_mob_is_in_turn(fight):
    await fight.gm("fight add", who="Wolf", count=2, together=True, initiative=3)
    await turns(fight, 1)
    found = [remarks(await miss(fight.gm, "Leena", character=f"Wolf {n}")) for n in (2, 1, 2)]
    assert found == [[], [], [SECOND]]


async def test_spells_infusions_and_treatments_are_acts(fight):
    await fight.gm.sheet(f"Name: Mage; {CASTER}; Domains: Magic, Darkness")
    await fight.gm("fight add", who="Mage", initiative=-5)
    await fight.gm("damage", target="Leena", amount=3)
    for command, options in [
        ("cast", {"spell": "Fire", "character": "Mage"}),
        ("magic infuse", {"spell": "Fire", "item": "Pin", "material": "Wood", "character": "Mage"}),
        ("heal", {"target": "Leena", "healer": "Mage"}),
    ]:
        found = [remarks(await fight.gm(command, dice="-4", **options))]
        found.append(remarks(await miss(fight.gm, character="Mage")))
        assert found == [[OUT], [OUT, SECOND]]
        await turns(fight, 4)


async def test_plain_rolls_and_damage_are_not_acts(fight):
    for member in (fight.ann, fight.bob):
        assert remarks(await member("roll", what="Sword")) == []
        assert remarks(await member("oppose", trait="Sword", target="Pirate")) == []
    assert remarks(await fight.gm("damage", target="Leena", amount=1)) == []
    assert remarks(await miss(fight.ann)) == []


async def test_a_card_too_large_to_show_in_full_keeps_the_remark(fight):
    await fight.gm.sheet(f"Name: Mage; {CASTER}; Domains: Magic")
    await fight.gm("fight add", who="Mage", initiative=-5)
    await fight.gm("fight add", who="Wolf", count=20, initiative=-6)
    wolves = ", ".join(f"Wolf {n}" for n in range(1, 21))
    card = await fight.gm("cast", spell="Fire", character="Mage", target=wolves, modifier=9)
    assert remarks(card) == [OUT]


async def test_only_a_gm_is_told_of_a_hidden_combatants_timing(fight):
    await fight.gm.sheet("Name: Morwen")
    await fight.gm("fight add", who="Morwen", initiative=3, hidden=True)
    cards = [await miss(fight.gm, "Leena", character="Morwen") for _ in range(2)]
    assert [remarks(card) for card in cards] == [[], []]
    assert remarks(await fight.bob.tap("Details", cards[1])) == []
    assert remarks(await fight.gm.tap("Details", cards[1])) == [OUT, SECOND]

    await turns(fight, 1)
    assert (await miss(fight.bob)).fields("Note") == ["Leena acts out of turn."]
    assert "Morwen" not in all_seen(fight.bob)


@pytest.mark.parametrize("ruleset", ["wilderlands", "fudge"])
async def test_other_rulesets_say_it_once(server, ruleset):
    await server.gm("campaign start", name="Elsewhere", ruleset=ruleset)
    await server.ann.sheet("Name: Ulf")
    await server.gm.sheet("Name: Pirate")
    await server.gm("fight start")
    await turns(server, 1)
    await miss(server.ann)
    card = await miss(server.ann)
    assert (remarks(card), card.text.count("second")) == ([SECOND], 1)
