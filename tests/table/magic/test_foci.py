"""common-realm: a focus put to a purpose, and the exertion of a Severe character."""

import pytest

from tests.rules.sandbox import CASTER
from tests.table.fighting import change


@pytest.fixture
async def coven(table):
    await table.ann.sheet(
        f"Name: Podrak; {CASTER}; Domains: Plant, Darkness;"
        " Skills: Magical Control +1, Stone +2, Life -3, Darkness +6, Climbing +1"
    )
    await table.bob.sheet("Name: Leena")
    return table


@pytest.mark.parametrize(
    ("focus", "amount"),
    [("Stone", "A cartload"), ("Life", "A pinch"), ("Water", "A pinch"), ("Darkness", "A house")],
)
async def test_the_skill_settles_how_much_and_control_how_far(coven, focus, amount):
    card = await coven.ann("cast", spell=focus, purpose="bar the *door*", dice="0")
    extent = f"{amount} of {focus}, as far as 10 away"
    assert card.fields("Controls up to") == [extent]
    assert "bar the \\*door\\*" in card.raw
    assert extent in (await coven.ann("magic list")).text


async def test_a_difficulty_is_met_or_missed_and_can_be_changed(coven):
    card = await coven.ann("cast", spell="Stone", difficulty="Great", dice="0")
    assert "fail" in card.title
    await change(coven.gm, card, "Another modifier", "+1")
    assert "fail" not in coven.ann.now(card).title
    assert coven.ann.now(card).number("Result") == 2


async def test_what_cannot_be_put_to_a_purpose_says_why(coven):
    for member, options, reason in [
        (coven.bob, {"spell": "Stone"}, "Magical Power"),
        (coven.ann, {"spell": "Fire"}, "foci of their domains"),
        (coven.ann, {"spell": "Life Drain"}, "for a focus alone"),
        (coven.ann, {"spell": "Stone", "target": "Leena"}, "with no `target`"),
        (coven.ann, {"spell": "Stone", "track": "Lethal"}, "cast at a `target`"),
    ]:
        assert reason in await member.refusal("cast", purpose="a trick", **options)
    assert "at most" in await coven.ann.refusal("cast", spell="Stone", purpose="x" * 1_000)


async def test_lent_magic_strains_whoever_uses_a_focus(coven):
    await coven.ann("magic lend", target="Leena")
    await coven.bob("cast", spell="Life", purpose="wake the broom", dice="0")
    assert await coven.wounds("Leena") == ["Magic Trivial"]


async def test_an_npcs_skill_is_not_given_away(coven):
    await coven.gm.sheet(f"Name: Mage; {CASTER}; Domains: Plant; Skills: Stone +2")
    card = await coven.gm("cast", character="Mage", spell="Stone", purpose="a wall", dice="0")
    assert "a wall" in card.text
    assert "cartload" not in card.text
    assert "cartload" in (await coven.gm.tap("Details", card)).text


async def test_at_severe_a_chosen_physical_roll_is_the_last(coven):
    await coven.gm("damage", target="Podrak", amount=7)
    assert "passes out" not in (await coven.ann("roll", what="Honour")).text
    await coven.ann.tap("Roll", await coven.gm("check", trait="Climbing", vs="Good"))
    await coven.bob("oppose", trait="Climbing", target="Podrak")
    card = await coven.ann("roll", what="Climbing")
    assert "passes out" in card.text
    await coven.ann.refusal("attack", target="Leena")
    await coven.gm.tap("Undo", card)
    await coven.ann("attack", target="Leena")


async def test_the_odds_of_a_focus_tell_its_skill_from_its_cast(coven):
    odds = await coven.ann("odds", what="Stone", vs="Good")
    # Of the 81 falls of four dice, 66 show -1 or more, and 50 show 0 or more.
    assert odds.number("Chance") == round(100 * 66 / 81, 1)
    assert odds.fields("With /cast") == [f"{100 * 50 / 81:.1f}%, since that rolls Magical Control"]
    for what in ("Stone vs Good", "4dF+Stone vs Good", "Stone [wall] vs Good"):
        assert (await coven.ann("odds", what=what)).fields("With /cast") == odds.fields(
            "With /cast"
        )
    for member, what in ((coven.ann, "Climbing"), (coven.ann, "Stone + 1"), (coven.bob, "Stone")):
        assert (await member("odds", what=what, vs="Good")).fields("With /cast") == []
