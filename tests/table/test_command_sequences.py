"""What one command leaves behind for another to trip over."""

import pytest


@pytest.fixture
async def tank(party):
    await party.gm("campaign option", name="armour_scale", value="on")
    await party.gm("machine make", name="Cart", mass=4, build="Light vehicle")
    await party.ann("machine board", machine="Cart")
    return party


async def test_a_shared_blow_is_neither_revised_nor_undone_before_its_share(tank):
    hit = await tank.bob("attack", target="Cart", dice="+2 0 +1")
    await (await tank.gm.form_from("Share", hit)).submit(shares="Ochodan: 3")
    assert "shared out" in await tank.bob.refusal("fudge", roll="damage", change=1)
    assert "shared out" in (await tank.gm.tap("Undo", hit, refused=True)).text
    assert await tank.wounds("Ochodan") == ["Lethal Moderate"]
    await tank.gm("undo")
    await tank.gm.tap("Undo", hit)


async def test_an_occupant_stays_aboard_under_a_new_name(tank):
    await tank.ann("character set", trait="Name", level="Ocho")
    assert (await tank.export("Cart"))["machine"]["occupants"] == ["Ocho"]


async def test_a_weapons_brackets_give_its_wound_type(party):
    await party.gm("campaign option", name="damage_types", value="on")
    await party.ann("character add", item="Flame Sword (+3, Burn)")
    await party.ann("attack", target="Leena", weapon="Flame Sword", dice="0 0 0")
    assert (await party.export("Leena"))["wounds"] == [
        {"track": "Lethal", "level": "Moderate", "type": "Burn"}
    ]
    assert "Flame Sword (+3, Burn)" in (await party.ann.form("character edit")).boxes["rest"]


async def test_a_fault_with_its_subject_in_brackets_keeps_its_number(table):
    await table.ann.sheet("Name: Hob; Faults: Phobias (rats)")
    rolled = await table.ann("roll", what="Reasoning", because="Phobias", dice="0")
    assert rolled.number("Result") == -3


async def test_the_creation_budget_goes_once_xp_has_been_spent(party):
    assert (await party.ann.tap("Budget", await party.ann("sheet"))).fields("Creation budget")
    await party.gm("character raise", trait="Sword", character="Ochodan", force=True)
    assert "Budget" not in (await party.ann("sheet")).buttons


async def test_going_away_on_ones_own_turn_pings_the_next_player(fight):
    await fight.gm("fight remove", who="Pirate")
    answer = await fight.ann("character status", state="away")
    assert f"<@{fight.bob.id}>" in answer.message.content
    assert fight.turn() == "Leena"


async def test_an_imported_wound_was_never_dealt_above_its_box(table):
    wound = '{"track": "Lethal", "level": "Moderate", "dealt": "Severe"}'
    await table.ann.sheet(f'{{"name": "Hob", "wounds": [{wound}]}}')
    assert (await table.export("Hob"))["wounds"] == [{"track": "Lethal", "level": "Moderate"}]


async def test_a_file_name_keeps_its_script(table):
    await table.ann.sheet("Name: अर्जुन सिंह")
    answer = await table.ann("character export")
    assert answer.message.attachments[0].filename == "अर्जुन-सिंह.json"


async def test_a_hidden_casters_own_spell_doesnt_name_them_in_the_history(server):
    await server.gm("campaign start", name="Wyth", ruleset="wythmende")
    await server.gm.sheet("Name: Morwen; Skills: Creation 0, Fire 0")
    design = {"college": "Creation", "realm": "Fire", "effect": "Fair"}
    await server.gm("magic design", name="Morwen's Lamp", **design)
    await server.gm("fight start")
    await server.gm("fight add", who="Morwen", hidden=True)
    await server.gm("cast", spell="Morwen's Lamp")
    assert "Someone cast" in (await server.ann("history")).text
    assert not [card for card in server.ann.seen() if "Morwen" in card.text]


async def test_a_delay_doesnt_show_a_hidden_combatants_initiative(fight):
    await fight.gm("fight add", who="Morwen", level="Good", hidden=True, initiative=-7)
    await fight.ann("fight delay")
    assert fight.order() == ["Pirate", "Leena", "Ochodan"]
    assert "-7" not in fight.tracker().text
