"""Lists finished matches."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import msgspec
import sqlalchemy as sa

from plyground.protocol import History, HistoryPage, Player, RatingChange, Result, Summary
from plyground.tokens import fold
from plyground_server.storage import schema

_LONGEST_PAGE = 200


def page(connection: sa.Connection, asked: History, account: int | None) -> HistoryPage:
    """Private matches are listed for their players, and for the operator (`account` None)."""
    results, limit = schema.results.c, min(asked.limit, _LONGEST_PAGE)
    query = sa.select(schema.results, schema.matches.c.id).where(
        schema.matches.c.number == results.match
    )
    order = results.serial
    if asked.player is not None:
        named = schema.players.alias().c
        query = query.where(named.folded == fold(asked.player), named.result == results.serial)
        order = named.result  # the same order, but the player's index already has it
    if asked.game is not None:
        query = query.where(results.game == asked.game)
    if asked.before is not None:
        query = query.where(order < asked.before)
    if account is not None:
        own = schema.players.alias().c
        played = sa.exists().where(own.result == results.serial, own.account == account)
        query = query.where(~results.private | played)
    found = connection.execute(query.order_by(order.desc()).limit(limit + 1)).all()
    shown = found[:limit]
    seats = _seats(connection, [row.serial for row in shown])
    summaries = [_summary(row, seats[row.serial]) for row in shown]
    return HistoryPage(summaries, shown[-1].serial if len(found) > limit else None)


def _seats(connection: sa.Connection, serials: list[int]) -> dict[int, list[Any]]:
    players, ledger = schema.players.c, schema.ledger.c
    rated = (ledger.result == players.result) & (ledger.account == players.account)
    found = connection.execute(
        sa.select(schema.players, ledger.before, ledger.after)
        .outerjoin(schema.ledger, rated)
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
        players=tuple(seat.name for seat in seats),
        seats=tuple(
            Player(s.name, s.bot, s.guest, s.agent, s.rating, s.provisional) for s in seats
        ),
        result=Result(tuple(seat.score for seat in seats), row.reason, row.detail, changes),
        rated=row.rated,
        private=row.private,
        clock=None if row.base is None else (row.base, row.increment),
        started=row.started,
        ended=row.ended,
        plies=row.plies,
    )
