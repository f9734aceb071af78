"""Who reads a sheet's notes, and which edits the table hears of."""

import json

import pytest

from tests.releases.posted import press

SECRET = "marsh throne"


def told(table):
    return [each.text for each in table.bob.seen() if "changed Wren's sheet" in each.text]


async def test_notes_are_for_the_player_and_the_gm(table):
    ann, bob = table.ann, table.bob
    lore = ", ".join(f"The lore of the far province of number {n}th +1" for n in range(150))
    await bob.sheet("Name: Tam")
    await bob("character import", file=("s.txt", f"Name: Sage\nSkills: {lore}".encode()))
    for name in ("Sage", "Tam"):
        await bob("character set", trait="Notes", level=f"Heir to the {SECRET}", character=name)
    await bob("character use", character="Tam")
    for member in (bob, table.gm):
        assert SECRET in (await member.tap("Notes", await member("sheet", character="Tam"))).text
        assert "Notes" not in (await member("sheet", character="Tam", public=True)).buttons
    assert SECRET in (await bob.tap("Notes", await bob("sheet", character="Sage"))).text

    await ann("sheet", character="Tam")
    await ann.tap("More", await ann("sheet", character="Sage"))
    await ann.tap("More", await bob("sheet", character="Sage", public=True))
    await ann.actor.context_menu(table.channel, "Sheet", bob.actor)
    tam = (await bob("sheet")).components[-1]["custom_id"].split(":")[-1]
    for tab in ("notes", "all"):
        await press(ann, f"1:tab:{tam}:{tab}")
    await ann("party")
    await ann("history")
    await ann.refusal("character export", character="Tam")
    assert not [each for each in ann.seen() if SECRET in each.text]


async def test_the_command_shows_the_same_sheet_as_the_trackers_button(fight):
    await fight.ann.sheet("Name: Understudy")
    for member in (fight.ann, fight.gm):
        assert (await member("sheet")).title == "Ochodan"
        assert (await member.tap("Sheet", fight.tracker())).title == "Ochodan"


@pytest.mark.parametrize("ruleset", ["common-realm", "fudge", "wythmende", "wilderlands"])
@pytest.mark.parametrize("play", ["roll", "fight", "xp", "loot"])
async def test_the_table_is_told_once_a_character_has_played(server, ruleset, play):
    ann, gm = server.ann, server.gm
    await gm("campaign start", name="The Pond", ruleset=ruleset)
    await ann.sheet("Name: Wren; Skills: Sword +1")
    await ann("character set", trait="XP", level="1")
    await ann("character set", trait="Sword", level="+2")
    assert told(server) == []
    if play == "roll":
        await ann("roll", what="Sword")
    elif play == "fight":
        await gm("fight start")
        await gm("fight end")
    else:
        await gm("award", **({"xp": 1} if play == "xp" else {"item": "Silver"}))
    await gm("character set", trait="XP", level="3", character="Wren")
    await ann("character add", item="Rope")
    assert told(server) == []
    assert (await ann("character set", trait="XP", level="9")).private
    assert told(server) == ["ann changed Wren's sheet: XP 3 → 9."]


async def test_every_way_of_editing_is_told(table):
    ann = table.ann
    await ann.sheet("Name: Wren; Skills: Sword +1")
    await ann("roll", what="Sword")
    await ann("character add", item="Stealth")
    await ann("character remove", item="Stealth")
    await (await ann.form("character edit")).submit(rest=f"Fudge points: 7\nNotes: {SECRET}")
    await ann.tap("Great", await ann.pick("Attributes", "Luck", await ann("character build")))
    await ann.sheet("Name: Wren; Attributes: Luck +2; Skills: Sword +3", replace=True)
    assert [line.partition(": ")[2] for line in told(table)] == [
        "added the skill Stealth at Fair (0).",
        "removed the skill Stealth at Fair (0).",
        "Fudge points 3 → 7.",
        "Luck Fair (0) → Great (+2).",
        "Sword Good (+1) → Superb (+3).",
    ]


async def test_the_table_is_not_told_of_a_hidden_character(fight):
    await fight.gm.sheet("Name: Morwen")
    await fight.gm("fight add", who="Morwen", hidden=True)
    await fight.gm("character set", trait="XP", level="9", character="Morwen")
    assert not [each for each in fight.bob.seen() if "Morwen" in each.text or "→ 9" in each.text]


async def test_gifts_faults_and_lost_wounds_are_told(table):
    ann = table.ann
    await ann.sheet("Name: Wren; Faults: Stubborn")
    unhurt = json.dumps(await table.export("Wren"))
    await table.gm("damage", target="Wren", amount=3)
    (wound,) = await table.wounds("Wren")
    await ann.sheet(unhurt, replace=True)
    await ann("character remove", item="Stubborn")
    await ann("character add", item="Pain Tolerance")
    assert [line.partition(": ")[2] for line in told(table)] == [
        f"removed the wound {wound}.",
        "removed the fault Stubborn.",
        "added the gift Pain Tolerance.",
    ]
