import pytest


@pytest.fixture
async def core(server):
    await server.gm("campaign start", name="The Pond", ruleset="fudge")
    await server.ann.sheet("Name: Aldric")
    return server


async def scratch(server, times):
    for _ in range(times):
        await server.gm("damage", target="Aldric", amount=1)


async def test_with_two_scratch_boxes_the_third_scratch_is_a_hurt(core):
    answer = await core.gm("campaign option", name="boxes", value=" 2, 1,1 / 1 1")
    assert answer.text == "boxes is now 2 1 1 1 1."
    await scratch(core, 3)
    assert await core.wounds("Aldric") == ["Wounds Hurt", "Wounds Scratch", "Wounds Scratch"]


async def test_boxes_are_a_small_number_for_each_level(core):
    for value in (
        "2 1 1 1",
        "2 1 1 1 1 1",
        "0 1 1 1 1",
        "11 1 1 1 1",
        "-2 1 1 1 1",
        "two",
        "9" * 99,
    ):
        refusal = await core.gm.refusal("campaign option", name="boxes", value=value)
        assert "from 1 to 10 for each of Scratch, Hurt, Very Hurt" in refusal


async def test_a_marked_box_cannot_be_taken_away(core):
    await scratch(core, 3)
    assert "Aldric" in await core.gm.refusal("campaign option", name="boxes", value="2 1 1 1 1")
    assert "boxes` 3 1 1 1 1" in (await core.gm("campaign show")).text
