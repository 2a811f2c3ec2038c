"""CFR+ (Tammelin, 2014) and exact best responses, on arrays with an entry for each sequence.

A *policy* gives each move's probability within its information set. A *plan* gives the probability
of the whole sequence: the product of the policy along it.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plyground_plugins.agents.cfr.tree import Infoset, Tree

Vector = NDArray[np.float64]
Indices = NDArray[np.intp]

#: Measuring costs about as much as an iteration, so it is not done after each.
_MEASURE_EVERY = 10


class Layer(NamedTuple):
    """A seat's information sets at one depth, which can be worked on together."""

    sequences: Indices
    #: For each information set: where it begins in `sequences`, and the sequence that leads to it.
    starts: Indices
    parents: Indices


class Decisions:
    """The shape of one seat's choices."""

    def __init__(self, infosets: Collection[Infoset]) -> None:
        widths = [1, *(len(infoset.moves) for infoset in infosets)]
        self.size = sum(widths)
        self._infoset = np.repeat(np.arange(len(widths)), widths)
        self._parent = np.repeat([0, *(infoset.parent for infoset in infosets)], widths)
        self.uniform: Vector = 1 / np.repeat(widths, widths)
        by_depth = groupby(sorted(infosets, key=lambda i: i.depth), key=lambda i: i.depth)
        self._layers = [_layer(list(level)) for _, level in by_depth]

    def total(self, amounts: Vector) -> Vector:
        """For each move, the sum over its information set."""
        return _tally(self._infoset, amounts, 0)[self._infoset]

    def policy(self, weights: Vector) -> Vector:
        """Moves in proportion to their weights, or evenly where all are 0."""
        totals = self.total(weights)
        return np.divide(weights, totals, out=self.uniform.copy(), where=totals > 0)

    def plan(self, policy: Vector) -> Vector:
        plan = policy.copy()
        for layer in self._layers:
            plan[layer.sequences] *= plan[self._parent[layer.sequences]]
        return plan

    def values(self, gains: Vector, policy: Vector | None) -> Vector:
        """What each sequence gains, with all that follows under a policy, or else at best."""
        values = gains.copy()
        for sequences, starts, parents in reversed(self._layers):
            if policy is None:
                worth = np.maximum.reduceat(values[sequences], starts)
            else:
                worth = np.add.reduceat(values[sequences] * policy[sequences], starts)
            values += _tally(parents, worth, self.size)
        return values


class SequenceForm:
    """A tree as arrays. `policies` are always a pair, by seat."""

    def __init__(self, tree: Tree) -> None:
        self.seats = [Decisions(infosets.values()) for infosets in tree.infosets]
        sequences, chances, scores = map(np.array, zip(*tree.endings, strict=True))
        self._sequences = sequences.T.copy()
        self._chances = chances
        self._payoffs = chances * scores, -chances * scores

    def gains(self, seat: int, policies: Sequence[Vector], payoffs: Vector | None = None) -> Vector:
        """What each sequence earns where it ends the game, weighted by chance and the opponent."""
        payoffs = self._payoffs[seat] if payoffs is None else payoffs
        reach = self.seats[1 - seat].plan(policies[1 - seat])[self._sequences[1 - seat]]
        return _tally(self._sequences[seat], payoffs * reach, self.seats[seat].size)

    def value(self, policies: Sequence[Vector]) -> float:
        """The first seat's expected score."""
        return float(self.seats[0].plan(policies[0]) @ self.gains(0, policies))

    def exploitability(self, policies: Sequence[Vector]) -> float:
        """What a best response wins, on average over the two seats: half of NashConv."""
        best = [own.values(self.gains(s, policies), None)[0] for s, own in enumerate(self.seats)]
        return max(0.0, float(sum(best)) / 2)

    def expectations(self, seat: int, policies: Sequence[Vector]) -> Vector:
        """What a seat expects after each move, given all that it knows when making it."""
        own, policy = self.seats[seat], policies[seat]
        values = own.values(self.gains(seat, policies), policy)
        reach = own.values(self.gains(seat, policies, self._chances), policy)
        return np.divide(values, reach, out=np.zeros(own.size), where=reach > 0)


def cfr_plus(form: SequenceForm) -> Iterator[list[Vector]]:
    """The average policies after each iteration, which approach an equilibrium."""
    regrets = [np.zeros(own.size) for own in form.seats]
    sums = [np.zeros(own.size) for own in form.seats]
    policies = [own.uniform for own in form.seats]
    iteration = 0
    while True:
        iteration += 1
        for seat, own in enumerate(form.seats):  # by turns: each sees the other's latest policy
            policy = policies[seat]
            sums[seat] += iteration * own.plan(policy)  # later policies count for more
            values = own.values(form.gains(seat, policies), policy)
            regret = values - own.total(values * policy)
            regrets[seat] = np.maximum(regrets[seat] + regret, 0)  # the plus: no debts are kept
            policies[seat] = own.policy(regrets[seat])
        yield [own.policy(total) for own, total in zip(form.seats, sums, strict=True)]


class Solution(NamedTuple):
    policies: Sequence[Vector]
    #: For each seat, the expected score after each move.
    expectations: Sequence[Vector]
    iterations: int
    exploitability: float


@lru_cache(maxsize=32)
def solve(tree: Tree, target: float, iterations: int) -> Solution:
    """Iterate until exploitability is down to a target, or the iterations are used up."""
    form = SequenceForm(tree)
    for done, policies in enumerate(cfr_plus(form), 1):
        due = done % _MEASURE_EVERY == 0
        if done == iterations or (due and form.exploitability(policies) <= target):
            break
    expectations = [form.expectations(0, policies), tree.total + form.expectations(1, policies)]
    return Solution(policies, expectations, done, form.exploitability(policies))


def _layer(infosets: Sequence[Infoset]) -> Layer:
    sequences = [i.first + at for i in infosets for at in range(len(i.moves))]
    starts = np.cumsum([0, *(len(i.moves) for i in infosets[:-1])])
    return Layer(np.array(sequences), starts, np.array([i.parent for i in infosets]))


def _tally(indices: Indices, amounts: Vector, size: int) -> Vector:
    """The sum of the amounts at each index."""
    return np.bincount(indices, amounts, size).astype(np.float64, copy=False)
