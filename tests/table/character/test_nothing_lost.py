"""Nothing leaves a sheet unless the answer names it, and no name is silently taken for another."""

import json

TILDA = "Name: Tilda; Skills: Bow Fair, Riding Good; Armour: Chain Mail; Notes: Owes a debt"


async def test_a_replacement_keeps_what_it_does_not_mention_and_lists_the_rest(table):
    await table.ann.sheet(f"{TILDA}\nItems: Leather, Rope, Torch x3")
    await table.gm("award", xp=4, fudge_points=2, item="Silver", count=40)
    card = await table.ann.sheet(
        "Name: Tilda; Skills: Bow Good; Armour: Leather; Items: torch, Rope x0", replace=True
    )
    sheet = await table.export("Tilda")
    assert (sheet["xp"], sheet["fudge_points"]) == (4, 5)
    assert sheet["items"] == {"torch": 1, "Silver": 40, "Chain Mail": 1}
    (removed,) = card.fields("Removed")
    for lost in ("the notes", "Rope ×1", "skill Riding at Good (+1)"):
        assert lost in removed
    assert "Bow Fair (0) → Good (+1)" in card.text
    assert card.fields("Kept") == ["XP 4, Fudge points 5, Silver ×40"]


async def test_an_export_replaces_whole_and_a_short_file_does_not(table):
    await table.ann.sheet(TILDA)
    before = await table.export("Tilda")
    await table.gm("award", xp=4, item="Silver")
    await table.gm("damage", target="Tilda", amount=3)
    card = await table.ann.sheet('{"name": "Tilda"}', replace=True)
    assert "the wound Lethal Moderate" in card.text
    assert card.fields("Kept") == ["XP 4, Fudge points 3, Silver ×1"]
    card = await table.ann.sheet(json.dumps(before), replace=True)
    assert "XP 4 → 0" in card.text
    assert card.fields("Removed") == ["the item Silver ×1"]
    assert await table.export("Tilda") == before


async def test_a_long_list_of_losses_fits_the_card_and_is_counted(table):
    skills = {f"The lore of the far province {n}th": 1 for n in range(200)}
    data = json.dumps({"name": "Sage", "skills": skills}).encode()
    await table.ann("character import", file=("sage.json", data))
    card = await table.ann.sheet("Name: Sage", replace=True)
    named = card.text.count("far province")
    assert named > 20
    assert f"and {200 - named} more" in card.text


async def test_the_edit_form_names_what_it_removed(party):
    card = await (await party.ann.form("character edit")).submit(rest="Weapons: Long Sword")
    assert card.fields("Removed") == ["the weapon Club"]


async def test_a_spell_that_goes_with_its_item_is_named(table):
    await table.ann.sheet(
        "Name: Pod; Skills: Magic +1; Gifts: Magical Power; Casting: Honour; Domains: Magic;"
        " Items: Nail"
    )
    await table.ann("magic infuse", spell="Magic Drain", item="Nail", material="metal", dice="+1")
    assert "the Magic Drain in Nail" in (await table.ann("character remove", item="Nail")).text


async def test_removing_a_trait(table):
    ann = table.ann
    await ann.sheet("Name: Wren; Attributes: Speed +2, Grit +1; Skills: Lockpicking +1")
    assert "is an attribute" in await ann.refusal("character remove", item="Speed")
    assert "whole name" in await ann.refusal("character remove", item="Lockpick")
    answer = await ann("character remove", item="Grit")
    assert "attribute Grit, which was Good (+1)" in answer.text
    sheet = await table.export("Wren")
    assert (sheet["attributes"], sheet["skills"]) == ({"Speed": 2}, {"Lockpicking": 1})


async def test_removing_one_of_two_things_with_one_name(table):
    await table.ann.sheet("Name: Wren; Skills: Club +1; Weapons: Club")
    answer = await table.ann("character remove", item="Club")
    assert "the weapon Club" in answer.text
    assert "kind:skill" in answer.text
    await table.ann("undo")
    await table.ann("character remove", item="Club", kind="skill")
    sheet = await table.export("Wren")
    assert (sheet["skills"], sheet["weapons"]) == ({}, [{"name": "Club"}])


async def test_adding_says_what_else_a_name_could_be(table):
    await table.ann.sheet("Name: Wren")
    for typed, took, other in [
        ("Lockpick", "the item Lockpick", "kind:skill"),
        ("Music", "the skill Music", "kind:item"),
        ("Knife", "the weapon Knife", "kind:skill"),
        ("pain tol", "the gift Pain Tolerance", "kind:item"),
    ]:
        answer = await table.ann("character add", item=typed)
        assert took in answer.text
        assert other in answer.text
    sheet = await table.export("Wren")
    assert (sheet["items"], sheet["skills"]) == ({"Lockpick": 1}, {"Music": 0})


async def test_setting_an_items_count(table):
    ann = table.ann
    await ann.sheet("Name: Wren; Skills: Water +1; Items: Silver x35, Water, Lockpick, Rope")
    assert "had 35" in (await ann("character set", trait="Silver", level="15")).text
    assert "a sign" in (await ann("character set", trait="Lockpick", level="3")).text
    assert "the item Water" in (await ann("character set", trait="Water", level="2")).text
    await ann("character set", trait="Water", level="x4")
    await ann("character set", trait="Rope", level="0")
    assert "x15" in await ann.refusal("character set", trait="Gold", level="15")
    await ann.refusal("character set", trait="Silver", level="9" * 12)
    sheet = await table.export("Wren")
    assert sheet["items"] == {"Silver": 15, "Water": 4, "Lockpick": 3}
    assert sheet["skills"] == {"Water": 2}
