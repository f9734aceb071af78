"""A companion rests with the party, takes no award or check, and isn't its owner's default."""

import pytest


@pytest.fixture
async def pack(party):
    await party.bob.sheet("Name: Fang; Skills: Bow +3")
    await party.bob("character status", state="companion")
    return party


async def test_it_rests_but_takes_no_award_or_check(pack):
    gm = pack.gm
    for options in ({}, {"character": "party"}):
        await gm("damage", target="Fang", amount=1)
        await gm("rest", **options)
        assert await pack.wounds("Fang") == []
    assert "Fang" not in (await gm("award", xp=1)).text
    assert "Fang" not in (await gm("check", trait="Bow")).text
    assert "Fang" in (await gm("party")).text


async def test_it_is_the_default_only_on_its_own_turn(pack):
    async def bow():
        return (await pack.bob("roll", what="Bow", dice="0")).number("Result")

    assert await bow() == 1
    assert "companion" in await pack.bob.refusal("character use", character="Fang")
    await pack.gm("fight start")
    await pack.gm("fight add", who="Fang", initiative=20)
    await pack.gm.tap("Next")
    assert await bow() == 3
    await pack.bob.tap("Next")
    assert await bow() == 1


async def test_becoming_one_is_no_way_out_of_a_fight(fight):
    await fight.bob("character status", state="companion")
    assert "Leena" in fight.order()
