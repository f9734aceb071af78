"""What the rest of a turn costs in taps, and the panels' modifier and several targets."""

from contextlib import contextmanager

import pytest

from tests.table.fighting import roll_blanks, row

LEENA = "Name: Leena; Skills: Unarmed +2, Bow +2; Weapons: Long Bow"
DALEEM = "Name: Daleem; Skills: Magical Control +2, Fire +3; Gifts: Magical Power; Domains: Animal"


@contextmanager
def costing(server, taps):
    before = server.taps
    yield
    assert server.taps - before == taps


@pytest.fixture
async def pond(table):
    """Leena's turn, with a Cultist beside her. Other foes start at 35."""
    await table.ann.sheet(LEENA)
    await table.bob.sheet(DALEEM)
    await table.gm("fight start", distance=35)
    await table.gm("fight add", who="Leena", initiative=20)
    await table.gm("fight add", who="Cultist", level="Fair", distance=1)
    await table.gm.tap("Next")
    roll_blanks(table)
    return table


async def test_a_grapple_takes_three_taps_and_no_gm(pond):
    with costing(pond, 3):
        for label in ("Act", "Grapple", "Cultist (1 away)"):
            await pond.ann.tap(label)
    assert "Grappled" in row(pond, "Cultist")


async def test_defending_and_taking_cover_take_two_each(pond):
    for member, manoeuvre in ((pond.bob, "Defend"), (pond.ann, "Take cover")):
        with costing(pond, 2):
            await member.tap(manoeuvre, await member.tap("Act"))
    assert "Defending" in row(pond, "Daleem")
    assert "In cover" in row(pond, "Leena")


async def test_a_long_shot_takes_two_with_range_counted(pond):
    await pond.gm("fight add", who="Scout", level="Fair")
    with costing(pond, 2):
        card = await pond.ann.tap("Scout (35 away)", await pond.ann.tap("Attack"))
    assert card.number("Relative degree") == 2 - 1


async def test_fire_on_six_takes_three_and_one_for_each(pond):
    bob, goblins = pond.bob, [f"Goblin {n}" for n in range(1, 7)]
    await pond.gm("fight add", who="Goblin", level="Fair", count=6)
    with costing(pond, 3 + 6):
        card = await bob.pick_several(
            "Several", goblins, await bob.tap("Fire", await bob.tap("Cast"))
        )
    assert card.numbers("Damage factor") == [3] * 6


async def test_two_archers_take_one_line_and_leave_with_the_fight(pond):
    await pond.gm("fight add", who="Archer", count=2, level="Good", weapon="Long Bow")
    card = await pond.gm("attack", character="Archer 2", target="Leena")
    assert "Long Bow" in card.text
    assert card.number("Relative degree") == 1 - 1
    await pond.gm("fight end")
    assert "Archer" not in (await pond.gm("character list")).text


async def test_a_modifier_stays_through_a_change_of_weapon_or_spell(pond):
    ann, bob = pond.ann, pond.bob
    panel = await ann.tap("Modifier -1", await ann.tap("Modifier -1", await ann.tap("Attack")))
    panel = await ann.pick("Weapon", "Unarmed", panel)
    assert panel.title == "Leena attacks with Unarmed, at -2"
    card = await ann.pick_several("Several", ["Cultist", "Daleem"], panel)
    assert card.numbers("Relative degree") == [2 - 2 - 1] * 2

    panel = await bob.tap("Modifier +1", await bob.tap("Water", await bob.tap("Cast")))
    card = await bob.tap("Cultist (1 away)", await bob.pick("Spell", "Fire", panel))
    assert card.number("Relative degree") == 2 + 1


async def test_an_ally_is_offered_after_the_foes(pond):
    await pond.gm("fight add", who="Archer", level="Fair", ally=True)
    offered = ["Cultist (1 away)", "Archer (0 away)", "Daleem (0 away)"]
    assert (await pond.ann.tap("Attack")).targets == offered
    assert (await pond.ann.tap("Help", await pond.ann.tap("Act"))).buttons[:2] == offered[1:]
