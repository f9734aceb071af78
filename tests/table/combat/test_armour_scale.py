"""The armour_scale module at the table.

The giant and the tank are from "Additional FUDGE Armor and Scale Rules", by Peter Mikelsons.
"""

import json

import pytest

TANK = {"name": "Tank", "mass": 16, "build": "Heavy vehicle", "armour": "Heavy", "era": "Modern"}
READINGS = ("Through armour", "Shaken", "Damage factor")


async def start(server, ruleset="fudge", *options):
    await server.gm("campaign start", name="The Pond", ruleset=ruleset)
    for name in ("armour_scale", *options):
        await server.gm("campaign option", name=name, value="on")
    await server.ann.sheet("Name: Driver; Armour: Vest (+1)")
    return server


@pytest.fixture
async def depot(server):
    """The tank at Scale 15 with its 13 of armour, and Ann's Driver aboard."""
    await start(server)
    await server.gm("machine make", **TANK | {"mass": 15}, power=14, volume=18)
    await server.ann("machine board", machine="Tank")
    return server


def readings(card):
    return tuple(card.number(name) for name in READINGS)


async def share(server, card, text, refused=False):
    return await (await server.gm.form_from("Share", card)).submit(refused, shares=text)


async def test_the_giant_carries_9_and_the_tank_13(server):
    giant = await server.ann("armour", weight="Light", era="Iron Age", strength=10, volume=10)
    tank = await server.ann("armour", weight="Heavy", era="Modern Day", strength=14, volume=18)
    assert (giant.number("Armour"), tank.number("Armour")) == (9, 13)

    await start(server)
    made = await server.gm("machine make", **TANK)
    assert "Mass 16 · Structure 17 · Power 14 · Volume 18" in made.text
    assert (await server.export("Tank"))["armour"]["value"] == 13
    await server.gm.sheet("Name: Giant; Scale: 10")
    for name, weight, era, value in [
        ("Giant", "Light", "Iron", 9),
        ("Tank", "Heavy", "Modern", 13),
    ]:
        card = await server.gm("armour", weight=weight, era=era, character=name)
        assert card.number("Armour") == value

    assert "Only a GM" in await server.ann.refusal("machine make", **TANK)
    assert "`armour`" in await server.gm.refusal(
        "machine make", name="Car", mass=9, build="Light", era="Modern"
    )


async def test_the_bazookas_7_wounds_the_tanks_driver(depot):
    card = await depot.gm("damage", target="Tank", amount=20, soak=True)
    assert readings(card) == (7, 5, -8)
    assert (await depot.gm.form_from("Share", card)).boxes == {"shares": "Driver: 0"}
    shared = await share(depot, card, "Driver: 7")
    assert (shared.number("Damage factor"), shared.private) == (6, False)
    assert await depot.wounds("Driver") == ["Wounds Very Hurt"]
    await depot.gm.tap("Share", card, refused=True)
    await depot.gm("undo")
    assert await depot.wounds("Driver") == []
    await share(depot, card, "Driver: 2")
    assert await depot.wounds("Driver") == ["Wounds Scratch"]


async def test_the_bombs_19_is_split_between_driveshaft_and_engine(depot):
    assert "Share" not in (await depot.gm("damage", target="Tank", amount=13, soak=True)).buttons
    card = await depot.gm("damage", target="Tank", amount=32, soak=True)
    assert readings(card) == (19, 17, 4)
    for text, cause in [("Engine 20", "only 19"), ("Tank 3", "itself"), ("Engine", "its points")]:
        assert cause in (await share(depot, card, text, refused=True)).text
    shared = await share(depot, card, "Driveshaft: 10\nEngine: 9")
    assert (shared.fields("Driveshaft"), shared.fields("Engine")) == (["Takes 10."], ["Takes 9."])
    roll = await depot.gm("roll", what="Dexterity", character="Tank", dice="0")
    assert roll.number("Result") == -1


