"""Thousands of clients on one thread, which take little of the machine away from the server.

A run ends with `Failed` at an error, a reply that is missing or comes twice, a hang-up, or a state
that contradicts what a player has been told before.
"""

import random
import secrets
import selectors
import socket
import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from itertools import count
from typing import Any

import msgspec

from plyground.wire import Frames, frame

#: Seconds that the server may stay silent while something is waited for.
PATIENCE = 30
#: Clients and matches are set up this many at a time.
BATCH = 500


class Failed(SystemExit):
    pass


class Message(msgspec.Struct, gc=False):
    t: str
    id: int | None = None
    match: str = ""
    seq: int = 0
    ply: int = 0
    view: msgspec.Raw = msgspec.Raw()
    legal: tuple[str, ...] = ()
    result: Any = None
    rematch: str | None = None
    live: tuple[str, ...] = ()
    token: str | None = None
    message: str = ""


decode = msgspec.msgpack.Decoder(Message).decode
Then = Callable[[Message], None]


def ignore(message: Message) -> None:
    pass


class Client:
    """Like `Connection`, it asks again for whatever was unanswered when it had to dial again."""

    def __init__(self, throng: "Throng", port: int, guest: bool = False) -> None:
        self._throng, self._numbers = throng, count(1)
        self._name, self._token = None if guest else secrets.token_hex(8), None
        self._asked: dict[int, tuple[bytes, Then]] = {}
        self.on_state: Then = ignore
        self.on_welcome: Then = ignore
        #: The newest since it last dialled.
        self.state: Message | None = None
        self.socket: socket.socket | None = None
        self.dial(port)

    def dial(self, port: int) -> None:
        self.hang_up()
        self.port, self._frames, self.state = port, Frames(), None
        self.socket = socket.socket()
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.setblocking(False)
        self.socket.connect_ex(("127.0.0.1", port))
        self._throng.selector.register(self.socket, selectors.EVENT_WRITE, self._greet)
        self._throng.unanswered += 1

    def hang_up(self) -> None:
        self.welcomed = False
        if self.socket:
            self._throng.selector.unregister(self.socket)
            self.socket.close()
            self.socket = None

    def ask(self, t: str, then: Then = ignore, **fields: object) -> None:
        number = next(self._numbers)
        self._asked[number] = (request := frame({"t": t, "id": number, **fields})), then
        self._throng.unanswered += 1
        if self.welcomed:
            self.socket.sendall(request)

    def _greet(self) -> None:
        self._throng.selector.modify(self.socket, selectors.EVENT_READ, self._read)
        hello = {"t": "hello", "id": 0, "v": 1, "name": self._name, "token": self._token}
        self.socket.sendall(frame({key: part for key, part in hello.items() if part is not None}))

    def _read(self) -> None:
        if not (data := self.socket.recv(1 << 16)):
            raise Failed("the server hung up")
        self._frames.feed(data)
        for message in map(decode, self._frames):
            if message.t == "state":
                self.state = message
                self.on_state(message)
            elif message.t == "ok":
                self._answered(message)
            elif message.t == "error":
                raise Failed(f"the server refused a request: {message.message}")

    def _answered(self, reply: Message) -> None:
        self._throng.unanswered -= 1
        if reply.id in self._asked:
            self._asked.pop(reply.id)[1](reply)
        elif self.welcomed:
            raise Failed(f"request {reply.id} was answered twice")
        else:
            self.welcomed, self._token = True, self._token or reply.token
            for request, _ in self._asked.values():
                self.socket.sendall(request)
            self.on_welcome(reply)


