"""What the agent needs of a search tree, whether it is native or in plain Python."""

from typing import NamedTuple, Protocol

from plyground import Turn
from plyground_plugins.agents.timer import Timer

#: A playout that is still going after this many moves is cut off.
HORIZON = 1000
LONGEST_LINE = 12


class Branch(NamedTuple):
    """A move at the root that has been tried."""

    visits: int
    #: The share of its playouts that the mover won, with ties shared; alone, the mean score.
    mean: float
    move: str


class Tree(Protocol):
    def move_to(self, turn: Turn) -> None:
        """Make a turn the root, and keep whatever is known below it."""

    def search(self, simulations: int, timer: Timer) -> int:
        """Run simulations until there are enough or time is up, and say how many."""

    def branches(self) -> list[Branch]: ...

    def line(self, move: str) -> tuple[str, ...]:
        """A move at the root, and the most visited moves after it."""
