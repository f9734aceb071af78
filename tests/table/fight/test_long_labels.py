"""Long names on a panel's buttons fit a phone, and can still be told apart."""

import pytest

GUARD = "Sworn Guardian of the Gate of the {} in the Frozen North"


@pytest.mark.parametrize(
    ("names", "marks"),
    [
        ([f"{GUARD.format('Sun')} {n}" for n in (1, 2)], ["North 1", "North 2"]),
        ([GUARD.format(each) for each in ("Moon", "Sun")], ["Moon", "Sun"]),
        ([f"{'a' * 40}{each}{'z' * 18}" for each in "bc"], ["1. ", "2. "]),
    ],
)
async def test_long_names_fit_and_differ(fight, names, marks):
    await fight.gm("fight remove", who="Pirate")
    for name in names:
        await fight.gm("fight add", who=name, level="Fair", initiative=-1)
    panel = await fight.ann.tap("Attack")
    assert max(map(len, panel.buttons)) <= 38
    for name, mark in zip(names, marks, strict=True):
        (label,) = (each for each in panel.buttons if mark in each)
        assert name in (await fight.ann.tap(label, await fight.ann.tap("Attack"))).text


async def test_a_long_name_keeps_its_out_and_hidden(fight):
    name = GUARD.format("Sun")
    await fight.gm("fight add", who=name, level="Fair", initiative=-1, hidden=True)
    await fight.gm("damage", target=name, amount=9)
    label = (await fight.gm.tap("Attack")).targets[-1]
    assert label.endswith("North (out, hidden)")
    assert len(label) <= 38
