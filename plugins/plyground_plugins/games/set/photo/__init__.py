"""SET from a photo."""

from plyground_plugins.games.set.photo.problem import SetPhoto
from plyground_plugins.games.set.photo.solver import Convnet

__all__ = ["Convnet", "SetPhoto"]
