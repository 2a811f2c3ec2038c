"""One native alpha-beta search for every game that supplies a kernel."""

from plyground_plugins.agents.engine.agent import Engine

__all__ = ["Engine"]
