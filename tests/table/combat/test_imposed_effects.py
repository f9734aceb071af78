"""A player ends their own effects, and only a GM ends those that were put on them."""

import json

import pytest

from tests.table.fighting import change, turns
from tests.table.stored import exported, imported


async def effects(server, name):
    found = (await server.export(name)).get("effects", [])
    return {each["name"]: each.get("modifier", 0) for each in found}


@pytest.fixture
async def cursed(party):
    await party.gm("effect add", target="Ochodan", name="Curse", modifier=-2, until="removed")
    await party.ann("effect add", target="Ochodan", name="Fury", modifier=1)
    return party


@pytest.fixture
async def wilds(server):
    await server.gm("campaign start", name="The Wilds", ruleset="wilderlands")
    for member, name in ((server.ann, "Ulf"), (server.bob, "Bera"), (server.gm, "Hag")):
        await member.sheet(f"Name: {name}; Skills: Thaumatology +3")
    return server


async def only_fury_can_be_removed(server, ann):
    assert "Ask a GM" in await ann.refusal("effect remove", target="Ochodan", name="Curse")
    await ann("effect remove", target="Ochodan", name="Fury")
    assert await effects(server, "Ochodan") == {"Curse": -2}


async def test_a_player_removes_only_their_own(cursed):
    await only_fury_can_be_removed(cursed, cursed.ann)
    await cursed.gm("effect remove", target="Ochodan", name="Curse")
    assert await effects(cursed, "Ochodan") == {}


async def test_a_player_replaces_only_their_own(cursed):
    for name in ("Curse", "CÚRSE"):
        await cursed.ann.refusal("effect add", target="Ochodan", name=name, modifier=2)
    await cursed.ann("effect add", target="Ochodan", name="Fury", modifier=3)
    assert await effects(cursed, "Ochodan") == {"Curse": -2, "Fury": 3}


async def test_what_a_gm_replaces_becomes_the_gms(cursed):
    await cursed.gm("effect add", target="Ochodan", name="Fury", modifier=-1)
    await cursed.ann.refusal("effect remove", target="Ochodan", name="Fury")


async def test_the_name_is_free_once_the_effect_has_run_out(fight):
    await fight.gm("effect add", target="Ochodan", name="Dazed", rounds=1)
    await fight.ann.refusal("effect add", target="Ochodan", name="Dazed")
    await turns(fight, 3)
    await fight.ann("effect add", target="Ochodan", name="Dazed")


async def test_a_sheets_export_keeps_whose_each_is(cursed):
    sheet = await cursed.export("Ochodan")
    assert str(cursed.ann.id) not in json.dumps(sheet)
    await cursed.ann("character delete", character="Ochodan")
    await cursed.ann.sheet(json.dumps(sheet))
    await only_fury_can_be_removed(cursed, cursed.ann)


async def test_a_campaigns_export_keeps_whose_each_is(cursed):
    other = await cursed.another()
    await imported(other.gm, await exported(cursed.gm))
    await only_fury_can_be_removed(other, other.ann)


async def test_an_effect_that_was_stored_without_an_author_is_a_gms(table):
    await table.ann.sheet(json.dumps({"name": "Wren", "effects": [{"name": "Hex"}]}))
    await table.ann.refusal("effect remove", target="Wren", name="Hex")


@pytest.mark.parametrize(("who", "caster"), [("gm", "Hag"), ("bob", "Bera")])
async def test_a_hostile_spell_stays(wilds, who, caster):
    await getattr(wilds, who)("cast", spell="Dismay", character=caster, target="Ulf", dice="4 -4")
    await wilds.ann.refusal("effect remove", target="Ulf", name="Dismay")
    assert await effects(wilds, "Ulf") == {"Dismay": -1}


@pytest.mark.parametrize("who", ["ann", "bob"])
async def test_a_players_kindly_spell_can_be_dropped(wilds, who):
    await getattr(wilds, who)("cast", spell="Hearten", target="Ulf", dice="4")
    await wilds.ann("effect remove", target="Ulf", name="Hearten")
    assert await effects(wilds, "Ulf") == {}


async def test_a_spell_of_the_same_name_lifts_no_curse(wilds):
    await wilds.gm("effect add", target="Ulf", name="Hearten", modifier=-2)
    await wilds.ann.refusal("cast", spell="Hearten", dice="4")
    card = await wilds.bob("cast", spell="Hearten", target="Bera", dice="4")
    await change(wilds.bob, card, "Another target", "Ulf", refused=True)
    assert await effects(wilds, "Ulf") == {"Hearten": -2}


async def test_a_player_may_renew_a_boon_and_a_spell_on_a_foe(wilds):
    await wilds.gm("cast", spell="Hearten", character="Hag", target="Ulf", dice="4")
    await wilds.ann("cast", spell="Hearten", dice="4")
    for _ in range(2):
        await wilds.ann("cast", spell="Dismay", target="Hag", dice="4 -4")
    assert await effects(wilds, "Ulf") == {"Hearten": 1}
    assert await effects(wilds, "Hag") == {"Dismay": -1}


@pytest.mark.parametrize("listed", [[], [{"name": "curse", "modifier": 2, "own": True}]])
async def test_importing_a_file_over_the_sheet_lifts_no_curse(cursed, listed):
    sheet = await cursed.export("Ochodan") | {"effects": listed}
    await cursed.ann.sheet(json.dumps(sheet), replace=True)
    assert await effects(cursed, "Ochodan") == {"Curse": -2}


@pytest.mark.parametrize(
    ("command", "options"),
    [("fight remove", {"who": "Leena"}), ("character status", {"state": "away"})],
)
async def test_leaving_a_fight_tells_the_table_which_effects_end(fight, command, options):
    await fight.gm("effect add", target="Leena", name="Curse", modifier=-2, rounds=5)
    answer = await fight.bob(command, **options)
    assert "Ended for Leena: Curse." in fight.gm.now(answer).text


async def test_a_rest_tells_the_table_which_effects_end(party):
    await party.gm("effect add", target="Leena", name="Curse", modifier=-2)
    await party.gm("effect add", target="Leena", name="Doom", until="removed")
    assert "Ended for Leena: Curse." in (await party.bob("rest", character="Leena", days=0)).text
