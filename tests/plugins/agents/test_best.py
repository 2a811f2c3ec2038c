from random import Random

import pytest

from plyground import BadInput, Playthrough, load_agent, load_game
from plyground_plugins.agents.best import Best
from tests.plugins.agents.toys import Die, Heap, Lottery, Pennies
from tests.plugins.agents.turns import turn_after


class Coached(Heap):
    def opponent(self, level):
        return f"minimax:depth={level}"


@pytest.mark.parametrize("level", [1, 8])
@pytest.mark.parametrize(
    "game", [Heap(), Heap(seats=1), Heap(seats=3), Die(), Lottery(), Pennies()], ids=repr
)
def test_it_finishes_any_kind_of_game(game, level):
    playthrough = Playthrough(game)
    playthrough.finish([load_agent(f"best:level={level}", game)] * game.seats, Random(1))
    assert game.movers(playthrough.state) == ()


def test_it_looks_ahead_even_where_it_cannot_search():
    for seed in range(10):
        assert Playthrough(Die()).finish([Best(), Best()], Random(seed)) == [1, 0]


def test_the_games_own_opponent_plays_without_slips():
    game = Coached(size=20)
    for seed in range(10):
        assert Best(level=2).choose(turn_after(game, seed=seed)).thought.depth == 2


@pytest.mark.parametrize("game", [Heap(size=500), Coached(size=500)], ids=repr)
def test_time_reaches_the_agent_that_plays(game, monkeypatch):
    turn, wanted = turn_after(game), []
    monkeypatch.setattr(type(turn), "budget", lambda turn, seconds: wanted.append(seconds) or 0)
    Best(time=0.25).choose(turn)
    assert wanted == [0.25]


def test_a_slip_is_owned_up_to():
    thoughts = [Best(level=1).choose(turn_after(Heap(), seed=seed)).thought for seed in range(20)]
    assert {(thought.depth, thought.note) for thought in thoughts} == {
        (1, None),
        (None, "a random move, as level 1 sometimes plays"),
    }


@pytest.mark.parametrize("name", ["tictactoe", "checkers", "othello"])
@pytest.mark.slow
def test_a_middle_level_beats_the_lowest(name):
    game, lead = load_game(name), 0
    for seed in range(10):
        seat = seed % 2
        agents = [Best(level=4 if each == seat else 1, time=1e6) for each in (0, 1)]
        scores = Playthrough(game).finish(agents, Random(seed))
        lead += (scores[seat] > scores[1 - seat]) - (scores[seat] < scores[1 - seat])
    assert lead >= 4


def test_levels_run_from_one_to_eight():
    with pytest.raises(BadInput, match="from 1 to 8"):
        load_agent("best:level=9", Heap())
