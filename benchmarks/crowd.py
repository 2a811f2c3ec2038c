"""One server with 10,000 connections in 5,000 live matches, then its death, then 1,000 spectators.

    ./run bench crowd [--matches 5000] [--moving 2500] [--seconds 30] [--spectators 1000]

The matches are rated and timed Othello, at every stage of the game, and a new one begins as each
ends. A move's time runs from when it was due until it has been acknowledged and both players have
the new state, so a stall counts against every move that it holds up.
"""

import argparse
import gc
import time
from collections.abc import Sequence

from support.hosts import Host, allow_sockets, cpu_seconds, on_disk, report, spread
from support.throng import Failed, Message, Table, Throng

GAME, LENGTH = "othello", 60


def play(throng: Throng, host: Host, tables: Sequence[Table], seconds: float) -> None:
    cpu, finished = cpu_seconds(host.pid), throng.finished
    throng.play(tables, seconds)
    throng.settle()
    cpu, moves = cpu_seconds(host.pid) - cpu, len(throng.latencies)
    report(
        f"{moves:,} moves at {len(tables):,} a second, {throng.finished - finished:,} matches "
        f"replaced: {spread(throng.latencies)}; {cpu / moves * 1e6:.0f} µs of CPU a move, "
        f"{host.megabytes():.0f} MB"
    )


def crowd(db: str, matches: int, moving: int, seconds: float) -> None:
    with Throng() as throng:
        with Host(db) as host:
            began = time.monotonic()
            tables = throng.seat([host.port] * 2 * matches, GAME, LENGTH)
            report(
                f"{2 * matches:,} connections in {matches:,} matches, with "
                f"{len(throng.latencies):,} moves made in {time.monotonic() - began:.0f} s"
            )
            play(throng, host, tables[:moving], seconds)
            throng.play(tables[:moving], 1)
            died, owed = time.monotonic(), throng.owed
            host.process.kill()
        with Host(db) as host:
            listening = time.monotonic() - died
            players = [player for table in tables for player in table.players]
            for player in players:
                player.dial(host.port)
            # A table is ready only when both players have the last state that either was told of.
            for table in tables:
                throng.until(lambda: table.ready, "acknowledged moves")  # noqa: B023
            report(
                f"SIGKILL with {owed} moves on their way: listening after {listening:.1f} s, and "
                f"all have their states after {time.monotonic() - died:.1f} s, with nothing lost"
            )
            play(throng, host, tables[-moving:], seconds / 3)
            throng.play(tables[-moving:], 1)
            began = time.monotonic()
            host.process.terminate()
            status = host.process.wait(60)
            report(f"SIGTERM: exit {status} after {time.monotonic() - began:.1f} s")


def stadium(db: str, spectators: int) -> None:
    """Five moves a second, each timed until the last spectator has it."""
    with Throng() as throng, Host(db) as host:
        (table,) = throng.seat([host.port] * 2, GAME, 3)
        match, seen = table.match, []

        def see(state: Message) -> None:
            seen.append(state.seq)

        for spectator in throng.gather([host.port] * spectators, guests=True):
            spectator.on_state = see
            spectator.ask("watch", match=match)
        throng.until(lambda: len(seen) >= spectators and not throng.unanswered, "states")
        throng.latencies.clear()
        began, cpu, latencies = time.perf_counter(), cpu_seconds(host.pid), []
        while table.match == match:
            seen.clear()
            due = began + len(latencies) / 5
            time.sleep(max(0.0, due - time.perf_counter()))
            table.order(due)
            throng.until(lambda: len(seen) >= spectators and not throng.owed, "states")
            latencies.append(time.perf_counter() - due)
            if len(seen) > spectators or len(set(seen)) > 1:
                raise Failed("the spectators were not all sent the same one state")
        each = (cpu_seconds(host.pid) - cpu) / len(latencies) / spectators
        report(
            f"{len(latencies)} moves reach all of {spectators:,} spectators: {spread(latencies)}; "
            f"{each * 1e6:.0f} µs of CPU a spectator"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=5000)
    parser.add_argument("--moving", type=int, help="matches with a move a second; half of them")
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--spectators", type=int, default=1000)
    asked = parser.parse_args()
    allow_sockets(max(2 * asked.matches, asked.spectators))
    gc.disable()  # our own pauses would count against the server
    with on_disk() as folder:
        if asked.matches:
            moving = asked.moving or asked.matches // 2
            crowd(f"--db={folder}/crowd.db", asked.matches, moving, asked.seconds)
        if asked.spectators:
            stadium(f"--db={folder}/stadium.db", asked.spectators)


if __name__ == "__main__":
    main()