class Table:
    """Two players who move at random, and begin a new match whenever one ends.

    A move is done when it has been acknowledged and both players have the state after it.
    """

    def __init__(self, throng: "Throng", players: Sequence[Client], game: str) -> None:
        self._throng, self.players, self._game = throng, players, game
        #: When each move that is not yet done was due.
        self.due: deque[float] = deque()
        self._asking = self._moving = False
        for player in players:
            player.on_state, player.on_welcome = self._see, self._catch_up
        self._create()

    def order(self, due: float) -> None:
        self.due.append(due)
        self._throng.owed += 1
        self._go_on()

    @property
    def ready(self) -> bool:
        """Whether both players have the newest state, and nothing is on its way."""
        one, other = self.players[0].state, self.players[1].state
        if self._asking or one is None or other is None:
            return False
        return one.match == other.match == self.match and one.seq == other.seq == self._seq

    def _create(self) -> None:
        self.match, self._seq, self._view, self._asking = "", 0, None, True
        terms = {"game": self._game, "rated": True, "clock": (900, 10)}
        self.players[0].ask("create", self._join, key=secrets.token_hex(8), **terms)

    def _join(self, reply: Message) -> None:
        self.match = reply.match
        self.players[1].ask("join", self._answered, match=self.match)

    def _answered(self, reply: Message) -> None:
        self._asking = False
        if reply.seq > self._seq:
            self._seq, self._view = reply.seq, None
        self._go_on()

    def _see(self, state: Message) -> None:
        if state.match == self.match:
            if state.seq > self._seq or (state.seq == self._seq and self._view is None):
                self._seq, self._view = state.seq, state.view
            elif state.seq == self._seq and state.view != self._view:
                raise Failed(f"match {self.match} has a second position at seq {state.seq}")
            self._go_on()

    def _catch_up(self, welcome: Message) -> None:
        """A match that ended while a player was away is not sent again unasked."""
        if self._seq and self.match not in welcome.live:
            for player in self.players:
                if player.welcomed and player.state is None:
                    player.ask("watch", match=self.match)

    def _go_on(self) -> None:
        if not self.ready:
            return
        if self._moving:
            self._moving = False
            self._throng.latencies.append(time.perf_counter() - self.due.popleft())
            self._throng.owed -= 1
        if self.players[0].state.result:
            if self.players[0].state.result["reason"] != "rules":
                raise Failed(f"match {self.match} ended with {self.players[0].state.result}")
            self._throng.finished += 1
            self._create()
        elif self.due:
            mover = self.players[not self.players[0].state.legal]
            self._asking = self._moving = True
            move = self._throng.random.choice(mover.state.legal)
            mover.ask("move", self._answered, match=self.match, seq=self._seq, move=move)


class Throng:
    def __init__(self) -> None:
        self.selector, self.random = selectors.DefaultSelector(), random.Random(0)
        #: Requests without a reply, moves that are ordered and not done, and matches played out.
        self.unanswered = self.owed = self.finished = 0
        #: For each move that is done, the seconds since it was due.
        self.latencies: list[float] = []
        self.clients: list[Client] = []

    def __enter__(self) -> "Throng":
        return self

    def __exit__(self, *_: object) -> None:
        for key in list(self.selector.get_map().values()):
            key.fileobj.close()
        self.selector.close()

    def listen(self, seconds: float) -> bool:
        """Deal with what has arrived, or with the first to arrive. Tell whether there was any."""
        events = self.selector.select(seconds)
        for key, _ in events:
            key.data()
        return bool(events)

    def until(self, condition: Callable[[], object], what: str) -> None:
        while not condition():
            if not self.listen(PATIENCE):
                raise Failed(f"the server has been silent for {PATIENCE} s, and owes {what}")

    def settle(self) -> None:
        self.until(lambda: not (self.unanswered or self.owed), "replies or states")

    def await_states(self, clients: Iterable[Client]) -> None:
        for client in clients:
            self.until(lambda: client.state, "states")  # noqa: B023

    def gather(self, ports: Sequence[int], guests: bool = False) -> list[Client]:
        """A new account on each of these ports."""
        clients: list[Client] = []
        for start in range(0, len(ports), BATCH):
            clients += [Client(self, port, guests) for port in ports[start : start + BATCH]]
            self.settle()
        self.clients += clients
        return clients

    def seat(self, ports: Sequence[int], game: str, length: int) -> list[Table]:
        """A table for each two ports, with from 2 moves made up to a game's usual `length`."""
        players, tables = self.gather(ports), []
        for start in range(0, len(players), BATCH):
            for first in range(start, min(start + BATCH, len(players)), 2):
                tables.append(table := Table(self, players[first : first + 2], game))
                for _ in range(self.random.randrange(2, length)):
                    table.order(0.0)
            self.settle()
        return tables

    def rush(self, tables: Sequence[Table], moves: float) -> None:
        """Order so many moves at each table, to be made as fast as they can."""
        self.latencies.clear()
        for table in [*tables] * round(moves):
            table.order(0.0)

    def play(self, tables: Sequence[Table], seconds: float) -> None:
        """Order a move a second at each table, evenly spread, whether or not the last is done."""
        self.latencies.clear()
        began, gap = time.perf_counter(), 1 / len(tables)
        for number in range(round(seconds * len(tables))):
            due = began + number * gap
            while (wait := due - time.perf_counter()) > 0:
                self.listen(wait)
            tables[number % len(tables)].order(due)
            if number % 16 == 0:  # even if we are behind
                self.listen(0)
