"""Pairs a Swiss round: like scores meet, nobody meets twice, and the seats even out.

It follows the aims of FIDE's Dutch system, but not every one of its rules.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from plyground_server.tournament.schedules import Round, Table, turned

#: The search for a round without repeats gives up after this many tables, to spare the reactor.
_EFFORT = 2000


@dataclass(eq=False)
class Contender:
    account: int
    score: float
    met: Counter[int] = field(default_factory=Counter)
    #: The seats that it has had, oldest first.
    seats: list[int] = field(default_factory=list)
    byes: int = 0

    @property
    def lean(self) -> int:
        """Above 0 if it is owed the first seat, below if the second, and 2 or more if urgently."""
        owed = self.seats.count(1) - self.seats.count(0)
        if len(self.seats) > 1 and self.seats[-1] == self.seats[-2]:
            return max(owed, 2) if self.seats[-1] else min(owed, -2)
        return owed


Allowed = Callable[[Contender, Contender], bool]


def swiss_round(ranked: Sequence[Contender], seats: int) -> Round:
    """The tables and then the byes, for contenders in order from first to last."""
    spare = len(ranked) % seats
    # A bye goes to the lowest of those who have had fewest.
    resting = sorted(ranked, key=lambda each: -each.byes)[::-1]
    if seats == 2:
        choices = [[each] for each in resting if each.byes == resting[0].byes] if spare else [[]]
        for allowed in _fresh_and_fair, _fresh:
            search = _Search(allowed)
            for byes in choices:
                pairs = search.pair([each for each in ranked if each not in byes])
                if pairs is not None:
                    return _seated(pairs, byes)
    byes = resting[:spare]
    return _seated(list(_group([each for each in ranked if each not in byes], seats)), byes)


def _fresh(a: Contender, b: Contender) -> bool:
    return not a.met[b.account]


def _fresh_and_fair(a: Contender, b: Contender) -> bool:
    return _fresh(a, b) and (a.lean * b.lean < 0 or min(abs(a.lean), abs(b.lean)) < 2)


class _Search:
    """Backtracking from the top, so that it is the foot of the table that gives way."""

    def __init__(self, allowed: Allowed) -> None:
        self._allowed, self._effort = allowed, _EFFORT

    def pair(self, ranked: list[Contender]) -> list[list[Contender]] | None:
        if not ranked:
            return []
        top, *rest = ranked
        for rival in _preferred(top, rest):
            if self._effort > 0 and self._allowed(top, rival):
                self._effort -= 1
                others = self.pair([each for each in rest if each is not rival])
                if others is not None:
                    return [[top, rival], *others]
        return None


def _preferred(top: Contender, rest: list[Contender]) -> list[Contender]:
    """Among equal scores the upper half meets the lower half. After them, the next best."""
    equal = sum(each.score == top.score for each in rest)
    middle = max(0, (equal - 1) // 2)
    return rest[middle:equal] + rest[:middle][::-1] + rest[equal:]


def _group(ranked: list[Contender], seats: int) -> Iterator[list[Contender]]:
    """Fill each table from the top, with whoever has met those at it least."""
    while ranked:
        table = [ranked.pop(0)]
        while len(table) < seats:
            meetings = [sum(each.met[other.account] for other in table) for each in ranked]
            table.append(ranked.pop(meetings.index(min(meetings))))
        yield table


def _seated(tables: list[list[Contender]], byes: list[Contender]) -> Round:
    seated = [_seat(table, board) for board, table in enumerate(tables)]
    return (*seated, *((each.account,) for each in byes))


def _seat(table: list[Contender], board: int) -> Table:
    if len(table) == 2:
        order = sorted(table, key=lambda each: (-each.lean, each.seats[-1:] == [0]))
    else:
        order = sorted(table, key=lambda each: each.seats.count(0))
    accounts = tuple(each.account for each in order)
    return accounts if any(each.seats for each in table) else turned(accounts, board)
