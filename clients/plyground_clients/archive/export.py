"""The matches to export, and their text in each format."""

from collections.abc import Iterable, Iterator, Sequence

from plyground import BadInput, Connection, Refused
from plyground._common.filters import Filters
from plyground._common.jsonl import JsonLines
from plyground._common.phrases import sentence
from plyground.protocol import RecordPage, Summary
from plyground.records import Format, game_record
from plyground_clients import wording
from plyground_clients.analysis.retrace import rules_of
from plyground_clients.archive import search
from plyground_clients.terminal import narration
from plyground_clients.terminal.review import Review


def choose(connection: Connection, ids: Sequence[str], filters: Filters) -> dict[str, str]:
    """The game of each match: those that are named, or else those that fit, oldest first."""
    if ids:
        return {page.match: page.game for page in search.records(connection, ids)}
    found = {each.match: each.game for each in search.matches(connection, filters)}
    if not found:
        raise BadInput(search.none_found(connection, filters))
    return dict(reversed(found.items()))


def summaries(connection: Connection, ids: Sequence[str], filters: Filters) -> Iterator[Summary]:
    """The history's entries for the matches that are named, or else for those that fit."""
    if ids:
        return map(_summary, search.records(connection, ids))
    return search.matches(connection, filters)


def written(connection: Connection, ids: Iterable[str], kind: Format) -> Iterator[str]:
    for page in search.records(connection, ids):
        yield _written(kind, page)


def written_in_order(connection: Connection, ids: Iterable[str], kind: Format) -> Iterator[str]:
    """Undated games go last, which is where another database will file them."""
    undated = []
    for page in search.records(connection, ids):
        if page.origin and page.origin.started is None and page.origin.ended is None:
            undated.append(page.match)
        else:
            yield _written(kind, page)
    yield from written(connection, undated, kind)


def boards(connection: Connection, match: str, seat: int | None) -> str:
    """Each move with the board after it, as `review` prints them."""
    review = Review(connection, match, seat)
    try:
        pages = [review.heading(), *map(review.page, range(review.length + 1)), [""]]
    except Refused as refusal:
        if not _is_for_good(refusal):
            raise
        pages = [_bare_moves(connection.record(match), refusal.message)]
    rows = (row for page in pages for text in page for row in text.split("\n"))
    return "".join(f"{wording.clean(row)}\n" for row in rows)


def outdated(connection: Connection, ids: Iterable[str]) -> bool:
    """Whether any was played by other rules than those here, which a game's own formats use."""
    try:
        for page in search.records(connection, ids):
            rules_of(page)
    except BadInput:
        return True
    return False


def _is_for_good(refusal: Refused) -> bool:
    return refusal.code == "unavailable" and refusal.retry_after is None


def _bare_moves(page: RecordPage, why: str) -> list[str]:
    players, count = page.players, len(page.moves)
    names = " vs ".join(name or "an empty seat" for name in players)
    moves = [
        f"{n}/{count}: {narration.move(players, each)}" for n, each in enumerate(page.moves, 1)
    ]
    ending = narration.ending(players, page.result) if page.result else ["Unfinished."]
    return [f"{page.game}: {names}", sentence(why), "", *moves, "", *ending, ""]


def _summary(page: RecordPage) -> Summary:
    if page.result is None:
        raise BadInput(f"match {page.match} is not over yet; --format jsonl holds any match")
    seats = game_record(page).players
    return Summary(
        match=page.match,
        game=page.game,
        options=page.options,
        players=tuple(player.name for player in seats),
        seats=seats,
        result=page.result,
        rated=page.rated,
        private=page.private,
        clock=page.clock,
        started=page.started or 0.0,
        ended=page.ended or 0.0,
        plies=len(page.moves),
        imported=page.imported,
    )


def _written(kind: Format, page: RecordPage) -> str:
    try:
        if not isinstance(kind, JsonLines):
            rules_of(page)
        return kind.write(game_record(page))
    except BadInput as error:
        raise BadInput(f"match {page.match}: {error}; --format jsonl holds any match") from None
