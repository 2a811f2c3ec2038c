"""Rates a game's ladder again, as if one match had never counted.

The long part only reads, a page at a time, while play goes on. The transaction that voids the
match then takes in what has been played meanwhile, and writes only the rows that differ.
"""

from collections import defaultdict
from copy import copy
from itertools import groupby
from typing import Any, Self

import sqlalchemy as sa

from plyground_server.ratings import Skill, rate
from plyground_server.storage import rows, schema

#: Ledger rows to a read.
_PAGE = 2000

_ledger, _results, _players = schema.ledger.c, schema.results.c, schema.players.c


class Rerating:
    def __init__(self, game: str, struck: int) -> None:
        """`struck` is the serial of the result that is not to count."""
        self._game, self._struck = game, struck
        self._reached = 0
        self._skills: defaultdict[int, Skill] = defaultdict(Skill)
        self._bots: set[int] = set()
        self._entries: list[tuple[Any, ...]] = []
        #: The players of that match, and all who have since met one of these.
        self.touched: set[int] = set()
        self.matches = 0

    def advance(self, connection: sa.Connection) -> bool:
        """Go through some more of the ledger, and tell whether any is left."""
        found = connection.execute(
            sa.select(
                *(_ledger.result, _ledger.account, _ledger.after, _ledger.deviation),
                *(_players.seat, _players.score, _players.bot),
            )
            .where(_ledger.result > self._reached, _results.serial == _ledger.result)
            .where(_results.game == self._game)
            .where(_players.result == _ledger.result, _players.account == _ledger.account)
            .order_by(_ledger.result)
            .limit(_PAGE)
        ).all()
        matches = [list(seats) for _, seats in groupby(found, key=lambda row: row[0])]
        if is_full := len(found) == _PAGE:
            matches.pop()  # it may have been cut short
        for seats in matches:
            self._reached = seats[0][0]
            self._count(self._reached, sorted(seats, key=lambda row: row[4]))
        return is_full

    def _count(self, serial: int, seats: list[Any]) -> None:
        _, accounts, ratings, deviations, _, scores, bots = zip(*seats, strict=True)
        if serial == self._struck:
            self.touched.update(accounts)
            return
        before = [self._skills[account] for account in accounts]
        if self.touched.isdisjoint(accounts):
            after = list(map(Skill, ratings, deviations, [old.games + 1 for old in before]))
        else:
            after = rate(before, scores)
            self.touched.update(accounts)
            self.matches += 1
            for account, old, new in zip(accounts, before, after, strict=True):
                self._entries.append((serial, account, old.rating, new.rating, new.deviation))
        self._skills.update(zip(accounts, after, strict=True))
        self._bots.update(account for account, bot in zip(accounts, bots, strict=True) if bot)

    def finish(self, connection: sa.Connection) -> Self:
        """Catch up and write, on a copy: a transaction may be rolled back and run again."""
        last = copy(self)
        vars(last).update({name: copy(value) for name, value in vars(self).items()})
        while last.advance(connection):
            pass
        last._write(connection)
        return last

    def _write(self, connection: sa.Connection) -> None:
        connection.execute(sa.delete(schema.ledger).where(_ledger.result == self._struck))
        rows.insert(connection, schema.ledger, self._entries, upsert=True)
        left = {account: self._skills[account] for account in self.touched}
        latest = [
            (account, self._game, *skill, account in self._bots)
            for account, skill in left.items()
            if skill.games
        ]
        rows.insert(connection, schema.ratings, latest, upsert=True)
        ratings = schema.ratings.c
        unrated = [account for account, skill in left.items() if not skill.games]
        of_game = sa.delete(schema.ratings).where(ratings.game == self._game)
        connection.execute(of_game.where(ratings.account.in_(unrated)))
