"""Checks that a plugin keeps its contract. Call them from any test runner.

    def test_nim_keeps_the_contract():
        check_game(Nim())

A failure is an `AssertionError` that says what is wrong, with the seed and the moves so far.
"""

from plyground.testing.agents import check_agent
from plyground.testing.playouts import check_game

__all__ = ["check_agent", "check_game"]
