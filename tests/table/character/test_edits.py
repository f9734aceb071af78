"""Changing, showing and handing over characters, and who may."""

import pytest

# A command of Ann's, and what it changes in Ochodan's export.
CHANGES = [
    ("character set", {"trait": "sword", "level": "Superb"}, {"skills": {"Sword": 3}}),
    (
        "character set",
        {"trait": "Honor", "level": "−1"},
        {"attributes": {"Fitness": 1, "Honour": -1}},
    ),
    ("character set", {"trait": "Juggling", "level": "0"}, {"skills": {"Sword": 2, "Juggling": 0}}),
    ("character set", {"trait": "scale", "level": "2"}, {"scale": 2}),
    ("character set", {"trait": "Notes", "level": "Tall; XP: 9"}, {"notes": "Tall; XP: 9"}),
    (
        "character set",
        {"trait": "Domains", "level": "Magic; Plant"},
        {"domains": ["Magic", "Plant"]},
    ),
    ("character add", {"item": "pain tol"}, {"gifts": ["Pain Tolerance"]}),
    ("character add", {"item": "Hums", "kind": "fault"}, {"faults": ["Hums"]}),
    ("character add", {"item": "Silver x35"}, {"items": {"Silver": 35}}),
    ("character add", {"item": "Water", "count": 2}, {"items": {"Water": 2}}),
    ("character add", {"item": "Ale"}, {"items": {"Ale": 1}}),
    ("character add", {"item": "Gold"}, {"items": {"Gold": 1}}),
    ("character add", {"item": "longsword"}, {"items": {"Long Sword": 1}}),
    ("character remove", {"item": "Sword"}, {"skills": {}}),
    ("character status", {"state": "away"}, {"status": "away"}),
    ("character convert", {}, {"fudge_points": 0, "xp": 1}),
    ("character equip", {"item": "club"}, {"wielded": "Club"}),
]


async def test_each_change_does_only_that_and_can_be_undone(party):
    before = await party.export("Ochodan")
    for command, options, changed in CHANGES:
        await party.ann(command, **options)
        assert await party.export("Ochodan") == before | changed, options
        await party.ann("undo")
    assert await party.export("Ochodan") == before


async def test_a_player_changes_only_their_own(party):
    before = await party.export("Ochodan")
    others = {"edit": {}, "build": {}, "export": {}, "use": {}, "delete": {}}
    others |= {"raise": {"trait": "Sword"}, "give": {"item": "Club", "to": "Leena"}}
    commands = {f"character {name}": options for name, options in others.items()}
    for command, options in (commands | {each[0]: each[1] for each in CHANGES}).items():
        refusal = await party.bob.refusal(command, character="Ochodan", **options)
        assert "isn't your character" in refusal
    for command, options in {
        "award": {"xp": 1},
        "character assign": {"player": party.bob.actor, "character": "Leena"},
        "character new": {"npc": True},
        "character import": {"npc": True, "text": "Name: Spy"},
        "character raise": {"trait": "Bow", "force": True},
        "sheet": {"character": "Pirate"},
    }.items():
        assert "Only a GM" in await party.bob.refusal(command, **options)
    assert await party.export("Ochodan") == before


async def test_autocomplete_checks_the_same_rights(party):
    bob = party.bob
    assert await bob.offered("character use", "character") == ["Leena"]
    assert await bob.offered("sheet", "character") == ["Ochodan", "Leena"]
    assert await bob.offered("character give", "to", "Pirat") == []
    assert await bob.offered("character remove", "item") == ["Long Bow", "Bow"]
    assert await bob.offered("character remove", "item", character="Pirate") == []
    assert "Scimitar" in await party.gm.offered("character remove", "item", character="Pirate")
    assert "Pirate" not in (await bob("character list")).text
    assert "Pirate" not in await bob.refusal("sheet", character="Pirat")
    assert "Pirate" in (await party.gm("character list")).text


async def test_an_npc_is_the_gms_private_business(party):
    for command, options in {
        "character set": {"trait": "Sword", "level": "Great"},
        "character convert": {},
        "character status": {"state": "dead"},
        "sheet": {"public": True},
    }.items():
        assert (await party.gm(command, character="Pirate", **options)).private
    assert (await party.gm("award", xp=1, character="Pirate, Leena")).private
    await party.ann("history")
    assert not any("Pirate" in each.text for each in party.ann.seen())


