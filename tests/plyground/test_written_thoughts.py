"""A thought carries its moves as people write them, for readers that do not have the game."""

from random import Random

import pytest

from plyground import Agent, Candidate, Choice, Playthrough, Thought, ask, load_game
from plyground_clients.bot.thoughts import sendable
from plyground_clients.thoughts import describe, details


def asked(move, thought, game="chess"):
    class Fixed(Agent):
        def choose(self, turn):
            return Choice(move, thought)

    return ask(Fixed(), Playthrough(load_game(game)).turn(0, Random(0))).thought


def test_the_line_and_the_candidates_are_shown_in_the_games_written_form():
    line, weighed = ("e2e4", "d7d5", "e4d5"), (Candidate("e2e4"), Candidate("g1f3"))
    thought = Thought.read(sendable(asked("e2e4", Thought(pv=line, candidates=weighed))))
    assert (thought.pv, thought.candidates[1].move) == (line, "g1f3")
    assert describe(thought) == "line e4 d5 exd5"
    assert [row.split()[-1] for row in details(thought)] == ["exd5", "e4", "Nf3"]


def test_what_cannot_be_played_is_left_as_it_is():
    odd = Thought(pv=("e2e4", "e2e4", "d7d5"), candidates=(Candidate("castle"),))
    thought = asked("e2e4", odd)
    assert (thought.shown, thought.candidates) == (("e4", "e2e4", "d7d5"), odd.candidates)


@pytest.mark.parametrize("odd", [Thought(pv=7), Thought(candidates=("e2e4",)), {"pv": "e2e4"}])
def test_a_malformed_thought_does_not_cost_the_move(odd):
    assert asked("e2e4", odd) == odd


def test_other_games_thoughts_gain_nothing():
    thought = Thought(pv=("b2", "a1"), candidates=(Candidate("b2"),))
    assert asked("b2", thought, "tictactoe") == thought
