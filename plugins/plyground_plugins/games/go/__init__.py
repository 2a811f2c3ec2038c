"""Go."""

from plyground_plugins.games.go.game import Go

__all__ = ["Go"]
