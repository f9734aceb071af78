"""The `dice` option: totals, faces closed up, a number for each die, and too many numbers."""

import pytest

from tests.rules.sandbox import CASTER
from tests.table.fighting import change, roll_blanks

UNUSED = "weren't used"


@pytest.fixture
async def wilds(server):
    """Wilderlands, where an attack has four rolls. Every trait in an attack here is 0."""
    await server.gm("campaign start", name="The Wilds", ruleset="wilderlands")
    await server.ann.sheet("Name: Ulf; Skills: Sword 0, Thaumatology 0; Weapons: Long Sword")
    for name in ("Troll", "Ogre"):
        await server.gm.sheet(f"Name: {name}; Skills: Dodge 0")
    return server


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("++0-", "[+][+][ ][-]", 1),
        ("+000", "[+][ ][ ][ ]", 1),
        ("0000", "[ ][ ][ ][ ]", 0),
        ("−–o＋", "[-][-][ ][+]", -1),
        ("+0—", "[+][ ][-][-]", -1),
        ("—00", "[-][-][ ][ ]", -2),
        ("——", "[-][-][-][-]", -4),
        ("+_—O", "[+][ ][-][ ]", 0),
        ("\u00a0➕\ufe0f➕\ufe0f➕□ ", "[+][+][+][ ]", 3),
        ("-1 +1 +1 +1", "[-][+][+][+]", 2),
        ("1,\u00a00, —1, 1", "[+][ ][-][+]", 1),
    ],
)
async def test_a_roll_takes_faces_and_shows_them(party, typed, faces, total):
    card = await party.ann("roll", what="Sword", dice=typed)
    assert card.number("Result") == 2 + total
    assert faces in card.text
    assert "entered" in card.text
    assert UNUSED not in card.text


@pytest.mark.parametrize(
    ("what", "typed", "total", "shown"),
    [
        ("2d6", "3 5", 8, "3, 5"),
        ("2d6", "8", 8, "8, entered"),
        ("(2d6+1)*2", "3 5", 18, "3, 5"),
        ("4d6kh3", "1 4 5 6", 15, "~~1~~, 4, 5, 6"),
        ("2d6!", "6 2 3", 11, "6, 2, 3"),
        ("2d6!!", "9 2", 11, "9, 2"),
        ("5dFkh4", "++0--", 1, "[+][+][ ][-]"),
        ("4dF", "1 ? 1 1", 3, "[+][ ][+][+]"),
        ("4dF", "+0", 0, "entered"),
        ("2d6+1d4", "3 4", 7, "3, entered"),
        ("4dF+2d6", "+++0 7", 10, "[+][+][+][ ]"),
    ],
)
async def test_any_pool_takes_a_number_for_each_die(server, what, typed, total, shown):
    roll_blanks(server)
    card = await server.ann("roll", what=what, dice=typed)
    assert card.number("Result") == total
    assert shown in card.text


@pytest.mark.parametrize(
    ("what", "typed", "cause"),
    [
        ("4dF", "++0", "3 Fudge faces"),
        ("4dF", "++0-+", "5 Fudge faces"),
        ("4dF", "2 0 0 0", "One die of 4dF"),
        ("4dF", "+ + 0 -", "++0-"),
        ("2d6", "++", "2 Fudge faces"),
        ("2d6", "7 1", "One die of 2d6"),
        ("2d6r1", "1 4", "One die of 2d6r1"),
        ("2d6!", "6 3", "explodes"),
        ("2#4dF", "1 1 0 -1", "`+1` or `++0-`"),
        ("4dF+4dF", "1 1 0 -1 0 0 0 0", "faces"),
    ],
)
async def test_faces_that_do_not_fit_are_refused(server, what, typed, cause):
    assert cause in await server.ann.refusal("roll", what=what, dice=typed)


async def test_repeats_take_totals_or_faces(server):
    for what, typed, totals in [
        ("4#4dF", "1 1 0 -1", "+1, +1, 0, -1"),
        ("2#4dF", "1 1 0 -1 1 1 1 0", "+1, +3"),
        ("2#4dF", "---0 2", "-3, +2"),
        ("2#2d6", "3 5", "3, 5"),
        ("2#2d6", "3 5 1 2", "8, 3"),
    ]:
        card = await server.ann("roll", what=what, dice=typed)
        assert card.fields("Result")[0].splitlines()[0].replace("+0", "0") == totals


