"""House rules that were written for the first release mean what they meant."""

import pytest

from tests.table.fighting import roll_blanks
from tests.table.magic.test_designer import house_rules

ROOTS = '[magic.spells."Grasping Roots"]\n'


async def campaign(server, ruleset, text, sheet="Level: Fair"):
    """A campaign on blank dice with a Mage and a Brute. Gives what the GM is told of the file."""
    await server.gm("campaign start", name="Old", ruleset=ruleset)
    await house_rules(server, text)
    told = server.gm.seen()[-1].text
    await server.gm.sheet("Name: Mage; Level: Fair")
    await server.gm.sheet(f"Name: Brute; {sheet}")
    roll_blanks(server)
    return told


async def cast(server, spell):
    """The card of a spell that works on the Brute, and the numbers and bars that it leaves."""
    dice = "+4 -4" if spell == "Drowse" else "+4"
    card = await server.gm(
        "cast", spell=spell, character="Mage", target="Brute", force=True, dice=dice, modifier=3
    )
    (effect,) = (await server.export("Brute"))["effects"]
    return card, effect.keys() & {"modifier", "modifiers", "bars"}


@pytest.mark.parametrize(
    ("ruleset", "spell", "text"),
    [
        ("wythmende", "Lull", 'college = "Enhancement"'),
        ("wythmende", "Lull", 'effect = "Fair"'),
        ("wythmende", "Grasping Roots", 'duration = "2 minutes"'),
        ("wythmende", "False Face", 'range = "near"'),
        ("wilderlands", "Drowse", "rounds = 2"),
    ],
)
async def test_a_changed_spell_gains_no_rules_unless_it_is_adjusted(server, ruleset, spell, text):
    text = f'[magic.spells."{spell}"]\n{text}'
    told = await campaign(server, ruleset, text)
    assert (f"magic.spells.{spell}." in told, "`adjusts`" in told) == (True, True)
    assert (await cast(server, spell))[1] == set()
    await house_rules(server, f'adjusts = ["magic.spells.{spell}"]\n{text}')
    assert (await cast(server, spell))[1] != set()


@pytest.mark.parametrize(
    "text", [ROOTS + 'kind = "damaging"', '[magic.kinds]\nTransformation = "damaging"']
)
async def test_roots_that_were_made_to_wound_do_only_that(server, text):
    await campaign(server, "wythmende", text)
    card, left = await cast(server, "Grasping Roots")
    assert (card.number("Damage factor"), left) == (4 + 3 + 2, set())


async def test_a_file_that_uses_a_newer_key_keeps_the_others(server):
    await campaign(server, "wythmende", '[magic.spells."False Face"]\nmodifies = ["Stealth"]')
    assert "+1 Stealth" in (await cast(server, "False Face"))[0].text


@pytest.mark.parametrize(
    ("ruleset", "spell", "condition"),
    [("wythmende", "Grasping Roots", "Grappled"), ("wilderlands", "Drowse", "Asleep")],
)
async def test_a_condition_that_a_spell_names_can_be_removed(server, ruleset, spell, condition):
    told = await campaign(server, ruleset, f"[conditions]\n{condition} = false")
    assert f"magic.spells.{spell}.condition" in told
    assert (await cast(server, spell))[1] == set()


async def dealt(server, attacker, target):
    """A damage factor less its relative degree, from a hit on someone unaware."""
    card = await server.gm(
        "attack", character=attacker, target=target, defence="unaware", dice="+4"
    )
    return card.number("Damage factor") - card.number("Relative degree")


@pytest.mark.parametrize("ruleset", ["fudge", "wythmende"])
@pytest.mark.parametrize(
    "entry",
    ['gifts."Tough Hide" = {}', 'gifts."tough hide" = {}', 'gifts.Fur.aliases = ["Tough Hide"]'],
)
async def test_a_campaigns_own_tough_hide_takes_nothing_more_off(server, ruleset, entry):
    told = await campaign(server, ruleset, entry, "Gifts: Tough Hide; Armour: Hide (+2)")
    assert "gifts.Tough Hide" in told
    await server.gm.sheet("Name: Thug; Weapons: Maul (+3)")
    assert await dealt(server, "Thug", "Brute") == 3 - 2


@pytest.mark.parametrize("ruleset", ["fudge", "wythmende"])
async def test_a_campaigns_own_supernormal_power_is_one_gift(server, ruleset):
    await campaign(server, ruleset, 'gifts."Supernormal Power".about = "Ours."')
    assert "2 gifts" not in (await server.gm("rules", topic="Supernormal Power")).text


@pytest.mark.parametrize("ruleset", ["fudge", "wythmende"])
@pytest.mark.parametrize("gun", ["Rifle", "Small Pistol"])
async def test_a_campaigns_own_gun_keeps_its_value_and_its_muscle(server, ruleset, gun):
    text = f'skills.Firearm = {{}}\nweapons."{gun}" = {{ damage = 1, skill = "Firearm" }}'
    sheet = f"Attributes: Strength +2; Skills: Firearm +1; Weapons: {gun}"
    await campaign(server, ruleset, text, sheet)
    assert await dealt(server, "Brute", "Mage") == 1 + 2
