"""Lists and counts finished matches."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import msgspec
import sqlalchemy as sa

from plyground.protocol import (
    History,
    HistoryPage,
    Player,
    RatingChange,
    Result,
    Score,
    Scores,
    Summary,
    Tally,
)
from plyground_server.accounts import Account
from plyground_server.storage import postings, schema

_LONGEST_PAGE = 200


def games(connection: sa.Connection) -> set[str]:
    """Those that have a finished match."""
    return {kind.game for kind in postings.kinds(connection).values()}


def page(connection: sa.Connection, asked: History, asker: Account | None) -> HistoryPage:
    results, limit = schema.results.c, min(asked.limit, _LONGEST_PAGE)
    serials = postings.newest(connection, asked, asker, limit + 1, asked.before)
    seats = _seats(connection, serials[:limit])
    found = connection.execute(
        sa.select(schema.results, schema.matches.c.id)
        .where(results.serial.in_(seats), schema.matches.c.number == results.match)
        .order_by(results.serial.desc())
    )
    summaries = [_summary(row, seats[row.serial]) for row in found]
    return HistoryPage(summaries, serials[limit - 1] if len(serials) > limit else None)


def tally(connection: sa.Connection, asked: Tally, asker: Account | None) -> Scores:
    games: defaultdict[str, Counter[str]] = defaultdict(Counter)
    column = schema.postings.c.kind
    for part in postings.parts(connection, asked, asker):
        counted = sa.select(column, sa.func.count()).where(part.condition).group_by(column)
        for text, count in connection.execute(counted):
            kind = postings.Kind.read(text)
            games[kind.game][kind.outcome(part.asked)] += count
    return Scores([Score(game, *(games[game][each] for each in "wdl-")) for game in sorted(games)])


def _seats(connection: sa.Connection, serials: list[int]) -> dict[int, list[Any]]:
    players, ledger = schema.players.c, schema.ledger.c
    rated = (ledger.result == players.result) & (ledger.account == players.account)
    name = sa.func.coalesce(schema.accounts.c.name, players.name).label("known_as")
    found = connection.execute(
        sa.select(schema.players, name, ledger.before, ledger.after)
        .select_from(schema.players)
        .outerjoin(schema.ledger, rated)
        .outerjoin(schema.accounts, schema.accounts.c.id == players.account)
        .where(players.result.in_(serials))
        .order_by(players.result, players.seat)
    )
    return {serial: list(group) for serial, group in groupby(found, key=lambda row: row.result)}


def _summary(row: Any, seats: Sequence[Any]) -> Summary:
    changes = tuple(RatingChange(seat.before, seat.after) for seat in seats) if row.rated else None
    return Summary(
        match=row.id,
        game=row.game,
        options=msgspec.json.decode(row.options),
        players=tuple(seat.known_as for seat in seats),
        seats=tuple(
            Player(
                s.known_as,
                bot=s.bot,
                guest=s.guest,
                agent=s.agent,
                rating=s.rating,
                provisional=s.provisional,
            )
            for s in seats
        ),
        result=Result(tuple(seat.score for seat in seats), row.reason, row.detail, changes),
        rated=row.rated,
        private=row.private,
        clock=None if row.base is None else (row.base, row.increment),
        started=row.started,
        ended=row.ended,
        plies=row.plies,
        imported=row.imported,
    )
