"""What an action's card says, as someone new to Fudge would read it."""

import pytest

from bot.formats import rulesets
from tests.table.fighting import roll_blanks, tap_late, turns


async def test_a_blow_says_who_was_hit_how_badly_and_how_near_to_out(party):
    card = await party.ann("attack", target="Pirate", dice="0 0 0")
    assert card.title == "Ochodan hits Pirate: Moderate wound"
    assert card.fields("Relative degree") == ["+1, enough to hit"]
    assert card.fields("Damage factor") == ["4 = damage roll 0 + Long Sword 3 + Fitness 1"]
    (track,) = card.fields("Pirate's Lethal track")
    assert track.endswith("**Moderate**: -1 to rolls. Out at Near Complete, 3 levels up.")


async def test_a_track_says_when_its_owner_is_out_and_where_a_minion_falls(fight):
    await fight.gm("fight add", who="Rat", minion=True)
    assert "Out at Moderate, 2 levels up" in (await fight.gm("damage", target="Rat", amount=1)).text
    assert "Moderate: out, as a minion." in (await fight.gm("damage", target="Rat", amount=3)).text
    drained = await fight.gm("damage", target="Leena", amount=5, track="Magic")
    assert "-2 to magic. Can't cast at Near Complete, 2 levels up." in drained.text


async def test_a_level_off_the_ladder_does_not_read_as_a_sum(party):
    assert "above Legendary (+6)" in (await party.ann("roll", what="Sword", dice="4")).title
    assert "below Terrible (-6)" in (await party.ann("roll", what="Bow", dice="-4")).title


async def test_a_roll_has_one_layout_wherever_it_came_from(party):
    roll_blanks(party)
    typed = await party.ann("roll", what="Sword")
    picked = await party.ann.pick("Roll a trait", "Sword", await party.ann("sheet"))
    assert typed.title == picked.title == "Ochodan rolls Sword: Great (+2)"
    assert typed.fields("Result")[0].splitlines()[:2] == picked.fields("Result")[0].splitlines()
    assert picked.text.count("Great") == 2


async def test_a_rest_says_who_is_still_hurt_and_what_that_will_take(party):
    await party.gm("damage", target="Leena", amount=3)
    await party.gm("damage", target="Leena", amount=1, track="Evil")
    card = await party.gm("rest", days=2)
    assert "Unhurt: Ochodan." in card.text
    # Minor after a week, Trivial after two, and gone the day after.
    assert "Clear after 13 more days of rest." in card.fields("Leena's Lethal track")[0]
    assert "Rest won't clear it." in card.fields("Leena's Evil track")[0]


@pytest.mark.parametrize("ruleset", rulesets.names())
@pytest.mark.parametrize("amounts", [(3,), (5, 1), (7, 3, 3)])
async def test_the_days_that_a_rest_foretells_are_the_days_that_it_takes(server, ruleset, amounts):
    await server.gm("campaign start", name="Camp", ruleset=ruleset)
    await server.ann.sheet("Name: Ada")
    for amount in amounts:
        await server.gm("damage", target="Ada", amount=amount)
    card = await server.gm("rest", days=3)
    days = int(card.text.partition("Clear after ")[2].split()[0])
    await server.gm("rest", days=days - 1)
    assert await server.wounds("Ada")
    await server.gm("rest", days=1)
    assert await server.wounds("Ada") == []


async def test_next_on_the_acting_players_card_passes_the_turn_and_then_goes(fight):
    card = await fight.ann("attack", target="Pirate", dice="0 0 0")
    await fight.ann("fudge", roll="damage", change=1)
    await fight.bob.tap("Next", fight.bob.now(card), refused=True)
    await fight.ann.tap("Next", fight.ann.now(card))
    assert fight.turn() == "Pirate"
    assert fight.tracker().message.id == fight.bob.seen()[-1].message.id
    assert fight.ann.now(card).buttons == ["Fudge point", "Change", "Details", "Undo"]
    assert "moved on" in (await tap_late(fight.ann, "Next", card, refused=True)).text
    assert (fight.turn(), fight.broken_replies()) == ("Pirate", [])


async def test_only_an_act_that_uses_up_a_visible_turn_has_next(fight):
    await fight.gm("fight add", who="Morwen", level="Good", hidden=True, initiative=3)
    await fight.gm("fight add", who="Rat", count=2, together=True, initiative=-3)
    assert "Next" not in (await fight.bob("attack", target="Pirate", dice="-4 4")).buttons
    assert "Next" not in (await fight.ann("roll", what="Sword")).buttons
    await turns(fight, 1)
    assert "Next" not in (await fight.gm("attack", target="Leena", dice="-4 4")).buttons
    await turns(fight, 3)
    mob = [await fight.gm("attack", target="Leena", dice="-4 4") for _ in range(2)]
    assert ["Next" in card.buttons for card in mob] == [False, True]


async def test_next_on_an_old_card_does_not_pass_someone_elses_turn(fight):
    await turns(fight, 1)
    card = await fight.gm("attack", target="Leena", dice="-4 4")
    await fight.gm("fight back")
    await fight.gm("fight move", who="Leena", after="Ochodan")
    assert await turns(fight, 1) == ["Leena"]
    assert "moved on" in (await tap_late(fight.gm, "Next", card, refused=True)).text


async def test_a_damage_sum_opens_with_no_minus_and_says_why_a_roll_takes_away(party):
    card = await party.ann("attack", target="Pirate", dice="0 0 -1")
    assert card.fields("Damage factor") == ["3 = Long Sword 3 + Fitness 1 - low damage roll 1"]


async def test_a_minions_boxes_are_red_from_where_they_fall(fight):
    await fight.gm("fight add", who="Rat", minion=True)
    drawn = [(await fight.gm("damage", target=who, amount=1)).raw for who in ("Rat", "Pirate")]
    # Two Moderate boxes and one of each level above, against Near Complete alone.
    assert [each.count("f_last_box") for each in drawn] == [5, 1]


async def test_one_damage_factor_for_several_names_none_of_them(party):
    card = await party.gm("damage", target="party", amount=3)
    assert card.fields("Damage factor") == ["3"]


@pytest.mark.parametrize(
    ("dice", "outcome"),
    [("+4 -2 +1 -2 +1", "heals Leena, Ochodan"), ("-4 +4 +4", "affects nobody")],
)
async def test_a_cleansing_at_several_says_whom_it_heals(party, dice, outcome):
    await party.gm.sheet(
        "Name: Priest; Gifts: Magical Power; Domains: Darkness; Skills: Darkness +3"
    )
    both = "Leena, Ochodan"
    await party.gm("damage", target=both, amount=1, track="Evil")
    card = await party.gm("cast", spell="Purify", character="Priest", target=both, dice=dice)
    assert card.title == f"Priest casts Purify: {outcome}"


async def test_a_blow_and_its_infusion_with_like_rolls_are_no_spell_at_several(party):
    await party.gm.sheet(
        "Name: Witch; Gifts: Magical Power; Domains: Animal, Magic; Skills: Club 0; Weapons: Club"
    )
    await party.gm(
        "magic infuse", spell="Animal", item="Club", material="Animal", character="Witch", dice="+4"
    )
    card = await party.gm(
        "attack", character="Witch", target="Leena", infusion="Club", dice="+2 0 +1 -2 +1"
    )
    assert card.title.startswith("Witch hits Leena")
    assert "with Animal" in card.text
