"""A bridge to chess engines that speak the Universal Chess Interface."""

from plyground_plugins.agents.uci.agent import Uci

__all__ = ["Uci"]
