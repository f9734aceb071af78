"""`/effect`. The order is Ochodan, Pirate, Leena, and it is Ochodan's turn."""

import re

import pytest

from tests.table.fighting import turns


async def blessed(server):
    """Whether Leena's Bow +1 gets its blessing, on which the tracker and the roll must agree."""
    result = (await server.bob("roll", what="Bow", dice="0")).number("Result")
    assert result == 1 + ("Blessed" in server.tracker().text)
    return result == 2


async def bless(server, **options):
    return await server.gm("effect add", target="Leena", name="Blessed", modifier=1, **options)


@pytest.mark.parametrize(
    ("ending", "nexts"),
    [
        ({"rounds": 2}, 6),
        ({"until": "next turn"}, 3),
        ({"until": "the end of the round"}, 3),
        ({"until": "until Leena’s next turn"}, 2),
        ({"until": "Pirate", "rounds": 2}, 4),
    ],
)
async def test_it_ends_on_time_and_going_back_revives_it(fight, ending, nexts):
    await bless(fight, **ending)
    await turns(fight, nexts - 1)
    last = fight.tracker().text
    assert await blessed(fight)
    await turns(fight, 1)
    assert not await blessed(fight)
    await fight.gm("fight back")
    assert fight.tracker().text == last
    assert await blessed(fight)


@pytest.mark.parametrize("leaving", ["fight remove", "character delete"])
async def test_it_ends_where_the_casters_turn_would_have_come(fight, leaving):
    await turns(fight, 1)
    await bless(fight, until="next turn")
    await fight.gm(leaving, **{"who" if leaving == "fight remove" else "character": "Pirate"})
    assert await turns(fight, 1) == ["Ochodan"]
    assert await blessed(fight)
    await turns(fight, 1)
    assert not await blessed(fight)


async def test_it_waits_for_the_first_turn_of_a_newcomer(fight):
    await fight.gm("fight add", who="Wolf", initiative=9)
    await bless(fight, until="Wolf")
    await turns(fight, 2)
    assert await blessed(fight)
    assert await turns(fight, 1) == ["Wolf"]
    assert not await blessed(fight)


async def test_the_end_of_the_fight_and_a_rest_each_end_their_own(fight):
    for until in ("next turn", "end of the fight", "rest", "removed"):
        await fight.gm("effect add", target="Leena", name=until, until=until)
    await fight.gm("fight end")
    assert await fight.bob.offered("effect remove", "name", target="Leena") == ["rest", "removed"]
    await fight.gm("rest")
    assert await fight.bob.offered("effect remove", "name", target="Leena") == ["removed"]


async def test_outside_a_fight_it_lasts_until_a_rest_and_says_so(fight):
    await fight.gm("fight remove", who="Ochodan")
    answer = await fight.gm("effect add", target="party", name="Blessed", rounds=2)
    assert answer.text.endswith("for 2 rounds (or a rest, for those in no fight).")
    answer = await fight.gm("effect add", target="Ochodan", name="Blessed", rounds=2)
    assert answer.text.endswith("until a rest.")


@pytest.mark.parametrize(
    ("applies_to", "degree", "damage"),
    [("attacks", 3, 4), ("Sword", 3, 4), ("damage", 1, 6), ("defence", 1, 4), ("Bow", 1, 4)],
)
async def test_it_counts_only_where_it_applies(party, applies_to, degree, damage):
    await party.ann("effect add", target="Ochodan", name="Fury", modifier=2, applies_to=applies_to)
    card = await party.ann("attack", target="Pirate", dice="0 0 0")
    assert (card.number("Relative degree"), card.number("Damage factor")) == (degree, damage)
    assert bool(re.search(r"Fury \+?2", card.text)) == ((degree, damage) != (1, 4))


async def test_the_same_name_replaces_and_is_removed_whatever_its_case(fight):
    await bless(fight)
    await bless(fight)
    assert await blessed(fight)
    await fight.gm("effect add", target="Ochodan", name="BLESSED")
    await fight.gm("effect remove", target="party", name="blessed")
    assert "blessed" not in fight.tracker().text.lower()
    await fight.gm("undo")
    assert await blessed(fight)


async def test_bad_effects_are_refused(fight):
    await fight.ann.refusal("effect add", target="party", name="Hex")
    for options in ({"rounds": 0}, {"rounds": 2, "until": "rest"}, {"until": "Tuesday"}):
        await fight.gm.refusal("effect add", target="Leena", name="Hex", **options)
    await fight.gm.refusal("effect remove", target="Leena", name="Hex")
    assert "Hex" not in fight.tracker().text
