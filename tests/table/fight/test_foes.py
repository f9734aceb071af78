"""Foes in one line: their gear, their side, and where they start. And the party's companions."""

import json
import sqlite3
from contextlib import closing

from tests.table.fighting import all_seen


def stored(server, kind):
    with closing(sqlite3.connect(server.data_dir / "fudgebot.db")) as database:
        rows = database.execute("SELECT body FROM record WHERE kind = ?", [kind])
        return [json.loads(body) for (body,) in rows]


def places(server):
    sheets = stored(server, "character")
    return {each["name"]: each.get("position") for each in sheets if each.get("fight")}


async def companion(member, name):
    await member.sheet(f"Name: {name}")
    await member("character status", state="companion", character=name)


async def test_an_improvised_foe_uses_the_gear_that_it_is_given(fight):
    gm = fight.gm
    assert "Unarmed" in (await gm("fight add", who="Drunk", level="Fair")).text
    added = await gm(
        "fight add", who="Thug", count=2, level="Good", weapon="longsword", armour="Chain, Buckler"
    )
    assert "Fights with Long Sword, in Chain Mail. Carries Buckler." in added.text
    assert "Chain" not in (await fight.ann("history")).text
    card = await gm("attack", character="Thug 2", target="Leena", dice="0 0 0")
    assert card.number("Damage factor") == 3
    card = await fight.ann("attack", target="Thug 1", dice="4 0 1")
    assert card.number("Damage factor") == 1 + 3 + 1 - 3 - 1
    assert "Claws (+2)" in (await gm("fight add", who="Drunk", weapon="Claws (+2)")).text
    assert await gm.offered("fight add", "armour", "Leather, buck") == ["Leather, Buckler"]
    assert await gm.offered("fight add", "weapon", "scim") == ["Scimitar"]


async def test_gear_that_makes_no_sense_is_refused_and_nobody_joins(fight):
    for options, cause in [
        ({"weapon": "Lnog Bow"}, "Did you mean Long Bow"),
        ({"weapon": "Tentacle"}, "Tentacle (+2)"),
        ({"weapon": "Spear and Shield"}, "Round Shield"),
        ({"armour": "Spear"}, "No armour or shield"),
        ({"armour": "Leather, Chain Mail"}, "both Leather and Chain Mail"),
        ({"distance": 100_001}, "100,000"),
        ({"who": "Leena", "weapon": "Club"}, "a player's"),
        ({"who": "Leena", "ally": False}, "a player's"),
    ]:
        assert cause in await fight.gm.refusal("fight add", **{"who": "Bandit", **options})
    assert len(fight.order()) == 3


async def test_a_copy_is_rearmed_but_a_lasting_sheet_loses_nothing(party):
    gm = party.gm
    await gm.sheet("Name: Captain; Skills: Sword +1; Weapons: Rapier; Armour: Leather")
    await gm("fight start")
    assert "would replace" in await gm.refusal("fight add", who="Captain", armour="Chain Mail")
    copy = await gm("fight add", who="Captain", count=1, armour="Chain Mail")
    assert "Rapier, in Chain Mail" in copy.text
    own = (await gm("fight add", who="Captain", weapon="Spear")).text
    assert "Fights with Spear, in Leather. Has no Polearm skill" in own
    assert "Also has Rapier. The gear stays on their sheet" in own
    await gm("fight add", who="Bandit", weapon="Spear", ally=True)
    more = (await gm("fight add", who="Bandit", count=2)).text
    assert "Fights with Short Sword" in more
    assert "ally" not in more
    assert "Fights with Bite (+2)" in (await gm("fight add", who="Wolf", weapon="bite")).text


async def test_each_side_starts_at_its_own_end_and_a_gm_puts_anyone_anywhere(party):
    gm = party.gm
    assert "from 0" in await gm.refusal("fight start", distance=-1)
    await gm("fight prepare", name="Ford", roster="Pirate; Wolf at -10; Guard ally")
    await gm("fight start", name="Ford", distance=35)
    start = {"Ochodan": 0, "Leena": 0, "Pirate": 35, "Wolf": -10, "Guard": 0}
    assert places(party) == start
    await gm("fight add", who="Leena", distance=12)
    await gm("fight add", who="Wolf", distance=0)
    assert places(party) == start | {"Leena": 12, "Wolf": 0}
    await gm("undo")
    await party.bob("fight remove", who="Leena")
    await party.bob("fight join")
    assert places(party) == start


