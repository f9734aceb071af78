"""Attacks and spells from the tracker. With blank dice, each result is the bare level."""

import pytest

from tests.table.fighting import roll_blanks, tap_late, turns


@pytest.fixture(autouse=True)
def blanks(fight):
    roll_blanks(fight)
    fight.taps = 0


async def test_an_attack_takes_two_taps(fight):
    panel = await fight.ann.tap("Attack")
    assert panel.private
    assert panel.targets == ["Pirate", "Leena"]
    card = await fight.ann.tap("Pirate", panel)
    assert not card.private
    assert (card.number("Relative degree"), card.number("Damage factor")) == (2 - 1, 1 + 3)
    assert card.buttons == ["Next", "Fudge point", "Change", "Details", "Undo"]
    assert fight.taps == 2


async def test_another_weapon_takes_a_third_and_is_remembered(fight):
    panel = await fight.ann.pick("Weapon", "Club", await fight.ann.tap("Attack"))
    assert (await fight.ann.tap("Pirate", panel)).number("Relative degree") == -2 - 1
    assert fight.taps == 3
    assert (await fight.ann.tap("Attack")).title == "Ochodan attacks with Club"


async def test_a_gm_acts_for_whoever_has_the_turn_and_a_player_as_their_own(fight):
    assert (await fight.gm.tap("Attack")).title.startswith("Ochodan")
    await turns(fight, 1)
    assert (await fight.gm.tap("Attack")).title == "Pirate attacks with Scimitar"
    assert (await fight.bob.tap("Attack")).title.startswith("Leena")
    assert "Scimitar" in (await fight.gm.tap("Sheet")).text
    assert "Scimitar" not in (await fight.bob.tap("Sheet")).text
    assert "/character new" in (await fight.member("cat").tap("Attack", refused=True)).text


async def test_a_spell_takes_three_taps(fight):
    await fight.gm("fight add", who="Mage", initiative=3)
    await turns(fight, 1)
    fight.taps = 0
    card = await fight.gm.tap("Leena", await fight.gm.tap("Fire", await fight.gm.tap("Cast")))
    assert (card.number("Relative degree"), card.number("Damage factor")) == (1, 2)
    assert fight.taps == 3
    assert "can cast nothing" in (await fight.ann.tap("Cast", refused=True)).text


async def test_a_double_tap_attacks_once_unless_the_attack_was_undone(fight):
    panel = await fight.ann.tap("Attack")
    await fight.ann.tap("Pirate", panel)
    await tap_late(fight.ann, "Pirate", panel, refused=True)
    assert await fight.wounds("Pirate") == ["Lethal Moderate"]
    await fight.gm("undo")
    await tap_late(fight.ann, "Leena", panel)


async def test_a_panel_outlives_a_restart_but_not_its_turn(fight):
    first, second = await fight.ann.tap("Attack"), await fight.ann.tap("Attack")
    await fight.restart()
    await fight.ann.tap("Pirate", first)
    await turns(fight, 1)
    assert "moved on" in (await fight.ann.tap("Pirate", second, refused=True)).text


async def test_targets_come_in_pages_with_the_fallen_last(fight):
    await fight.gm("fight add", who="Rat", count=80)
    await fight.gm("damage", target="Pirate", amount=9)
    panel = await fight.ann.tap("Attack")
    assert panel.choices("Rat 26 to Rat 50") == [f"Rat {n}" for n in range(26, 51)]
    panel = await fight.ann.tap("More", panel)
    assert panel.targets[-4:] == ["Rat 80", "Leena", "Pirate (out)", "Previous"]


async def test_a_mob_attacks_with_a_tap_each(fight):
    await fight.gm("fight add", who="Pirate", count=7, initiative=3, together=True)
    await fight.gm("damage", target="Pirate 2", amount=9)
    await turns(fight, 1)
    panel = await fight.gm.tap("Attack")
    assert (await fight.gm.tap("Next attackers", await fight.gm.tap("Attack"))).menu("Pirate 7")
    for number in (1, 3, 4, 5):
        card = await fight.gm.pick(f"Pirate {number}", "Leena" if number < 5 else "Ochodan", panel)
        assert card.title.startswith(f"Pirate {number} hits")
        panel = fight.gm.seen()[-1]
    await fight.gm.pick("Pirate 6", "Ochodan", panel)
    assert await fight.wounds("Leena") == ["Lethal Trivial"] * 3
    assert await fight.wounds("Ochodan") == ["Lethal Trivial"] * 2
    assert await turns(fight, 1) == ["Pirate"]


async def test_the_attack_panel_delivers_the_spell_that_was_picked(fight):
    await fight.gm("character add", item="Magical Power", character="Ochodan")
    await fight.ann("character set", trait="Domains", level="Magic")
    await fight.ann("character add", item="Nail x2")
    for spell in ("Heal", "Magic Drain"):
        await fight.ann("magic infuse", spell=spell, item="Nail", material="Metal")
    await fight.ann("character set", trait="Sword", level="+12")
    panel = await fight.ann.tap("Attack")
    panel = await fight.ann.pick("Weapon", "✦ Long Sword with Nail: Magic Drain", panel)
    await fight.ann.tap("Pirate", panel)
    assert [each["spell"] for each in (await fight.export("Ochodan"))["infusions"]] == ["Heal"]


async def test_any_of_a_crowd_is_two_taps_away(fight):
    await fight.gm("fight add", who="Goblin", count=60, initiative=-9)
    panel = await fight.ann.tap("Attack")
    card = await fight.ann.pick("Goblin 51 to", "Goblin 55", panel)
    assert "Goblin 55" in card.title


async def test_cast_takes_a_mob_one_by_one(fight):
    await fight.gm.sheet("Name: Witch; Gifts: Magical Power; Domains: Animal")
    await fight.gm("fight add", who="Witch", count=20, together=True, initiative=3)
    await fight.ann.tap("Next")
    await fight.gm("damage", target="Witch 2", amount=9)
    for caster in ("Witch 1 ", "Witch 3 "):
        panel = await fight.gm.tap("Fire", await fight.gm.tap("Cast"))
        assert (await fight.gm.pick("Leena to", "Leena", panel)).title.startswith(caster)
