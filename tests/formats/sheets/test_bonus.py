"""Listed gear with a bonus, as in `Long Sword +1`."""

import pytest

from bot.errors import Refusal
from bot.formats import rulesets, sheets
from bot.rules.model.gear import Gear

REALM = rulesets.load("common-realm")


def read(text):
    return sheets.read_sheet(f"Name: Wren\n{text}", REALM).character


@pytest.mark.parametrize(
    ("typed", "gear"),
    [
        ("Long Sword +1", Gear("Long Sword", bonus=1)),
        ("longsword −1", Gear("Long Sword", bonus=-1)),
        ("Dagger +2 (skill Sword)", Gear("Dagger / Bayonet", skill="Sword", bonus=2)),
        ("Spear - Thrown +1", Gear("Spear - Thrown", bonus=1)),
        ("Long Sword (+1)", Gear("Long Sword", 1)),
        ("Long Sword: +1", Gear("Long Sword", 1)),
        ("Fang +1", Gear("Fang", 1)),
    ],
)
def test_a_bonus_is_told_from_a_value_and_is_written_back(typed, gear):
    sheet = read(f"Weapons: {typed}\nArmour: Leather +1\nShield: Buckler +2")
    assert sheet.weapons == (gear,)
    assert (sheet.armour, sheet.shield) == (Gear("Leather", bonus=1), Gear("Buckler", bonus=2))
    for text in (sheets.write_sheet(sheet, REALM), sheets.export_sheet(sheet, REALM)):
        assert sheets.read_sheet(text, REALM).character == sheet


@pytest.mark.parametrize("bonus", ["+101", "+" + "9" * 40])
def test_a_bonus_past_the_limit_is_refused(bonus):
    with pytest.raises(Refusal):
        read(f"Weapons: Long Sword {bonus}")
