"""Requests that are answered from the database, away from the reactor's thread."""

from contextlib import suppress

import sqlalchemy as sa

from plyground.errors import Refused
from plyground.notation import rewrites
from plyground.protocol import (
    History,
    HistoryPage,
    Ladder,
    Ledger,
    LedgerPage,
    Listing,
    Ratings,
    Record,
    RecordPage,
    Replay,
    Scores,
    Snapshot,
    Tally,
)
from plyground_server.accounts import Account
from plyground_server.match import snapshots
from plyground_server.match.match import Match
from plyground_server.requests.lobby import require_sight
from plyground_server.server import Server
from plyground_server.storage import ladders, logs, summaries
from plyground_server.switchboard import Session

#: How many finished matches are kept replayed. Stepping through one would otherwise be quadratic.
_REVIEWS = 16


async def history(server: Server, session: Session, request: History) -> HistoryPage:
    page = await server.store.read(summaries.page, request, _asker(session))
    if (
        request.game is not None
        and not page.matches
        and request.game not in server.catalogue.former
    ):
        server.catalogue.game(request.game, {})  # says what was probably meant
    if request.before is None:
        page.on_hold = [
            snapshots.listing(match, Listing)
            for match in list(server.rooms.on_hold.values())  # a reading thread may add to it
            if request.game in (None, match.opened.game)
            and (session.operator or session.account.id in match.members())
        ]
    return page


async def tally(server: Server, session: Session, request: Tally) -> Scores:
    return await server.store.read(summaries.tally, request, _asker(session))


def _asker(session: Session) -> Account | None:
    return None if session.operator else session.account


async def record(server: Server, session: Session, request: Record) -> RecordPage:
    def read(connection: sa.Connection) -> RecordPage:
        stored = logs.read(connection, request.match)
        match = stored.transcript()
        require_sight(session, match)
        if match.status != "over":
            try:
                match = server.rooms.restore(stored)
            except Refused as refusal:
                # Only the rules can tell what is secret. The operator has the database anyway.
                if not session.operator:
                    words = f"{refusal}; while it is on hold, only the operator can export it"
                    raise Refused(refusal.code, words) from None
        elif (usual := server.catalogue.usual.get(match.opened.game)) and rewrites(usual):
            with suppress(Refused):  # rules that have changed cost only the written moves
                match = server.rooms.restore(stored)
        return snapshots.record(match, match.seat_of(session.account.id), request.after)

    return await server.store.read(read)


async def replay(server: Server, session: Session, request: Replay) -> Snapshot:
    def read(connection: sa.Connection) -> list[Match]:
        stored = logs.read(connection, request.match)
        require_sight(session, stored.transcript())
        return server.rooms.restore(stored).positions()

    positions = server.reviewed.pop(request.match, None) or await server.store.read(read)
    match = positions[-1]
    if finished := match.status == "over":
        server.reviewed[match.id] = positions
        if len(server.reviewed) > _REVIEWS:
            del server.reviewed[next(iter(server.reviewed))]
    require_sight(session, match)
    seat = match.seat_of(session.account.id)
    if request.seat not in (None, seat):
        if not finished:
            raise Refused("forbidden", "another seat's view is shown once the match is over")
        seat = request.seat
    if seat is not None and seat >= len(match.occupants):
        raise Refused("bad_request", f"the match has only {len(match.occupants)} seats")
    if request.ply > match.ply:
        raise Refused("bad_request", f"the match has only {match.ply} moves")
    viewer = seat, session.scenes, session.text
    return Snapshot(snapshots.snapshot(positions[request.ply], viewer, 0.0, finished=finished))


async def ratings(server: Server, session: Session, request: Ratings) -> Ladder:
    name, read = request.game, server.store.read
    is_former, newest = name in server.catalogue.former, History(game=name, limit=1)
    if is_former and (last := (await read(summaries.page, newest, None)).matches):
        # Without the rules, the last match must say what is usual.
        seats, usual = len(last[0].players), last[0].options
        course = ladders.Course(name, None, usual | request.options, {})
    else:
        game = server.catalogue.game(name, request.options)
        seats, usual = game.seats, server.catalogue.usual[name].options
        course = ladders.Course(name, game.version, game.options, usual)
    if seats > 1:
        return Ladder(await read(ladders.standings, name, request.limit), [])
    return Ladder([], await read(ladders.high_scores, course, request.limit))


async def ledger(server: Server, session: Session, request: Ledger) -> LedgerPage:
    return await server.store.read(ladders.ledger, request)
