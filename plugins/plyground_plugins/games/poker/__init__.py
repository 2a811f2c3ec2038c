"""Kuhn and Leduc poker."""

from plyground_plugins.games.poker.game import Kuhn, Leduc

__all__ = ["Kuhn", "Leduc"]
