"""Several against one, pulled blows, criticals and a healer's one try, through Discord."""

import pytest

from tests.table.fighting import change, roll_blanks, spend, turns

PACO = "Name: Paco; Skills: Sword Great, First Aid Fair; Weapons: Short Sword"
THUGS = "Thug 1, Thug 2, Thug 3"


@pytest.fixture
async def core(server):
    await server.gm("campaign start", name="Alley", ruleset="fudge")
    await server.ann.sheet(PACO)
    await server.bob.sheet("Name: Will; Skills: Dodge Fair, First Aid Fair")
    return server


@pytest.fixture
async def alley(core):
    """Paco's turn, in simultaneous rounds against three Fair thugs."""
    await core.gm("campaign option", name="rounds", value="simultaneous")
    await core.gm("fight start")
    await core.gm("fight add", who="Paco", initiative=4)
    await core.gm("fight add", who="Thug", count=3, level="Fair", initiative=-9)
    await core.gm.tap("Next")
    assert core.turn() == "Paco"
    return core


async def test_the_card_says_why_a_better_roll_wounds_nobody(alley):
    card = await alley.ann("attack", target=THUGS, dice="1 1 0 3")
    assert "Paco attacks with Short Sword" in card.title
    assert "but another foe won the round" in card.text
    assert [await alley.wounds(name) for name in THUGS.split(", ")] == [[]] * 3
    assert await alley.wounds("Paco") == ["Wounds Scratch"]
    assert "Flesh wound → no damage" in (await alley.ann.tap("Fudge point", card)).buttons


async def test_a_point_can_break_the_tie_that_spoilt_a_blow(alley):
    card = await alley.ann("attack", target=THUGS, dice="0 0 -1 0")
    assert "after a tie with another foe it takes 2" in card.text
    await alley.ann("fudge", roll="attack", change=1)
    assert await alley.wounds("Thug 2") == ["Wounds Hurt"]
    assert await alley.wounds("Thug 1") == []


async def test_one_by_one_a_fighter_wounds_one_foe_a_round(alley):
    await alley.ann("attack", target="Thug 1", dice="0 0")
    answer = await alley.gm("attack", character="Thug 2", target="Paco", dice="0 0")
    assert "has hit another foe this round" in answer.text
    assert await alley.wounds("Thug 2") == []
    odds = await alley.gm("odds", character="Paco", target="Thug 3")
    assert odds.number("Chance") == 0
    assert "only one foe in a round" in odds.text

    while alley.round() == 1:
        await turns(alley, 1)
    await alley.ann("attack", target="Thug 2", dice="0 0")
    assert await alley.wounds("Thug 2") == ["Wounds Hurt"]


async def test_a_blow_that_is_undone_or_moved_frees_the_fighter(alley):
    card = await alley.ann("attack", target="Thug 1", dice="0 0")
    await change(alley.ann, card, "Another target", "Thug 2")
    assert await alley.wounds("Thug 2") == ["Wounds Hurt"]
    await alley.gm.tap("Undo", alley.gm.now(card))
    await alley.ann("attack", target="Thug 3", dice="0 0")
    assert await alley.wounds("Thug 3") == ["Wounds Hurt"]


async def test_the_odds_on_several_take_the_penalty(core):
    await core.gm.sheet("Name: Rat; Skills: Dodge Good")
    odds = await core.gm("odds", character="Paco", target="Will, Rat")
    # Of the 6,561 falls of eight dice, 1,107 tie, and 2,727 favour each side.
    assert f"{100 * (2727 + 1107) / 6561:.1f}% to hit" in odds.fields("Chance")[0].splitlines()[0]
    assert f"{100 * 2727 / 6561:.1f}% to hit" in odds.fields("Chance")[0].splitlines()[1]


async def test_a_blow_is_pulled_and_let_go_by_taps(core):
    card = await core.ann("attack", target="Will", dice="3 0")
    assert await core.wounds("Will") == ["Wounds Incapacitated"]
    menu = await core.ann.tap("Pull the blow", await core.ann.tap("Change", card))
    assert menu.buttons == ["Scratch", "Hurt", "Very Hurt", "Incapacitated"]
    await core.ann.tap("Hurt", menu)
    assert await core.wounds("Will") == ["Wounds Hurt"]
    assert "4, pulled to Hurt" in core.ann.now(card).text
    menu = await core.ann.tap("Pull the blow", await core.ann.tap("Change", card))
    await core.ann.tap("Full force", menu)
    assert await core.wounds("Will") == ["Wounds Incapacitated"]


