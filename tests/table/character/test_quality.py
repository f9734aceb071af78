"""In wythmende a weapon is its size plus its quality, however it is written or reaches a sheet."""

import json

import pytest

from bot.formats import rulesets, sheets

SPELLINGS = [
    ("Bastard Sword (high quality)", 4),
    ("Bastard Sword (low quality)", 2),
    ("Great Sword (high-quality)", 4),
    ("Bastard Sword (two-handed, high quality)", 4),
    ("Bastard Sword (sharp, high quality)", 4),
    ("Bastard Sword (sharp)", 3),
    ("High-quality bastard sword", 4),
    ("Low quality Bastard Sword", 2),
    ("Bastard Sword of high quality", 4),
    ("High quality Bastard Sword +1", 5),
    ("Bastard Sword +1 (high quality)", 5),
    ("Bastard Sword (high quality) +1", 5),
    ("Bastard (high quality)", 4),
    ("Bastard Sword (rusty) (low quality)", 2),
    ("Axes (high quality)", 3),
    ("Thrown Spear (high quality)", 3),
    ("Bastard Sword (medium, high quality)", 2),
    ("Bastard Sword (+4, high quality)", 4),
    ("High quality Bastard Sword (+4)", 4),
    ("Pike (large, high quality)", 3),
    ("High-quality Katana (large)", 3),
    ("Katana of low quality (large)", 1),
    ("High-quality Katana (two-handed)", 4),
    ("High-quality Katana (large, high quality)", 3),
    ("High-quality Katana (+2)", 2),
]


@pytest.mark.parametrize(("typed", "damage"), SPELLINGS)
def test_each_spelling_is_read_and_survives_being_written(typed, damage):
    rules = rulesets.load("wythmende")
    sheet = sheets.read_sheet(f"Name: Edda\nWeapons: {typed}", rules).character
    assert [rules.weapon(gear).damage for gear in sheet.weapons] == [damage]
    assert sheets.read_sheet(sheets.write_sheet(sheet, rules), rules).character == sheet


@pytest.fixture
async def wyth(server):
    await server.gm("campaign start", name="Wyth", ruleset="wythmende")
    await server.gm.sheet("Name: Post")
    return server


async def dealt(server, character="Edda", **options):
    """A weapon's part of a damage factor, from a hit on someone unaware."""
    card = await server.gm(
        "attack", character=character, target="Post", defence="unaware", dice="+4", **options
    )
    await server.gm("undo")
    return card.number("Damage factor") - card.number("Relative degree")


@pytest.mark.parametrize(
    "spear", ["Spear (high quality)", "High-quality spear", "Spear (large, sharp, high quality)"]
)
@pytest.mark.parametrize("way", ["Weapons", "Equipment", "Items", "form", "foe", "roster"])
async def test_quality_reaches_the_blow_and_the_throw(wyth, spear, way):
    ann, gm = wyth.ann, wyth.gm
    if way == "foe":
        await gm("fight start")
        await gm("fight add", who="Edda", level="Fair", weapon=spear)
    elif way == "roster":
        await gm("fight prepare", name="Ford", roster=f"Edda level Fair with {spear}")
        await gm("fight start", name="Ford")
    else:
        await ann.sheet("Name: Edda" + f"; {way}: {spear}" * way.istitle())
    if way == "Items":
        await ann("character equip", item=spear)
    elif way == "form":
        form = await ann.form("character edit")
        await form.submit(rest=f"Weapons: {spear}")
    assert await dealt(wyth) == 2 + 1
    assert await dealt(wyth, weapon="Thrown Spear") == 2 + 1


@pytest.mark.parametrize("spear", ["Spear (high quality)", "Spear (sharp, high quality)"])
async def test_quality_is_added_by_command(wyth, spear):
    await wyth.ann.sheet("Name: Edda")
    await wyth.ann("character add", item=spear)
    assert await dealt(wyth) == 2 + 1


async def test_quality_in_the_name_of_ones_own_weapon_reaches_the_blow(wyth):
    await wyth.ann.sheet("Name: Edda")
    await wyth.ann("character add", item="High-quality Katana (large)", kind="weapon")
    assert await dealt(wyth) == 2 + 1


async def test_a_stored_value_stands_until_its_owner_mends_it(wyth):
    """It can't be told from `Bastard Sword (+1)`, which someone may have meant."""
    stored = {"name": "Edda", "weapons": [{"name": "Bastard Sword", "value": 1}]}
    await wyth.ann.sheet(json.dumps(stored))
    assert await dealt(wyth) == 1
    form = await wyth.ann.form("character edit")
    assert "Bastard Sword (+1)" in form.boxes["rest"]
    await form.submit(rest=form.boxes["rest"].replace("(+1)", "(high quality)"))
    assert await dealt(wyth) == 4
