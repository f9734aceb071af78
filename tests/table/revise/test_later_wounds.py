"""Mending a blow that later wounds have landed on top of."""

from random import Random

import pytest

from bot import limits
from tests.table.fighting import change, points, spend

# The Lethal track of common-realm: each level, its least damage factor and its boxes.
TRACK = [("Trivial", 1, 3), ("Minor", 1, 2), ("Moderate", 3, 2), ("Major", 5, 1)]
TRACK += [("Severe", 7, 1), ("Near Complete", 9, 1)]


def boxes(amounts):
    """What those damage factors fill, worked out from the track alone."""
    free, filled = [count for *_, count in TRACK], []
    for amount in amounts:
        least = max(least for _, least, _ in TRACK if least <= amount)
        own = next(at for at, level in enumerate(TRACK) if level[1] == least)
        if (at := next((at for at in range(own, len(TRACK)) if free[at]), None)) is not None:
            free[at] -= 1
            filled.append(f"Lethal {TRACK[at][0]}")
    return sorted(filled)


async def hit(server, damage_die, **options):
    """The Pirate hits Leena by 1, for a damage factor of 2 and the die."""
    dice = f"0 0 {damage_die}"
    return await server.gm("attack", target="Leena", character="Pirate", dice=dice, **options)


async def test_a_player_hit_by_several_spends_a_point_on_the_first(fight):
    first = await hit(fight, 1)
    for _ in range(2):
        await fight.gm("damage", target="Leena", amount=3)
    assert await fight.wounds("Leena") == ["Lethal Major", "Lethal Moderate", "Lethal Moderate"]
    answer = await spend(fight.bob, first, "Defence +1 → miss")
    assert await fight.wounds("Leena") == ["Lethal Moderate", "Lethal Moderate"]
    assert "Leena has: Moderate wound, Moderate wound" in answer.text
    await fight.bob("undo")
    assert await fight.wounds("Leena") == ["Lethal Major", "Lethal Moderate", "Lethal Moderate"]
    assert await points(fight, "Leena") == 3


async def test_rolls_made_since_stand(party):
    first = await party.gm("damage", target="Leena", amount=5)
    second = await hit(party, 0)  # her Major wound takes 2 from her defence
    assert second.number("Relative degree") == 3
    await party.gm.tap("Undo", first)
    assert (await party.gm.tap("Details", second)).number("Relative degree") == 3
    assert await party.wounds("Leena") == ["Lethal Trivial"]


async def test_a_wound_that_found_no_room_takes_the_box_that_is_freed(party):
    first, second = [await party.gm("damage", target="Leena", amount=9) for _ in range(2)]
    await party.gm.tap("Undo", first)
    assert await party.wounds("Leena") == ["Lethal Near Complete"]
    await party.gm.tap("Undo", second)
    assert await party.wounds("Leena") == []


async def test_a_blow_is_changed_again_after_the_wound_on_top_of_it_is_undone(fight):
    card = await fight.ann("attack", target="Pirate", dice="0 0 0")
    later = await fight.gm("damage", target="Pirate", amount=5)
    await fight.ann("fudge", roll="damage", change=1)
    assert await fight.wounds("Pirate") == ["Lethal Major", "Lethal Severe"]
    await fight.gm.tap("Undo", later)
    await change(fight.ann, card, "Another target", "Leena")
    assert (await fight.wounds("Pirate"), await fight.wounds("Leena")) == ([], ["Lethal Major"])


async def test_whoever_passed_out_from_a_wound_that_is_undone_can_take_another(party):
    first = await party.gm("damage", target="Ochodan", amount=7)
    await party.ann("attack", target="Pirate", dice="-4 4")
    await party.ann.refusal("attack", target="Pirate")
    await party.gm.tap("Undo", first)
    await party.gm("damage", target="Ochodan", amount=7)
    await party.ann("attack", target="Pirate", dice="-4 4")


