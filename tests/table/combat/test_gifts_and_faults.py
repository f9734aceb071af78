"""Each gift and fault that has a number works by itself, and the card says so."""

import pytest

from bot.formats import rulesets
from bot.rules.progress import creation
from tests.rules.sandbox import ANN, CASTER, Sandbox

ALWAYS = {
    "Knack for Carpentry": "Carpentry",
    "Knack for Medicine": "First Aid",
    "Natural Mechanic": "Mechanics",
}
WHEN_NAMED = {
    "Focussed": ("Luck", 1),
    "Beautiful speaking voice": ("Honour", 1),
    "Compulsive Carousing": ("Reasoning", -3),
    "Compulsive Gambling": ("Reasoning", -3),
    "Compulsive Generosity": ("Reasoning", -3),
    "Compulsive Lying": ("Reasoning", -3),
    "Curious": ("Memory", -3),
    "Gullible": ("Reasoning", -3),
    "Phobias": ("Reasoning", -3),
}


async def test_those_that_change_a_roll(table):
    gifts = [*ALWAYS, *(name for name, (_, amount) in WHEN_NAMED.items() if amount > 0)]
    faults = [name for name in WHEN_NAMED if name not in gifts]
    await table.ann.sheet(f"Name: Mara; Gifts: {', '.join(gifts)}; Faults: {', '.join(faults)}")
    for gift, skill in ALWAYS.items():
        card = await table.ann("roll", what=skill, dice="0")
        assert (card.number("Result"), f"{gift} +1" in card.text) == (-2 + 1, True)
    for name, (trait, amount) in WHEN_NAMED.items():
        card = await table.ann("roll", what=trait, because=name, dice="0")
        assert (card.number("Result"), f"{name} {amount:+d}" in card.text) == (amount, True)
    assert (await table.ann("roll", what="Reasoning", dice="0")).number("Result") == 0
    assert "Memory" in await table.ann.refusal("roll", what="Luck", because="Curious")
    assert sorted(await table.ann.offered("roll", "because")) == sorted(WHEN_NAMED)


async def test_those_that_bear_on_a_fight(table):
    await table.gm.sheet(f"Name: Witch; {CASTER}; Domains: Darkness")
    await table.ann.sheet("Name: Stoic; Gifts: Magic Resistance, Pain Tolerance")
    await table.bob.sheet(
        "Name: Fop; Faults: Magic Susceptibility, Pain Intolerant, One Hand; Weapons: Pike"
    )
    for member, name, magic, degree, pain, penalty in [
        (table.ann, "Stoic", "Magic Resistance +3", -3, "Pain Tolerance", -1),
        (table.bob, "Fop", "Magic Susceptibility -3", 3, "Pain Intolerant", -3),
    ]:
        card = await table.gm("cast", spell="Corrupt", character="Witch", target=name, dice="0 0")
        assert (card.number("Relative degree"), magic in card.text) == (degree, True)
        await table.gm("damage", target=name, amount=5)
        card = await member("roll", what="Luck", dice="0")
        assert (card.number("Result"), f"{pain} {penalty}" in card.text) == (penalty, True)
    assert "One Hand" in await table.bob.refusal("attack", target="Stoic")
    await table.bob("attack", target="Stoic", weapon="Unarmed")


@pytest.mark.parametrize(
    ("feature", "spent", "allowed"),
    [
        ("", 10, 30),
        ("Gifts: Linguist", 9, 30),
        ("Gifts: Scholar", 8, 30),
        ("Faults: Youth", 10, 27),
    ],
)
def test_those_that_bear_on_creation(feature, spent, allowed):
    skills = "Skills: Foreign Languages 0, History +1, Arcane Lore 0, Sword +1"
    bench = Sandbox("common-realm", f"{skills}; {feature}")
    points = creation.budget(bench.sheets[ANN], bench.rules).allowances[1]
    assert (points.spent, points.allowed) == (spent, allowed)


def test_no_other_has_a_number():
    rules = rulesets.load()
    assert {name for name, each in (rules.gifts | rules.faults).items() if each.effects} == {
        *ALWAYS,
        *WHEN_NAMED,
        *("Magical Power", "Magic Resistance", "Magic Susceptibility", "One Hand"),
        *("Pain Tolerance", "Pain Intolerant", "Linguist", "Scholar", "Youth"),
    }
