"""Reads a table as spreadsheets and people save it, and accounts for every row."""

from plyground_plugins.solvers.data.sheet.sheet import Column, Sheet
from plyground_plugins.solvers.data.sheet.tabular import Tabular

__all__ = ["Column", "Sheet", "Tabular"]