async def test_an_award_of_points_locks_neither_the_spend_nor_itself(party):
    card = await hit(party, 0)
    await party.bob("fudge", roll="defence", change=1)
    await party.gm("award", fudge_points=2)
    await party.gm.tap("Undo", card)
    assert await points(party, "Leena") == 5
    await party.gm("undo")
    assert await points(party, "Leena") == 3


async def test_an_award_that_has_been_spent_stands(party):
    await party.gm("character set", trait="Fudge points", level="0", character="Leena")
    gm = party.gm.at(party.guild.create_text_channel("aside"))
    await gm("award", fudge_points=1, character="Leena")
    await hit(party, 0)
    await party.bob("fudge", roll="defence", change=1)
    assert "spent a Fudge point" in await gm.refusal("undo")


async def test_a_dodge_that_is_undone_no_longer_counts_against_the_next(server):
    await server.gm("campaign start", name="Wilds", ruleset="wilderlands")
    await server.ann.sheet("Name: Ada; Skills: Dodge 0")
    await server.gm.sheet("Name: Orc")
    await server.gm("fight start")
    await server.gm("fight add", who="Orc")
    await server.gm.tap("Next")

    async def swing():
        options = {"character": "Orc", "target": "Ada", "defence": "dodge", "dice": "-4 4"}
        return await server.gm("attack", **options)

    first, second = await swing(), await swing()
    fresh = first.number("Relative degree")
    assert second.number("Relative degree") == fresh + 2
    await server.gm.tap("Undo", first)
    third = await swing()
    assert third.number("Relative degree") == fresh + 2
    await change(server.ann, second, "Another defence", "Unaware")
    await server.gm.tap("Undo", third)
    assert (await swing()).number("Relative degree") == fresh


async def test_past_the_limit_a_blow_stands_and_no_wound_is_lost(party, monkeypatch):
    card = await hit(party, 1)
    await party.gm("damage", target="Leena", amount=5)
    await party.bob("fudge", roll="damage", change=-1)
    monkeypatch.setattr(limits, "LATER_ACTIONS", 1)
    await change(party.gm, card, "Another modifier", "-1", refused=True)
    assert await party.wounds("Leena") == ["Lethal Major", "Lethal Trivial"]


@pytest.mark.parametrize("seed", range(4))
async def test_any_order_of_undo_and_redo_leaves_what_the_standing_blows_fill(party, seed):
    chance, standing, undone = Random(seed), {}, []
    for number in range(30):
        move = chance.random()
        if move < 0.25 and standing:
            at = chance.choice(list(standing))
            answer = await party.gm.tap("Undo", party.gm.now(standing[at][0]))
            undone.append((at, standing.pop(at), answer))
        elif move < 0.45 and undone:
            at, standing[at], answer = undone.pop()
            await party.gm.tap("Redo", answer)
        else:
            amount = chance.choice([1, 1, 3, 3, 5, 9])
            standing[number] = await party.gm("damage", target="Leena", amount=amount), amount
        assert await party.wounds("Leena") == boxes(standing[at][1] for at in sorted(standing))


MAGE = (
    "Name: Mage; Attributes: Luck +2; Gifts: Magical Power; Casting: Luck; Domains: Magic, Animal;"
    " Skills: Magical Control +2, Life +3, Fire +3, Magic +3, Sword +2; Weapons: Long Sword"
)


@pytest.mark.parametrize("ending", ["fight end", "rest"])
async def test_borrowed_life_does_not_come_back_past_its_end(party, ending):
    await party.ann.sheet(MAGE)
    await party.gm("fight start")
    await party.ann("cast", spell="Life Drain", target="Pirate", dice="4 -4 0")
    life = (await party.export("Mage"))["borrowed_life"]
    absorbed = await party.gm("damage", target="Mage", amount=life)
    await party.gm(ending)
    await party.gm("damage", target="Mage", amount=3)
    await party.gm.tap("Undo", absorbed)
    assert await party.wounds("Mage") == ["Lethal Moderate"]
    assert "borrowed_life" not in await party.export("Mage")


