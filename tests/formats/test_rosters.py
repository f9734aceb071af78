import pytest

from bot.errors import Refusal
from bot.formats import rulesets
from bot.formats.rosters import Foe, read_roster

LADDER = rulesets.load().ladder


@pytest.mark.parametrize(
    ("line", "foe"),
    [
        ("Bandit", Foe("Bandit")),
        ("Bandit x5", Foe("Bandit", 5)),
        ("Bandit×5", Foe("Bandit", 5)),
        ("Bandit (X 5)", Foe("Bandit", 5)),
        ("5 Bandit", Foe("Bandit", 5)),
        ("• 5x\u00a0Bandit", Foe("Bandit", 5)),
        ("Bandit 5", Foe("Bandit 5")),
        ("Phoenix 2", Foe("Phoenix 2")),
        ("Mage (Hidden)", Foe("Mage", hidden=True)),
        ("Rat x9, together, minions", Foe("Rat", 9, together=True, minion=True)),
        ("Ogre initiative –2", Foe("Ogre", initiative=-2)),
        ("Gate Guard level Good x2 hidden", Foe("Gate Guard", 2, hidden=True, level=1)),
        ("Gate Guard x2 level -1 init 3", Foe("Gate Guard", 2, 3, level=-1)),
    ],
)
def test_a_line_is_a_name_and_what_is_said_of_it(line, foe):
    assert read_roster(line, LADDER) == [foe]


def test_lines_and_semicolons_both_part_foes():
    foes = read_roster("Bandit x5; Mage hidden\r\n\n- Wolf;", LADDER)
    assert [foe.who for foe in foes] == ["Bandit", "Mage", "Wolf"]


def test_a_known_name_is_never_taken_apart():
    foes = read_roster("The Hidden x2; 7 Sisters", LADDER, {"The Hidden", "7 Sisters"}.__contains__)
    assert foes == [Foe("The Hidden", 2), Foe("7 Sisters")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ;\n", "empty"),
        ("2 Bandit x3", "twice"),
        ("Rat x60; Wolf x41", "at most 100"),
        ("Bandit " * 40, "too long"),
        ("Guard level Splendid", "Splendid"),
    ],
)
def test_a_bad_roster_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_roster(text, LADDER)
