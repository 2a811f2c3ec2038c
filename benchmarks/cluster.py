"""What a move costs with one node and with two, and how soon a lost node's matches are adopted.

    ./run bench cluster [--moving 1000] [--seconds 10] [--matches 3000]

The matches are rated and timed Othello at a move a second, and a new one begins as each ends. With
two nodes, each owns half of them, and every match has a player on each. It needs PostgreSQL and
Redis, which it starts on loopback.
"""

import argparse
import gc
import signal
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from redis import Redis as Client
from support.hosts import Host, allow_sockets, cpu_seconds, on_disk, report, spread
from support.throng import Table, Throng

sys.path.insert(0, str(Path(__file__).parent.parent))
from tests.services import Missing, Postgres, Redis

GAME, LENGTH = "othello", 60


def cost(
    title: str, throng: Throng, tables: Sequence[Table], seconds: float, pids: dict[str, int]
) -> None:
    """A busy server spends less on each move, since more of them share a commit."""

    def measure(play: Callable[[Sequence[Table], float], None]) -> str:
        before = {name: cpu_seconds(pid) for name, pid in pids.items()}
        play(tables, seconds)
        throng.settle()
        scale = 1e6 / len(throng.latencies)
        spent = (f"{name} {(cpu_seconds(pids[name]) - before[name]) * scale:.0f}" for name in pids)
        return f"µs of CPU a move: {', '.join(spent)}"

    report(f"{title}, paced: {measure(throng.play)}; {spread(throng.latencies)}")
    report(f"{title}, flat out: {measure(throng.rush)}")


def alone(title: str, db: str, moving: int, seconds: float, others: dict[str, int]) -> None:
    with Throng() as throng, Host(f"--db={db}") as host:
        tables = throng.seat([host.port] * 2 * moving, GAME, LENGTH)
        cost(title, throng, tables, seconds, {"server": host.pid, **others})


def lose(
    throng: Throng, tables: Sequence[Table], victim: Host, heir: Host, how: signal.Signals
) -> None:
    """The victim owns these matches. Its clients all dial the heir at once."""
    clients = [each for each in throng.clients if each.port == victim.port]
    throng.play(tables[:500], 1)  # so that it is lost with moves in its hands
    began = time.monotonic()
    victim.process.send_signal(how)
    for client in clients:
        client.dial(heir.port)
    throng.await_states(clients)  # which only an owner can send
    adopted = time.monotonic() - began
    for table in tables:
        table.order(0.0)
    throng.settle()
    report(
        f"{how.name} of a node with {len(tables):,} matches and {len(clients):,} clients: all have "
        f"their states after {adopted:.1f} s, and have moved after {time.monotonic() - began:.1f} s"
    )


def together(postgres: Postgres, redis: Redis, moving: int, seconds: float, matches: int) -> None:
    flags = f"--db={postgres.new_database()}", f"--redis={redis.url}"
    services = {"PostgreSQL": postgres.process.pid, "Redis": redis.process.pid}
    with Throng() as throng, Host(*flags) as east, Host(*flags) as west:
        empty = west.megabytes()
        ports = [east.port, west.port, west.port, east.port]
        tables = throng.seat(ports * (moving // 2), GAME, LENGTH)
        pids = {"one node": east.pid, "the other": west.pid, **services}
        cost("two nodes", throng, tables, seconds, pids)
        with Host(*flags) as north:
            cost("and a third", throng, tables, seconds / 2, {"with no clients": north.pid})
            north.process.terminate()
            north.process.wait(60)
        # A match is with the node of its creator, who is a table's first player.
        more = throng.seat(ports[:2] * max(0, matches - moving // 2), GAME, LENGTH)
        lose(throng, tables[::2] + more, east, west, signal.SIGKILL)
        sent = published(redis)
        with Host(*flags) as north:
            report(
                f"a node that joins {len(throng.clients):,} clients in {len(tables + more):,} "
                f"matches is sent {(published(redis) - sent) / 1e6:.1f} MB, and takes "
                f"{north.megabytes() - empty:.0f} MB more than an empty one"
            )
            lose(throng, tables + more, west, north, signal.SIGSTOP)


def published(redis: Redis) -> int:
    with Client.from_url(redis.url) as client:
        return client.info("stats")["total_net_output_bytes"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moving", type=int, default=1000, help="matches while costs are measured")
    parser.add_argument("--seconds", type=float, default=10)
    parser.add_argument("--matches", type=int, default=3000, help="those of the node that dies")
    parser.add_argument("--only-two", action="store_true", help="leave out the lone servers")
    asked = parser.parse_args()
    allow_sockets(2 * (asked.matches + asked.moving))
    gc.disable()  # our own pauses would count against the server
    with Postgres(synced=True) as postgres, Redis() as redis, on_disk() as folder:
        if not asked.only_two:
            alone("SQLite", f"{folder}/a.db", asked.moving, asked.seconds, {})
            others = {"PostgreSQL": postgres.process.pid}
            alone("PostgreSQL", postgres.new_database(), asked.moving, asked.seconds, others)
        together(postgres, redis, asked.moving, asked.seconds, asked.matches)


if __name__ == "__main__":
    try:
        main()
    except Missing as missing:
        sys.exit(str(missing))
