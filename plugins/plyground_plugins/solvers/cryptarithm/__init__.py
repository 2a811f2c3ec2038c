"""Sums in which each letter stands for a different digit: SEND + MORE = MONEY."""

from plyground_plugins.solvers.cryptarithm.problem import Cryptarithm

__all__ = ["Cryptarithm"]
