"""What voiding a ladder's first result costs, and how long it keeps a live match waiting.

    ./run bench voiding [--matches 100000]

The matches are made up, all in one game among 500 players, so nearly every one is rated again. A
pair of players send a request every 20 ms, first on the idle server and then meanwhile.
"""

import argparse
import os
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

from plyground import Connection, Player, Result
from plyground.address import Local
from plyground.protocol import Create, Join, Move, Resign, Void
from plyground_server.match.events import Occupant, Opened
from plyground_server.match.transcript import Transcript
from plyground_server.rooms import new_id
from plyground_server.storage import people, results, rows, schema
from plyground_server.storage.database import open_database

PLAYERS = 500
PAUSE = 0.02


def fill(local: Local, count: int) -> None:
    rng, opened = Random(1), Opened("tictactoe", 1, {}, (None, None), rated=True)
    with open_database(local) as engine, engine.begin() as connection:
        for number in range(PLAYERS - 2):
            people.claim(connection, f"p{number}", None, False, False)
        accounts = connection.exec_driver_sql("SELECT id, name FROM accounts").all()
        field = [Occupant(key, Player(name)) for key, name in accounts if ":" not in name]
        batch = []
        for number in range(count):
            match = Transcript(number=number, id=new_id(), opened=opened, started=0.0)
            match.occupants = tuple(rng.sample(field, 2))
            match.players = tuple(each.player for each in match.occupants)
            match.result = Result(rng.choice([(1, 0), (0, 1), (0.5, 0.5)]), "rules")
            batch.append((match, 0.0))
        rows.insert(connection, schema.matches, [(m.number, m.id, None) for m, _ in batch])
        results.record(connection, batch)


def waits(players: list[Connection], is_over: Callable[[], bool]) -> list[float]:
    """The milliseconds that each request took to be committed."""
    found = []

    def timed(player: Connection, request: Create | Join | Move) -> Any:
        time.sleep(PAUSE)
        began = time.perf_counter()
        reply = player.call(request)
        found.append((time.perf_counter() - began) * 1000)
        return reply

    while not is_over():
        match, seq = timed(players[0], Create("tictactoe")).match, 2
        timed(players[1], Join(match))
        for ply, move in enumerate(["a1", "b1", "a2", "b2", "a3"]):
            seq = timed(players[ply % 2], Move(match, seq, move)).seq
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100_000)
    count = parser.parse_args().matches
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PLYGROUND_HOME"] = folder
        local = Local(Path(folder) / "ladder.db")
        with Connection(local, "ann") as ann, Connection(local, "bob") as bob:
            first = ann.call(Create("tictactoe", rated=True)).match
            bob.call(Join(first))
            ann.call(Resign(first))
        while local.notice():
            time.sleep(0.1)
        fill(local, count)
        with Connection(local, "ann") as ann, Connection(local, "bob") as bob:
            end = time.monotonic() + 3
            idle = waits([ann, bob], lambda: time.monotonic() > end)
            began, voiding = time.perf_counter(), ann.send(Void(first))
            busy = waits([ann, bob], voiding.done)
            seconds = time.perf_counter() - began
        while local.notice():
            time.sleep(0.1)
    print(f"{voiding.result().matches:,} of {count:,} matches rated again in {seconds:.1f} s")
    for name, found in (("idle", idle), ("meanwhile", busy)):
        print(f"  {name}: median {statistics.median(found):.1f} ms, longest {max(found):.0f} ms")


if __name__ == "__main__":
    main()
