"""Equipping, giving, using, healing and spending XP from a sheet."""

import pytest

from tests.releases import posted
from tests.table.fighting import roll_blanks


async def gear(member, **options):
    return await member.tap("Gear", await member("sheet", **options))


def again(member, card, prompt, label):
    """A second pick that was sent before the card changed."""
    menu = card.menu(prompt)
    (value,) = (each["value"] for each in menu["options"] if each["label"].startswith(label))
    return posted.choose(member, menu["custom_id"], value, refused=True)


def again_tap(member, card, label):
    (button,) = (each for each in card.components if each.get("label") == label)
    return posted.press(member, button["custom_id"], refused=True)


async def test_a_button_that_could_do_nothing_is_not_shown(table):
    await table.ann.sheet("Name: Wren")
    assert (await table.ann("sheet")).buttons == ["Budget", "Build", "Edit"]
    await table.ann("character add", item="Long Sword")
    menus = [each.get("placeholder") for each in (await gear(table.ann)).components]
    assert list(filter(None, menus)) == ["Equip or put away…"]


async def test_a_potion_is_drunk_in_two_taps_and_once(party):
    ann = party.ann
    await party.gm("award", item="Potion", count=2, character="Ochodan")
    card = await gear(ann)
    second = again(ann, card, "Use up", "Potion")
    card = await ann.pick("Use up", "Potion", card)
    assert (party.taps, card.fields("Items")) == (2, ["Potion"])
    assert party.bob.seen()[-1].text == "Ochodan uses Potion. 1 left."
    assert party.broken_replies() == []
    assert "nothing was done" in (await second).text
    await ann("undo")
    assert (await party.export("Ochodan"))["items"] == {"Potion": 2}


async def test_what_an_npc_uses_off_stage_is_not_told(party):
    await party.gm("award", item="Potion", character="Pirate")
    await party.gm.pick("Use up", "Potion", await gear(party.gm, character="Pirate"))
    assert not (await party.export("Pirate")).get("items")
    assert not [each for each in party.ann.seen() if "Potion" in each.text]


async def test_a_gm_alone_is_told_of_the_spell_that_went_with_an_npcs_item(fight):
    await fight.gm.sheet("Name: Witch; Gifts: Magical Power; Domains: Magic, Animal; Items: Nail")
    await fight.gm("fight add", who="Witch")
    nail = {"spell": "Magic Drain", "item": "Nail", "material": "Metal", "character": "Witch"}
    await fight.gm("magic infuse", dice="+4", **nail)
    card = await fight.gm.pick("Use up", "Nail", await gear(fight.gm, character="Witch"))
    assert fight.ann.seen()[-1].text == "Witch uses Nail."
    assert (card.private, card.fields("Also")) == (True, ["Gone with it: the Magic Drain in Nail."])


async def test_a_rope_is_handed_over_in_three_taps_and_once(party):
    ann = party.ann
    await party.gm("award", item="Rope", count=12, character="Ochodan")
    panel = await ann.pick("Give", "Rope", await gear(ann))
    assert panel.buttons == ["Leena", "Gear"]  # the Pirate isn't on stage
    second = again_tap(ann, panel, "Leena")
    card = await ann.tap("Leena", panel)
    assert party.taps == 3
    assert party.bob.seen()[-1].text == "Ochodan gives Leena Rope."
    await second
    panel = await ann.pick("How many", "Give 10 of 11", await ann.pick("Give", "Rope", card))
    await ann.tap("Leena", panel)
    assert (await party.export("Leena"))["items"] == {"Rope": 11}


async def test_spares_are_offered_apart_from_the_one_in_use(party):
    await party.gm("award", item="Club", count=2, character="Ochodan")
    panel = await party.ann.pick("Give", "Club", await gear(party.ann))
    assert panel.choices("How many") == ["Give 1 of 3", "Give 2 of 3"]
    await party.ann.tap("Leena", await party.ann.pick("How many", "Give 2", panel))
    assert (await party.export("Leena"))["items"] == {"Club": 2}


