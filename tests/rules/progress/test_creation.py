"""The creation budget, and the price of each step after it."""

import pytest

from bot.errors import Forbidden, Overrulable
from bot.formats import rulesets
from bot.formats.sheets import read_sheet
from bot.rules.engine.actor import Actor
from bot.rules.progress import advancement, creation

THIRTY = "Skills: Sword +3, Bow +3, Axe +3, Club +3, Riding +3, Stealth +3"
THREE_FAULTS = "Faults: Coward, Greedy, Enemy"


def actor(ruleset, text):
    rules = rulesets.load(ruleset)
    return Actor(read_sheet(f"Name: Mara; {text}", rules).character, rules)


@pytest.mark.parametrize(
    ("ruleset", "text", "legal"),
    [
        ("common-realm", f"Attributes: Luck +3, Speed +2, Memory -1; {THIRTY}", True),
        ("common-realm", "Attributes: Luck +3, Speed +2", False),
        ("common-realm", "Attributes: Luck +3, Speed +3; Faults: Coward", True),
        ("common-realm", f"{THIRTY}, Knife +4; Faults: Coward", True),
        ("common-realm", f"{THIRTY}, Knife +4, Sling -1; Faults: Coward", False),
        ("common-realm", f"Attributes: Luck +5; {THIRTY}, Sling -1; Faults: Coward", False),
        ("common-realm", "Gifts: Alertness, Charisma, Familiar", False),
        ("common-realm", "Gifts: Alertness, Charisma, Familiar; Faults: Coward", True),
        ("common-realm", f"{THIRTY}, Foreign Languages -1; Gifts: Linguist", True),
        ("fudge", f"Attributes: Strength +2; {THIRTY}, Knife +1; Gifts: A, B", True),
        ("fudge", f"Attributes: Strength +2; {THIRTY}, Knife +2; Gifts: A, B", False),
        ("fudge", f"Attributes: Strength +5; {THIRTY}; Gifts: A", True),
        ("wythmende", f"Attributes: Will +3; Skills: Sword +2, Bow +2; {THREE_FAULTS}", True),
        ("wythmende", f"Attributes: Will +3, Strength +1; {THREE_FAULTS}", False),
        ("wythmende", f"Skills: Sword +2, Bow +2, Axe +2; {THREE_FAULTS}", False),
        ("wythmende", f"Gifts: A, B, C; {THREE_FAULTS}", False),
        ("wythmende", "Faults: Coward, Greedy", False),
        ("wilderlands", "Attributes: Strength +2; Skills: Sword +15, Bow +15; Gifts: A, B", True),
        ("wilderlands", "Attributes: Strength +2; Skills: Sword +16, Bow +15; Gifts: A, B", False),
    ],
)
def test_the_budget(ruleset, text, legal):
    mara = actor(ruleset, text)
    assert creation.budget(mara.sheet, mara.rules).legal == legal


@pytest.mark.parametrize(
    ("ruleset", "part", "prices"),
    [
        ("common-realm", "Skills: Sword", [1, 1, 1, 1, 2, 4, 8, 16]),
        ("common-realm", "Attributes: Luck", [1, 1, 1, 1, 2, 4, 8, 16]),
        ("fudge", "Skills: Sword", [1, 1, 1, 1, 2, 4, 8, 16, 30, 50, 50]),
        ("fudge", "Attributes: Strength", [3, 3, 3, 3, 6, 12, 24, 48, 90, 150]),
        ("wilderlands", "Skills: Sword", [1, 1, 1, 1, 2, 4, 8, 16, 30, 50]),
        ("wythmende", "Skills: Sword", [1] * 8),
        ("wythmende", "Attributes: Will", [2] * 8),
    ],
)
def test_the_price_of_each_level_from_terrible_up(ruleset, part, prices):
    for level, price in enumerate(prices, -3):
        mara = actor(ruleset, f"{part} {level - 1:+d}; XP: 200")
        advance = advancement.raise_trait(mara, part.split()[1], force=True)
        assert (advance.level, advance.sheet.xp) == (level, 200 - price)


def test_a_new_wythmende_skill_starts_at_poor():
    assert advancement.raise_trait(actor("wythmende", "XP: 1"), "Sword").level == -2


@pytest.mark.parametrize(
    ("ruleset", "text", "buy", "name", "rule", "kind"),
    [
        ("common-realm", "Skills: Bow +4", "raise_trait", "Bow", "top_level", Forbidden),
        ("common-realm", "Skills: Fire 0", "raise_trait", "Fire", "no_magic_to_learn", Overrulable),
        ("wythmende", "Attributes: Will +1", "raise_trait", "Will", "needs_leave", Overrulable),
        ("wythmende", "Scale: 0", "buy_gift", "Alertness", "gifts_not_sold", Forbidden),
        ("fudge", "Faults: Coward", "buy_off", "Coward", "faults_stay", Forbidden),
    ],
)
def test_what_xp_cannot_buy(ruleset, text, buy, name, rule, kind):
    with pytest.raises(kind) as stopped:
        getattr(advancement, buy)(actor(ruleset, f"{text}; XP: 99"), name)
    assert stopped.value.rule == rule
