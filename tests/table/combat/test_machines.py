"""A machine's damage hinders those who use it, and doesn't heal."""

import pytest


@pytest.fixture
async def tank(server):
    """Ann's Driver is aboard a Very Hurt tank, and Bob's Walker isn't."""
    gm = server.gm
    await gm("campaign start", name="Front", ruleset="fudge")
    await gm("campaign option", name="armour_scale", value="on")
    await gm("machine make", name="Tank", mass=15, build="Heavy vehicle")
    await server.ann.sheet("Name: Driver; Skills: Driving +1, Firearm +1; Weapons: Rifle")
    await server.bob.sheet("Name: Walker; Skills: Driving 0, Dodge 0")
    await server.ann("machine board", machine="Tank")
    await gm("damage", target="Tank", amount=5)
    return server


async def test_its_penalty_falls_only_on_what_names_it(tank):
    ann = tank.ann
    assert (await ann("roll", what="Driving", dice="0")).number("Result") == 1
    assert (await ann("roll", what="Driving", because="Tank", dice="0")).number("Result") == 1 - 2
    race = await ann("oppose", trait="Driving", target="Walker", because="tank", dice="0 0")
    assert race.number("Relative degree") == 1 - 2
    shot = await ann("attack", target="Walker", because="Tank", dice="0 0")
    assert shot.number("Relative degree") == (1 - 2) - (0 - 2)
    assert "Tank" in await ann.offered("roll", "because")


@pytest.mark.parametrize(
    "asked",
    [
        {"what": "Driving", "vs": "Good"},
        {"what": "Driving", "target": "Walker"},
        {"target": "Walker"},
    ],
)
async def test_the_odds_take_the_same_penalty(tank, asked):
    named, typed = [
        await tank.ann("odds", **asked, **o) for o in ({"because": "Tank"}, {"modifier": -2})
    ]
    assert named.number("Chance") == typed.number("Chance")
    assert named.number("Chance") < (await tank.ann("odds", **asked)).number("Chance")


async def test_it_must_be_boarded_and_running(tank):
    assert "/machine board" in await tank.bob.refusal("roll", what="Driving", because="Tank")
    await tank.gm("damage", target="Tank", amount=7)
    assert "out of action" in await tank.ann.refusal("roll", what="Driving", because="Tank")


@pytest.mark.parametrize("module", ["off", "on"])
async def test_rest_mends_none_of_it(tank, module):
    await tank.gm("campaign option", name="damage_types", value=module)
    await tank.gm("damage", target="Tank", amount=1)
    await tank.gm("rest", character="Tank", days=60)
    assert await tank.wounds("Tank") == ["Wounds Scratch", "Wounds Very Hurt"]


async def test_only_a_gm_mends_it(tank):
    assert "is a machine" in await tank.ann.refusal("heal", target="Tank", healer="Driver")
    await tank.gm("heal", target="Tank")
    card = await tank.ann("roll", what="Driving", because="Tank", dice="0")
    assert card.number("Result") == 1
    assert "Tank" not in card.text