async def test_a_later_infusions_roll_stands_too(party):
    await party.ann.sheet(MAGE)
    await party.ann("magic infuse", spell="Fire", item="Long Sword", material="Metal", dice="0")
    first = await party.gm("damage", target="Pirate", amount=5)
    await party.ann("attack", target="Pirate", infusion="Long Sword", dice="2 0 -1 2 0")
    later = await party.wounds("Pirate")
    later.remove("Lethal Major")
    await party.gm.tap("Undo", first)
    assert (len(later), await party.wounds("Pirate")) == (2, later)


async def test_a_wound_that_got_its_box_by_being_marked_again_stands_once_healing_follows(party):
    await party.gm("damage", target="Leena", amount=1)
    first, second = [await party.gm("damage", target="Leena", amount=9) for _ in range(2)]
    await party.gm.tap("Undo", first)
    await party.gm("heal", target="Leena", level="Trivial")
    assert "wound cleared" in (await party.gm.tap("Undo", second, refused=True)).text


async def test_a_point_on_an_old_failed_treatment_heals_no_newer_wound(party):
    await party.gm("damage", target="Leena", amount=1)
    await party.ann("character set", trait="First Aid", level="0")
    await party.ann("heal", target="Leena", healer="Ochodan", dice="0")
    await party.gm("heal", target="Leena")
    await party.gm("damage", target="Leena", amount=3)
    await party.ann.refusal("fudge", roll="check", change=1)
    assert await party.wounds("Leena") == ["Lethal Moderate"]


async def test_a_point_spent_for_one_character_locks_nothing_of_anothers(party):
    await party.gm("damage", target="Leena", amount=1)
    await party.gm("attack", target="Ochodan", character="Pirate", dice="4 0 1")
    await party.gm("heal", target="Leena")
    first, _ = await hit(party, 1), await hit(party, 1)
    await party.ann("fudge", roll="damage", change=-1)
    await party.gm.tap("Undo", first)
    assert await party.wounds("Leena") == ["Lethal Moderate"]


async def test_a_point_that_later_wounds_would_cancel_is_not_offered(party):
    await party.gm("character set", trait="Fitness", level="+3", character="Pirate")
    first = await hit(party, 0)
    assert "Damage -1 → Moderate wound" in (await party.bob.tap("Fudge point", first)).buttons
    for _ in range(2):
        await party.gm("damage", target="Leena", amount=3)
    assert (await party.bob.tap("Fudge point", first)).buttons == ["Defence +1 → miss"]


async def test_undo_names_the_box_that_a_blow_fills_now(party):
    first, _ = [await party.gm("damage", target="Leena", amount=5) for _ in range(2)]
    await party.gm.tap("Undo", first)
    assert "took damage: Major wound" in (await party.gm("undo")).text


async def test_a_spell_whose_charge_has_been_spent_since_stands(party):
    await party.bob.sheet(MAGE)
    await party.gm.sheet(MAGE.replace("Mage;", "Witch;"))
    await party.ann.sheet("Name: Thief; Skills: Magic +4")
    await party.bob("cast", spell="Magic Drain", target="Witch", recipient="Thief", dice="4 0 1")
    card = await party.ann("cast", spell="Magic Drain", target="Mage", dice="3 0 0")
    await party.ann("cast", spell="Fire")  # with the charge that she stole in place of the first
    await party.bob.tap("Fudge point", card)
    refusal = await change(party.gm, card, "Another modifier", "-6", refused=True)
    assert "since spent the charge" in refusal.text


async def test_a_wound_that_was_healed_and_dealt_again_does_not_come_back(party):
    first = await party.gm("damage", target="Leena", amount=9)
    await party.gm("heal", target="Leena")
    await party.gm("damage", target="Leena", amount=9)
    await party.gm.tap("Undo", first, refused=True)
    assert await party.wounds("Leena") == ["Lethal Near Complete"]
