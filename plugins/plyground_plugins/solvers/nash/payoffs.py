"""A two-player matrix game, and what can be said of its equilibria."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

Mix = tuple[Fraction, ...]
Matrix = tuple[tuple[Fraction, ...], ...]
#: The row player's payoff, then the column player's.
Pair = tuple[Fraction, Fraction]


class Equilibrium(NamedTuple):
    row: Mix
    column: Mix
    payoffs: Pair


class Equilibria(NamedTuple):
    extreme: tuple[Equilibrium, ...]
    #: Whether some mix of k strategies has more than k pure best replies.
    degenerate: bool


class Payoffs(NamedTuple):
    """Both matrices have a row for each strategy of the row player."""

    row: Matrix
    column: Matrix
    row_names: tuple[str, ...] = ()
    column_names: tuple[str, ...] = ()
    #: How the input was understood, where it could have meant something else.
    notes: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        return (
            self.row_names or tuple(f"R{at + 1}" for at in range(len(self.row))),
            self.column_names or tuple(f"C{at + 1}" for at in range(len(self.row[0]))),
        )


def transposed(matrix: Matrix) -> Matrix:
    return tuple(zip(*matrix, strict=True))


def negated(matrix: Matrix) -> Matrix:
    return tuple(tuple(-each for each in line) for line in matrix)


def expected(mix: Mix, payoffs: Iterable[Fraction]) -> Fraction:
    return sum((p * payoff for p, payoff in zip(mix, payoffs, strict=True) if p), Fraction())


def dominators(game: Payoffs, equilibria: Sequence[Equilibrium]) -> list[str | None]:
    """For each equilibrium, a cell or another equilibrium that pays one more and neither less."""
    rows, columns = game.names
    rivals = [
        ((game.row[i][j], game.column[i][j]), f"({row}, {column})")
        for i, row in enumerate(rows)
        for j, column in enumerate(columns)
    ]
    rivals += [(each.payoffs, f"equilibrium {n}") for n, each in enumerate(equilibria, start=1)]
    # Whatever is dominated is dominated by something on the frontier, which is far shorter.
    frontier: dict[Pair, str] = {}
    for pair, name in sorted(rivals, key=lambda rival: rival[0], reverse=True):
        if not frontier or pair[1] > next(reversed(frontier))[1]:
            frontier[pair] = name
    return [
        next((name for pair, name in frontier.items() if _dominates(pair, each.payoffs)), None)
        for each in equilibria
    ]


def _dominates(one: Pair, other: Pair) -> bool:
    return one != other and one[0] >= other[0] and one[1] >= other[1]
