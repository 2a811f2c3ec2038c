"""The openings of a series of games, and an agent that follows one."""

from collections.abc import Hashable, Sequence
from pathlib import Path
from random import Random
from typing import Any

from plyground import Agent, BadInput, Choice, Game, Thought, Turn
from plyground_clients.analysis.openings import Opening, random_openings, read_openings
from plyground_clients.printing import say
from plyground_clients.sources import parse_file


def choose_openings(
    game: Game[Any],
    file: Path | None,
    plies: int | None,
    wanted: int,
    seed: int | None,
    position: str | None = None,
) -> list[Opening]:
    """All those of a file, or up to `wanted` random ones, or none if neither is asked for."""
    if file is not None and plies is not None:
        raise BadInput("give --openings or --random-openings, not both")
    if file is not None:
        return parse_file(file, lambda text: read_openings(game, text, position))
    if plies is None:
        return []
    rng = Random(None if seed is None else f"openings {seed}")
    return random_openings(game, plies, wanted, rng, position)


def warn_of_copies(openings: Sequence[Hashable], wanted: int) -> None:
    if wanted > (distinct := len(set(openings))):
        say(
            f"There are {distinct:,} different openings, where {wanted:,} may be needed. If the"
            " agents always play alike, the other games are copies, and the interval is too narrow."
        )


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
