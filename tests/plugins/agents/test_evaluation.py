import math

import pytest

from plyground import BadInput, load_agent, load_game
from plyground_plugins.agents.alphabeta import AlphaBeta
from plyground_plugins.agents.greedy import Greedy
from plyground_plugins.agents.minimax import Minimax
from tests.plugins.agents.toys import Heap
from tests.plugins.agents.turns import random_turn, turn_after


@pytest.mark.parametrize(
    ("name", "evaluation"),
    [
        ("checkers", "material"),
        ("checkers", "material2"),
        ("checkers", "positional"),
        ("othello", "discs"),
        ("othello", "weighted"),
    ],
)
def test_a_games_evaluation_is_chosen_by_name(name, evaluation):
    game = load_game(name)
    turn, evaluate = random_turn(game, 1), game.evaluations()[evaluation]
    thought = load_agent(f"greedy:eval={evaluation}", game).choose(turn).thought
    states = [game.play(turn.state, turn.seat, move) for move in turn.legal]
    assert thought.score == max(evaluate(state, turn.seat) for state in states)


@pytest.mark.parametrize("agent", [Minimax, AlphaBeta])
def test_a_function_judges_for_the_searching_seat(agent):
    searcher = agent(depth=1, eval=lambda state, seat: state.left + 100 * seat)
    choice = searcher.choose(turn_after(Heap(size=9), "1"))
    assert (choice.move, choice.thought.score) == ("1", 107)


def test_an_evaluation_is_loaded_from_a_file(tmp_path):
    file = tmp_path / "myeval.py"
    file.write_text("def evaluate(state, seat):\n    return -state.left\n")
    choice = load_agent(f"minimax:depth=1,eval={file}", Heap()).choose(turn_after(Heap()))
    assert (choice.move, choice.thought.score) == ("2", -4)


def test_a_huge_estimate_is_not_taken_for_a_proof():
    agent = AlphaBeta(depth=2, eval=lambda state, seat: math.inf)
    thought = agent.choose(turn_after(Heap(size=9))).thought
    assert math.isfinite(thought.score)
    assert not thought.exact


def test_an_unknown_name_is_refused_before_play_with_the_choices():
    with pytest.raises(BadInput, match="no evaluation 'mobile'; use discs, weighted"):
        load_agent("alphabeta:eval=mobile", load_game("othello"))


@pytest.mark.parametrize(
    ("evaluate", "message"),
    [
        (lambda state: 0, r"must take \(state, seat\)"),
        (lambda state, seat: None, "must return a number, not None"),
        (lambda state, seat: math.nan, "must return a number, not nan"),
    ],
)
def test_a_faulty_function_is_explained(evaluate, message):
    with pytest.raises(BadInput, match=message):
        Greedy(eval=evaluate).choose(turn_after(Heap()))
