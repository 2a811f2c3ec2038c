import math

import msgpack

from plyground import WIN, Candidate, Thought
from plyground.protocol import MAX_THOUGHT
from plyground_clients.bot.thoughts import sendable


def test_a_small_thought_arrives_whole():
    thought = Thought(score=1.5, pv=("a1", "b2"), candidates=(Candidate("a1", 1.5),))
    assert Thought.read(sendable(thought)) == thought


def test_a_bulky_thought_keeps_its_figures_and_the_start_of_everything_else():
    moves = tuple(f"move{number}" for number in range(3000))
    bulky = Thought(depth=7, pv=moves, candidates=tuple(map(Candidate, moves)), note="é" * 9000)
    data = sendable(bulky)
    assert len(msgpack.packb(data)) <= MAX_THOUGHT
    kept = Thought.read(data)
    assert (kept.depth, kept.pv[0], kept.candidates[0].move) == (7, "move0", "move0")
    assert kept.note.startswith("éé")


def test_scores_are_made_finite():
    candidates = (Candidate("a", -math.inf), Candidate("b", math.nan))
    kept = Thought.read(sendable(Thought(score=math.inf, candidates=candidates)))
    assert [kept.score, *(each.score for each in kept.candidates)] == [WIN, -WIN, None]


def test_a_thought_that_msgpack_cannot_carry_is_dropped():
    assert sendable(Thought(nodes=10**30)) is None
    assert sendable(Thought(note="\ud800")) is None
