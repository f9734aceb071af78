"""The order of a fight. Combatant N has initiative -N, so they act in the order of their ids."""

from random import Random

import pytest
from attrs import evolve

from bot.errors import Forbidden
from bot.rules.combat import fights
from bot.rules.combat.fights import Combatant, Fight
from bot.rules.model.turns import Turn

EMPTY = Fight(id=1, channel=1, turn=Turn(1))


def joined(fight, *ids):
    for each in ids:
        fight = fights.enter(fight, Combatant(each, -each))
    return fight


def with_mob(fight, *ids):
    return fights.enter(fight, *(Combatant(each, -ids[0], mob=ids[0]) for each in ids))


def advanced(fight, times=1, out=()):
    for _ in range(times):
        fight = fights.advance(fight, out)
    return fight


def next_turns(fight, times, out=()):
    """The next turns, as (round, who)."""
    turns = (advanced(fight, n + 1, out).turn for n in range(times))
    return [(turn.round, turn.current) for turn in turns]


FIRST = advanced(joined(EMPTY, 10, 20, 30))
SECOND = advanced(FIRST)


def test_ties_go_to_the_higher_trait_and_then_to_the_tie_break():
    fight = EMPTY
    for each in (Combatant(1, 0, 0, 9), Combatant(2, 0, 1, 1), Combatant(3, 0, 1, 2)):
        fight = fights.enter(fight, each)
    assert next_turns(fight, 4) == [(1, 3), (1, 2), (1, 1), (2, 3)]


def test_whoever_is_out_is_passed_over():
    assert next_turns(FIRST, 3, out={20}) == [(1, 30), (2, 10), (2, 30)]


@pytest.mark.parametrize("fight", [EMPTY, SECOND])
def test_nobody_has_the_turn_if_nobody_can_act(fight):
    assert next_turns(fight, 1, out={10, 20, 30}) == [(1, None)]


@pytest.mark.parametrize(
    ("newcomer", "turns"),
    [
        (5, [(1, 30), (2, 5), (2, 10)]),
        (15, [(1, 30), (2, 10), (2, 15)]),
        (25, [(1, 25), (1, 30), (2, 10)]),
        (35, [(1, 30), (1, 35), (2, 10)]),
    ],
)
def test_a_newcomer_acts_when_the_round_reaches_their_place(newcomer, turns):
    assert next_turns(joined(SECOND, newcomer), 3) == turns


@pytest.mark.parametrize(
    ("leaver", "turns"),
    [(10, [(1, 30), (2, 20)]), (20, [(1, 30), (2, 10)]), (30, [(2, 10), (2, 20)])],
)
def test_leaving_costs_nobody_else_a_turn(leaver, turns):
    assert next_turns(fights.leave(SECOND, leaver, ()), 2) == turns


def test_leaving_and_coming_back_buys_no_second_turn():
    fight = fights.enter(fights.leave(SECOND, 10, ()), Combatant(10, -99))
    assert next_turns(fight, 4) == [(1, 30), (2, 20), (2, 30), (2, 10)]


def test_a_move_neither_gives_a_turn_nor_takes_one():
    down, up = fights.move(SECOND, 10, 30, after=True), fights.move(SECOND, 30, 10, after=False)
    assert next_turns(down, 4) == [(1, 30), (2, 20), (2, 30), (2, 10)]
    assert next_turns(up, 4) == [(1, 30), (2, 30), (2, 10), (2, 20)]


def test_after_a_reroll_the_round_goes_on_with_those_who_have_not_acted():
    order = fights.rerolled(SECOND.order, lambda each: Combatant(each, each))
    assert next_turns(evolve(SECOND, order=order), 4) == [(1, 30), (2, 30), (2, 20), (2, 10)]


def test_a_delayed_turn_is_taken_later_and_keeps_its_new_place():
    fight = fights.delay(FIRST, 10, (), after=20)
    assert fight.turn.current == 20
    assert next_turns(fight, 4) == [(1, 10), (1, 30), (2, 20), (2, 10)]


