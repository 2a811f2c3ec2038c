"""How long a page of history takes over TCP, beside a plain SQL query on the same database.

    ./run bench history [--matches 100000 1000000] [--postgres]

The matches are made up, and stored by the server's own code without their moves. They span five
years, and a few house bots play in half of them, so that some players have very many. With
--postgres they are copied into a PostgreSQL that is started here, and searched there.
"""

import argparse
import itertools
import os
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from random import Random
from typing import Any

from plyground import Connection, Player, Result
from plyground.address import Local, Remote
from plyground.protocol import History, Origin, Tally
from plyground_server.match.events import Occupant, Opened
from plyground_server.match.transcript import Transcript
from plyground_server.rooms import new_id
from plyground_server.storage import backups, results, rows, schema
from plyground_server.storage.database import look_at, open_database

DAY = 86400
YEAR = 365 * DAY
NOW = time.time()
GAMES = {"checkers": 50, "othello": 30, "tictactoe": 15, "kuhn": 4, "rps": 1}
ENDINGS = {"rules": 700, "resign": 250, "timeout": 45, "abandoned": 4, "agreement": 1}
#: Each filter is left out, or given a common or a rare value, in every combination.
FILTERS: list[list[dict[str, Any]]] = [
    [{"player": "bot0"}, {"player": "p77"}, {"player": "bot0", "opponent": "bot1"}],
    [{"game": "checkers"}, {"game": "rps"}],
    [{"result": "win"}, {"result": "draw"}],
    [{"ending": "rules"}, {"ending": "agreement"}],
    [{"since": NOW - 5 * YEAR, "until": NOW - 4.9 * YEAR}],
]
PLAIN = """
    SELECT serial FROM results JOIN players ON result = serial
    WHERE folded = 'p77' AND game = 'rps' AND reason = 'agreement' ORDER BY serial DESC LIMIT 50
"""


def made_up(number: int, when: float, rng: Random) -> Transcript:
    names: set[str] = set()
    while len(names) < 2:
        names.add(f"bot{rng.randrange(3)}" if rng.random() < 0.3 else f"p{rng.randrange(5000)}")
    game, ending = (rng.choices(list(of), list(of.values()))[0] for of in (GAMES, ENDINGS))
    opened = Opened(game, 1, {}, (None, None), private=rng.random() < 0.05, origin=Origin())
    match = Transcript(number=number, id=new_id(), opened=opened, started=when)
    match.names = tuple(rng.sample(sorted(names), 2))
    match.occupants = tuple(Occupant(0, Player(name)) for name in match.names)
    match.result = Result(rng.choices([(1, 0), (0, 1), (0.5, 0.5)], [5, 4, 1])[0], ending)
    return match


def fill(local: Local, count: int) -> None:
    rng = Random(1)
    with open_database(local) as engine:
        for start in range(0, count, 20_000):
            numbers = range(start, min(count, start + 20_000))
            times = [NOW - DAY * (1 + 5 * 365 * (count - number) // count) for number in numbers]
            batch = [(made_up(n, when, rng), when) for n, when in zip(numbers, times, strict=True)]
            with engine.begin() as connection:
                connection.exec_driver_sql("PRAGMA cache_size = -500000")
                rows.insert(connection, schema.matches, [(m.number, m.id, None) for m, _ in batch])
                results.record(connection, batch)


def milliseconds(call: Any, *arguments: Any) -> float:
    times = []
    for _ in range(3):
        began = time.perf_counter()
        call(*arguments)
        times.append((time.perf_counter() - began) * 1000)
    return statistics.median(times)


def moved_to_postgres(file: Local, exits: ExitStack) -> Local:
    sys.path.insert(0, str(Path(__file__).parent.parent))
    from tests.services import Postgres

    local = Local.parse(exits.enter_context(Postgres(synced=True)).new_database())
    began = time.perf_counter()
    copied = sum(backups.copy(file, local).values())
    print(f"{copied:,} rows copied and verified in {time.perf_counter() - began:.0f} s")
    return local


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, nargs="+", default=[100_000, 1_000_000])
    parser.add_argument("--postgres", action="store_true")
    arguments = parser.parse_args()
    mixes = itertools.product(*([{}, *values] for values in FILTERS))
    searches = [{key: value for part in mix for key, value in part.items()} for mix in mixes]
    for count in arguments.matches:
        with tempfile.TemporaryDirectory() as folder, ExitStack() as exits:
            os.environ["PLYGROUND_HOME"] = folder
            local = Local(Path(folder) / "history.db")
            fill(local, count)
            if arguments.postgres:
                local = moved_to_postgres(local, exits)
            with Connection(local):  # starts the server; the searcher is an ordinary player
                notice = local.notice()
                with Connection(Remote(notice.host, notice.port)) as server:
                    pages = [
                        (milliseconds(server.call, History(**each)), each) for each in searches
                    ]
                    record = milliseconds(server.call, Tally(player="bot0"))
            with look_at(local) as database:
                plain = milliseconds(lambda: database.exec_driver_sql(PLAIN).all())
            while local.notice():
                time.sleep(0.1)
        slowest, filters = max(pages, key=lambda page: page[0])
        median = statistics.median(ms for ms, _ in pages)
        print(f"{count:,} matches, {len(pages)} searches: median {median:.1f} ms")
        print(f"  slowest {slowest:.1f} ms, for {filters}")
        print(f"  plain SQL for a rare mix {plain:.0f} ms, {plain / slowest:.1f} times the slowest")
        print(f"  the busiest player's record {record:.1f} ms", flush=True)


if __name__ == "__main__":
    main()