async def test_occupants_come_and_go_and_outlast_the_switch_an_edit_and_an_export(depot):
    await depot.bob.sheet("Name: Gunner")
    await depot.ann.refusal("machine board", machine="Tank")
    await depot.ann.refusal("machine board", machine="Tank", who="Gunner")
    assert "isn't a machine" in await depot.bob.refusal("machine board", machine="Driver")
    await depot.gm("machine board", machine="Tank", who="party")
    await depot.ann("machine leave", machine="Tank")
    before = await depot.export("Tank")
    assert before["machine"]["occupants"] == ["Gunner"]

    await depot.gm("campaign option", name="armour_scale", value="off")
    card = await depot.gm("damage", target="Tank", amount=20, soak=True)
    assert (card.fields("Shaken"), "Share" in card.buttons) == ([], False)
    assert "armour_scale" in await depot.ann.refusal("machine board", machine="Tank")
    await (await depot.gm.form("character edit", character="Tank")).submit()
    await depot.gm("campaign option", name="armour_scale", value="on")
    assert await depot.export("Tank") == before
    await depot.gm.sheet(json.dumps(before | {"name": "Spare"}))
    assert (await depot.export("Spare"))["machine"] == before["machine"]


MAGE = "Name: Mage; Weapons: Cosh (+4); Skills: Cosh +0, "
# The rest of the caster's sheet, a spell that burns, its dice, and the blow that those come to.
SPELLS = {
    "common-realm": (
        "Fire +4, Magical Control +1; Gifts: Magical Power; Domains: Animal; Casting: Luck",
        "Fire",
        "0 0 1",
        5,
    ),
    "wythmende": ("Breaking +1, Fire +1", "Gout of Flame", "1", 5),
    "wilderlands": ("Thaumatology +3", "Cinder Burst", "2 0 0 0", 5),
}


@pytest.mark.parametrize("ruleset", SPELLS)
async def test_a_spell_shows_its_readings_and_a_share_of_it_still_burns(server, ruleset):
    skills, spell, dice, blow = SPELLS[ruleset]
    await start(server, ruleset, "damage_types")
    await server.bob.sheet(MAGE + skills)
    await server.gm.sheet("Name: Ogre; Scale: 4; Armour: Hides (+2)")
    card = await server.bob("cast", spell=spell, target="Ogre", dice=dice)
    assert readings(card) == (blow - 2, blow - 4, blow - 6)
    await server.ann.tap("Share", card, refused=True)
    await server.gm.sheet("Name: Imp; Scale: -4")
    await share(server, card, "Imp: 3")
    (wound,) = (await server.export("Imp"))["wounds"]
    assert wound["type"] == "Burn"


async def test_a_share_of_a_non_lethal_blow_is_non_lethal(server):
    await start(server, "common-realm")
    await server.bob.sheet("Name: Troll; Attributes: Fitness +4; Skills: Unarmed +1")
    await server.gm.sheet("Name: Cart; Scale: 6")
    card = await server.bob("attack", target="Cart", dice="0 0 0")
    assert readings(card) == (4, -2, -2)
    await share(server, card, "Driver: 4")
    assert await server.wounds("Driver") == ["Non-Lethal Moderate"]


async def test_an_attacks_readings_and_bruise_follow_a_revision_and_are_in_its_odds(server):
    await start(server, "fudge", "bruise_band")
    await server.bob.sheet(MAGE + "Dodge +0")
    await server.gm.sheet("Name: Trooper; Skills: Dodge +0; Armour: Battlesuit (+10)")
    card = await server.bob("attack", target="Trooper", dice="2 0")
    assert readings(card) == (-4, 6, -4)
    await server.bob("fudge", roll="attack", change=1)
    card = server.bob.now(card)
    assert (readings(card), "bruise" in card.text) == ((-3, 7, 1), True)
    assert await server.wounds("Trooper") == ["Wounds Scratch"]
    # A Scratch is a degree of 3 to 8, which is 504 + 266 + 112 + 36 + 8 + 1 of 8dF's 6,561 ways.
    odds = await server.gm("odds", character="Mage", target="Trooper")
    assert "14.1%" in next(line for line in odds.text.splitlines() if "Scratch" in line)
