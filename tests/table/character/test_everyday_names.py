"""What people type without having read the lists."""

import pytest


async def test_another_games_level_is_only_a_note(table):
    await table.ann.sheet("Name: Al\nLevel: 3\nSkills: Sword Good")
    assert (await table.ann("roll", what="Stealth", dice="0")).number("Result") == -2
    assert (await table.export("Al"))["notes"] == "Level: 3"


@pytest.mark.parametrize(
    ("line", "part", "listed"),
    [
        ("Equipment: Longsword, Leather armor", "armour", "Leather"),
        ("Armour: Chain", "armour", "Chain Mail"),
        ("Armour: Leather (worn)", "armour", "Leather"),
        ("Shield: Round", "shield", "Round Shield"),
        ("Weapons: Long Sword (masterwork)", "weapons", "Long Sword"),
        ("Weapons: 2 Daggers", "weapons", "Dagger / Bayonet"),
    ],
)
async def test_gear_by_an_everyday_name(table, line, part, listed):
    assert f"as {listed}." in (await table.ann.sheet(f"Name: Al; {line}")).text
    assert (await table.export("Al"))[part] in ({"name": listed}, [{"name": listed}])


async def test_armour_is_added_by_an_everyday_name(party):
    await party.ann("character add", item="Leather armour")
    assert (await party.export("Ochodan"))["armour"] == {"name": "Leather"}


@pytest.mark.parametrize("because", ["Phobia", "spiders"])
async def test_a_phobia_with_its_subject(table, because):
    await table.ann.sheet("Name: Al; Faults: Phobia (spiders)")
    rolled = await table.ann("roll", what="Reasoning", because=because, dice="0")
    assert rolled.number("Result") == -3


async def test_traits_after_a_part_with_one_value(table):
    await table.ann.sheet("Name: Al; Fudge points: 2; Speed: Good; Sword: Great")
    await table.bob.sheet("Name: Bo; Speed: Good")
    al, bo = await table.export("Al"), await table.export("Bo")
    assert (al["fudge_points"], al["attributes"], al["skills"]) == (2, {"Speed": 1}, {"Sword": 2})
    assert bo["attributes"] == {"Speed": 1}


async def test_a_range_that_was_guessed_is_pointed_out(table):
    assert "gives no range" in (await table.ann.sheet("Name: Al; Weapons: Gun (+2, ranged)")).text


@pytest.mark.parametrize(("vs", "needed"), [("Great + 2", 4), ("Great+2", 4), ("Great +2", 2)])
async def test_a_difficulty_that_is_a_sum(server, vs, needed):
    assert "just succeeds" in (await server.ann("roll", vs=vs, dice=str(needed))).title


async def test_options_with_spaces(table):
    await table.gm("campaign option", name="Open NPCs", value="on")
    assert (
        "each_round"
        in (await table.gm("campaign option", name="initiative", value="each round")).text
    )


async def test_a_roster_with_a_plural_or_commas(party):
    await party.gm("fight prepare", name="Ford", roster="2 Bandits; Wolf x2, Pirate")
    await party.gm("fight start", name="Ford")
    assert {"Bandit 2", "Wolf 2", "Pirate"} <= set(party.order())


async def test_a_weapon_among_the_loot_must_be_taken_up(party):
    await party.gm("award", item="Great Sword")
    assert "/character equip" in await party.bob.refusal(
        "attack", target="Pirate", weapon="Great Sword"
    )
    await party.bob("character equip", item="Great Sword")
    assert "Great Sword" in (await party.bob("attack", target="Pirate")).text