async def test_a_pull_never_raises_a_blow_and_the_odds_heed_it(core):
    card = await core.ann("attack", target="Will", pull="Very Hurt", dice="0 0")
    assert card.number("Damage factor") == 2 + 2
    assert "pulled" not in card.text
    await core.gm("undo")
    full, pulled = [await core.ann("odds", target="Will", **o) for o in ({}, {"pull": "Hurt"})]
    assert pulled.number("Chance") == full.number("Chance")
    assert "Very Hurt" in full.text
    assert "Very Hurt" not in pulled.text
    assert "wound level" in await core.ann.refusal("attack", target="Will", pull="Major")


async def test_a_level_that_only_takes_overflow_is_not_offered(party):
    card = await party.ann("attack", target="Pirate", pull="Minor", dice="4 0 0")
    assert "pulled to Trivial" in card.text
    menu = await party.ann.tap("Pull the blow", await party.ann.tap("Change", card))
    assert menu.buttons == ["Full force", "Trivial", "Moderate", "Major", "Severe"]


@pytest.mark.parametrize("ruleset", ["common-realm", "fudge", "wythmende", "wilderlands"])
async def test_only_the_dice_themselves_are_critical(server, ruleset):
    await server.gm("campaign start", name="Alley", ruleset=ruleset)
    await server.ann.sheet("Name: Paco; Skills: Climbing +3")
    for what, dice, critical in [
        ("Climbing", "4", "+4"),
        ("Climbing", "-4", "-4"),
        ("4dF-2", "4", "+4"),
        ("Climbing", "3", ""),
        ("6dF", "4", ""),
        ("1d6", "4", ""),
    ]:
        shown = (await server.ann("roll", what=what, dice=dice)).fields("Critical")
        assert [f"show {critical}." in each for each in shown] == [True] * bool(critical), what


async def test_a_fudge_point_makes_no_critical_and_hides_none(core):
    card = await core.ann("attack", target="Will", dice="3 -4")
    assert card.fields("Critical")[0].startswith("Will's dice show -4.")
    await core.ann("fudge", roll="attack", change=1)
    assert core.ann.now(card).fields("Critical") == card.fields("Critical")


@pytest.mark.parametrize("module", ["off", "on"])
async def test_each_healer_has_one_try_until_a_wound_or_a_days_rest(core, module):
    async def treat(member, healer, **options):
        return await member("heal", target="Guard", healer=healer, dice="-4", **options)

    await core.gm("campaign option", name="damage_types", value=module)
    await core.gm.sheet("Name: Guard")
    await core.gm("damage", target="Guard", amount=7)
    await treat(core.ann, "Paco")
    await core.gm("rest", character="Guard", days=0)
    await core.restart()
    assert "Another healer may try" in (await treat(core.ann, "Paco", refused=True)).text
    await treat(core.bob, "Will")
    await treat(core.gm, "Paco", force=True)
    await core.gm("damage", target="Guard", amount=1)
    await treat(core.ann, "Paco")
    await treat(core.ann, "Paco", refused=True)
    await core.gm("rest", character="Guard", days=1)
    await treat(core.ann, "Paco")


async def test_a_try_can_be_undone_and_improved_by_a_point(core):
    roll_blanks(core)
    await core.gm("damage", target="Will", amount=5)
    await core.ann("heal", target="Will", healer="Paco")
    await core.gm("undo")
    card = await core.ann("heal", target="Will", healer="Paco")
    (offer,) = (await core.ann.tap("Fudge point", card)).buttons
    await spend(core.ann, card, offer)
    assert await core.wounds("Will") == ["Wounds Hurt"]


async def test_a_rest_says_that_near_death_needs_a_healer(core):
    await core.gm("damage", target="Will", amount=9)
    assert "It needs `/heal`" in (await core.gm("rest", days=7)).text


async def test_a_power_is_bought_by_its_own_name(core):
    await core.gm("award", xp=12)
    await core.ann("character raise", trait="supernormal power (flight)")
    sheet = await core.export("Paco")
    assert (sheet["gifts"], sheet["xp"]) == (["Supernormal Power (flight)"], 0)


