"""A foe made for a fight is a fresh one when added again. A GM's own sheet keeps its wounds."""

import pytest


async def wound_and_remove(table, name):
    await table.gm("damage", target=name, amount=3)
    await table.gm("effect add", target=name, name="Hexed", until="removed")
    await table.gm("fight remove", who=name)


@pytest.mark.parametrize(
    ("name", "first", "again"),
    [
        ("Bandit", {"who": "Bandit"}, {"who": "Bandit"}),
        ("Bandit 2", {"who": "Bandit", "count": 2}, {"who": "Bandit 2"}),
        ("Pirate 1", {"who": "Pirate", "count": 1}, {"who": "Pirate 1"}),
        ("Thug", {"who": "Thug", "level": "Good"}, {"who": "Thug", "level": "Good"}),
        ("Thug", {"who": "Thug", "level": "Good"}, {"who": "Thu"}),
    ],
)
async def test_nothing_of_the_one_who_left_remains(fight, name, first, again):
    await fight.gm("fight add", **first)
    new = await fight.export(name)
    await fight.gm("fight add", who=name, hidden=True, minion=True)
    await wound_and_remove(fight, name)
    assert "fresh one" in (await fight.gm("fight add", hidden=False, **again)).text
    assert name in fight.order()
    assert await fight.export(name) == new


async def test_undo_brings_back_the_one_who_left(fight):
    await fight.gm("fight add", who="Bandit")
    await wound_and_remove(fight, "Bandit")
    await fight.gm("fight add", who="Bandit")
    await fight.gm("undo")
    await fight.gm("undo")
    assert "Bandit" in fight.order()
    assert await fight.wounds("Bandit") == ["Lethal Moderate"]


async def test_a_dead_one_does_not_stand_in_the_way(fight):
    await fight.gm("fight add", who="Wolf")
    await fight.gm("character status", character="Wolf", state="dead")
    await fight.gm("fight add", who="Wolf")
    await fight.gm("fight end")
    await fight.gm.refusal("sheet", character="Wolf")


@pytest.mark.parametrize("foe", [{"who": "Bandit"}, {"who": "Thug", "level": "Good"}])
async def test_a_prepared_fight_has_fresh_ones_too(fight, foe):
    name, gm = foe["who"], fight.gm.at(fight.guild.create_text_channel("cellar"))
    await fight.gm("fight add", **foe)
    await wound_and_remove(fight, name)
    await gm("fight prepare", name="Cellar", roster=f"{name}; {name}")
    await gm("fight start", name="Cellar")
    await fight.gm("fight end")
    assert await fight.wounds(name) == await fight.wounds(f"{name} 1") == []


async def test_a_gms_own_npc_comes_back_wounded_and_the_gm_is_told(fight):
    await wound_and_remove(fight, "Pirate")
    assert "Pirate comes back wounded" in (await fight.gm("fight add", who="Pirate")).text
    await fight.gm("fight end")
    await fight.gm("fight prepare", name="Rematch", roster="Pirate hidden")
    await fight.gm("fight start", name="Rematch")
    aside = fight.gm.seen()[-1]
    assert aside.private
    assert "Pirate comes back wounded" in aside.text
    assert await fight.wounds("Pirate") == ["Lethal Moderate"]
