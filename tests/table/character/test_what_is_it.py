"""A name that could be a skill, an item, a gift or gear is never silently taken for one."""

import pytest


@pytest.mark.parametrize(
    ("trait", "level"), [("Silver", "+5"), ("Silver", "Good"), ("Torches", "3"), ("Ruby", "2")]
)
async def test_an_item_never_becomes_a_skill(table, trait, level):
    await table.ann.sheet("Name: Wren; Items: Silver x30, Torch, Rubies x4")
    refusal = await table.ann.refusal("character set", trait=trait, level=level)
    assert "x3" in refusal
    assert "kind:skill" in refusal


async def test_the_ways_that_the_refusal_names_work(table):
    ann = table.ann
    await ann.sheet("Name: Wren; Items: Silver x30, Torch")
    await ann("character set", trait="Torches", level="x3")
    await ann("character add", item="Silver", kind="skill")
    await ann("character set", trait="Silver", level="+1")
    await ann("character set", trait="Silver", level="15")
    assert "x3" in (await ann("character set", trait="Gold", level="3")).text
    sheet = await table.export("Wren")
    assert sheet["items"] == {"Silver": 15, "Torch": 3}
    assert sheet["skills"] == {"Silver": 1, "Gold": 3}


@pytest.mark.parametrize("ruleset", ["common-realm", "fudge", "wythmende", "wilderlands"])
async def test_a_bare_shield_is_asked_about(server, ruleset):
    await server.gm("campaign start", name="The Pond", ruleset=ruleset)
    await server.ann.sheet("Name: Wren")
    refusal = await server.ann.refusal("character add", item="Shield")
    assert "Which shield?" in refusal
    assert "Shield (+1)" in refusal
    assert "Which armour?" in await server.ann.refusal("character add", item="armor")
    await server.ann("character add", item="Shield (+1)")
    assert (await server.export("Wren"))["shield"] == {"name": "Shield", "value": 1}


async def test_a_skill_that_is_there_already_has_a_way_out(party):
    refusal = await party.ann.refusal("character add", item="Sword")
    assert "`kind`" in refusal
    assert "Short Sword" in refusal
    assert "Short Sword" in (await party.bob("character add", item="Sword")).text


@pytest.mark.parametrize(
    "name",
    [
        "Second Sight (+1 Occult)",
        "Fireproof (+3 against fire)",
        "Potion (+2 Fitness)",
        "Sword Dancer (+1 Dancing)",
    ],
)
async def test_a_number_with_words_is_asked_about(table, name):
    ann = table.ann
    await ann.sheet("Name: Wren")
    refusal = await ann.refusal("character add", item=name)
    assert "kind:gift" in refusal
    assert ("two-handed" in refusal) == ("Sword" in name)
    told = (await ann("character add", item=name, kind="gift")).text
    lacks_trait = "Occult" in name or "Dancing" in name
    assert ("isn't added to any roll" if lacks_trait else " adds +") in told
    await ann("character add", item=name, kind="item")
    await (await ann.form("character edit")).submit()
    sheet = await table.export("Wren")
    assert (sheet["gifts"], sheet["items"]) == ([name], {name: 1})
