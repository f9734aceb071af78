"""Conditions: what each does, what it forbids, and how it ends.

In the fight, Ochodan has Sword +2 and Speed 0, and the Pirate Sword +1 and Speed +1.
"""

import pytest

from tests.table.fighting import degree, roll_blanks, row, spend, tap_late, turns


async def give(fight, target, name, **options):
    return await fight.gm("effect add", target=target, name=name, **options)


async def test_what_each_does_to_attack_and_defence(fight):
    gm = fight.gm
    for name, attack, melee, ranged in [
        ("Prone", -1, -1, -1),
        ("Grappled", -1, -1, -1),
        ("Blinded", -2, -2, -2),
        ("Frightened", -1, -1, -1),
        ("In cover", 0, 0, 2),
    ]:
        await give(fight, "Pirate", name)
        await give(fight, "Pirate", name.lower())  # twice counts once
        assert await degree(gm, character="Pirate", target="Leena") == 1 + attack, name
        assert await degree(fight.ann, target="Pirate") == 2 - (1 + melee), name
        assert await degree(fight.bob, target="Pirate") == 1 - (1 + ranged), name
        check = await gm("roll", what="Sword", character="Pirate", dice="0")
        assert check.number("Result") == 1 - (name == "Frightened"), name
        await gm("effect remove", target="Pirate", name=name)


async def test_an_attack_is_any_spell_that_is_aimed_at_someone(party):
    sheet = "Name: Mage; Skills: Magical Control +2; Gifts: Magical Power; Domains: Animal"
    await party.gm.sheet(sheet)
    await give(party, "Mage", "Blinded")
    await give(party, "Leena", "In cover")
    cast = {"character": "Mage", "spell": "Fire"}
    assert (await party.gm("cast", **cast, dice="0")).number("Result") == 2
    assert await degree(party.gm, "cast", **cast, target="Leena") == (2 - 2) - 2


async def test_options_override_a_conditions_rules(fight):
    await give(fight, "Ochodan", "Prone", modifier=-3)
    assert await degree(fight.ann, target="Leena") == 2 - 3
    assert await degree(fight.bob, target="Ochodan") == 1 + 3
    await give(fight, "Ochodan", "Prone", applies_to="defence")
    assert await degree(fight.ann, target="Leena") == 2
    assert await degree(fight.bob, target="Ochodan") == 1 + 1
    await give(fight, "Ochodan", "Prone", until="removed")
    await fight.gm("fight end")
    assert await degree(fight.ann, target="Leena") == 2 - 1


async def test_melee_and_ranged_are_kinds_of_attack_unless_a_skill_has_the_name(party):
    await give(party, "party", "Fog", modifier=-2, applies_to="ranged")
    assert await degree(party.ann, target="Leena") == 2
    assert await degree(party.bob, target="Ochodan") == 1 - 2
    await party.ann("character set", trait="Melee", level="+1")
    await give(party, "Ochodan", "Drill", modifier=1, applies_to="melee")
    assert await degree(party.ann, target="Leena") == 2
    assert (await party.ann("roll", what="Melee", dice="0")).number("Result") == 1 + 1


async def test_a_name_that_is_nearly_a_conditions_is_pointed_out(party):
    assert "brings no rules. Stunned does" in (await give(party, "Leena", "Stun")).text
    assert await degree(party.bob, target="Ochodan") == 1
    assert "In cover" in await party.gm.offered("effect add", "name", "cov")


async def test_an_effect_from_before_conditions_keeps_its_numbers(table):
    old = '{"name": "Hob", "effects": [{"name": "Stunned", "modifier": -2}]}'
    await table.ann.sheet(old)
    await table.bob.sheet("Name: Nob")
    assert await degree(table.ann, target="Nob") == -2 - 2


async def test_stunned_lasts_through_the_next_turn_even_if_that_is_put_off(fight):
    gm = fight.gm
    await give(fight, "Pirate", "Stunned")
    assert await degree(fight.ann, target="Pirate") == 2 - (1 - 1)
    assert await turns(fight, 1) == ["Pirate"]
    for command, options in (("attack", {"target": "Leena"}), ("act", {"what": "Defend"})):
        assert "because of Stunned" in await gm.refusal(command, **options)
    assert await degree(gm, target="Leena", force=True) == 1
    await gm("fight delay")
    assert "Stunned" in row(fight, "Pirate")
    assert await turns(fight, 2) == ["Pirate", "Ochodan"]
    assert "Stunned" not in row(fight, "Pirate")
    await gm("fight back")
    assert "Stunned" in row(fight, "Pirate")


