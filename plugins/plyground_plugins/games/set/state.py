"""A table of SET. The deck has no order: each deal is drawn from the cards not yet seen."""

from functools import lru_cache

from msgspec import Struct

from plyground_plugins.games.set.cards import FACES, sets

#: The wrong claims after which a seat sits out until the table changes.
STRIKES = 3

Table = tuple[str | None, ...]


class Claim(Struct, frozen=True):
    #: None for a set that was put aside because every player had struck out.
    seat: int | None
    cards: tuple[str, ...]


class State(Struct, frozen=True):
    #: The card in each place, down the columns of three. None is an empty place.
    table: Table
    #: The cards that have left the table, by name.
    gone: tuple[str, ...]
    points: tuple[int, ...]
    #: Each seat's wrong claims since a set was last taken.
    strikes: tuple[int, ...]
    #: The seats that have left, in the order of their going.
    out: tuple[int, ...] = ()
    last: Claim | None = None

    @property
    def undealt(self) -> int:
        return len(FACES) - len(self.gone) - sum(map(bool, self.table))

    @property
    def owed(self) -> int:
        """How many cards must be dealt before anyone claims."""
        short = 12 - sum(map(bool, self.table))
        return min(self.undealt, short if short > 0 else 0 if first_set(self.table) else 3)

    @property
    def claimants(self) -> tuple[int, ...]:
        seats = enumerate(self.strikes)
        return tuple(seat for seat, wrong in seats if wrong < STRIKES and seat not in self.out)


@lru_cache(maxsize=1024)
def first_set(table: Table) -> tuple[str, ...] | None:
    return next(sets(table), None)
