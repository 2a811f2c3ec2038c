"""Pairs players who want the same terms, nearest rating first. No I/O."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Seeker(Generic[T]):
    account: int
    rating: float
    since: float
    #: Whatever the caller needs to start the match.
    ticket: T


class Pool(Generic[T]):
    """Everyone who waits for one set of terms. An account is in it once at most."""

    def __init__(self, seats: int, gap: float, widening: float) -> None:
        self._seats, self._gap, self._widening = seats, gap, widening
        self.waiting: dict[Hashable, Seeker[T]] = {}

    def add(self, account: int, rating: float, now: float, ticket: T) -> None:
        """Seeking again keeps one's place."""
        earlier = self.waiting.get(account)
        self.waiting[account] = Seeker(account, rating, earlier.since if earlier else now, ticket)

    def tables(self, now: float) -> Iterator[list[Seeker[T]]]:
        """Take out each group that can play. Whoever has waited longest chooses first."""
        for first in list(self.waiting.values()):
            if first.account not in self.waiting:
                continue
            reach = self._gap + self._widening * (now - first.since)
            gaps = {
                other: gap
                for other in self.waiting.values()
                if other is not first and (gap := abs(other.rating - first.rating)) <= reach
            }
            table = [first, *sorted(gaps, key=gaps.__getitem__)[: self._seats - 1]]
            if len(table) == self._seats:
                for seeker in table:
                    del self.waiting[seeker.account]
                yield table
