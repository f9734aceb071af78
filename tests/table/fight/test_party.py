"""The party is every player's character who is playing."""

import pytest

from tests.table.fighting import all_seen

REACHING = [
    ("rest", {}),
    ("damage", {"target": "party", "amount": 1}),
    ("effect add", {"target": "party", "name": "Blessed"}),
]


@pytest.mark.parametrize(("command", "options"), [*REACHING, ("fight start", {})])
async def test_it_reaches_and_names_a_second_character_but_no_benched_one(party, command, options):
    await party.ann.sheet("Name: Daleem")
    await party.bob.sheet("Name: Spare")
    await party.bob("character status", state="away")
    text = (await party.gm(command, **options)).text
    assert all(name in text for name in ("Ochodan", "Daleem", "Leena"))
    assert "Spare" not in text


async def test_benching_the_active_character_says_that_they_are_still_active(party):
    await party.ann.sheet("Name: Daleem")
    assert "/character use" in (await party.ann("character status", state="away")).text
    await party.ann("character use", character="Ochodan")
    answer = await party.ann("character status", state="retired", character="Daleem")
    assert "/character use" not in answer.text


async def test_a_party_as_large_as_a_fight_is_named_whole_and_one_more_is_refused(table):
    names = [f"Hero of the Marsh {number:03}" for number in range(101)]
    for name in names:
        await table.ann.sheet(f"Name: {name}")
    assert "/character status" in await table.gm.refusal("fight start")
    await table.ann("character status", state="away")
    for command, options in REACHING:
        text = (await table.gm(command, **options)).text
        assert [name for name in names if name not in text] == names[-1:]
    await table.gm("fight start")
    assert "80 later" in all_seen(table.ann)


@pytest.mark.parametrize("command", ["attack", "act", "cast", "odds"])
async def test_foes_are_suggested_first_and_a_hidden_one_never(line, command):
    await line.gm("fight add", who="Zombie", level="Fair", distance=3)
    await line.gm("fight add", who="Lurker", level="Fair", distance=1, hidden=True)
    offered = await line.ann.offered(command, "target")
    assert offered[:2] == ["Zombie", "Pirate"]
    assert ("Leena" in offered, "Lurker" in offered) == (True, False)
    assert await line.ann.offered(command, "target", "pir") == ["Pirate"]