@pytest.mark.parametrize(
    ("fight", "who", "after", "rule"),
    [
        (SECOND, 10, None, "already_acted"),
        (SECOND, 20, 10, "not_still_to_act"),
        (advanced(SECOND), 30, None, "nobody_to_wait_for"),
    ],
)
def test_a_delay_needs_a_turn_to_put_off_and_someone_to_wait_for(fight, who, after, rule):
    with pytest.raises(Forbidden) as refused:
        fights.delay(fight, who, (), after)
    assert refused.value.rule == rule


MOB = advanced(with_mob(joined(EMPTY, 10, 30), 20, 21, 22), 2)


def test_a_mob_shares_one_turn_and_keeps_it_when_its_leader_leaves():
    assert MOB.acting == (20, 21, 22)
    fight = fights.leave(MOB, 20, ())
    assert fight.acting == (21, 22)
    assert next_turns(fight, 3) == [(1, 30), (2, 10), (2, 21)]


def test_a_mob_rolls_once_and_one_who_rejoins_alone_rolls_apart():
    fight = fights.enter(fights.leave(MOB, 20, ()), Combatant(20, 0))
    order = fights.rerolled(fight.order, lambda each: Combatant(each, each))
    assert {c.id: c.initiative for c in order} == {10: 10, 20: 20, 21: 21, 22: 21, 30: 30}


def test_going_back_finds_a_mob_whose_leader_has_left():
    later = fights.leave(advanced(MOB), 20, ())
    assert fights.rewind(later, MOB.turn, MOB.order).acting == (21, 22)


def test_there_is_no_going_back_to_the_turn_of_one_who_has_left():
    assert fights.rewind(fights.leave(SECOND, 10, ()), FIRST.turn, FIRST.order) is None


def test_going_back_past_a_newcomers_place_lets_them_act():
    fight = fights.rewind(joined(SECOND, 5, 15), FIRST.turn, FIRST.order)
    assert next_turns(fight, 4) == [(1, 15), (1, 20), (1, 30), (2, 5)]


@pytest.mark.parametrize(
    ("fight", "whose", "leaves", "turns"),
    [
        (SECOND, 20, False, 3),
        (SECOND, 30, False, 1),
        (SECOND, 20, True, 3),  # it ends as the round passes their empty place
        (joined(SECOND, 15), 15, False, 3),
        (MOB, 21, True, 3),
    ],
)
def test_a_stamp_falls_due_on_that_combatants_next_turn(fight, whose, leaves, turns):
    stamp = fight.turn_of(whose, 1)
    fight = fights.leave(fight, whose, ()) if leaves else fight
    assert advanced(fight, turns - 1).turn.since(stamp) == -1
    assert advanced(fight, turns).turn.since(stamp) == 0


@pytest.mark.parametrize("seed", range(20))
def test_however_the_order_is_shuffled_each_round_has_everyone_once(seed):
    chance, ids = Random(seed), [10, 20, 30, 40, 50]
    fight = joined(EMPTY, *ids)
    for number in (1, 2, 3):
        acted = []
        for _ in ids:
            fight = advanced(fight)
            one, other = chance.sample(ids, 2)
            fight = fights.move(fight, one, other, after=chance.random() < 0.5)
            fight = fights.set_initiative(fight, other, Combatant(other, chance.randint(-60, 0)))
            acted.append((fight.turn.round, fight.turn.current))
        assert sorted(acted) == [(number, each) for each in ids]


def test_going_back_leaves_alone_whoever_has_left():
    left = Combatant(2, -1, first_round=3, gone=True)
    fight = Fight(id=1, channel=1, turn=Turn(1, 2, 5, 1, (1,)), order=(Combatant(1, 0), left))
    assert fights.rewind(fight, fight.turn, fight.order) == fight
