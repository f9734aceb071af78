"""Who a command is for when it names nobody, and when that may be an NPC."""

import pytest

from tests.table.fighting import all_seen, turns

MAGIC = "Gifts: Magical Power; Domains: Magic, Animal"


@pytest.fixture
async def pair(table):
    """Daleem has the turn. His player Ann has made Ochodan since."""
    await table.ann.sheet(
        f"Name: Daleem; Skills: Sword -1, Juggling +3; Weapons: Short Sword; Items: Pin; {MAGIC}"
    )
    await table.ann.sheet("Name: Ochodan; Skills: Sword +2; Weapons: Long Sword")
    await table.gm.sheet("Name: Thug")
    await table.gm("fight start")
    for initiative, who in enumerate(["Thug", "Ochodan", "Daleem"]):
        await table.gm("fight add", who=who, initiative=initiative)
    await table.gm.tap("Next")
    return table


@pytest.mark.parametrize("user", ["ann", "gm"])
@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("roll", {"what": "Sword"}),
        ("oppose", {"trait": "Sword", "target": "Thug"}),
        ("attack", {"target": "Thug"}),
        ("odds", {"target": "Ochodan"}),
        ("cast", {"spell": "Fire", "target": "Thug"}),
        ("magic infuse", {"spell": "Fire", "item": "Pin", "material": "Metal"}),
        ("magic lend", {"target": "Ochodan"}),
        ("magic list", {}),
    ],
)
async def test_a_command_is_for_whoever_has_the_turn(pair, user, command, options):
    assert "Daleem" in (await getattr(pair, user)(command, **options)).text


@pytest.mark.parametrize("user", ["ann", "gm"])
async def test_so_are_the_buttons_autocomplete_and_a_delay(pair, user):
    member = getattr(pair, user)
    assert (await member.tap("Attack")).title == "Daleem attacks with Short Sword"
    assert "Short Sword" in await member.offered("attack", "weapon")
    assert await member.offered("roll", "what", "Juggl") == ["Juggling"]
    assert "Fire" in await member.offered("cast", "spell", "Fi")
    assert "Pin" in await member.offered("magic infuse", "item")
    assert "Daleem waits" in (await member("fight delay")).text


async def test_on_anothers_turn_it_is_the_active_character(pair):
    await turns(pair, 2)
    assert (await pair.ann("roll", what="Sword", dice="0")).number("Result") == 2


async def test_an_edit_is_of_the_active_character_whoever_has_the_turn(pair):
    assert "Pin" not in await pair.ann.offered("character remove", "item")
    await pair.ann("character set", trait="Sword", level="+3")
    assert (await pair.export("Ochodan"))["skills"]["Sword"] == 3


async def test_a_gms_plain_dice_are_not_the_players_whose_turn_it_is(pair):
    assert "Daleem" not in (await pair.gm("roll", what="2d6")).text
    assert "Daleem" not in (await pair.gm("roll")).text
    assert "Daleem" in (await pair.ann("roll", what="2d6")).text


async def test_a_mob_attacks_one_by_one_though_its_leader_flees(fight):
    await fight.gm("fight add", who="Bandit", count=3, together=True, initiative=3)
    await turns(fight, 1)
    for name in ("Bandit 1", "Bandit 2"):
        assert (await fight.gm("attack", target="Leena", dice="-4 4")).title.startswith(name)
    await fight.gm("fight remove", who="Bandit 1")
    assert (await fight.gm("attack", target="Leena", dice="-4 4")).title.startswith("Bandit 3")


@pytest.fixture
async def duke(party):
    await party.gm.sheet(f"Name: Duke Orsin; {MAGIC}")
    return party


@pytest.mark.parametrize("fighting", [False, True])
async def test_making_an_npc_does_not_put_them_on_stage(duke, fighting):
    commands = {
        "roll": {"what": "Stealth"},
        "oppose": {"trait": "Stealth", "target": "Gate guard", "level": "Good"},
        "attack": {"target": "Leena"},
        "cast": {"spell": "Fire", "target": "Leena"},
        "magic lend": {"target": "Leena"},
    }
    if fighting:
        await duke.gm("fight start")
        commands["fight join"] = {}
    for command, options in commands.items():
        assert "/character use" in await duke.gm.refusal(command, **options)
    assert "Orsin" in (await duke.gm("roll", what="Stealth", secret=True)).text
    assert (await duke.gm("magic infuse", spell="Fire", item="Pin", material="Metal")).private
    await duke.gm("roll", what="2d6")
    await duke.ann("history")
    assert "Orsin" not in all_seen(duke.ann)


async def test_a_button_does_not_put_them_on_stage_for_a_gm_who_has_a_character(party):
    await party.gm.sheet("Name: Squire", npc=False)
    await party.gm.sheet("Name: Duke Orsin")
    await party.gm("fight start")
    assert "Press Next" in (await party.gm.tap("Attack", refused=True)).text


async def test_choosing_an_npc_lasts_until_another_is_made(duke):
    await duke.gm("character use", character="Duke")
    assert "Orsin" in (await duke.gm("roll", what="Stealth")).text
    await duke.gm.sheet("Name: Spy")
    await duke.gm.refusal("roll", what="Stealth")


async def test_undoing_the_choice_takes_them_off_stage(duke):
    await duke.gm("character use", character="Duke")
    await duke.gm("undo")
    await duke.gm.refusal("roll", what="Stealth")


@pytest.mark.parametrize("chosen", [False, True])
async def test_the_choice_travels_in_a_campaigns_file(duke, chosen):
    await duke.gm("character delete", character="Pirate")  # so that the ids must change
    if chosen:
        await duke.gm("character use", character="Duke")
    data = await (await duke.gm("campaign export")).message.attachments[0].read()
    other = await duke.another()
    await other.gm("campaign import", file=("pond.json", data))
    assert "Orsin" in (await other.gm("roll", what="Stealth", refused=not chosen)).text