async def test_a_macro_takes_a_number_for_each_die(party):
    await party.ann("macro save", name="bash", what="2d6+1")
    assert (await party.ann("roll", what="bash", dice="3 5")).number("Result") == 9


async def test_faces_mix_with_totals_and_outlast_a_revision(party):
    card = await party.ann("attack", target="Pirate", dice="++0- 0 0")
    assert card.number("Relative degree") == (2 + 1) - 1
    await party.ann("fudge", roll="attack", change=1)
    assert party.ann.now(card).number("Relative degree") == 3
    assert "[+][+][ ][-]" in party.ann.now(card).text


@pytest.mark.parametrize("typed", ["1 1 0 -1", "-1 1 1 1", "1 1 0 -1 0 0 0 0", "++++ 1 0 0 -1"])
async def test_loose_faces_in_an_attack_are_refused_hit_or_miss(party, typed):
    assert "faces" in await party.ann.refusal("attack", target="Pirate", dice=typed)
    assert await party.wounds("Pirate") == []


async def test_loose_faces_in_an_opposed_roll_are_refused(party):
    await party.ann.refusal("oppose", trait="Sword", target="Pirate", dice="1 1 0 -1")


async def test_other_spare_numbers_are_pointed_out_for_good(party):
    card = await party.ann("attack", target="Pirate", dice="2 0 0 3 -2")
    assert card.number("Relative degree") == 3
    assert f"{UNUSED}: 3, -2." in card.text
    await change(party.ann, card, "Another weapon", "Club")
    assert f"{UNUSED}: 3, -2." in party.ann.now(card).text


async def test_spare_numbers_are_pointed_out_with_no_campaign(server):
    assert f"{UNUSED}: 2." in (await server.ann("roll", dice="1 2")).text


async def test_dice_for_what_rolls_none_are_pointed_out(party):
    assert f"{UNUSED}: 2." in (await party.gm("damage", target="Leena", amount=1, dice="2")).text
    assert f"{UNUSED}: 2." in (await party.gm("rest", dice="2")).text


@pytest.mark.parametrize("typed", ["-4 4 1", "-4 4 1 ? ?"])
async def test_a_total_for_the_damage_of_a_miss_is_no_excess(party, typed):
    assert UNUSED not in (await party.ann("attack", target="Pirate", dice=typed)).text


@pytest.mark.parametrize(("typed", "degree"), [("1 0 0 -1", 1), ("-1 1 0 1", -2)])
async def test_four_totals_stand_where_there_could_be_four_rolls(wilds, typed, degree):
    card = await wilds.ann("attack", target="Troll", defence="dodge", dice=typed)
    assert card.number("Relative degree") == degree
    assert UNUSED not in card.text


async def test_a_failed_spell_could_have_used_each_targets_save(wilds):
    await wilds.gm.sheet("Name: Imp")
    cast = {"spell": "Dismay", "dice": "-1 0 0 1"}
    card = await wilds.ann("cast", target="Troll, Ogre, Imp", **cast)
    assert card.number("Result") == -1
    assert UNUSED not in card.text
    await wilds.ann.refusal("cast", target="Troll, Ogre", **cast)


async def test_misses_could_have_used_an_infusion_or_a_second_target(party):
    await party.ann.sheet(f"Name: Podrak; {CASTER}; Domains: Magic, Darkness; Weapons: Club")
    await party.ann("magic infuse", spell="Fire", item="Club", material="Wood", dice="0")
    for command, options in [
        ("attack", {"target": "Pirate", "infusion": "Club"}),
        ("cast", {"spell": "Fire", "target": "Pirate, Leena"}),
        ("cast", {"spell": "Heal", "target": "Pirate, Leena, Ochodan"}),
    ]:
        card = await party.ann(command, modifier=-20, dice="-1 1 0 0", **options)
        assert UNUSED not in card.text


async def test_faces_need_hand_dice(party):
    await party.gm("campaign option", name="hand_dice", value="off")
    assert "Only a GM" in await party.ann.refusal("roll", dice="0000")
