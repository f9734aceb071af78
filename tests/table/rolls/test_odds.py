"""`/odds`: its card against every way that the real resolver's dice can fall, and who may ask."""

import re
from collections import Counter
from fractions import Fraction

import pytest

from bot.rules.dice.rolls import Dice, Roll
from bot.rules.engine.events import EffectGained, Harm, Healed, OpposedRoll
from tests.rules.sandbox import ANN, BOB, CASTER, Sandbox

WAYS = {
    1: {-1: 1, 0: 1, 1: 1},
    4: dict(zip(range(-4, 5), (1, 4, 10, 16, 19, 16, 10, 4, 1), strict=True)),
}
WOUNDS = (1, 1, 1, 5)  # so that some blows overflow
MAGE = (
    f"{CASTER}; Attributes: Honour +1; Domains: Magic, Darkness; Weapons: Club, Long Bow;"
    " Skills: Magical Control +1, Fire +4, Life +2, Magic +3, Darkness +5, Club +1, Bow +2"
)
FIGHTER = "Attributes: Strength +1; Weapons: Axe; Skills: Axe +1"
FOE = "Skills: Dodge 0, Sword +1; Weapons: Short Sword; Armour: Leather; Shield: Buckler"
REALM_SPELLS = ("Fire", "Life Drain", "Magic Drain", "Corrupt", "Purify", "Heal")


class UnrolledError(Exception):
    """An action asked for more dice than this branch of the count has settled."""


class Settled(Dice):
    def __init__(self, totals):
        super().__init__(None)
        self.totals = list(totals)

    def fudge(self, name, count=4):
        if name not in self.rolls:
            if not self.totals:
                raise UnrolledError(count)
            self.rolls[name] = Roll(self.totals.pop(0))
        return self.rolls[name]


class Counting(Sandbox):
    settled = False

    def resolution(self, *dice):
        resolution = super().resolution()
        resolution.dice = Settled(dice)
        return resolution

    def endings(self, kind, dice=(), chance=Fraction(1), **asked):
        """Every outcome of an action, with its chance."""
        before = self.sheets
        try:
            outcome = self.act(kind, ANN, BOB, dice, **asked)
        except UnrolledError as unrolled:
            (count,) = unrolled.args
            for total, ways in WAYS[count].items():
                yield from self.endings(kind, (*dice, total), chance * ways / 3**count, **asked)
        else:
            self.sheets = before
            yield outcome, chance


def row(outcome):
    """The line of the chart that an outcome belongs to."""
    if any(contest.riposte for contest in outcome.every(OpposedRoll)):
        return "Struck back"
    if harms := outcome.every(Harm):
        mark = next(iter(harms[0].marks), None)
        if mark is None or mark.capped:
            return "No wound"
        return mark.box or "Beyond the track"
    return "Takes effect" if outcome.every(Healed | EffectGained) else "Miss"


