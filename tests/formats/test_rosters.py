from itertools import permutations

import pytest

from bot.errors import Refusal
from bot.formats import rulesets
from bot.formats.rosters import Foe, read_roster

RULES = rulesets.load()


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
    assert read_roster(line, RULES) == [foe]


def test_lines_and_semicolons_both_part_foes():
    foes = read_roster("Bandit x5; Mage hidden\r\n\n- Wolf;", RULES)
    assert [foe.who for foe in foes] == ["Bandit", "Mage", "Wolf"]


def test_a_known_name_is_never_taken_apart():
    foes = read_roster("The Hidden x2; 7 Sisters", RULES, {"The Hidden", "7 Sisters"})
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
        read_roster(text, RULES)


ARCHERS = Foe("Archer", 2, level=1, carries=("Long Bow",), wears=("Leather",), distance=30)
KNOWN = [
    "Guard",
    "Wolf",
    "Knight",
    "Man at Arms",
    "Knight in Leather",
    "Old Ally",
    "Post at 9 Elms",
]


@pytest.mark.parametrize(
    "order", list(permutations(["x2", "level Good", "with Long Bow", "in Leather", "at 30"]))[::7]
)
@pytest.mark.parametrize("between", [" ", ", "])
def test_what_is_said_of_a_foe_comes_in_any_order(order, between):
    assert read_roster(between.join(["Archer", *order]), RULES) == [ARCHERS]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("Guard with Spear and Leather", {"carries": ("Spear", "Leather")}),
        ("Guard with a Spear, Leather, & Buckler", {"carries": ("Spear", "Leather", "Buckler")}),
        ("Guard with Spear and in Leather", {"carries": ("Spear",), "wears": ("Leather",)}),
        ("Guard (armed with Claws (+2, piercing))", {"carries": ("Claws (+2, piercing)",)}),
        ("Guard with Claws (+2) at −5", {"carries": ("Claws (+2)",), "distance": -5}),
        ("Guard with Crowbar", {"carries": ("Crowbar",)}),
        ("Guard at 1,000 yards", {"distance": 1000}),
        ("Guard with Spear.", {"carries": ("Spear",)}),
        ("Guard (Ally)", {"ally": True}),
        ("Guard not an ally", {"ally": False}),
    ],
)
def test_gear_distance_and_side(line, said):
    assert read_roster(line, RULES, KNOWN) == [Foe("Guard", **said)]


@pytest.mark.parametrize(
    ("line", "foe"),
    [
        ("Man at Arms x2 at 5", Foe("Man at Arms", 2, distance=5)),
        ("2 Knight in Leather", Foe("Knight in Leather", 2)),
        ("Knight in Lea hidden", Foe("Knight in Lea", hidden=True)),
        ("Post at 9", Foe("Post at 9")),
        ("Old Ally", Foe("Old Ally")),
        ("Man in Black level Good with Club", Foe("Man in Black", level=1, carries=("Club",))),
        ("3 Men with No Name level Good", Foe("Men with No Name", 3, level=1)),
        ("“Thug in Leather” level Good", Foe("Thug in Leather", level=1)),
    ],
)
def test_a_name_may_hold_the_same_words(line, foe):
    assert read_roster(line, RULES, KNOWN) == [foe]


def test_a_comma_still_parts_known_foes():
    foes = read_roster("Guard with Spear, Wolf x2", RULES, KNOWN)
    assert foes == [Foe("Guard", carries=("Spear",)), Foe("Wolf", 2)]


def test_a_name_that_is_nearly_gear_is_queried_unless_it_was_saved_so():
    with pytest.raises(Refusal, match="Did you mean Long Bow"):
        read_roster("Archer with Lnog Bow level Good", RULES)
    for name in ("Archer with Lnog Bow", "Thug in Leather and Boots"):
        assert read_roster(f"{name} level Good", RULES, stored=True) == [Foe(name, level=1)]
