"""Pairs players who want the same terms, nearest rating first. No I/O."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)


@dataclass(frozen=True, eq=False)
class Seeker(Generic[T]):
    account: int
    rating: float
    since: float
    #: Whatever the caller needs to start the match.
    ticket: T


class Pool(Generic[T]):
    """Everyone who waits for one set of terms, by ticket. An account never meets itself."""

    def __init__(self, seats: int, gap: float, widening: float) -> None:
        self._seats, self._gap, self._widening = seats, gap, widening
        self.waiting: dict[T, Seeker[T]] = {}

    def add(self, account: int, rating: float, now: float, ticket: T) -> None:
        """Seeking again keeps one's place."""
        self.waiting.setdefault(ticket, Seeker(account, rating, now, ticket))

    def tables(self, now: float) -> Iterator[list[Seeker[T]]]:
        """Take out each group that can play. Whoever has waited longest chooses first."""
        for first in list(self.waiting.values()):
            if first.ticket in self.waiting and (table := self._table(first, now)):
                for seeker in table:
                    del self.waiting[seeker.ticket]
                yield table

    def _table(self, first: Seeker[T], now: float) -> list[Seeker[T]] | None:
        reach = self._gap + self._widening * (now - first.since)
        near = [each for each in self.waiting.values() if abs(each.rating - first.rating) <= reach]
        table = {first.account: first}
        for other in sorted(near, key=lambda each: abs(each.rating - first.rating)):
            if len(table) < self._seats:
                table.setdefault(other.account, other)
        return list(table.values()) if len(table) == self._seats else None
