"""Counterfactual regret minimisation, for small two-player zero-sum games."""

from plyground_plugins.agents.cfr.agent import Cfr

__all__ = ["Cfr"]
