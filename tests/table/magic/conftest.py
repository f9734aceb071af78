import pytest

from tests.table.fighting import roll_blanks

EDDA = (
    "Name: Edda; Attributes: Will +2; Weapons: Short Sword; Items: Feather;"
    " Skills: Breaking +1, Enhancement +1, Control +1, Fire +1, Body +1, Mind +1, Sword 0"
)


@pytest.fixture
async def wyth(server):
    """A wythmende campaign on blank dice. Ann's Edda has a pool of 6, and casts at +1."""
    await server.gm("campaign start", name="Wyth", ruleset="wythmende")
    await server.ann.sheet(EDDA)
    roll_blanks(server)
    return server


@pytest.fixture
async def imps(wyth):
    """Edda has the first turn of a fight with six Fair imps, who share the other."""
    await wyth.gm("fight start")
    await wyth.gm("fight add", who="Imp", count=6, level="Fair", initiative=-9, together=True)
    await wyth.gm.tap("Next")
    return wyth
