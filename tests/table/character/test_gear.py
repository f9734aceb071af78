"""Swapping gear, gear with a bonus, gear of an unknown kind, and weapons that lack a skill."""

import pytest


async def build(member, section, choice):
    card = await member("character build")
    (label,) = (each for each in card.choices("Go to") if each.endswith(section))
    card = await member.pick("Go to", label, card)
    (menu,) = (
        menu
        for menu in card.components
        if any(option["label"] == choice for option in menu.get("options", ()))
    )
    return await member.pick(menu["placeholder"], choice, card)


async def damage_factor(table, attacker, target, **options):
    options |= {"character": attacker, "target": target, "dice": "+4 -4 0"}
    return (await table.gm("attack", **options)).number("Damage factor")


@pytest.mark.parametrize(
    ("part", "worn", "carried"),
    [("Armour", "Chain Mail", "Leather"), ("Shield", "Tower Shield", "Buckler")],
)
async def test_the_builder_swaps_what_is_worn_for_what_is_carried(table, part, worn, carried):
    await table.ann.sheet(f"Name: Wren; {part}: {worn}; Items: {carried}")
    card = await build(table.ann, part, carried)
    assert f"takes {carried} out of the items. {worn} goes among the items." in card.text
    sheet = await table.export("Wren")
    assert (sheet[part.lower()], sheet["items"]) == ({"name": carried}, {worn: 1})


async def test_the_builder_takes_up_a_carried_weapon_and_names_a_casting_that_it_replaces(table):
    await table.ann.sheet("Name: Wren; Skills: Sword +1; Items: Mace +1; Casting: Luck")
    card = await build(table.ann, "Weapons", "Mace")
    assert "takes Mace +1 out of the items" in card.text
    assert card.choices("Skill for Mace") == ["Sword +1"]
    assert (await table.export("Wren"))["items"] == {}
    assert "in place of Luck" in (await build(table.ann, "Casting attribute", "Honour")).text


async def test_commands_name_the_armour_that_they_displace(table):
    await table.ann.sheet("Name: Wren; Armour: Leather")
    assert "Leather goes among" in (await table.ann("character add", item="Chain Mail")).text
    assert "Chain Mail goes among" in (await table.ann("character equip", item="Leather")).text


@pytest.mark.parametrize("way", ["award", "add", "import", "equipment", "give", "give a spare"])
async def test_a_listed_weapon_with_a_bonus(table, way):
    ann, sword = table.ann, "Long Sword +1"
    line = {"import": f"Weapons: {sword}", "equipment": f"Equipment: {sword}"}.get(way, "")
    await ann.sheet(f"Name: Wren; Skills: Sword +1; {line}")
    await table.gm.sheet("Name: Post")
    if way == "award":
        await table.gm("award", item=sword)
    elif way == "add":
        await ann("character add", item=sword)
    elif way.startswith("give"):
        await table.bob.sheet(f"Name: Tam; {'Weapons' if way == 'give' else 'Items'}: {sword}")
        assert sword in (await table.bob("character give", item="Long Sword", to="Wren")).text
    assert f"wields {sword}" in (await ann("character equip", item="Long Sword")).text
    assert await damage_factor(table, "Wren", "Post") == 3 + 1


async def test_a_better_sword_changes_places_with_the_plain_one(party):
    await party.gm("award", item="Long Sword +1", character="Ochodan")
    answer = await party.ann("character equip", item="Long Sword +1")
    assert "Long Sword goes among the items" in answer.text
    await (await party.ann.form("character edit")).submit()
    sheet = await party.export("Ochodan")
    assert {"name": "Long Sword", "bonus": 1} in sheet["weapons"]
    assert sheet["items"] == {"Long Sword": 1}


async def test_a_bonus_adds_to_each_value_and_to_a_throw(table):
    text = "Name: Wren; Armour: Chain Mail +1; Shield: Buckler +2; Weapons: Hatchet +1"
    card = await table.ann.sheet(text)
    assert "Chain Mail +1: piercing 3, bludgeoning 2, slashing 4, fire 1, penalty -2" in card.text
    assert "Buckler +2: melee 3, ranged 2" in card.text
    assert "For +1 in all, write Chain Mail (+1)" in card.text
    await table.gm.sheet("Name: Post")
    assert await damage_factor(table, "Wren", "Post", weapon="Thrown Hatchet") == 3 + 1


