"""Reads many stored matches from a server."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from itertools import islice

from msgspec.structs import replace

from plyground import BadInput, Connection, Refused
from plyground._common.filters import ENDINGS, Filters
from plyground.errors import unknown
from plyground.protocol import Games, History, Listing, Record, RecordPage, Summary
from plyground_clients.lineup import find_game
from plyground_clients.terminal.visitor import fetch

_PAGE = 200
#: How many records are asked for before the first is awaited.
_AHEAD = 16


def matches(connection: Connection, filters: Filters) -> Iterator[Summary]:
    """The finished matches that fit, newest first. Pages are fetched as they are needed."""
    before = None
    while True:
        page = fetch(connection, filters.request(History, limit=_PAGE, before=before))
        yield from page.matches
        if (before := page.next) is None:
            return


def on_hold(connection: Connection, filters: Filters) -> list[Listing]:
    """Our unfinished matches of that game and player, whose rules the server lacks."""
    held = fetch(connection, History(game=filters.game, limit=1)).on_hold
    wanted = {name.casefold() for name in (filters.player, filters.opponent) if name}
    return [each for each in held if wanted <= {name.casefold() for name in each.players if name}]


def records(connection: Connection, ids: Iterable[str]) -> Iterator[RecordPage]:
    """The whole record of each match, in the order given."""
    asking = ((match, connection.send(Record(match))) for match in ids)
    asked = deque(islice(asking, _AHEAD))
    while asked:
        yield _whole(connection, *asked.popleft())
        asked.extend(islice(asking, 1))


def none_found(connection: Connection, filters: Filters) -> str:
    """Words for an empty search. A game or an ending that looks like a slip is refused."""
    if filters.game is not None and filters.game not in (listed := connection.call(Games())).former:
        find_game(filters.game, listed)
    if filters.ending is not None and filters.ending not in ENDINGS:
        raise BadInput(unknown("ending", filters.ending, ENDINGS))
    return "no finished match fits" if filters else "there are no finished matches"


def _whole(connection: Connection, match: str, reply: Future[RecordPage]) -> RecordPage:
    try:
        page = reply.result()
    except Refused as refusal:
        if refusal.code != "rate_limited":
            raise
        page = fetch(connection, Record(match))
    moves = page.moves
    while page.next is not None:
        page = fetch(connection, Record(match, page.next))
        moves += page.moves
    return replace(page, moves=moves)