@pytest.mark.parametrize(
    ("ruleset", "options", "sheet", "questions"),
    [
        (
            "common-realm",
            {"degree_in_damage": "on"},
            MAGE,
            [
                ({"modifier": 1}, {"modifier": 1}),
                ({"weapon": "Long Bow", "range": 70}, {"weapon": "Long Bow", "distance": 70}),
                ({"defence": "unaware"}, {"defence": "unaware"}),
                *REALM_SPELLS,
            ],
        ),
        ("fudge", {"rounds": "simultaneous", "damage_die": "on"}, FIGHTER, [({}, {})]),
        (
            "wythmende",
            {},
            f"{FIGHTER}, Breaking +1, Fire +2, Protection 0, Air 0",
            [({}, {}), "Gout of Flame", "Wind Cloak"],
        ),
        (
            "wilderlands",
            {},
            f"{FIGHTER}, Thaumatology +1",
            [({"modifier": -5}, {"modifier": -5}), "Witch Dart", "Cinder Burst", "Dismay"],
        ),
    ],
    ids=["common-realm", "fudge", "wythmende", "wilderlands"],
)
async def test_the_card_agrees_with_brute_force(server, ruleset, options, sheet, questions):
    await server.gm("campaign start", name="Odds", ruleset=ruleset)
    for name, value in options.items():
        await server.gm("campaign option", name=name, value=value)
    await server.ann.sheet(f"Name: Ann; {sheet}")
    await server.bob.sheet(f"Name: Bob; {FOE}")
    sandbox = Counting(ruleset, sheet, FOE, **options)
    sandbox.hurt(BOB, *WOUNDS)
    for amount in WOUNDS:
        await server.gm("damage", target="Bob", amount=amount)

    for question in questions:
        spell = isinstance(question, str)
        typed, asked = ({"what": question}, {"spell": question}) if spell else question
        card, counted = await server.ann("odds", target="Bob", **typed), Counter()
        for outcome, chance in sandbox.endings("cast" if spell else "attack", **asked):
            counted[row(outcome)] += chance * 100
        landed = 100 - counted["Miss"] - counted["Struck back"]
        assert card.private
        assert card.number("Chance") == pytest.approx(landed, abs=0.0501), question
        if "Takes effect" not in counted:
            chart = {box: float(n) for n, box in re.findall(r"([\d.]+)%` (.+)", card.text)}
            assert chart == pytest.approx(dict(+counted), abs=0.0501), question


async def test_the_odds_of_a_roll(party):
    ask = party.ann
    assert (await ask("odds")).number("Chance") == 61.7  # 50 of 81
    assert (await ask("odds", what="Sword", vs="Superb")).number("Chance") == 38.3  # 31 of 81
    assert (await ask("odds", what="2d6", vs="7")).number("Chance") == 58.3
    assert (await ask("odds", what="Luck", target="Leena")).number("Chance") == 41.6
    await party.gm("damage", target="Ochodan", amount=5)
    card = await ask("odds", what="Sword", vs="Fair", modifier=1)
    assert card.number("Chance") == 81.5  # 66 of 81
    assert "`████████░░  81.5%` Fair (0)" in card.text
    await party.gm("campaign option", name="plain_cards", value="on")
    assert "Fair (0): 61.7%" in (await ask("odds")).text


async def test_who_may_ask_and_what_is_refused(party):
    for asked, cause in [
        ({"target": "Pirate"}, "open_npcs"),
        ({"what": "Luck", "target": "Pirate"}, "open_npcs"),
        ({"target": "Ochodan", "character": "Leena"}, "Leena"),
        ({"target": "Ochodan"}, "themselves"),
        ({"target": "Leena", "vs": "Good"}, "not both"),
        ({"target": "Leena", "what": "Luck", "range": 5}, "range"),
        ({"target": "Leena", "what": "Fire"}, "Magical Power"),
        ({"target": "Leena", "what": "life dr"}, "Magical Power"),
        ({"what": "Heal", "vs": "Good"}, "difficulty of its own"),
        ({"weapon": "Club"}, "target"),
        ({"what": "2d6"}, "vs"),
    ]:
        told = await party.ann.refusal("odds", **asked)
        assert (cause in told, "`force`" in told) == (True, False), told
    before = await party.export("Ochodan")
    chance = (await party.gm("odds", character="Ochodan", target="Pirate")).number("Chance")
    await party.gm("campaign option", name="open_npcs", value="on")
    assert (await party.ann("odds", target="Pirate")).number("Chance") == chance == 58.4
    await party.ann("odds", target="Pirate", weapon="Club")
    assert await party.export("Ochodan") == before


async def test_targets_are_suggested_for_a_trait_under_rules_with_no_magic(server):
    await server.gm("campaign start", name="Core", ruleset="fudge")
    await server.ann.sheet("Name: Will")
    await server.gm("fight start")
    await server.gm("fight add", who="Imp", level="Fair")
    assert await server.ann.offered("odds", "target", what="Sword") == ["Imp", "Will"]
