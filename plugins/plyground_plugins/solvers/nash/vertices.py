"""Vertex enumeration: an extreme equilibrium is a vertex from each player's polytope, such that
each plays only best replies to the other."""

from collections.abc import Generator, Iterator, Sequence
from fractions import Fraction
from functools import reduce
from operator import and_
from typing import Any

from plyground import Attempt, Outcome, Problem, Solver, Step
from plyground_plugins.solvers.nash.payoffs import (
    Equilibria,
    Equilibrium,
    Payoffs,
    expected,
    transposed,
)
from plyground_plugins.solvers.nash.polytope import Vertex, vertices
from plyground_plugins.solvers.nash.problem import Bimatrix


class Vertices(Solver[Payoffs, Equilibria]):
    """Finds every extreme equilibrium by pairing the vertices of the best-response polytopes."""

    @classmethod
    def objection(cls, problem: Problem[Any, Any]) -> str | None:
        return None if isinstance(problem, Bimatrix) else "it knows only matrix games"

    def solve(self, attempt: Attempt[Payoffs]) -> Generator[Step, None, Outcome[Equilibria]]:
        game = attempt.instance
        found: dict[str, set[Vertex]] = {"row": set(), "column": set()}
        for player, gains in ("row", transposed(game.column)), ("column", game.row):
            for vertex in vertices(gains):
                if attempt.expired():
                    return Outcome("gave up")
                if vertex not in found[player]:
                    found[player].add(vertex)
                    attempt.counters["vertices"] += 1
                    if attempt.watched:
                        yield Step("try", player, list(map(str, vertex.mix)))

        equilibria = []
        for x, y in _partners(list(found["row"]), list(found["column"])):
            if attempt.expired():
                return Outcome("gave up")
            equilibria.append(_equilibrium(game, x, y))
            if attempt.watched:
                yield Step("improve", value=[list(map(str, each.mix)) for each in (x, y)])
        degenerate = any(len(v.replies) > len(v.support) for vs in found.values() for v in vs)
        return Outcome("solved", Equilibria(tuple(sorted(equilibria, key=_simplest)), degenerate))


def symmetric_equilibrium(payoffs: Sequence[Sequence[float]]) -> Equilibrium:
    """The best-paying extreme equilibrium with one mix for both, when both are paid by one table.

    There always is one, and unlike the others it needs no agreement on who takes which part.
    """
    gains = tuple(tuple(Fraction(str(payoff)) for payoff in line) for line in payoffs)
    game = Payoffs(gains, transposed(gains))
    stable = (x for x in vertices(gains) if set(x.support) <= set(x.replies))
    return max((_equilibrium(game, x, x) for x in stable), key=lambda each: each.payoffs)


def _partners(xs: list[Vertex], ys: list[Vertex]) -> Iterator[tuple[Vertex, Vertex]]:
    """Sets of the column player's vertices are the bits of a number, to test them all at once."""
    rows, columns = range(len(xs[0].weights)), range(len(ys[0].weights))
    answered_by = [_members([row in y.replies for y in ys]) for row in rows]
    avoiding = [_members([not y.weights[column] for y in ys]) for column in columns]
    for x in xs:
        needs = [answered_by[row] for row in x.support]
        needs += [avoiding[column] for column in columns if column not in x.replies]
        partners = reduce(and_, needs)
        while partners:
            at = partners.bit_length() - 1
            partners ^= 1 << at
            yield x, ys[at]


def _members(flags: list[bool]) -> int:
    return int("".join("01"[flag] for flag in reversed(flags)), 2)


def _equilibrium(game: Payoffs, x: Vertex, y: Vertex) -> Equilibrium:
    # Every best reply earns the same, so any one of them tells the payoff.
    row, column = x.mix, y.mix
    row_payoff = expected(column, game.row[y.replies[0]])
    column_payoff = expected(row, (line[x.replies[0]] for line in game.column))
    return Equilibrium(row, column, (row_payoff, column_payoff))


def _simplest(equilibrium: Equilibrium) -> tuple[int, list[Fraction]]:
    """Pure ones first, and then in the order of the table."""
    shares = equilibrium.row + equilibrium.column
    return sum(map(bool, shares)), [-share for share in shares]
