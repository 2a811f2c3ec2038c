from plyground import Turn
from plyground_plugins.games.runner.reflex import Reflex


def pilot(game, state):
    """The move of one who gets through Runner's easy levels."""
    return Reflex().choose(Turn(game, 0, game.view(state, 0), game.moves(state, 0))).move
