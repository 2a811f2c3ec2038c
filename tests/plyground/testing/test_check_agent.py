import math

import pytest

from plyground import Agent, Candidate, Choice, Thought
from plyground.testing import check_agent
from tests.plyground.toys import Grab, Guess, Nim, Pennies


def agent(choose, **members):
    return type("Sloppy", (Agent,), {"choose": lambda self, turn: choose(turn), **members})


def thinking(**fields):
    return agent(lambda turn: Choice("1", Thought(**fields)))


@pytest.mark.parametrize("game", [Nim(), Nim(seats=1), Guess(), Pennies(), Grab()])
def test_a_sound_agent_passes_by_name_or_by_class(game):
    assert check_agent("random", game) is None
    assert check_agent(agent(lambda turn: turn.legal[0]), game) is None


BROKEN = {
    "the agent chose '3'": agent(lambda turn: "3"),
    "KeyError: 'board'": agent(lambda turn: turn.view["board"]),
    "changed the view": agent(lambda turn: turn.view.clear() or "1"),
    "only a solo game": agent(lambda turn: Choice("1", then=("1",))),
    "waits -1": agent(lambda turn: Choice("1", wait=-1)),
    "it dislikes Nim": agent(lambda turn: "1", objection=lambda *_: "it dislikes Nim"),
    "the limit is 4096": thinking(note="hm" * 3000),
    "NaN or infinity": thinking(score=math.inf),
    "does not begin with '1'": thinking(pv=("2",)),
    "candidate '9'": thinking(candidates=(Candidate("9"),)),
    "from 0 to 1": thinking(candidates=(Candidate("1", probability=50),)),
}


@pytest.mark.parametrize("complaint", BROKEN)
def test_a_broken_agent_fails_with_what_is_wrong(complaint):
    with pytest.raises(
        AssertionError, match=r"(?s)Sloppy in Nim.*seed: 0\nmoves so far"
    ) as failure:
        check_agent(BROKEN[complaint], Nim())
    assert complaint in str(failure.value)


def test_further_moves_must_be_legal():
    with pytest.raises(AssertionError, match="further move 2, '9', is not legal"):
        check_agent(agent(lambda turn: Choice("1", then=("1", "9"))), Nim(seats=1))


def test_an_agent_must_cope_with_a_takeback():
    class Forward(Agent):
        known = -1

        def choose(self, turn):
            assert len(turn.history) > self.known, "history went backwards"
            self.known = len(turn.history)
            return "1"

    with pytest.raises(AssertionError, match="history went backwards"):
        check_agent(Forward, Nim())


def test_an_agent_must_cope_with_joining_late():
    class Punctual(Agent):
        def choose(self, turn):
            if len(turn.history) < 2:
                self.plan = "1"
            return self.plan

    with pytest.raises(AssertionError, match="no attribute 'plan'"):
        check_agent(Punctual, Nim())


def test_an_agent_is_closed_even_when_it_fails():
    closed = []
    with pytest.raises(AssertionError):
        check_agent(agent(lambda turn: "3", close=lambda self: closed.append(self)), Nim())
    assert len(closed) == 1
