"""How long SIGTERM takes with many connections in live matches, with and without TLS.

Half of the players have a move on its way when the signal comes, and nobody hangs up.
"""

import argparse
import os
import resource
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from typing import Any

import msgspec
import psutil

from plyground.address import Remote
from plyground.wire import Frames, frame

#: Players who arrive together, and share their commits.
BATCH = 200


class Player:
    def __init__(self, line: socket.socket) -> None:
        self.line, self._frames = line, Frames()

    def send(self, t: str, **fields: object) -> None:
        self.line.sendall(frame({"t": t, "id": 1, **fields}))

    def messages(self) -> Iterator[Any]:
        while True:
            yield from map(msgspec.msgpack.decode, self._frames)
            if not (data := self.line.recv(1 << 16)):
                return
            self._frames.feed(data)

    def wait(self, kind: str) -> Any:
        found = next(each for each in self.messages() if each["t"] in (kind, "error"))
        assert found["t"] == kind, found
        return found


def seat(address: Remote, stack: ExitStack) -> list[tuple[Player, Any]]:
    """Start a batch of matches, and return each one's first mover with its state."""
    players = [Player(stack.enter_context(address.dial().socket)) for _ in range(BATCH)]
    for player in players:
        player.send("hello", v=1)
    for player in players:
        player.wait("ok")
    for first in players[::2]:
        first.send("create", game="tictactoe")
    for first, second in zip(players[::2], players[1::2], strict=True):
        second.send("join", match=first.wait("ok")["match"])
    return [(first, first.wait("state")) for first in players[::2]]


def measure(connections: int, tls: bool) -> str:
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        command = [sys.executable, "-m", "plyground", "serve", "--port=0", f"--db={folder}/a.db"]
        server = subprocess.Popen(
            command + ["--tls-self-signed"] * tls,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"PLYGROUND_LOG_LEVEL": "warning"},
        )
        stack.enter_context(server)
        stack.callback(server.kill)
        assert server.stdout
        address = Remote.parse([server.stdout.readline() for _ in range(1 + tls)][-1].split()[-1])
        movers = [each for _ in range(connections // BATCH) for each in seat(address, stack)]
        megabytes = psutil.Process(server.pid).memory_info().rss / 1e6
        for player, state in movers:
            player.send("move", match=state["match"], seq=state["seq"], move="b2")
        began = time.monotonic()
        server.terminate()
        status = server.wait(60)
        seconds, answered = time.monotonic() - began, 0
        for player, _ in movers:
            with suppress(OSError):
                answered += any(each["t"] == "ok" for each in player.messages())
    return (
        f"{'TLS' if tls else 'plain':5}  {2 * len(movers):,} connections  {megabytes:.0f} MB  "
        f"exit {status} after {seconds:.2f} s  {answered:,} of {len(movers):,} moves answered"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--connections", type=int, default=10_000)
    wanted = parser.parse_args().connections
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    for secure in (False, True):
        print(measure(wanted, secure), flush=True)
