"""A name with a comma can be one of several."""

import pytest

from bot.formats import name_lists

HALE = "Hale, the Younger"


@pytest.fixture
async def hale(party):
    await party.ann.sheet(f"Name: {HALE}")
    return party


@pytest.mark.parametrize(
    "typed", [f"{HALE}, Leena", "Lee,hale,THE younger,", f"Leena, {HALE}, Leena"]
)
async def test_it_is_found_anywhere_in_a_list(hale, typed):
    await hale.gm("damage", target=typed, amount=3)
    assert await hale.wounds(HALE) == await hale.wounds("Leena") == ["Lethal Moderate"]
    assert await hale.wounds("Ochodan") == []


@pytest.mark.parametrize(
    ("typed", "known", "pieces"),
    [
        ("A,B,C", ["A", "A,B", "B,C"], ["A", "B,C"]),
        ("A,B,C", ["A", "B", "C", "A,B"], ["A,B", "C"]),
        ("A,,B,,C", ["A,,B"], ["A,,B", "C"]),
    ],
)
def test_a_list_is_cut_so_that_its_names_are_known(typed, known, pieces):
    assert name_lists.split(typed, known) == pieces


async def test_the_limit_counts_names_and_not_commas(hale):
    await hale.gm("damage", target=", ".join([HALE] * 25), amount=1)
    assert "at most 25" in await hale.gm.refusal("damage", target="a," * 3000, amount=1)


@pytest.mark.parametrize(
    ("typed", "offer"),
    [
        ("Hale,", HALE),
        ("Hale, the Y", HALE),
        ("Leena, Hale, th", f"Leena, {HALE}"),
        ("Leena, Young", f"Leena, {HALE}"),
        (f"{HALE}, Lee", f"{HALE}, Leena"),
    ],
)
async def test_autocomplete_keeps_it_whole(hale, typed, offer):
    assert (await hale.gm.offered("damage", "target", typed))[0] == offer
    await hale.gm("fight start")
    assert (await hale.gm.offered("fight remove", "who", typed))[0] == offer


async def test_a_hidden_one_is_refused_to_a_player_as_if_there_were_none(fight):
    options = {"target": "Vex, the Unseen, Ochodan", "name": "Blessed"}
    before = await fight.ann.refusal("effect add", **options)
    await fight.gm("fight add", who="Vex, the Unseen", level="Good", hidden=True)
    assert await fight.ann.refusal("effect add", **options) == before
