from functools import cache
from itertools import count

import pytest

from plyground import WIN, BadInput, load_agent, load_game
from plyground_plugins.agents import timer
from plyground_plugins.agents.alphabeta import AlphaBeta
from plyground_plugins.agents.greedy import Greedy
from plyground_plugins.agents.minimax import Minimax
from tests.plugins.agents.toys import Die, Heap, Lottery, Pennies
from tests.plugins.agents.turns import random_turn, turn_after

searchers = pytest.mark.parametrize("searcher", [Minimax, AlphaBeta])


@pytest.fixture
def ticks(monkeypatch):
    """A clock that gains a millisecond whenever it is read."""
    readings = count()
    monkeypatch.setattr(timer, "perf_counter", lambda: next(readings) / 1000)


@pytest.mark.parametrize(("name", "depth"), [("tictactoe", 4), ("checkers", 4), ("othello", 3)])
def test_alphabeta_returns_minimaxs_value_on_fewer_nodes(name, depth):
    game, full_nodes, pruned_nodes = load_game(name), 0, 0
    for seed in range(30):
        turn = random_turn(game, seed)
        full = Minimax(depth=depth).choose(turn).thought
        pruned = AlphaBeta(depth=depth).choose(turn).thought
        deepened = AlphaBeta(depth=depth, time=1e6).choose(turn).thought
        assert pruned.score == deepened.score == full.score
        assert pruned.nodes <= full.nodes
        true = {candidate.move: candidate.score for candidate in full.candidates}
        for candidate in (*pruned.candidates, *deepened.candidates[: deepened.depth == depth]):
            assert candidate.score in (None, true.get(candidate.move, candidate.score))
        full_nodes, pruned_nodes = full_nodes + full.nodes, pruned_nodes + pruned.nodes
    assert pruned_nodes < 0.6 * full_nodes


@searchers
@pytest.mark.parametrize("name", ["checkers", "othello"])
def test_the_best_line_leads_to_the_score(searcher, name):
    game = load_game(name)
    for seed in range(5):
        turn = turn_after(game, seed=seed)
        choice, state = searcher(depth=3).choose(turn), turn.state
        for move in choice.thought.pv:
            (seat,) = game.movers(state)
            assert move in game.moves(state, seat)
            state = game.play(state, seat, move)
        assert (choice.thought.pv[0], len(choice.thought.pv)) == (choice.move, 3)
        assert choice.thought.score == game.evaluate(state, turn.seat)


@searchers
def test_a_seat_may_move_twice_running(searcher):
    @cache
    def mover_wins(left):
        return left <= 2 or mover_wins(left - 2) or not mover_wins(left - 1)

    for size in range(1, 10):
        thought = searcher(depth=size).choose(turn_after(Heap(size=size))).thought
        assert thought.exact
        assert (thought.score > 0) == mover_wins(size)
    assert searcher(depth=6).choose(turn_after(Heap(size=6))).thought.pv == ("2", "2", "2")


@searchers
def test_the_fastest_win_and_the_slowest_loss_are_preferred(searcher):
    game = load_game("tictactoe")
    for seed in range(5):
        win = searcher(depth=9).choose(turn_after(game, "a1 b1 b2 c1", seed))
        assert (win.move, win.thought.score, win.thought.exact) == ("c3", WIN - 1, True)
        loss = searcher(depth=9).choose(turn_after(game, "a1 b1 b2", seed))
        assert (loss.move, loss.thought.score, loss.thought.exact) == ("c3", 4 - WIN, True)


def test_a_draw_is_exact_only_when_searched_to_the_end():
    turn = turn_after(load_game("tictactoe"), "b2")
    assert not AlphaBeta(depth=7).choose(turn).thought.exact
    proof = AlphaBeta(time=1e6).choose(turn).thought
    assert (proof.score, proof.exact, proof.depth) == (0, True, 8)


def test_a_bound_is_not_passed_off_as_a_score():
    first, *others = AlphaBeta(depth=2).choose(turn_after(load_game("othello"))).thought.candidates
    assert first.score is not None
    assert [(other.score, other.note[:7]) for other in others] == [(None, "at most")] * 3


@pytest.mark.parametrize("spec", ["random", "greedy", "minimax:depth=2", "alphabeta:depth=3"])
def test_a_seed_fixes_the_move_and_other_seeds_break_ties_otherwise(spec):
    game = load_game("othello")
    agent = load_agent(spec, game)

    def moves():
        choices = (agent.choose(turn_after(game, seed=seed)) for seed in range(20))
        return [getattr(choice, "move", choice) for choice in choices]

    assert moves() == moves()
    assert len(set(moves())) == 4


@searchers
@pytest.mark.usefixtures("ticks")
def test_a_fixed_depth_gives_way_to_the_clock(searcher):
    turn = turn_after(load_game("checkers"), time_left=15.0)
    thought = searcher(depth=20).choose(turn).thought
    assert 1 < thought.depth < 20
    assert thought.seconds < turn.budget() + 0.005


@pytest.mark.usefixtures("ticks")
def test_more_time_buys_more_depth():
    turn = turn_after(load_game("checkers"))
    short, long = (AlphaBeta(time=time).choose(turn).thought for time in (0.1, 2))
    assert short.seconds < 0.105
    assert long.depth > short.depth


@pytest.mark.parametrize("agent", [Greedy(), Minimax(depth=30), AlphaBeta(depth=30)])
@pytest.mark.usefixtures("ticks")
def test_an_empty_clock_still_gets_a_legal_move(agent):
    turn = turn_after(load_game("checkers"), time_left=0.0)
    choice = agent.choose(turn)
    assert choice.move in turn.legal
    assert choice.thought.nodes < 7


@searchers
def test_a_cancelled_search_stops_at_once(searcher):
    turn = turn_after(load_game("checkers"))

    def cancel(state, seat):
        turn.cancelled.set()
        return 0

    choice = searcher(depth=8, eval=cancel).choose(turn)
    assert choice.move in turn.legal
    assert (choice.thought.score, choice.thought.exact) == (None, False)
    assert choice.thought.nodes < 20


@searchers
def test_a_forced_move_is_searched_only_off_the_clock(searcher):
    game, capture = load_game("checkers"), "11-15 22-18"
    timed = searcher(depth=3).choose(turn_after(game, capture, time_left=60.0))
    assert (timed.move, timed.thought.nodes) == ("15x22", None)
    assert searcher(depth=3).choose(turn_after(game, capture)).thought.depth == 3


@pytest.mark.parametrize(
    ("spec", "game", "reason"),
    [
        ("minimax", Heap(seats=3), "two seats"),
        ("alphabeta", Die(), "no chance"),
        ("alphabeta", Pennies(), "one mover at a time and no secrets"),
        ("greedy", Lottery(), "no sample"),
    ],
)
def test_an_agent_says_why_it_does_not_suit_a_game(spec, game, reason):
    with pytest.raises(BadInput, match=reason):
        load_agent(spec, game)


def test_greedy_takes_a_win_but_proves_nothing_from_a_guessed_state():
    win = Greedy().choose(turn_after(load_game("tictactoe"), "a1 b1 b2 c1"))
    assert (win.move, win.thought.exact) == ("c3", True)
    guess = Greedy().choose(turn_after(Pennies(), "heads")).thought
    assert (guess.score, guess.exact) == (WIN - 1, False)