async def test_one_roll_at_two_hidden_foes_is_shown_once(alley):
    await alley.gm("fight add", who="Lurker", count=2, level="Fair", hidden=True, initiative=-9)
    card = await alley.gm("attack", character="Paco", target="Lurker 1, Lurker 2", dice="0 0 -1")
    assert card.text.count("2 targets -1") == 1
    assert "Lurker" not in card.text


async def test_a_point_on_an_earlier_card_wounds_no_second_foe(alley):
    tied = await alley.ann("attack", target="Thug 1", dice="-2 0")
    await alley.gm("attack", character="Thug 2", target="Paco", dice="0 0")
    assert (await alley.ann.tap("Fudge point", tied)).buttons == []
    await change(alley.gm, tied, "Another modifier", "+2")
    assert "only one foe in a round" in alley.ann.now(tied).text
    assert (await alley.wounds("Thug 1"), await alley.wounds("Thug 2")) == ([], ["Wounds Hurt"])


async def test_undoing_one_of_two_blows_on_a_foe_leaves_the_other_counting(alley):
    first = await alley.ann("attack", target="Thug 1", dice="0 0")
    await alley.gm("attack", character="Thug 1", target="Paco", dice="1 0")
    await alley.gm.tap("Undo", first)
    await alley.ann("attack", target="Thug 2", dice="0 0")
    assert await alley.wounds("Thug 2") == []


async def test_going_back_a_round_forgets_no_blow(alley):
    while alley.round() == 1:
        await turns(alley, 1)
    await alley.ann("attack", target="Thug 3", dice="0 0")
    await alley.gm("fight back")
    assert alley.round() == 1
    await alley.gm("attack", character="Thug 1", target="Paco", dice="0 0")
    await turns(alley, 1)
    await alley.ann("attack", target="Thug 2", dice="0 0")
    assert (await alley.wounds("Thug 1"), await alley.wounds("Thug 2")) == (["Wounds Hurt"], [])


async def test_undoing_one_healers_try_leaves_anothers(core):
    await core.gm("damage", target="Will", amount=5)
    first = await core.ann("heal", target="Will", healer="Paco", dice="-4")
    await core.bob("heal", target="Will", healer="Will", dice="-4")
    await core.gm.tap("Undo", first)
    await core.bob.refusal("heal", target="Will", healer="Will")
    await core.ann("heal", target="Will", healer="Paco")


async def test_a_round_keeps_its_one_foe_after_the_fight(alley):
    await alley.gm.sheet("Name: Boss; Level: Fair")
    await alley.gm("fight add", who="Boss", initiative=-9)
    await alley.ann("attack", target="Will", dice="0 0")
    card = await alley.gm("attack", character="Boss", target="Paco", dice="0 0")
    await alley.gm("fight end")
    await change(alley.gm, card, "Another modifier", "-1")
    assert await alley.wounds("Boss") == []


async def test_a_redo_wounds_no_second_foe(alley):
    await alley.ann("attack", target="Thug 1", dice="0 0")
    await alley.gm("undo")
    await alley.ann("attack", target="Thug 2", dice="0 0")
    assert "Paco attacked Thug 2" in await alley.gm.refusal("redo")


async def test_changing_the_wound_gives_no_second_try(core):
    await core.gm("damage", target="Will", amount=5)
    card = await core.gm("damage", target="Will", amount=3)
    await core.ann("heal", target="Will", healer="Paco", dice="-4")
    await spend(core.bob, card, "Flesh wound → Scratch")
    assert "Another healer" in await core.ann.refusal("heal", target="Will", healer="Paco")


async def test_brackets_buy_no_second_copy_and_no_number(core):
    await core.gm("award", xp=60)
    await core.ann("character raise", trait="Supernormal Power (flight)")
    for gift, reason in [
        ("Supernormal Power (Flight)", "already"),
        ("Tough Hide (a)", "Leave the brackets out"),
        ("Night Vision (+9 to Sword)", "Leave the brackets out"),
    ]:
        assert reason in await core.ann.refusal("character raise", trait=gift)
    assert (await core.export("Paco"))["xp"] == 60 - 12
