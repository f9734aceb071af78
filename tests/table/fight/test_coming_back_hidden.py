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


async def test_a_prepared_fight_tells_the_gm_who_is_still_hidden(fight):
    gm = fight.gm
    await gm.sheet("Name: Duke")
    await gm("fight add", who="Duke", hidden=True)
    await gm("fight end")
    await gm("fight prepare", name="Ball", roster="Duke")
    await gm("fight start", name="Ball")
    assert any("until `/fight reveal`: Duke" in each.text for each in gm.seen())
    assert not [each for each in fight.ann.seen() if "Duke" in each.text]
