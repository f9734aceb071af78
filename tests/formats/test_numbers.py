import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.formats import rulesets
from bot.formats.numbers import plain_punctuation, read_difficulty, read_entered_dice, read_level

LADDER = rulesets.load().ladder


@pytest.mark.parametrize(
    ("typed", "level"),
    [
        ("Good", 1),
        (" MEDIOCRE ", -1),
        ("+2", 2),
        ("2", 2),
        ("−1", -1),
        ("– 3", -3),
        ("＋２", 2),
        ("٣", 3),
        ("(+2)", 2),
        ("Good (+1)", 1),
        ("Good +1", 1),
        ("+1 (Good)", 1),
        ("Poor -2", -2),
        ("Good (4)", 1),
        ("Good [4]", 1),
        ("Good 4", 1),
        ("Superb+1", 4),
        ("Legendary +2", 6),
        ("Legendary (+4)", 4),
        ("Legendary +2 (+6)", 6),
        ("terrible–1", -4),
    ],
)
def test_levels(typed, level):
    assert read_level(typed, LADDER) == level


def test_every_level_reads_back_as_the_ladder_writes_it():
    for level in range(-20, 21):
        assert read_level(LADDER.word(level), LADDER) == level


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("Godo", "Did you mean Good"),
        ("", "Terrible, Poor"),
        ("1.5", "whole number"),
        ("1 2", "whole number"),
        ("Good Great", "isn't a level"),
        ("21", "-20 to +20"),
        ("Legendary +17", "-20 to +20"),
        pytest.param("9" * 5000, "isn't a level", id="thousands of digits"),
    ],
)
def test_unreadable_levels(typed, said):
    with pytest.raises(Refusal) as refusal:
        read_level(typed, LADDER)
    assert said in str(refusal.value)


def test_a_difficulty_may_be_any_total():
    assert read_difficulty("65", LADDER) == 65
    assert read_difficulty("great", LADDER) == 2
    with pytest.raises(Refusal, match="1,000,000,000"):
        read_difficulty("1000000001", LADDER)


@pytest.mark.parametrize(
    ("typed", "totals"),
    [
        ("", ()),
        ("+1 -1 0", (1, -1, 0)),
        ("1,−2, 17", (1, -2, 17)),
        ("? +3 ？", (None, 3, None)),
        ("－１、２", (-1, 2)),
    ],
)
def test_entered_dice(typed, totals):
    assert read_entered_dice(typed) == totals


@pytest.mark.parametrize("typed", ["one", "1.5", "+ + - 0", "3-1", "1d6", "9" * 20, "1 " * 300])
def test_entered_dice_that_are_not_totals(typed):
    with pytest.raises(Refusal):
        read_entered_dice(typed)


def test_straightening_leaves_letters_alone():
    assert plain_punctuation("Épée\u00a0−\u202f２×（剣）") == "Épée - 2*(剣)"


@settings(derandomize=True, deadline=None)
@given(st.text())
def test_straightening_keeps_positions(text):
    assert len(plain_punctuation(text)) == len(text)
