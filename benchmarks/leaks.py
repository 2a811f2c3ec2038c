"""Whether a server gives back what it used, over 50,000 matches and 15,000 accounts.

    ./run bench leaks [--matches 50000]

Each wave brings new players and guests, who play short matches of tic-tac-toe: rated and not, with
rematches, spectators, chat and lost connections. Then they all leave. It fails unless the end is
near the start, which is taken after a first wave has filled the caches and the buffers.
"""

import argparse
import signal
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from support.hosts import Host, allow_sockets, on_disk, report
from support.throng import Client, Message, Throng

#: A wave has this many tables, each of which plays this many matches.
TABLES, ROUNDS = 100, 10
#: How far each figure may end above its start.
NEAR = 1.1


class Usage(NamedTuple):
    objects: int
    blocks: int
    megabytes: float
    #: The objects that a collection, made just before the count, has freed.
    garbage: int

    def __str__(self) -> str:
        return "{:,} objects, {:,} blocks, {:.1f} MB, {:,} of garbage".format(*self)


class Pair:
    """Two players, and a guest who watches some of their matches."""

    def __init__(self, players: Sequence[Client], spectator: Client, rated: bool) -> None:
        self.players, self.spectator, self._rated, self.match = players, spectator, rated, ""

    def create(self) -> None:
        clock = {"clock": (60, 1)} if self._rated else {}
        self.players[0].ask("create", self._join, game="tictactoe", rated=self._rated, **clock)

    def _join(self, reply: Message) -> None:
        self.match = reply.match
        self.players[1].ask("join", match=self.match)

    def rematch(self) -> None:
        for player in self.players:
            player.ask("rematch", match=self.match)

    def is_playing(self) -> bool:
        states = [player.state for player in self.players]
        return all(state and not state.result for state in states)

    def move(self, move: str) -> None:
        (mover,) = [player for player in self.players if player.state.legal]
        self.match = mover.state.match
        mover.ask("move", match=self.match, seq=mover.state.seq, move=move)

    def is_at(self, ply: int) -> bool:
        return all(each.state and each.state.ply == ply for each in self.players)


def play(throng: Throng, pairs: Sequence[Pair], number: int) -> None:
    """One match at each table. Most are resigned after two moves, and the first is played out."""
    for pair in pairs:
        pair.rematch() if number % 3 == 1 else pair.create()
    for ply, move in enumerate(["a1", "b1", "a2", "b2", "a3"][: 2 if number else 5]):
        for pair in pairs:
            throng.until(lambda: pair.is_playing() and pair.is_at(ply), "states")  # noqa: B023
            pair.move(move)
        throng.settle()
    for pair in pairs[number::5]:
        pair.spectator.ask("watch", match=pair.match)
        pair.spectator.ask("chat", match=pair.match, text="well played")
    throng.settle()
    for pair in pairs[number::ROUNDS] if number else ():
        pair.players[0].dial(pair.players[0].port)
    for pair in pairs if number else ():
        pair.players[0].ask("resign", match=pair.match)
    throng.settle()
    for pair in pairs:
        throng.until(lambda: all(p.state and p.state.result for p in pair.players), "results")  # noqa: B023


def wave(port: int) -> None:
    with Throng() as throng:
        named, guests = throng.gather([port] * TABLES), throng.gather([port] * 2 * TABLES, True)
        players, spectators = named + guests[:TABLES], guests[TABLES:]
        spectators[0].ask("lobby")
        pairs = [
            Pair(players[2 * index : 2 * index + 2], spectator, rated=2 * index < len(named))
            for index, spectator in enumerate(spectators)
        ]
        for number in range(ROUNDS):
            play(throng, pairs, number)


def usage(host: Host) -> Usage:
    time.sleep(1)  # for it to see that everyone has left
    host.process.send_signal(signal.SIGUSR1)
    megabytes = host.megabytes()
    objects, blocks, garbage = map(int, host.process.stdout.readline().split())
    return Usage(objects, blocks, megabytes, garbage)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=50_000)
    waves = max(1, parser.parse_args().matches // (TABLES * ROUNDS))
    allow_sockets(3 * TABLES)
    counted = [str(Path(__file__).parent / "support/counted.py")]
    with on_disk() as folder, Host(f"--db={folder}/a.db", program=counted) as host:
        report(f"fresh: {usage(host)}")
        wave(host.port)
        report(f"start: {(start := usage(host))}")
        for done in range(1, waves + 1):
            wave(host.port)
            if done % 5 == 0 or done == waves:
                report(f"{done * TABLES * ROUNDS:,} matches on: {(end := usage(host))}")
    if any(after > NEAR * before for before, after in zip(start[:3], end[:3], strict=True)):
        sys.exit("the server has not given back what it used")


if __name__ == "__main__":
    main()
