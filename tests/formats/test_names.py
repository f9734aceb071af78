import pytest

from bot.errors import Refusal
from bot.formats import names

KNOWN = ["Bandit 1", "Bandit 10", "Long Sword", "Leather Armour", "Honoria", "Battle Axe", "🗡️ Kit"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("bandit1", "Bandit 1"),
        ("BANDIT\u00a010", "Bandit 10"),
        ("Longsword", "Long Sword"),
        ("lóng", "Long Sword"),
        ("leatherarmor", "Leather Armour"),
        ("Honor", "Honoria"),
        ("battle-ax", "Battle Axe"),
        ("🗡 kit", "🗡️ Kit"),
    ],
)
def test_a_name_is_found(typed, meant):
    assert names.find(typed, KNOWN, "thing") == meant


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("Band", "More than one thing matches “Band”. Did you mean Bandit 1, Bandit 10"),
        ("Lnog Sword", "No thing matches “Lnog Sword”. Did you mean Long Sword"),
        (" ", "No thing matches"),
    ],
)
def test_a_refusal_says_why_and_gives_the_closest(typed, told):
    with pytest.raises(Refusal, match=told):
        names.find(typed, KNOWN, "thing")


def test_a_stored_name_is_one_tidy_line():
    assert names.new_name(" Zoe\x00\u0308 \x07 \u202ethe\nBold ") == "Zoë the Bold"