async def test_buttons_and_forms_stop_working_for_a_former_owner(party):
    ann = party.ann
    sheet, bench = await ann("sheet"), await ann("character build")
    form = await ann.form("character edit")
    await party.gm("character assign", player=party.bob.actor, character="Ochodan")
    await ann.tap("Edit", sheet, refused=True)
    await ann.tap("Build", sheet, refused=True)
    await ann.pick("Roll a trait", "Sword", sheet, refused=True)
    await ann.pick("Attributes", "Luck", bench, refused=True)
    await form.submit(refused=True, Skills="Sword +4")
    assert (await party.bob("sheet")).title == "Ochodan"
    await party.gm("undo")
    assert [(await each("sheet")).title for each in (ann, party.bob)] == ["Ochodan", "Leena"]


async def test_a_gm_stops_acting_as_a_character_they_hand_over(party):
    await party.gm("character assign", player=party.bob.actor)
    assert (await party.bob("sheet")).title == "Pirate"
    assert "Say who acts" in await party.gm.refusal("sheet")


async def test_gear_of_ones_own(party):
    ann = party.ann
    assert "weapon Axe (+4)" in (await ann("character add", item="Axe (+4)")).text
    assert "the shield" in (await ann("character add", item="Oak Shield (+2)")).text
    assert "both hands" not in (await ann("character equip", item="Axe")).text
    await ann("character add", item="Great Sword")
    assert "both hands" in (await ann("character equip", item="Great Sword")).text
    await ann("character give", item="Axe", to="Leena")
    assert "Axe\nAttack -2 · damage +4" in (await party.bob("sheet")).text
    assert "Did you mean Night Vision" in await ann.refusal("character add", item="Nigth Vision")
    assert "Sword (+2)" in await ann.refusal("character add", item="Sword +2")
    assert "no count" in await ann.refusal("character add", item="Tall", kind="gift", count=2)


async def test_replaced_armour_is_kept_and_can_be_put_on_again(party):
    await party.ann("character add", item="Leather")
    await party.ann("character add", item="Chain Mail")
    assert (await party.export("Ochodan"))["items"] == {"Leather": 1}
    await party.ann("character equip", item="Leather")
    assert (await party.export("Ochodan"))["items"] == {"Chain Mail": 1}


async def test_a_spell_stays_in_a_weapon_that_is_put_away_and_handed_on(party):
    await party.ann.sheet(
        "Name: Podrak; Skills: Magic +1; Gifts: Magical Power; Casting: Honour; Domains: Magic;"
        " Weapons: Fang (+2)"
    )
    await party.ann("magic infuse", spell="Magic Drain", item="Fang", material="metal", dice="+1")
    await party.ann("character equip", item="Fang", off=True)
    await party.ann("character give", item="Fang", to="Leena")
    await party.bob("character equip", item="Fang", kind="weapon")
    assert "Fang holds Magic Drain" in (await party.bob.tap("Magic", await party.bob("sheet"))).text
    assert "holds" not in (await party.ann.tap("Magic", await party.ann("sheet"))).text


async def test_an_enchantment_goes_with_its_item(server):
    await server.gm("campaign start", name="The Pond", ruleset="wythmende")
    await server.ann.sheet("Name: Mara")
    await server.bob.sheet("Name: Tam")
    await server.gm("magic enchant", item="Opal", mana=5, character="Mara")

    async def stones():
        sheets = [await server.export(name) for name in ("Mara", "Tam")]
        return [[charm["mana"] for charm in sheet.get("charms", ())] for sheet in sheets]

    await server.ann("character give", item="Opal", to="Tam")
    assert await stones() == [[], [5]]
    await server.bob("character remove", item="Opal")
    assert await stones() == [[], []]


async def test_loot_is_counted_shared_and_undone(party):
    await party.gm("award", item="Silver", count=10)
    await party.gm("award", item="silver x5", character="Leena")
    await party.ann("character give", item="silver", to="Leena", count=4)
    await party.bob("character remove", item="Silver", count=2)
    assert "only 6 Silver" in await party.ann.refusal(
        "character give", item="Silver x7", to="Leena"
    )
    assert "only 3 Fudge points" in await party.gm.refusal("award", xp=1, fudge_points=-4)

    async def purses():
        return [(await party.export(name))["items"] for name in ("Ochodan", "Leena")]

    assert await purses() == [{"Silver": 6}, {"Silver": 17}]
    for _ in range(4):
        await party.gm("undo")
    assert await purses() == [{}, {}]


