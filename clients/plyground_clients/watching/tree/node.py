"""A node of the tree on show."""

import math
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from plyground import WIN


@dataclass(eq=False, slots=True)
class Node:
    move: str = ""
    #: Who made the move.
    seat: int = 0
    #: Of a chance move.
    odds: float | None = None
    #: None until it is needed.
    state: Any = None
    #: Who moves here; None where the game is over, the search looks no further, or nobody knows.
    mover: int | None = None
    children: list["Node"] = field(default_factory=list)
    seen: bool = False
    pruned: bool = False

    # Depth first

    #: So far. Its `sign` is ≤ or ≥ while it is only a bound.
    value: float | None = None
    sign: str = ""
    window: tuple[float, float] | None = None
    #: The window that it was entered with.
    given: tuple[float, float] | None = None
    #: Whether anything below it was pruned.
    is_partial: bool = False
    best: "Node | None" = None

    # Monte Carlo

    visits: int = 0
    total: float = 0.0
    #: UCB's mean and bonus, when it was last weighed against its siblings.
    terms: tuple[float, float] | None = None

    def child(self, seat: int, move: str) -> "Node":
        for child in self.children:
            if child.move == move and child.seat == seat:
                return child
        self.children.append(Node(move, seat))  # a game need not list its chance moves
        return self.children[-1]


def number(value: float) -> str:
    """A score in few characters."""
    if math.isinf(value):
        return "+∞" if value > 0 else "−∞"
    if abs(value) > WIN / 2:
        return f"{'win' if value > 0 else 'loss'} {round(WIN - abs(value))}"
    digits = 2 if abs(value) < 10 else 1 if abs(value) < 100 else 0
    return f"{round(value, digits):zg}".replace("-", "−")


def share(odds: float) -> str:
    """`0.25`, or `1/6` where decimals would not be exact."""
    fraction = Fraction(odds).limit_denominator(216)
    is_neater = not math.isclose(round(odds, 2), odds) and math.isclose(fraction, odds)
    return str(fraction) if is_neater else f"{odds:.2g}"
