"""A foe who leaves a fight hidden is unveiled only when the GM says so."""

import pytest


@pytest.mark.parametrize(
    ("who", "first", "again"),
    [
        ("Cutthroat", {"level": "Good"}, {}),
        ("Cutthroat", {"level": "Good"}, {"level": "Great"}),
        ("Wolf", {}, {}),
        ("Duke", {}, {}),
        ("Duke", {}, {"count": 2}),
    ],
)
async def test_a_hidden_foe_comes_back_hidden(fight, who, first, again):
    gm = fight.gm
    await gm.sheet("Name: Duke")
    await gm("fight add", who=who, hidden=True, **first)
    await gm("fight remove", who=who)
    assert "still are" in (await gm("fight add", who=who, **again)).text
    await fight.ann("history")
    assert not [each for each in fight.ann.seen() if who in each.text]
    await gm("undo")
    await gm("fight add", who=who, hidden=False, **again)
    assert who in (await fight.ann("fight show")).text