async def test_a_number_in_an_items_name_is_not_a_count(party):
    await party.ann("character add", item='"Key 7"', count=2)
    await party.ann("character give", item="Key 7", to="Leena")
    await party.ann("character remove", item="Key 7")
    assert (await party.export("Ochodan"))["items"] == {}
    assert (await party.export("Leena"))["items"] == {"Key 7": 1}


async def test_a_trait_stays_under_the_heading_that_the_sheet_gave_it(table):
    await table.ann.sheet("Name: Mara; Skills: Luck +1")
    await table.ann("character set", trait="Luck", level="+2")
    sheet = await table.export("Mara")
    assert (sheet["attributes"], sheet["skills"]) == ({}, {"Luck": 2})


async def test_a_sheet_is_private_unless_shown_and_rolls_from_its_menu(party):
    sheet = await party.ann("sheet")
    assert sheet.private
    roll = await party.ann.pick("Roll a trait", "Sword", sheet)
    assert not roll.private
    assert "Sword" in roll.text
    assert -2 <= roll.number("Result") <= 6
    shown = await party.ann("sheet", public=True)
    assert not shown.private
    for card in (shown, await party.bob("sheet", character="Ochodan")):
        assert [each["label"] for each in card.components] == ["Gear", "Budget"]
    for member, start in ((party.ann, "Ochodan"), (party.gm, "⚠")):
        result = await party.bob.actor.context_menu(party.channel, "Sheet", member.actor)
        answer = party.bob._answer(result, None)
        assert (answer.private, answer.text.startswith(start)) == (True, True)


async def test_the_party_is_every_players_character_who_is_playing(party):
    async def members():
        return [field.name for field in (await party.gm("party")).embed.fields]

    await party.ann.sheet("Name: Understudy")
    assert sorted(await members()) == ["Leena", "Ochodan", "Understudy"]
    await party.ann("character use", character="Ocho")
    await party.bob("character status", state="retired")
    assert await members() == ["Ochodan", "Understudy"]
    await party.ann("character delete", character="Ochodan")
    assert await members() == ["Understudy"]
    await party.ann("undo")
    assert await members() == ["Ochodan", "Understudy"]


async def test_leaving_in_a_fight_passes_the_turn_and_can_be_undone(fight):
    for command, options in (("status", {"state": "dead"}), ("delete", {"character": "Ochodan"})):
        await fight.ann(f"character {command}", **options)
        assert (fight.turn(), "Ochodan" in fight.order()) == ("Pirate", False)
        await fight.gm("undo")
        assert fight.turn() == "Ochodan"


@pytest.mark.parametrize(
    ("ruleset", "prices"),
    [
        ("common-realm", {"Sword": 4, "Fitness": 4}),
        ("fudge", {"Sword": 4, "Strength": 2 * 3, "Night Vision": 6, "Riding": 1}),
        ("wythmende", {"Sword": 1, "Strength": 2, "Coward": 4, "Riding": 1}),
        ("wilderlands", {"Sword": 4, "Strength": 2 * 3, "Night Vision": 6, "Riding": 2}),
    ],
)
async def test_what_xp_buys(server, ruleset, prices):
    await server.gm("campaign start", name="The Pond", ruleset=ruleset)
    ann = server.ann
    await ann.sheet("Name: Mara; Attributes: Fitness +1; Skills: Sword +1; Faults: Coward; XP: 20")
    for name, price in prices.items():
        if ruleset == "common-realm":
            assert "hasn't rolled" in await ann.refusal("character raise", trait=name)
            await ann("roll", what=name)
        before = await server.export("Mara")
        assert f"for {price} XP" in (await ann("character raise", trait=name)).text
        assert (await server.export("Mara"))["xp"] == 20 - price
        await ann("undo")
        assert await server.export("Mara") == before
    await ann("character set", trait="XP", level="0")
    assert "`force`" in await ann.refusal("character raise", trait="Sword")
    await server.gm("character raise", trait="Sword", character="Mara", force=True)
    sheet = await server.export("Mara")
    assert (sheet["skills"], sheet["xp"]) == ({"Sword": 2}, 0)
