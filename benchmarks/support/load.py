"""load.py PORT MATCHES WARM_UP SECONDS: keeps that many rated matches going with instant players.

Prints "go" when the warm-up ends, then each move's latency in seconds as a JSON list. It speaks
the protocol by hand, so that it takes little of the machine away from the server.
"""

import json
import random
import secrets
import selectors
import socket
import sys
import time
from typing import Any

import msgspec

from plyground.wire import Frames, frame

HELLO, CREATE, JOIN, MOVE = range(4)


class Message(msgspec.Struct):
    t: str
    id: int | None = None
    match: str = ""
    seq: int = 0
    legal: tuple[str, ...] = ()
    result: Any = None
    message: str = ""


decode = msgspec.msgpack.Decoder(Message).decode


class Player:
    """A host creates each match and has its `guest` join it."""

    def __init__(self, port: int, latencies: list[float], guest: "Player | None" = None) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.frames, self.latencies, self.guest, self.moved = Frames(), latencies, guest, 0.0
        self.send(t="hello", id=HELLO, v=1, name=secrets.token_hex(8), bot=True)

    def send(self, **request: Any) -> None:
        self.socket.sendall(frame(request))

    def read(self) -> None:
        data = self.socket.recv(1 << 16)
        if not data:
            sys.exit("the server hung up")
        self.frames.feed(data)
        for message in map(decode, self.frames):
            if message.t == "error":
                sys.exit(message.message)
            elif message.legal:
                self.moved = time.perf_counter()
                move = random.choice(message.legal)
                self.send(t="move", id=MOVE, match=message.match, seq=message.seq, move=move)
            elif message.id == MOVE:
                self.latencies.append(time.perf_counter() - self.moved)
            elif self.guest and (message.id == HELLO or message.result):
                self.send(t="create", id=CREATE, game="tictactoe", rated=True)
            elif self.guest and message.id == CREATE:
                self.guest.send(t="join", id=JOIN, match=message.match)


def main(port: int, matches: int, warm_up: int, seconds: int) -> None:
    selector = selectors.DefaultSelector()
    latencies: list[float] = []
    for _ in range(matches):
        guest = Player(port, latencies)
        for player in (guest, Player(port, latencies, guest)):
            selector.register(player.socket, selectors.EVENT_READ, player)

    def play(duration: float) -> None:
        end = time.monotonic() + duration
        while time.monotonic() < end:
            for key, _ in selector.select(0.1):
                key.data.read()

    play(warm_up)
    latencies.clear()
    print("go", flush=True)
    play(seconds)
    print(json.dumps(latencies), flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
