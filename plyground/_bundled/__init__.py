"""All that bundled plugins use beyond the public API. None of it is promised to anyone else."""

from typing import Any, NamedTuple

from plyground.agent import IllegalChoice
from plyground.errors import brief, unknown
from plyground.game import Game
from plyground.labels import short
from plyground.options import read_options
from plyground.registry import name_of
from plyground.scripts import load_function
from plyground.sheets import csv_line

__all__ = [
    "IllegalChoice", "Quirks", "brief", "csv_line", "load_function", "name_of", "quirks",
    "read_options", "short", "unknown",
]  # fmt: skip


class Quirks(NamedTuple):
    """What a bundled game tells the bundled tools, as its attribute `_quirks`."""

    #: Whether `perft` counts a game that ends before its depth. Published figures differ in this.
    perft_counts_endings: bool = True
    #: Whether random play tells who is ahead. If not, `mcts` trusts `evaluate` instead.
    random_playouts: bool = True
    #: Whether the kernel has an evaluation for `engine`. To ask the kernel would load Numba.
    suits_engine: bool = True


_NONE = Quirks()


def quirks(game: Game[Any]) -> Quirks:
    return getattr(game, "_quirks", _NONE)
