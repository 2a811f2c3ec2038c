from threading import Event

import pytest

from plyground import BadInput, load_agent, load_game
from plyground.testing import check_agent
from plyground_plugins.agents.expectimax import CERTAIN, Expectimax
from plyground_plugins.agents.minimax import Minimax
from tests.plugins.agents.toys import Heap, Lottery, Pennies
from tests.plugins.agents.turns import random_turn, turn_after


def scores(choice):
    return {candidate.move: candidate.score for candidate in choice.thought.candidates}


def points(table, seat):
    return table.banked[seat] + (table.stake if table.turn == seat else 0)


def test_chance_is_weighed_by_its_odds():
    turn = turn_after(load_game("pig"), "roll 6 roll 6")
    found = scores(Expectimax(depth=2, eval=points).choose(turn))
    assert found == pytest.approx({"roll": (0 + 14 + 15 + 16 + 17 + 18) / 6, "hold": 12})


@pytest.mark.parametrize("seed", range(5))
def test_without_chance_it_agrees_with_minimax(seed):
    turn = turn_after(load_game("othello"), ["", "d3", "c4 c3", "f5 d6", "e6 f4 c3"][seed])
    assert scores(Expectimax(depth=3).choose(turn)) == scores(Minimax(depth=3).choose(turn))


def test_each_of_three_seats_plays_for_itself():
    # Whoever faces 4 takes two twice; from 5, taking one hands that to the next seat.
    winning = Expectimax(depth=9).choose(turn_after(Heap(seats=3, size=4)))
    assert (winning.move, winning.thought.exact) == ("2", True)
    assert winning.thought.score == pytest.approx(CERTAIN, abs=0.1)
    assert scores(Expectimax(depth=9).choose(turn_after(Heap(seats=3, size=5))))["1"] < -9999


def test_a_solo_game_is_worth_its_score():
    assert Expectimax().choose(random_turn(Heap(seats=1), 0)).thought.score == 1


def test_it_settles_for_less_depth_when_its_clock_is_short():
    turn = turn_after(load_game("pig", {"seats": 6}), time_left=0.2)
    assert Expectimax(depth=100).choose(turn).thought.depth < 100


def test_a_cancelled_search_stops_at_once():
    turn = turn_after(load_game("pig"), cancelled=Event())
    turn.cancelled.set()
    assert Expectimax(depth=100).choose(turn).thought.nodes == 1


@pytest.mark.parametrize("game", [Lottery(), Pennies()], ids=repr)
def test_it_refuses_secrets_and_simultaneous_moves(game):
    with pytest.raises(BadInput, match="one mover at a time and no secrets"):
        load_agent("expectimax", game)


def test_it_keeps_the_contract():
    check_agent("expectimax:depth=2", load_game("pig", {"seats": 3}))
