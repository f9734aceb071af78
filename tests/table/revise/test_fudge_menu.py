"""What the Fudge point menu offers. On blank dice Ochodan hits the Pirate by 1 for 4."""

from tests.table.fighting import points


async def offers(member, card):
    return (await member.tap("Fudge point", card)).buttons


async def test_only_a_point_that_changes_the_wound_is_offered(party):
    card = await party.ann("attack", target="Pirate", dice="0 0 0")
    assert await offers(party.ann, card) == ["Damage +1 → Major wound"]


async def test_a_wide_miss_has_nothing_to_buy_and_says_so(party):
    card = await party.ann("attack", target="Pirate", dice="-3 0")
    menu = await party.ann.tap("Fudge point", card)
    assert menu.buttons == []
    assert "wouldn't change" in menu.text
    await party.ann("fudge", roll="attack", change=1)
    assert await points(party, "Ochodan") == 2


async def test_an_opposed_roll_goes_by_each_sides_trait(party):
    options = {"trait": "Stealth", "target": "Leena", "against": "Bow"}
    card = await party.ann("oppose", **options, dice="3 0")  # Poor and 3 ties with Good
    assert await offers(party.ann, card) == ["Stealth +1 → wins by 1"]
    assert await offers(party.bob, card) == ["Bow +1 → wins by 1"]
    answer = await party.ann.tap("Stealth +1 → wins by 1")
    assert "Ochodan's: Stealth +1" in answer.text
    assert await offers(party.bob, card) == ["Bow +1 → a tie"]
    assert await offers(party.ann, await party.ann("oppose", **options, dice="0 0")) == []


async def test_a_roll_that_would_still_fail_is_not_offered(party):
    for dice, expected in (("-2", []), ("0", ["Roll +1 → just succeeds"])):
        card = await party.ann("roll", what="Sword", vs="Superb", dice=dice)
        assert await offers(party.ann, card) == expected


async def test_a_check_offers_each_of_a_players_characters(party):
    await party.ann.sheet("Name: Daleem")
    await party.gm("check", trait="Fitness", who="Ochodan, Daleem")
    card = await party.ann.tap("Roll")
    labels = await offers(party.ann, party.ann.now(card))
    assert [label.split(" →")[0] for label in labels] == [
        "Ochodan: Fitness +1",
        "Daleem: Fitness +1",
    ]


async def test_fudge_spends_the_point_of_whoever_has_the_turn(fight):
    await fight.ann.sheet("Name: Daleem")
    await fight.ann("attack", target="Pirate", character="Ochodan", dice="0 0 0")
    await fight.ann("fudge", roll="damage", change=1)
    assert (await points(fight, "Ochodan"), await points(fight, "Daleem")) == (2, 3)


async def test_fudge_on_a_mobs_turn_is_for_the_one_who_acted_last(fight):
    await fight.gm.sheet("Name: Thug; Fudge points: 1")
    await fight.gm("fight add", who="Thug", count=3, together=True, initiative=3)
    await fight.gm.tap("Next")
    for _ in range(2):
        await fight.gm("attack", target="Leena", dice="0 0")
    assert "Thug 2's" in (await fight.gm("fudge", roll="attack", change=1)).text


async def test_a_gms_fudge_on_a_players_turn_spends_the_npcs_point(fight):
    await fight.ann("attack", target="Pirate", dice="0 0 0")
    await fight.gm("fudge", roll="defence", change=1)
    assert (await points(fight, "Ochodan"), await points(fight, "Pirate")) == (3, 2)


async def test_off_her_turn_a_players_fudge_is_for_whichever_of_hers_was_attacked(fight):
    await fight.ann.sheet("Name: Daleem")
    await fight.ann("roll", what="Speed", character="Daleem")
    await fight.gm.tap("Next")
    await fight.gm("attack", target="Ochodan", dice="0 0 0")
    await fight.ann("fudge", roll="defence", change=1)
    assert (await points(fight, "Ochodan"), await points(fight, "Daleem")) == (2, 3)


async def test_fudge_charges_the_side_that_the_change_helps(fight):
    await fight.gm("fight add", who="Guard", level="Good", initiative=-3)
    await fight.gm("character set", trait="Fudge points", level="1", character="Guard")
    await fight.gm("attack", character="Pirate", target="Guard", dice="0 0")
    assert "Pirate's" in (await fight.gm("fudge", roll="attack", change=1)).text
    assert "Guard's" in (await fight.gm("fudge", roll="defence", change=1)).text
    await fight.ann("attack", target="Pirate", dice="0 0 0")
    assert "Say whose" in await fight.gm.refusal("fudge", roll="attack", change=1)


async def test_an_outcome_too_long_for_its_button_is_on_the_card(party):
    # Club +2 and Fitness +1 make 3. One less is Trivial, and a club marks the Lethal track too.
    card = await party.ann("attack", target="Leena", weapon="Club", dice="+4 0 0")
    menu = await party.bob.tap("Fudge point", card)
    assert menu.buttons == ["Damage -1"]
    assert "Damage -1 → Trivial Non-Lethal wound, Trivial wound" in menu.text
