"""The request that announces a tournament."""

import time

from plyground._common.standings import SYSTEMS
from plyground.errors import Refused, brief
from plyground.protocol import Organise, Organised
from plyground_server.accounts import Account
from plyground_server.catalogue import Terms
from plyground_server.requests.tables import account_for
from plyground_server.server import Server
from plyground_server.storage import contests
from plyground_server.switchboard import Session
from plyground_server.tournament import draws
from plyground_server.tournament.events import Announced, Entered, Event, Invited

_OPENINGS_SECONDS = 2.0


async def organise(server: Server, session: Session, request: Organise) -> Organised:
    claim = None if request.key is None else f"{session.account.id}:{request.key}"
    async with server.locks.hold(f"organiser {session.account.id}"):
        earlier = await server.store.read(contests.claimed, claim) if claim else None
        return Organised(earlier or await _announce(server, session, request, claim))


async def _announce(server: Server, session: Session, request: Organise, claim: str | None) -> str:
    _require_leave(server, session, request)
    terms = server.catalogue.terms(request.game, request.options, request.clock, request.rated)
    if request.openings:
        await server.store.read(lambda _: _check_openings(server, session, request))
    named = [await _entrant(server, session, terms, each) for each in request.entrants]
    accounts = [account.id for account in named]
    if len(set(accounts)) < len(accounts):
        raise Refused("bad_request", "entrants: a player or house bot can enter only once")
    announced = _terms(server, session, request, terms, accounts)
    _check(announced, request, accounts, server.settings.tournament_games)
    listed = [_list(server, session, announced, account) for account in named]
    return await server.circuit.open(terms, announced, listed, claim)


def _check_openings(server: Server, session: Session, request: Organise) -> None:
    """On a reader's thread, since thousands of them would hold up every match."""
    asked, began = (request.game, request.options, request.clock, request.rated), time.thread_time()
    for number, position in enumerate(request.openings, start=1):
        if time.thread_time() - began > _OPENINGS_SECONDS and not session.operator:
            raise Refused(
                "bad_request", f"the openings take too long to check; send under {number}"
            )
        try:
            server.catalogue.terms(*asked, position=position)
        except Refused as refusal:
            raise Refused(refusal.code, f"opening {number}: {refusal.message}") from None


async def _entrant(server: Server, session: Session, terms: Terms, asked: str) -> Account:
    if account := await account_for(server, session, terms, asked):
        return account
    raise Refused("bad_request", f"entrants: use me, @name or house:NAME, not {brief(asked)}")


def _require_leave(server: Server, session: Session, request: Organise) -> None:
    if request.seed is not None and (request.rated or not session.operator):
        raise Refused(
            "forbidden", "only the operator may seed a tournament, and only an unrated one"
        )
    if request.name.strip():  # the whole lobby would read it
        session.account.require_unmuted(server.timebase.wall())
    running = (director.contest for director in server.circuit.directors.values())
    own = sum(
        each.terms.organiser.account == session.account.id and each.status != "over"
        for each in running
    )
    if own >= server.settings.tournaments_each and not session.operator:
        raise Refused("full", f"you have {own} unfinished tournaments; stop one first")


def _terms(
    server: Server, session: Session, request: Organise, terms: Terms, accounts: list[int]
) -> Announced:
    game, name = terms.game, " ".join(request.name.split())
    if not name.isprintable():
        raise Refused("bad_request", f"name: {brief(name)} has hidden characters")
    system = SYSTEMS[request.system]
    return Announced(
        organiser=session.account.member,
        at=server.timebase.wall(),
        name=name or f"{game.title} {system if request.system == 'swiss' else system.lower()}",
        game=terms.name,
        version=game.version,
        options=game.options,
        seats=game.seats,
        clock=request.clock,
        rated=terms.rated,
        system=request.system,
        rounds=request.rounds,
        pairs=request.pairs or request.sprt is not None,
        scoring=request.scoring or ("total" if game.cumulative or game.seats == 1 else "points"),
        challengers=tuple(accounts[: request.challengers]) if request.system == "gauntlet" else (),
        open=request.open and request.sprt is None,
        starts=request.starts,
        concurrency=request.concurrency,
        per_bot=request.per_bot,
        patience=request.patience,
        rest=request.rest,
        openings=tuple(request.openings),
        sprt=request.sprt,
        seed=request.seed,
    )


def _check(terms: Announced, request: Organise, accounts: list[int], most_games: int) -> None:
    fault = None
    if terms.system == "gauntlet" and terms.seats == 1:
        fault = "a solo game has no opponents, so it cannot be a gauntlet"
    elif terms.system == "gauntlet" and len(accounts) < request.challengers:
        fault = f"a gauntlet's challengers come first in `entrants`: name {request.challengers}"
    elif terms.sprt and (terms.seats != 2 or len(accounts) != 2 or terms.scoring != "points"):
        fault = "sprt needs two named entrants, at a game of two that is scored by points"
    elif terms.sprt and terms.sprt[0] >= terms.sprt[1]:
        fault = "sprt: the first Elo must be below the second"
    elif not terms.open and not draws.games(terms, accounts):
        fault = "there are too few entrants for a game; name more, or leave the tournament open"
    elif max(draws.games(terms, accounts), terms.rounds or 1) > most_games:
        fault = f"that is more than {most_games:,} games, the most that this server allows"
    if fault:
        raise Refused("bad_request", fault)


def _list(server: Server, session: Session, terms: Announced, account: Account) -> Event:
    """Nobody is made to play, and so to risk a rating, on the word of another player."""
    if account.id == session.account.id:
        return Entered(session.occupant(terms.game))
    if resident := server.house.residents.get(account.id):
        return Entered(resident.occupant(terms.game))
    if not session.operator:
        return Invited(account.member)
    online = next(iter(server.board.of(account.id)), None)
    return Entered(
        online.occupant(terms.game) if online else account.occupant(terms.game, account.bot, None)
    )