@pytest.mark.parametrize("change", ["Wield Dagger", "Wield Long Sword", "Put away Club"])
async def test_a_copy_who_swaps_weapons_still_goes_with_the_fight(fight, change):
    await fight.gm.sheet("Name: Thug; Weapons: Club, Dagger; Items: Long Sword")
    await fight.gm("fight add", who="Thug", count=2)
    await fight.gm.pick("Equip", change, await gear(fight.gm, character="Thug 1"))
    await fight.gm("fight end")
    assert await fight.gm.offered("sheet", "character", "Thug") == ["Thug"]


async def test_equipping_offers_only_what_would_change(party):
    ann = party.ann
    await party.gm("award", item="Leather", count=2, character="Ochodan")
    card = await gear(ann)
    second = again(ann, card, "Equip", "Put on Leather")
    card = await ann.pick("Equip", "Wield Club", await ann.pick("Equip", "Put on Leather", card))
    await second
    assert card.choices("Equip") == [
        *("Wield Long Sword", "Wield Unarmed"),
        *("Put away Long Sword", "Put away Club", "Put away Leather"),
    ]
    await ann.pick("Equip", "Put away Long Sword", card)
    sheet = await party.export("Ochodan")
    assert (sheet["wielded"], sheet["items"]) == ("Club", {"Leather": 1, "Long Sword": 1})


async def test_heal_offers_those_who_can_be_treated_and_rolls_once(party):
    ann, gm = party.ann, party.gm
    await ann("character set", trait="First Aid", level="Good")
    await gm("damage", target="Pirate", amount=3)
    await gm("damage", target="Ochodan", amount=1, track="Evil")
    assert "Heal" not in (await ann("sheet")).buttons
    await gm("damage", target="Leena", amount=5)
    roll_blanks(party)
    panel = await ann.tap("Heal", await ann("sheet"))
    assert panel.buttons == ["Leena", "Sheet"]
    assert "First Aid, rolled at +1" in panel.text
    second = again_tap(ann, panel, "Leena")
    assert not (await ann.tap("Leena", panel)).private
    assert not ann.now(panel).components
    assert "has acted since" in (await second).text
    assert await party.wounds("Leena") == ["Lethal Moderate"]  # a Good result is one level

    await gm("damage", target="Ochodan", amount=9)
    assert "Heal" not in (await ann("sheet")).buttons  # he is out


async def test_xp_is_spent_in_two_taps_on_what_it_can_buy(party):
    ann = party.ann
    await party.gm("award", xp=7)
    await ann("roll", what="Sword")  # Superb costs 8
    assert "Spend XP" not in (await ann("sheet")).buttons
    await ann("roll", what="Fitness")
    panel = await ann.tap("Spend XP", await ann("sheet"))
    assert panel.choices("Raise a trait") == ["Fitness to Great (+2): 4 XP"]
    card = await ann.pick("Raise a trait", "Fitness", panel)
    assert (party.taps, "3 XP" in card.embed.description) == (2, True)
    assert "raises Fitness" in party.bob.seen()[-1].text


async def test_a_second_pick_does_not_buy_the_next_level(server):
    ann = server.ann
    await server.gm("campaign start", name="The Pond", ruleset="wythmende")
    await ann.sheet("Name: Wren; Skills: Sword 0; Faults: Stubborn; XP: 9")
    panel = await ann.tap("Spend XP", await ann("sheet"))
    assert panel.choices("Be rid of") == ["Stubborn: 4 XP"]
    second = again(ann, panel, "Raise a trait", "Sword")
    await ann.pick("Raise a trait", "Sword", panel)
    await second
    sheet = await server.export("Wren")
    assert (sheet["skills"], sheet["xp"]) == ({"Sword": 1}, 8)
