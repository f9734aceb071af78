"""The letters on tokens, and where the picture of distances puts them."""

from itertools import combinations
from random import Random

import pytest

from bot.cards.fight.distances import lettering
from bot.cards.fight.distances.initials import initials
from bot.cards.fight.distances.layout import CELL, WIDTH, Token, arrange


@pytest.mark.parametrize(
    "labels",
    [
        {"Bandit 1": "B1", "Bandit 2": "B2", "ochodan": "O"},
        {"Bandit": "Bn", "Baron": "Br", "B": "B"},
        {"Goblin": "Go", "Goblin Archer": "Ga"},
        {"Élan": "É", "Ωμέγα": "Ω", "Борис": "Бо", "Бэла": "Бэ", "אבי": "א"},
        {"Ann": "A", "李明 1": "B1", "李明 2": "B2", "🐉": "C"},
    ],
)
def test_initials(labels):
    assert {name: each.text for name, each in initials(labels, lettering.has).items()} == labels


def test_a_hundred_names_that_are_nearly_alike_all_differ():
    names = [name for n in range(1, 26) for name in ("a" * n, f"A-{n}", f"A {n}000", f"李{n}")]
    assert len({each.text for each in initials(names, lettering.has).values()}) == 100


def test_each_gap_has_its_number_once_though_the_line_wraps():
    places = {n: [Token(label="A", foe=False)] for n in (-2, -1, 1, 4, 8, 13, 19, 100_019)}
    gaps = [gap for line in arrange(places).lines for gap in line.gaps if gap]
    assert gaps == ["1", "2", "3", "4", "5", "6", "100,000"]


def test_any_crowd_fits_with_the_turn_in_sight_and_everyone_counted():
    chance = Random(0)
    for _ in range(300):
        count, places = chance.randint(1, 100), {}
        spots = [
            chance.randint(-9, 9) ** chance.randint(1, 9) for _ in range(chance.randint(1, 30))
        ]
        for n in range(count):
            token = Token(label=str(n), foe=chance.random() < 0.5, current=n == 0)
            places.setdefault(chance.choice(spots), []).append(token)
        plan = arrange(places)
        cells = [cell for line in plan.lines for cell in line.tokens]
        assert all(0 <= x <= WIDTH - CELL and 0 <= y <= plan.height - CELL for _, x, y in cells)
        for (_, x, y), (_, other_x, other_y) in combinations(cells, 2):
            assert max(abs(x - other_x), abs(y - other_y)) >= CELL
        assert any(token.current for token, _, _ in cells)
        beyond = sum(each.beyond for line in plan.lines for each in line.stretches)
        assert beyond + sum(int(t.label) if t.more else 1 for t, _, _ in cells) == count
        assert plan.height <= WIDTH * 5 // 8