async def test_one_of_a_mob_is_stunned_through_the_mobs_turn(fight):
    await fight.gm("fight add", who="Rat", level="Fair", count=2, together=True, initiative=3)
    await give(fight, "Rat 2", "Stunned")
    await fight.gm.tap("Next")
    assert "Stunned" in await fight.gm.refusal("attack", character="Rat 2", target="Leena")
    assert "1 still to act" in (await fight.gm.tap("Attack")).text
    await fight.gm.tap("Next", fight.tracker())
    assert "Stunned" not in row(fight, "Rat 2")


async def test_a_sleeper_is_passed_over_until_wounded(fight):
    await give(fight, "Pirate", "Asleep")
    assert await turns(fight, 2) == ["Leena", "Ochodan"]
    card = await fight.ann("attack", target="Pirate", dice="-4")
    assert card.number("Relative degree") == 2 - 4 + 2
    assert "Asleep" in row(fight, "Pirate")
    await spend(fight.ann, card, "Attack +1 → hit")
    assert "Asleep has ended for Pirate" in fight.ann.now(card).text
    assert await turns(fight, 1) == ["Pirate"]
    await fight.gm.tap("Undo", card)
    assert "Asleep" in row(fight, "Pirate")


async def test_a_sleep_that_ends_as_the_turn_begins_costs_no_turn(fight):
    await give(fight, "Pirate", "Asleep", until="Pirate")
    assert await turns(fight, 1) == ["Pirate"]


async def test_mending_an_old_blow_wakes_nobody(fight):
    card = await fight.ann("attack", target="Pirate", dice="0 0 0")
    await give(fight, "Pirate", "Asleep")
    await spend(fight.ann, card, "Damage +1 → Major wound")
    assert "Asleep" in row(fight, "Pirate")


async def test_drowse_puts_its_target_to_sleep(server):
    await server.gm("campaign start", name="Tower", ruleset="wilderlands")
    await server.ann.sheet("Name: Edda; Skills: Thaumatology +3")
    await server.gm.sheet("Name: Ogre")
    await server.ann("cast", spell="Drowse", target="Ogre", dice="0 0")
    assert "Drowse" in await server.gm.refusal("attack", character="Ogre", target="Edda")


@pytest.mark.parametrize(
    ("ruleset", "box"), [("common-realm", "Lethal Trivial"), ("wilderlands", "Wounds Scratch")]
)
async def test_bleeding_is_one_tap_each_turn_until_it_is_treated(server, ruleset, box):
    gm, ann = server.gm, server.ann
    await gm("campaign start", name="Play", ruleset=ruleset)
    await ann.sheet("Name: Edda")
    await gm("fight start")
    await give(server, "Edda", "Bleeding")
    tracker = await gm.tap("Next")
    assert (await ann.tap("Bleeding: take 1", tracker)).number("Damage factor") == 1
    assert "Bleeding: take 1" not in server.tracker().buttons
    assert "has been marked" in (await tap_late(gm, "Bleeding: take 1", tracker, True)).text
    assert "only a GM" in await ann.refusal("undo")
    await gm.tap("Next")
    await gm.tap("Bleeding: take 1")
    assert await server.wounds("Edda") == [box, box]
    card = await ann("heal", target="Edda", healer="Edda", dice="-4")
    assert "Bleeding has ended for Edda" in card.text


async def test_bleeding_can_be_treated_before_it_has_wounded(fight):
    await give(fight, "Leena", "Bleeding")
    assert "Bleeding has ended" in (await fight.ann("heal", target="Leena", healer="Ochodan")).text


async def test_a_hidden_foe_burns_in_private(fight):
    gm = fight.gm
    await gm("fight add", who="Lurker", level="Fair", hidden=True, initiative=3)
    await give(fight, "Lurker", "Burning")
    await gm.tap("Next")
    assert "Burning" not in fight.tracker().text
    card = await gm.tap("Burning: take 2", await gm.tap("Act"))
    assert card.private
    assert card.number("Damage factor") == 2


async def test_a_gm_gives_and_lifts_one_by_taps(fight):
    gm = fight.gm
    roll_blanks(fight)

    async def conditions_of(name):
        return await gm.tap(name, await gm.tap("Conditions", await gm.tap("Act")))

    assert "Conditions" not in (await fight.ann.tap("Act")).buttons
    panel = await conditions_of("Leena")
    answer = await gm.tap("Blinded", panel)
    assert not answer.private
    assert "Leena: Blinded (-2 to attack and defence)" in answer.text
    assert "already" in (await tap_late(gm, "Blinded", panel, refused=True)).text
    await gm.tap("Lift Blinded", await conditions_of("Leena"))
    assert "Blinded" not in row(fight, "Leena")
