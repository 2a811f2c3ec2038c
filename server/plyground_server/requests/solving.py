"""Requests for solving on the server."""

from plyground.protocol import Cancel, Feed, Ok, Queued, Solve
from plyground_server.server import Server
from plyground_server.switchboard import Session


async def solve(server: Server, session: Session, request: Solve) -> Queued:
    return Queued(server.workshop.accept(session, request).id)


async def feed(server: Server, session: Session, request: Feed) -> Ok:
    server.workshop.feed(server.workshop.find(session, request.job), request.data, request.more)
    return Ok()


async def cancel(server: Server, session: Session, request: Cancel) -> Ok:
    server.workshop.find(session, request.job).stop("cancelled")
    return Ok()
