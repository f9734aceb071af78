"""A Fudge point as a flesh wound or a sure thing."""

import pytest

from tests.rules.sandbox import CASTER
from tests.table.fighting import change, points, spend


@pytest.fixture
async def core(server):
    await server.gm("campaign start", name="Alley", ruleset="fudge")
    await server.ann.sheet("Name: Aldric; Skills: Dodge Fair, Climbing Poor")
    await server.bob.sheet("Name: Will; Skills: Dodge Fair")
    await server.gm.sheet("Name: Knight; Skills: Sword Good; Weapons: Short Sword")
    return server


async def offers(member, card):
    return (await member.tap("Fudge point", card)).buttons


@pytest.mark.parametrize(
    ("amount", "left"), [(1, []), (4, ["Scratch"]), (5, ["Hurt"]), (30, ["Incapacitated"])]
)
async def test_a_flesh_wound_is_one_level_lower(core, amount, left):
    card = await core.gm("damage", target="Aldric", amount=amount)
    (offer,) = await offers(core.ann, card)
    await spend(core.ann, card, offer)
    assert offer.startswith("Flesh wound")
    assert await core.wounds("Aldric") == [f"Wounds {level}" for level in left]
    assert await points(core, "Aldric") == 2


async def test_one_blow_takes_one_point_and_undo_gives_it_back(core):
    await core.gm("attack", character="Knight", target="Aldric", dice="2 0")
    await core.ann("fudge", roll="wound", change=-1)
    assert await core.wounds("Aldric") == ["Wounds Hurt"]
    await core.ann.refusal("fudge", roll="wound", change=-1)
    await core.ann("undo")
    assert await core.wounds("Aldric") == ["Wounds Very Hurt"]
    assert await points(core, "Aldric") == 3


async def test_the_point_is_kept_if_the_milder_box_is_full(core):
    await core.gm("damage", target="Aldric", amount=3)
    await core.gm("damage", target="Aldric", amount=5)
    assert "point is kept" in await core.ann.refusal("fudge", roll="wound", change=-1)
    assert await points(core, "Aldric") == 3


async def test_a_flesh_wound_is_only_its_buyers(core):
    card = await core.gm("attack", character="Knight", target="Aldric, Will", dice="3 0 0")
    await core.ann("fudge", roll="wound", change=-1)
    assert await core.wounds("Aldric") == ["Wounds Hurt"]
    assert await core.wounds("Will") == ["Wounds Very Hurt"]
    assert "It was Very Hurt" in (await core.ann.tap("Details", core.ann.now(card))).text


async def test_a_flesh_wound_does_not_follow_the_blow_to_another_target(core):
    card = await core.gm("attack", character="Knight", target="Aldric", dice="2 0")
    await core.ann("fudge", roll="wound", change=-1)
    await change(core.gm, card, "Another target", "Will")
    assert await core.wounds("Will") == ["Wounds Very Hurt"]
    assert (await core.wounds("Aldric"), await points(core, "Aldric")) == ([], 3)


async def test_a_later_wound_is_marked_again_after_a_flesh_wound(core):
    first = await core.gm("damage", target="Aldric", amount=3)
    await core.gm("damage", target="Aldric", amount=3)
    await spend(core.ann, first, (await offers(core.ann, first))[0])
    assert await core.wounds("Aldric") == ["Wounds Hurt", "Wounds Scratch"]


async def test_a_sure_thing_meets_the_difficulty(core):
    card = await core.ann("roll", what="Climbing", vs="Superb", dice="-2")
    (offer,) = await offers(core.ann, card)
    assert offer == "Sure thing → just succeeds"
    await spend(core.ann, card, offer)
    assert core.ann.now(card).number("Result") == 3
    assert await points(core, "Aldric") == 2


@pytest.mark.parametrize(
    ("command", "options", "reason"),
    [
        ("roll", {"what": "Climbing", "vs": "Legendary", "dice": "0"}, "Superb at most"),
        ("roll", {"what": "Climbing", "vs": "Poor", "dice": "0"}, "good enough"),
        ("oppose", {"trait": "Climbing", "target": "Will", "dice": "-4 0"}, "unopposed"),
        ("attack", {"target": "Knight", "dice": "-4 0"}, "unopposed"),
    ],
)
async def test_what_is_no_sure_thing_keeps_the_point(core, command, options, reason):
    await core.ann(command, **options)
    assert reason in await core.ann.refusal("fudge", roll="success", change=1)
    assert await points(core, "Aldric") == 3


@pytest.mark.parametrize("ruleset", ["common-realm", "wythmende", "wilderlands"])
async def test_elsewhere_both_wait_for_their_options(server, ruleset):
    gm, ann = server.gm, server.ann
    await gm("campaign start", name="Alley", ruleset=ruleset)
    await ann.sheet("Name: Aldric; Fudge points: 3")
    await ann("roll", what="Climbing", vs="Great", dice="0")
    assert "sure_things" in await ann.refusal("fudge", roll="success", change=1)
    assert "Fudge point" not in (await gm("damage", target="Aldric", amount=1)).buttons

    await gm("campaign option", name="flesh_wounds", value="on")
    await gm("damage", target="Aldric", amount=1)
    await ann("fudge", roll="wound", change=-1)
    assert len(await server.wounds("Aldric")) == 1


async def test_the_latest_wound_is_still_meant_after_an_undo_or_a_redo(core):
    await core.gm("attack", character="Knight", target="Aldric", dice="0 0")
    await core.gm("damage", target="Aldric", amount=7)
    await core.gm("undo")
    await core.gm("redo")
    await core.ann("fudge", roll="wound", change=-1)
    await core.ann("undo")
    await core.ann("fudge", roll="wound", change=-1)
    assert await core.wounds("Aldric") == ["Wounds Scratch", "Wounds Very Hurt"]


async def test_a_sure_thing_stays_sure_under_another_modifier(table):
    await table.gm("campaign option", name="sure_things", value="on")
    await table.ann.sheet(f"Name: Podrak; {CASTER}; Domains: Plant; Skills: Magical Control +1")
    card = await table.ann("cast", spell="Stone", difficulty="Great", dice="-1")
    had = await points(table, "Podrak")
    await table.ann("fudge", roll="success", change=1)
    for modifier, left in (("-2", had - 1), ("+1", had - 1), ("+2", had)):
        await change(table.gm, card, "Another modifier", modifier)
        assert (table.ann.now(card).number("Result"), await points(table, "Podrak")) == (2, left)
