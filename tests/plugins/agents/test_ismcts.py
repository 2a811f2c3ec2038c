from random import Random

import pytest

from plyground import BadInput, Playthrough, load_agent, load_game
from plyground.testing import check_agent
from plyground_plugins.agents import timer
from plyground_plugins.agents.best import Best
from plyground_plugins.agents.cfr.audit import audit
from plyground_plugins.agents.cfr.tree import tree_of
from plyground_plugins.agents.ismcts import Ismcts
from plyground_plugins.games.poker import Kuhn
from tests.plugins.agents.toys import Die, Heap, Lottery, Pennies
from tests.plugins.agents.turns import turn_after


def mix(game, moves, simulations=400, seed=0):
    thought = Ismcts(simulations=simulations).choose(turn_after(game, moves, seed)).thought
    return {candidate.move: candidate.probability for candidate in thought.candidates}


@pytest.mark.parametrize(
    "game",
    [
        *(Heap(seats=1), Heap(seats=3), Die(), Pennies()),
        *map(load_game, ["leduc", "dilemma", "set", "minesweeper"]),
        load_game("pig", {"seats": 4}),
    ],
    ids=repr,
)
def test_it_keeps_the_contract_in_any_kind_of_game(game):
    check_agent("ismcts:simulations=3", game, plies=12)


def test_it_needs_a_sample():
    with pytest.raises(BadInput, match="sample"):
        load_agent("ismcts", Lottery())


def test_it_plays_one_best_move_where_nothing_is_hidden():
    found = mix(load_game("tictactoe"), "a1 b2 a2")
    assert {move: share for move, share in found.items() if share} == {"a3": 1}


def test_it_calls_with_a_king_and_folds_a_jack():
    assert mix(load_game("kuhn"), "Q K bet")["call"] == 1
    assert mix(load_game("kuhn"), "Q J bet")["fold"] == 1


def test_it_sometimes_bluffs():
    bluffs = [mix(load_game("kuhn"), "K J check", seed=seed)["bet"] for seed in range(8)]
    assert 0.05 < sum(bluffs) / 8 < 0.6


def test_it_is_far_harder_to_exploit_than_random_play():
    found = audit(Ismcts(simulations=400), tree_of(Kuhn(hands=1)), Random(0))
    assert found.exploitability < 11 / 24 / 2


@pytest.mark.slow
def test_it_beats_random_play_at_leduc():
    game = load_game("leduc", {"hands": 200})
    agents = [Ismcts(simulations=30), load_agent("random", game)]
    assert Playthrough(game).finish(agents, Random(0))[0] > 100


def test_the_clock_cuts_a_search_short(monkeypatch):
    ticks = iter(range(10**6))
    monkeypatch.setattr(timer, "perf_counter", lambda: next(ticks) / 1000)
    turn = turn_after(load_game("leduc"), "Ks Jh", time_left=3.0)
    thought = Ismcts(simulations=10**9).choose(turn).thought
    assert 0 < thought.seconds < turn.budget() + 0.01


def test_it_still_moves_when_cancelled_at_once():
    turn = turn_after(load_game("leduc"), "Ks Jh")
    turn.cancelled.set()
    assert Ismcts().choose(turn).move in turn.legal


def test_best_uses_it_for_secrets_when_the_game_names_no_opponent():
    class Unattended(Kuhn):
        def opponent(self, level):
            return None

    thought = Best(level=7, time=1e6).choose(turn_after(Unattended(), "K J")).thought
    assert all(candidate.visits for candidate in thought.candidates)
    assert sum(candidate.probability for candidate in thought.candidates) == pytest.approx(1)
