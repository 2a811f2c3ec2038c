"""Tournaments: the list of them, and each one's page, data and CSV."""

from typing import Any

from msgspec.structs import asdict

from plyground._common import standings
from plyground.protocol import Pairings, Scoreboard, Standings, Tournament, Tournaments
from plyground.tokens import fold
from plyground_server.web.templating import render
from plyground_server.web.visit import Response, Visit

#: A wider cross-table comes this many columns at a time, and only when it is asked for.
_COLUMNS = 32


async def unfinished(visit: Visit) -> dict[str, Any]:
    page = await visit.ask(Tournaments, over=False)
    found: list[Tournament] = page.tournaments
    while page.next is not None:
        page = await visit.ask(Tournaments, over=False, before=page.next)
        found += page.tournaments
    return {"tournaments": found}


async def every_one(visit: Visit) -> dict[str, Any]:
    """The first page has all the unfinished ones."""
    before = visit.query.get("before")
    current = [] if before else (await unfinished(visit))["tournaments"]
    over = await visit.ask(Tournaments, over=True, before=before)
    ended = {each.tournament for each in over.tournaments}
    current = [each for each in current if each.tournament not in ended]
    return {"tournaments": current + over.tournaments, "next": over.next}


async def projected(visit: Visit) -> dict[str, Any]:
    tournament = visit.query.get("tournament")
    return {"board": await _board(visit, tournament) if tournament else None}


async def page(visit: Visit, tournament: str) -> Response:
    board, player = await _board(visit, tournament), visit.query.get("player")
    after = standings.first_listed(board, player)
    drawn = await visit.ask(Pairings, tournament=tournament, after=after, player=player)
    names = (each.player.name for each in board.placings)
    player = next((name for name in names if fold(name) == fold(player or "")), player)
    field = range(len(board.placings))
    parts = [field[first : first + _COLUMNS] for first in field[::_COLUMNS]]
    asked = {str(part.start + 1): part for part in parts}
    shown = {
        "board": board,
        "player": player,
        "games": standings.in_order(board, drawn.pairings, player),
        "stretches": parts,
        "stretch": parts[0] if len(parts) == 1 else asked.get(visit.query.get("cross", "")),
    }
    return await visit.aside(render, visit, "tournament.html", shown)


async def data(visit: Visit, tournament: str) -> dict[str, Any]:
    board, query = await _board(visit, tournament), visit.query
    drawn = await visit.ask(
        Pairings, tournament=tournament, after=query.get("after", 0), player=query.get("player")
    )
    return asdict(board) | {"pairings": drawn.pairings, "next": drawn.next}


async def download(visit: Visit, tournament: str) -> Response:
    board = await _board(visit, tournament)
    text = await visit.aside("".join, standings.csv_lines(board))
    name = f"{board.tournament.game}-{board.tournament.tournament}.csv"
    return Response(text.encode("utf-8-sig"), "text/csv; charset=utf-8").saved_as(name)


async def _board(visit: Visit, tournament: str) -> Scoreboard:
    return (await visit.ask(Standings, tournament=tournament)).standings
