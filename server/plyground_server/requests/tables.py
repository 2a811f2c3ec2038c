"""Requests that get a match started."""

from plyground.errors import Refused, brief
from plyground.protocol import Create, Created, Join, Ok, Seated, Seek, Unseek
from plyground_server.accounts import HOUSE, Account
from plyground_server.catalogue import Terms
from plyground_server.match import seating
from plyground_server.match.events import Member, Occupant
from plyground_server.match.match import Match
from plyground_server.server import Server
from plyground_server.storage import logs, people
from plyground_server.storage.transactions import Conflict
from plyground_server.switchboard import Session


async def create(server: Server, session: Session, request: Create) -> Created:
    if request.key is None:
        return Created(await _open(server, session, request, None))
    claim = f"{session.account.id}:{request.key}"
    async with server.locks.hold(claim):
        earlier = await server.store.read(logs.claimed, claim)
        try:
            return Created(earlier or await _open(server, session, request, claim))
        except Conflict:  # the same request has just got through on another node
            if earlier := await server.store.read(logs.claimed, claim):
                return Created(earlier)
            raise


async def _open(server: Server, session: Session, request: Create, claim: str | None) -> str:
    terms = server.catalogue.terms(
        *(request.game, request.options, request.clock, request.rated),
        position=request.position,
        private=request.private,
    )
    if request.seed is not None and (terms.rated or not session.operator):
        raise Refused("forbidden", "only the operator may seed a match, and only an unrated one")
    _require_named(session.account, terms)
    count = terms.game.seats
    asked = ["me", *["open"] * (count - 1)] if request.seats is None else request.seats
    if len(asked) != count:
        hint = "; set the option seats to change that" if "seats" in terms.game.options else ""
        raise Refused("bad_request", f"seats: {terms.name} needs {count}, not {len(asked)}{hint}")
    seats = [await _seat(server, session, terms, seat) for seat in asked]
    accounts = [seat.account for seat in seats if seat]
    if len(set(accounts)) < len(accounts):
        raise Refused("bad_request", "seats: a player or house bot can take only one")
    match = server.rooms.draw_up(terms, seats, session.account.member, request.seed)
    await server.store.commit(*server.rooms.seal(match, claim))
    if session.account.id not in accounts:
        server.board.watch(session, match.id)
    server.rooms.admit(match)
    return match.id


async def _seat(
    server: Server, session: Session, terms: Terms, asked: str
) -> Occupant | Member | None:
    if asked == "open":
        return None
    account = await account_for(server, session, terms, asked)
    if account is None:
        raise Refused(
            "bad_request", f"seats: use me, open, @name or house:NAME, not {brief(asked)}"
        )
    return session.occupant(terms.name) if asked == "me" else account.member


async def account_for(server: Server, session: Session, terms: Terms, asked: str) -> Account | None:
    """Who is meant by `me`, `@name` or `house:NAME`, or None if it is none of those forms."""
    if asked == "me":
        account = session.account
    elif asked.removeprefix("@").startswith(HOUSE):
        account = server.house.find(asked.partition(HOUSE)[2], terms.name)
    elif not asked.startswith("@"):
        return None
    else:
        found = server.board.named(asked[1:]) or await server.store.read(people.named, asked[1:])
        if found is None or found.removed:
            raise Refused("not_found", f"there is no player called {brief(asked[1:])}")
        account = found
    _require_named(account, terms)
    return account


def _require_named(account: Account, terms: Terms) -> None:
    if terms.rated and account.guest:
        raise Refused("forbidden", "a guest cannot play a rated match; sign in with a name")


async def join(server: Server, session: Session, request: Join) -> Seated:
    def sit(match: Match, now: float) -> int:
        return seating.join(match, now, session.occupant(match.opened.game))

    return Seated(await server.rooms[request.match].run(sit))


async def seek(server: Server, session: Session, request: Seek) -> Ok:
    terms = server.catalogue.terms(request.game, request.options, request.clock, request.rated)
    _require_named(session.account, terms)
    server.matchmaker.seek(session, terms)
    return Ok()


async def unseek(server: Server, session: Session, request: Unseek) -> Ok:
    server.matchmaker.unseek(session)
    return Ok()
