"""The vertices of a best-response polytope, by simplex pivots on whole numbers.

Let `gains[j][i]` be what the rival's strategy j earns against our strategy i, made positive. The
polytope is the points x >= 0 with gains·x <= 1. Scaled to sum to 1, a point is a mix of ours, and
the rows that it makes tight are the rival's best replies.
"""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from plyground_plugins.solvers.nash.payoffs import Matrix, Mix


class Vertex(NamedTuple):
    #: In proportion to the mix, and in lowest terms.
    weights: tuple[int, ...]
    #: The rival's best replies to it.
    replies: tuple[int, ...]

    @property
    def support(self) -> list[int]:
        return [strategy for strategy, weight in enumerate(self.weights) if weight]

    @property
    def mix(self) -> Mix:
        total = sum(self.weights)
        return tuple(Fraction(weight, total) for weight in self.weights)


class Tableau(NamedTuple):
    """Columns are our strategies, a slack for each of the rival's, and the right-hand side."""

    rows: list[list[int]]
    #: The column that each row solves for.
    basis: list[int]
    #: The last pivot, which divides the next one's products exactly.
    divisor: int = 1

    def leaving(self, column: int) -> int:
        """The row that stops a column from growing.

        Ties are broken by the later columns, from the right. That acts as a tiny change to the
        game which removes degeneracy, so a walk meets each vertex without trying all its bases.
        """
        best, *others = (at for at, row in enumerate(self.rows) if row[column] > 0)
        for at in others:
            row, least = self.rows[at], self.rows[best]
            for a, b in zip(reversed(row), reversed(least), strict=True):
                if difference := a * least[column] - b * row[column]:
                    best = at if difference < 0 else best
                    break
        return best

    def pivot(self, at: int, column: int) -> "Tableau":
        lead, pivot, divisor = self.rows[at], self.rows[at][column], self.divisor
        rows = [
            row
            if row is lead
            else [(a * pivot - b * row[column]) // divisor for a, b in zip(row, lead, strict=True)]
            for row in self.rows
        ]
        return Tableau(rows, [*self.basis[:at], column, *self.basis[at + 1 :]], pivot)

    def vertex(self) -> Vertex:
        values = [0] * (len(self.rows[0]) - 1)
        for column, row in zip(self.basis, self.rows, strict=True):
            values[column] = row[-1]
        weights, slacks = values[: -len(self.rows)], values[-len(self.rows) :]
        common = math.gcd(*weights) or 1
        replies = tuple(reply for reply, slack in enumerate(slacks) if not slack)
        return Vertex(tuple(weight // common for weight in weights), replies)


def vertices(gains: Matrix) -> Iterator[Vertex]:
    """Every vertex but the origin. A degenerate one may come more than once."""
    origin = _origin(gains)
    waiting, seen = [origin], {_bits(origin.basis)}
    while waiting:
        tableau = waiting.pop()
        basis = _bits(tableau.basis)
        for column in range(len(gains[0]) + len(gains)):
            if column not in tableau.basis:
                at = tableau.leaving(column)
                if (neighbour := basis ^ _bits([column, tableau.basis[at]])) not in seen:
                    seen.add(neighbour)
                    waiting.append(tableau.pivot(at, column))
        if tableau is not origin:
            yield tableau.vertex()


def _origin(gains: Matrix) -> Tableau:
    """Scaling and shifting a player's payoffs changes no best reply."""
    scale = math.lcm(*(gain.denominator for line in gains for gain in line))
    least, slacks = min(map(min, gains)), range(len(gains))
    rows = [
        [*(int((gain - least) * scale) + 1 for gain in line), *(int(s == at) for s in slacks), 1]
        for at, line in enumerate(gains)
    ]
    return Tableau(rows, [len(gains[0]) + slack for slack in slacks])


def _bits(columns: list[int]) -> int:
    return sum(1 << column for column in columns)
