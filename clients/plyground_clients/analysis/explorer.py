"""The moves that were played in a position, from an index of the stored matches in the cache.

The index says only which match played what where. Which matches count, and how they ended, comes
from the server's listing each time, so that filters, imports and pruning cannot leave it stale.
"""

import hashlib
import json
import sqlite3
from collections.abc import Mapping
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path
from typing import Any

from plyground import CHANCE, BadInput, Connection, Game, Playthrough
from plyground._common.filters import Filters
from plyground.home import cache_folder
from plyground.protocol import Ping, RecordPage, Summary
from plyground_clients.analysis.outcomes import Outcomes
from plyground_clients.analysis.retrace import retrace, rules_of
from plyground_clients.archive.progress import progress
from plyground_clients.archive.search import matches, records

_SCHEMA = """
CREATE TABLE IF NOT EXISTS matches (id INTEGER PRIMARY KEY, name TEXT UNIQUE);
CREATE TABLE IF NOT EXISTS moves (
    position INTEGER, match INTEGER, seat INTEGER, move TEXT, PRIMARY KEY (position, match)
) WITHOUT ROWID;
"""
#: Raise it when the schema or the keys change.
_FORMAT = 1
#: Ctrl-C loses no more than this many matches of indexing.
_BATCH = 200


class Continuation(Outcomes):
    """A move, and how the matches went for whoever played it."""

    move: str
    #: The newest of those matches.
    example: str


def explore(
    server: Connection,
    play: Playthrough,
    filters: Filters,
    options: Mapping[str, Any],
) -> list[Continuation]:
    """The moves from `play`'s state, commonest first, in matches that fit and have the options."""
    listed = {each.match: each for each in matches(server, filters)}
    is_whole = filters == Filters(game=filters.game)

    def look_up(path: Path | str) -> list[tuple[str, int, str]]:
        with closing(sqlite3.connect(path, timeout=30)) as index:
            index.executescript(_SCHEMA)
            known = {name for (name,) in index.execute("SELECT name FROM matches")}
            if is_whole:
                _forget(index, known - listed.keys())
            _add(index, server, [match for match in listed if match not in known])
            query = (
                "SELECT name, seat, move FROM moves JOIN matches ON id = match WHERE position = ?"
            )
            return index.execute(query, [_key(play.game, play.state)]).fetchall()

    path = _file(server, f"{filters.game} {play.game.version}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        played = look_up(path)
    except (OSError, sqlite3.Error) as error:  # the answer does not depend on having a cache
        if not isinstance(error, sqlite3.OperationalError):  # it is damaged, rather than busy
            with suppress(OSError):
                path.unlink()
        played = look_up(":memory:")
    return _add_up(played, listed, play.game, options)


def _add_up(
    played: list[tuple[str, int, str]],
    listed: Mapping[str, Summary],
    game: Game[Any],
    options: Mapping[str, Any],
) -> list[Continuation]:
    chosen = {match: (seat, move) for match, seat, move in played}
    usual, found = type(game)().options, dict[str, Continuation]()
    for match, summary in listed.items():
        theirs = usual | summary.options
        if match in chosen and all(theirs.get(key) == game.options[key] for key in options):
            seat, move = chosen[match]
            found.setdefault(move, Continuation(move=move, example=match)).add(summary.result, seat)
    return sorted(found.values(), key=lambda each: (-each.games, each.move))


def _file(server: Connection, rules: str) -> Path:
    name = f"{_FORMAT} {server.call(Ping()).server} {rules}"
    return cache_folder() / "explorer" / f"{hashlib.sha256(name.encode()).hexdigest()[:24]}.db"


def _forget(index: sqlite3.Connection, gone: set[str]) -> None:
    if gone:
        with index:
            index.executemany("DELETE FROM matches WHERE name = ?", zip(gone))
            index.execute("DELETE FROM moves WHERE match NOT IN (SELECT id FROM matches)")


def _add(
    index: sqlite3.Connection,
    server: Connection,
    new: list[str],
) -> None:
    fetched = progress(records(server, new), "Matches indexed", len(new))
    while batch := {each.match: _moves(each) for each in islice(fetched, _BATCH)}:
        with index:
            for match, moves in batch.items():
                added = index.execute("INSERT OR IGNORE INTO matches (name) VALUES (?)", [match])
                if added.rowcount:  # or another process has just indexed it
                    rows = ((key, added.lastrowid, *move) for key, move in moves.items())
                    index.executemany("INSERT INTO moves VALUES (?, ?, ?, ?)", rows)


def _moves(record: RecordPage) -> dict[int, tuple[int, str]]:
    """The seat and move in each position, the first time that the match came to it."""
    moves: dict[int, tuple[int, str]] = {}
    with suppress(BadInput):  # by other rules than ours, it counts as far as it can be followed
        game = rules_of(record)
        play = Playthrough(game)
        if record.position is not None:
            play.state = game.read_imported_position(record.position)
        for _, seat, move in retrace(play, record):
            if seat != CHANCE:
                moves.setdefault(_key(game, play.state), (seat, move))
    return moves


def _key(game: Game[Any], state: Any) -> int:
    """A written position leaves out the way to it, so transpositions meet. A view may not."""
    if game.supplies("write_position"):
        text = game.write_position(state)
    else:
        text = json.dumps(game.view(state, None), sort_keys=True)
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), signed=True)
