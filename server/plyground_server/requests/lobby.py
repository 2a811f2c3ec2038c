"""Requests for seeing who and what is here, and for talking."""

import heapq

from plyground.errors import Refused
from plyground.protocol import (
    Chat,
    GameList,
    Games,
    Listing,
    Lobby,
    LobbyPage,
    Ok,
    People,
    Person,
    Said,
    Unwatch,
    Watch,
    Who,
)
from plyground.tokens import fold
from plyground_server import publisher
from plyground_server.match.match import Match
from plyground_server.match.snapshots import listing
from plyground_server.match.transcript import Transcript
from plyground_server.server import Server
from plyground_server.switchboard import Session

_LONGEST_PAGE = 100
_MOST_PEOPLE = 2000


def may_see(session: Session, match: Transcript) -> bool:
    return not match.opened.private or session.operator or session.account.id in match.members()


def require_sight(session: Session, match: Transcript) -> None:
    if not may_see(session, match):
        raise Refused("forbidden", "that match is private")


async def games(server: Server, session: Session, request: Games) -> GameList:
    catalogue, house = server.catalogue, server.house
    infos = [catalogue.info(name, house.names(name), request.covers) for name in catalogue.usual]
    return GameList(infos, catalogue.missing, catalogue.former)


async def lobby(server: Server, session: Session, request: Lobby) -> LobbyPage:
    server.board.lobby[session] = None
    limit = min(request.limit, _LONGEST_PAGE)
    wanted = (
        match
        for match in server.rooms.tables()
        if request.game in (None, match.opened.game)
        and (request.before is None or match.number < request.before)
        and may_see(session, match)
        and (not match.unlisted or session.account.id in match.members())
    )
    found = heapq.nlargest(limit + 1, wanted, key=lambda match: match.number)
    page = [listing(match, Listing) for match in found[:limit]]
    older = found[limit - 1].number if len(found) > limit else None
    return LobbyPage(page, older, server.matchmaker.sought(request.game))


async def who(server: Server, session: Session, request: Who) -> People:
    listed = (account for account in server.board.accounts() if account.listed)
    online = sorted(listed, key=lambda account: fold(account.name))
    shown = online[: min(request.limit, _MOST_PEOPLE)]
    return People([Person(each.name, each.bot, each.guest) for each in shown], len(online))


async def watch(server: Server, session: Session, request: Watch) -> Ok:
    def follow(match: Match, now: float) -> None:
        require_sight(session, match)
        if match.seat_of(session.account.id) is None:
            server.board.watch(session, match.id)
        room.show(match, now, session)

    room = server.rooms[request.match]
    await room.run(follow)
    return Ok()


async def unwatch(server: Server, session: Session, request: Unwatch) -> Ok:
    named = [each for each in (request.match, request.tournament) if each is not None]
    for name in named:
        server.board.unwatch(session, name)
    if not named:
        server.board.lobby.pop(session, None)
    return Ok()


async def chat(server: Server, session: Session, request: Chat) -> Ok:
    if not request.text.strip():
        raise Refused("bad_request", "there is nothing to say")
    session.account.require_unmuted(server.timebase.wall())
    board, said = server.board, Said(session.account.name, request.text, request.match)

    def say(match: Match, now: float) -> None:
        require_sight(session, match)
        # Spectators must not advise the players of a rated match.
        aside = match.opened.rated and match.status == "live"
        aside = aside and match.seat_of(session.account.id) is None
        hearers = publisher.audience(board, match)
        board.tell([session, *(each for each, seat in hearers if seat is None or not aside)], said)

    if request.match is None:
        board.announce(said, people=True)
        if session.bot and session not in board.lobby:
            board.tell([session], said)
    else:
        await server.rooms[request.match].run(say)
    return Ok()
