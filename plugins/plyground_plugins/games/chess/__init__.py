"""Chess, through python-chess. That library is under the GPL, so it is an extra."""

from plyground import needs_extra

with needs_extra("chess"):
    from plyground_plugins.games.chess.game import Chess

__all__ = ["Chess"]
