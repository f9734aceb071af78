"""Which secret rolls count as using a trait: those that the character's player knows of."""

import pytest

from tests.table.fighting import change


async def exercised(server, name):
    return (await server.export(name)).get("exercised", [])


@pytest.mark.parametrize(("who", "button"), [("ann", "Roll"), ("gm", "Roll the rest")])
async def test_a_blind_check_uses_the_trait(party, who, button):
    card = await party.gm("check", trait="Sword", who="Ochodan", blind=True)
    await getattr(party, who).tap(button, card)
    assert await exercised(party, "Ochodan") == ["Sword"]
    await party.gm("fudge", roll="check", change=1, character="Ochodan")
    assert await exercised(party, "Ochodan") == ["Sword"]


async def test_a_players_own_secret_roll_marks_only_their_sheet(party):
    await party.ann("oppose", trait="Sword", target="Leena", against="Bow", secret=True)
    assert await exercised(party, "Ochodan") == ["Sword"]
    assert await exercised(party, "Leena") == []


async def test_a_gms_secret_roll_leaves_no_trace_even_when_revised(party):
    before = [await party.export(name) for name in ("Ochodan", "Leena")]
    await party.gm("roll", what="Sword", character="Ochodan", secret=True)
    card = await party.gm("oppose", trait="Sword", character="Pirate", target="Leena", secret=True)
    await change(party.gm, card, "Another target", "Ochodan")
    assert [await party.export(name) for name in ("Ochodan", "Leena")] == before
