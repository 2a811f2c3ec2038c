"""N queens on an N by N board, with no two in a row, a column or a diagonal."""

from plyground_plugins.solvers.queens.problem import Queens

__all__ = ["Queens"]
