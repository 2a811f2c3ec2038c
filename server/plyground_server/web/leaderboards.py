"""Each game's ladder or, for a solo game, its score table."""

from typing import Any

from plyground.options import describe_options, read_options
from plyground.protocol import Ratings
from plyground_server.web.visit import Visit

_LEADERS = 5
_LISTED = 200


async def every_game(visit: Visit) -> dict[str, Any]:
    usual = visit.server.catalogue.usual
    names = sorted(usual, key=lambda name: usual[name].title.casefold())
    names += visit.server.catalogue.former
    return {"games": [await _board(visit, name, {}, _LEADERS) for name in names]}


async def one_game(visit: Visit, game: str) -> dict[str, Any]:
    """For a solo game, the query may set options."""
    usual, query = visit.server.catalogue.usual.get(game), visit.query
    offered = describe_options(type(usual)) if usual and usual.seats == 1 else []
    options = read_options(
        (f"{each.name}={query[each.name]}" for each in offered if each.name in query), offered
    )
    board = await _board(visit, game, options, query.get("limit", _LISTED))
    return board | {"option_info": offered}


async def _board(
    visit: Visit, game: str, options: dict[str, Any], limit: int | str
) -> dict[str, Any]:
    ladder = await visit.ask(Ratings, game=game, options=options, limit=limit)
    if game not in visit.server.catalogue.former:
        options = visit.server.catalogue.game(game, options).options
    return {"game": game, "options": options, "ratings": ladder.ratings, "scores": ladder.scores}
