"""The baseline that every other agent should beat."""

from plyground import Agent, Turn


class Uniform(Agent):
    """Plays a legal move at random."""

    instant = True

    def choose(self, turn: Turn) -> str:
        return turn.rng.choice(turn.legal)
