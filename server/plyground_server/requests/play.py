"""Requests by a player in a match."""

from collections.abc import Callable
from functools import partial

from plyground.protocol import (
    Abort,
    Committed,
    Decline,
    Draw,
    Gesture,
    Move,
    Rematch,
    Resign,
    Takeback,
)
from plyground_server.catalogue import Terms
from plyground_server.match import gestures, moves
from plyground_server.match.match import Match
from plyground_server.server import Server
from plyground_server.switchboard import Session

_GESTURES: dict[type, Callable[[Match, float, int], None]] = {
    Abort: gestures.abort,
    Draw: gestures.draw,
    Takeback: gestures.takeback,
}


async def move(server: Server, session: Session, request: Move) -> Committed:
    return Committed(await server.rooms[request.match].run(moves.move, session.account.id, request))


async def gesture(server: Server, session: Session, request: Gesture) -> Committed:
    return await _run(server, session, request, _GESTURES[type(request)])


async def resign(server: Server, session: Session, request: Resign) -> Committed:
    return await _run(server, session, request, partial(gestures.resign, fault=request.fault))


async def decline(server: Server, session: Session, request: Decline) -> Committed:
    def refuse(match: Match, now: float, account: int) -> None:
        gestures.decline(match, now, account, request.offer)

    return await _run(server, session, request, refuse)


async def rematch(server: Server, session: Session, request: Rematch) -> Committed:
    def offer(match: Match, now: float, account: int) -> None:
        house, online = server.house.residents, server.board.is_online
        gestures.rematch(match, account, house, online, lambda: _sequel(server, match))

    return await _run(server, session, request, offer)


def _sequel(server: Server, match: Match) -> Match:
    """The same terms, with each player one seat earlier and at their present rating."""
    opened, seats = match.opened, []
    for occupant in filter(None, match.occupants):
        account, was = server.board.account(occupant.account), occupant.player
        seats.append(account.occupant(opened.game, was.bot, was.agent) if account else occupant)
    terms = Terms(
        opened.game, match.game, opened.clock, opened.rated, opened.position, opened.private
    )
    return server.rooms.draw_up(terms, seats[1:] + seats[:1])


async def _run(
    server: Server, session: Session, request: Gesture, act: Callable[[Match, float, int], None]
) -> Committed:
    def command(match: Match, now: float) -> int:
        gestures.require_current(match, request.seq)
        act(match, now, session.account.id)
        return match.seq + bool(match.pending)

    return Committed(await server.rooms[request.match].run(command))