async def test_the_first_distance_places_everyone_and_one_undo_takes_it_back(fight):
    assert "foes at 20" in (await fight.gm("fight add", who="Wolf", distance=20)).text
    assert places(fight) == {"Ochodan": 0, "Leena": 0, "Pirate": 20, "Wolf": 20}
    await fight.gm("undo")
    await fight.gm("fight add", who="Bear")
    assert set(places(fight).values()) == {None}


async def test_a_hidden_foes_distance_is_nobody_elses(party):
    gm = party.gm
    await gm("fight prepare", name="Ford", roster="Mage hidden at 777; Wolf; Bandit at 30")
    await gm("fight start", name="Ford")
    assert places(party) == {"Ochodan": 0, "Leena": 0, "Mage": 777, "Wolf": 30, "Bandit": 30}
    await gm("fight end")
    await gm("fight start")
    await gm("fight add", who="Wolf")
    assert "foes at 1." in (await gm("fight add", who="Mage", hidden=True, distance=777)).text
    await gm("fight add", who="Bear")
    assert places(party) == {"Ochodan": 0, "Leena": 0, "Mage": 777, "Wolf": 1, "Bear": 1}
    await party.ann("history")
    assert "distance 777" not in all_seen(party.ann)


async def test_an_ally_stays_one_and_is_no_foe_in_the_recap(party):
    gm = party.gm
    await gm("fight start")
    assert "in later fights too" in (await gm("fight add", who="Pirate", ally=True)).text
    await gm("fight add", who="Wolf")
    await gm("fight end")
    recap = (await gm("campaign recap")).text
    assert "Wolf" in recap
    assert "Pirate" not in recap
    await gm("fight start", distance=9)
    assert "An ally" in (await gm("fight add", who="Pirate")).text
    assert places(party)["Pirate"] == 0
    assert "now a foe" in (await gm("fight add", who="Pirate", ally=False)).text
    await gm("fight end")
    assert "Pirate" in (await gm("campaign recap")).text


async def test_companions_come_with_their_players_and_the_partys_own_with_all(party):
    gm = party.gm
    for member, name in [(party.ann, "Fang"), (party.bob, "Owl"), (gm, "Horse")]:
        await companion(member, name)
    await gm("character status", state="away", character="Leena")
    assert "With the party: Fang, Horse." in (await gm("fight start", distance=5)).text
    assert places(party) == {"Ochodan": 0, "Fang": 0, "Horse": 0}
    await gm("character status", state="playing", character="Leena")
    assert "Owl" in (await party.bob("fight join", character="Leena")).text
    await gm("fight remove", who="Leena, Owl, Fang")
    assert "Owl" in (await gm("fight add", who="Leena")).text
    await gm("fight add", who="Ochodan", initiative=3)
    assert "Fang" not in party.order()
    await gm("fight add", who="Fang")
    assert "Fang" in party.order()
    assert "companion" in await gm.refusal("fight add", who="Horse", ally=False)
    await gm("fight end")
    assert "at most 100" in await gm.refusal("fight prepare", name="Nest", roster="Rat x96")
    await gm("fight prepare", name="Nest", roster="Rat x95; Horse at -4")
    await gm("fight start", name="Nest")
    assert (len(places(party)), places(party)["Horse"]) == (100, -4)


async def test_a_player_who_is_held_cannot_just_leave(party):
    held = {"name": "Edda", "effects": [{"name": "Netted", "bars": ["flee"]}]}
    await party.bob.sheet(json.dumps(await party.export("Leena") | held))
    await party.gm("fight start")
    assert "Netted" in await party.bob.refusal("fight remove", who="Edda")
    await party.gm("fight remove", who="Edda")
    assert "Edda" not in party.order()
