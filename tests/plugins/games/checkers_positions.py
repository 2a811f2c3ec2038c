"""Positions for testing the checkers kernel, many of which no ordinary game reaches."""

from plyground import Playthrough, load_agent
from plyground_plugins.games.checkers import Checkers
from plyground_plugins.games.checkers.board import FAR_ROW, Position, mask
from plyground_plugins.games.checkers.state import State

GAME = Checkers()


def scattered(rng, blacks, whites, crowned=0.5):
    squares = rng.sample(range(1, 33), blacks + whites)
    black, white = mask(squares[:blacks]), mask(squares[blacks:])
    kings = mask(square for square in squares if rng.random() < crowned)
    kings |= black & FAR_ROW[0] | white & FAR_ROW[1]
    return State.at(Position(black, white, kings, rng.randrange(2)))


def played_out(position, black, white, rng):
    """The scores when two agents play on from a position, and the plies that they took."""
    play = Playthrough(GAME, position)
    agents = [load_agent(spec, GAME) for spec in (black, white)]
    scores = tuple(play.finish(agents, rng))
    for agent in agents:
        agent.close()
    return scores, len(play.steps)
