"""Makes an agent begin with set moves, so that a match's record holds its opening."""

from collections.abc import Sequence

from plyground import Agent, Choice, Thought, Turn


class Booked(Agent):
    """Follows a line, which lists every seat's moves, and then leaves it to a prepared agent."""

    def __init__(self, line: Sequence[str], agent: Agent) -> None:
        self._line, self._agent = line, agent

    def choose(self, turn: Turn) -> str | Choice:
        if (ply := len(turn.history)) < len(self._line):
            return Choice(self._line[ply], Thought(note="the set opening"))
        return self._agent.choose(turn)

    def close(self) -> None:
        self._agent.close()
