"""A GM learns that the turn has come to a hidden foe. Morwen acts just after Ochodan."""

import pytest

from tests.table.fighting import all_seen, pinged


@pytest.fixture
async def ambush(fight):
    await fight.gm("fight add", who="Morwen", level="Good", initiative=3, hidden=True)
    yield fight
    assert "Morwen" not in all_seen(fight.ann)
    assert "hidden" not in all_seen(fight.ann)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("fight next", {}),
        ("fight delay", {}),
        ("fight remove", {"who": "Ochodan"}),
        ("character status", {"state": "away"}),
        ("character delete", {"character": "Ochodan"}),
    ],
)
async def test_a_player_who_passes_it_on_pings_the_gm(ambush, command, options):
    assert pinged(ambush, await ambush.ann(command, **options)) == [ambush.gm.id]


async def test_every_gm_is_pinged_once_and_can_look_and_pass_it_on(ambush):
    await ambush.gm("campaign gm", member=ambush.bob.actor)
    assert set(pinged(ambush, await ambush.ann.tap("Next"))) == {ambush.gm.id, ambush.bob.id}
    assert pinged(ambush, await ambush.ann("fight show")) == []
    assert "Morwen" in (await ambush.gm.tap("Sheet")).text
    await ambush.gm("fight show")
    assert "turn of Morwen" in ambush.gm.seen()[-1].text
    await ambush.gm.tap("Next")
    assert ambush.turn() == "Pirate"


async def test_removing_one_hidden_foe_tells_the_gm_of_the_next(ambush):
    await ambush.gm("fight add", who="Imp", level="Fair", hidden=True)
    await ambush.gm("fight move", who="Imp", before="Morwen")
    await ambush.gm.tap("Next")
    await ambush.gm("fight remove", who="Imp")
    assert "Imp leaves the fight. It is the turn of Morwen" in ambush.gm.seen()[-1].text


async def test_a_mob_with_one_in_sight_reads_as_if_there_were_no_others(fight):
    await fight.gm("fight add", who="Rat", count=2, together=True, hidden=True, initiative=3)
    await fight.gm("fight reveal", who="Rat 2")
    tracker = await fight.ann.tap("Next")
    assert (fight.turn(), pinged(fight, tracker)) == ("Rat 2", [])
    assert "Rat 1" not in all_seen(fight.ann)
    assert "Rat 2's turn" in (await fight.ann("history")).text
    await fight.gm.tap("Next")
    assert "Rat 2's turn" in fight.ann.now(tracker).text


@pytest.mark.parametrize("fallen", ["Rat 1", "Rat 2"])
async def test_the_gm_is_called_when_those_of_a_mob_in_sight_are_out(fight, fallen):
    await fight.gm("fight add", who="Rat", count=2, together=True, hidden=True, initiative=3)
    await fight.gm("fight reveal", who=fallen)
    await fight.gm("damage", target=fallen, amount=12)
    assert pinged(fight, await fight.ann.tap("Next")) == [fight.gm.id]