async def test_quality_adds_to_a_listed_weapon_and_an_alias_finds_it(server):
    await server.gm("campaign start", name="The Pond", ruleset="wythmende")
    card = await server.ann.sheet(
        "Name: Wren; Weapons: Bastard Sword (high quality); Items: Broad Sword +1"
    )
    assert "Damage +4" in card.text
    assert "Broad Sword +1" in (await server.ann("character equip", item="Long Sword")).text


async def test_gear_of_an_unknown_kind_is_asked_about(table):
    ann = table.ann
    await ann.sheet("Name: Wren")
    asked = await ann("character add", item="Breastplate (+3)")
    assert asked.buttons == ["Weapon", "Armour", "Shield", "Just an item"]
    assert "weapons" not in await table.export("Wren")
    await ann.tap("Armour", asked)
    await ann.tap("Just an item", await ann("character add", item="Ring of Protection (+1)"))
    sheet = await table.export("Wren")
    assert sheet["armour"] == {"name": "Breastplate", "value": 3}
    assert sheet["items"] == {"Ring of Protection (+1)": 1}


async def test_a_guess_at_the_kind_is_stated_and_can_be_put_right(table):
    await table.ann.sheet("Name: Wren")
    guess = await table.ann("character add", item="Sword Charm (+1)")
    assert "guess" in guess.text
    assert guess.buttons == ["Armour", "Shield", "Just an item"]
    await table.ann.tap("Just an item", guess)
    sheet = await table.export("Wren")
    assert (sheet.get("weapons"), sheet["items"]) == (None, {"Sword Charm (+1)": 1})


@pytest.mark.parametrize(
    ("part", "value"), [("armour", " (+3)"), ("shield", " (+1)"), ("armour", "")]
)
async def test_ones_own_gear_remembers_its_kind(table, part, value):
    await table.ann.sheet(f"Name: Wren; {part}: Old Faithful{value}")
    await table.bob.sheet("Name: Tam")
    worn = (await table.export("Wren"))[part]
    await table.ann("character equip", item="Old Faithful", off=True)
    await table.ann("character give", item="Old Faithful", to="Tam")
    exported = await table.bob("character export", text=True)
    text = await exported.message.attachments[0].read()
    await table.bob("character delete", character="Tam")
    await table.bob("character import", file=("tam.txt", text))
    await table.bob("character equip", item="Old Faithful")
    sheet = await table.export("Tam")
    assert (sheet[part], sheet["items"]) == (worn, {})


async def test_gear_that_was_stowed_without_its_kind_is_still_usable(table):
    await table.ann.sheet('Name: Wren; Items: "Door (+2)"')
    await table.ann.tap("Shield", await table.ann("character equip", item="Door"))
    assert (await table.export("Wren"))["shield"] == {"name": "Door", "value": 2}


@pytest.mark.parametrize(
    ("weapon", "skill"),
    [("Revolver (+3)", "Pistol"), ("Longbow", "Archery"), ("Flame Tongue (+5)", "Sword")],
)
async def test_one_tap_gives_a_weapon_its_skill(table, weapon, skill):
    card = await table.ann.sheet(f"Name: Sal; Skills: {skill} +2, Stealth +1; Weapons: {weapon}")
    assert "will roll at Poor" in card.text
    assert card.choices("Skill for") == [f"{skill} +2"]
    await table.ann.pick("Skill for", skill, card)
    await table.gm.sheet("Name: Post")
    attack = await table.ann("attack", target="Post", dice="0 0 0")
    assert attack.number("Relative degree") == 2


async def test_every_way_that_a_weapon_arrives_warns_of_a_missing_skill(party):
    ann, bob = party.ann, party.bob
    form = await ann.form("character edit")
    for answer in (
        await form.submit(rest="Weapons: Long Sword, Club, Flail"),
        await ann("character add", item="Spear"),
        await ann("character equip", item="Club"),
        await bob("character give", item="Long Bow", to="Ochodan"),
    ):
        assert "will roll at Poor" in answer.text
        assert answer.choices("Skill for") == ["Sword +2"]
    assert "Poor (-2) for Leena," in (await party.gm("award", item="Rapier")).text
    assert "Poor" not in (await ann("character equip", item="Long Sword")).text


async def test_a_gift_of_a_weapon_shows_no_player_an_npcs_skills(fight):
    await fight.ann("character give", item="Club", to="Pirate")
    await fight.gm("character give", item="Long Bow", to="Pirate", character="Leena")
    assert not any("Long Bow will roll" in each.text for each in fight.ann.seen())
    assert not any("Sword +1" in each.text for each in fight.ann.seen())
    assert any("Long Bow will roll at Poor" in each.text for each in fight.gm.seen())
