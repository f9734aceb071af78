"""A mob's panel follows its attacks down the channel, and knows who has acted."""

import pytest

from tests.releases.posted import choose
from tests.table.fighting import roll_blanks, turns


@pytest.fixture
async def mob(fight):
    await fight.gm.sheet("Name: Witch; Gifts: Magical Power; Domains: Animal")
    await fight.gm("fight add", who="Witch", count=4, together=True, initiative=3)
    await turns(fight, 1)
    roll_blanks(fight)
    fight.taps = 0
    return fight


def waiting(panel):
    return [int(each["placeholder"].split()[1]) for each in panel.components]


async def test_four_attack_in_five_taps_and_the_panel_stays_at_the_foot(mob):
    panel = await mob.gm.tap("Attack")
    for number in (1, 2, 3, 4):
        assert panel.private
        assert waiting(panel) == list(range(number, 5))
        card = await mob.gm.pick(f"Witch {number}", "Leena", panel)
        assert not card.private
        assert mob.gm.now(panel).raw == f"-# {card.title}"
        panel = mob.gm.seen()[-1]
    assert panel.message.id == card.message.id
    assert mob.taps == 5
    assert mob.broken_replies() == []


async def test_a_command_or_a_spell_counts_unless_undone_and_only_this_turn(mob):
    await mob.gm.tap("Leena", await mob.gm.tap("Fire", await mob.gm.tap("Cast")))
    await mob.gm("attack", target="Leena", character="Witch 3")
    panel = await mob.gm.tap("Attack")
    assert "Acted: Witch 1, Witch 3." in panel.text
    assert waiting(panel) == [2, 4]
    await mob.gm("undo")
    assert waiting(await mob.gm.tap("Attack")) == [2, 3, 4]
    await turns(mob, 4)
    assert waiting(await mob.gm.tap("Attack")) == [1, 2, 3, 4]


async def test_a_second_pick_is_harmless_from_any_panel_but_a_command_goes_ahead(mob):
    first, other = await mob.gm.tap("Attack"), await mob.gm.tap("Attack")
    menu = first.menu("Witch 1")
    await mob.gm.pick("Witch 1", "Leena", first)
    await choose(mob.gm, menu["custom_id"], menu["options"][0]["value"], refused=True)
    assert "already acted" in (await mob.gm.pick("Witch 1", "Leena", other, refused=True)).text
    assert "second action" in (await mob.gm("attack", target="Leena", character="Witch 1")).text


async def test_once_all_have_acted_attack_says_so(mob):
    for _ in range(4):
        await mob.gm("attack", target="Leena")
    panel = await mob.gm.tap("Attack")
    assert "Press Next" in panel.text
    assert panel.components == []


async def test_commands_and_next_agree_with_the_panel_after_going_back(mob):
    for _ in range(3):
        await mob.gm("attack", target="Leena")
    await turns(mob, 1)
    await mob.gm("fight back")
    assert waiting(await mob.gm.tap("Attack")) == [4]
    card = await mob.gm("attack", target="Leena")
    assert card.title.startswith("Witch 4 ")
    assert "Next" in card.buttons


async def test_a_treatment_is_a_members_action(mob):
    await mob.gm("damage", target="Witch 4", amount=3)
    await mob.gm("heal", target="Witch 4", healer="Witch 1")
    assert waiting(await mob.gm.tap("Attack")) == [2, 3, 4]
    assert (await mob.gm("attack", target="Leena")).title.startswith("Witch 2 ")
