"""A bridge to engines that speak the Go Text Protocol, version 2."""

from plyground_plugins.agents.gtp.agent import Gtp

__all__ = ["Gtp"]
