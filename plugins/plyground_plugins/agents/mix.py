"""Playing a mixed strategy."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from plyground import Candidate, Choice, Thought
from plyground_plugins.agents.search import MOST_CANDIDATES


def play_mix(candidates: Sequence[Candidate], thought: Thought, rng: Random) -> Choice:
    """Draw a candidate by its probability, and show the likeliest ones in the thought."""
    ranked = sorted(candidates, key=lambda c: (c.probability, c.visits or 0), reverse=True)
    (drawn,) = rng.choices(ranked, [candidate.probability or 0 for candidate in ranked])
    return Choice(drawn.move, replace(thought, candidates=tuple(ranked[:MOST_CANDIDATES])))
