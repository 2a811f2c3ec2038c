"""Sends spoilt frames to a server that it starts on loopback, while two players play there.

    ./run bench fuzz [--frames 100000] [--seed 1] [--db URL_OF_AN_EMPTY_DATABASE]

It fails if the server dies or logs a warning, if a frame gets no reply or two, if a reply has the
wrong id, or if the players notice. The limits are raised, so that the frames reach the handlers.
"""

import argparse
import json
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from typing import Any
from urllib.parse import urlsplit

import msgpack
from support.mutants import KINDS, Frame, Mutants
from wsproto import ConnectionType, WSConnection, events

from plyground import Connection, Dropped
from plyground.address import Local
from plyground.protocol import Create, Join, Move, State
from plyground.wire import Frames

SETTINGS = """
web_port = 0
log_level = "warning"
advertise = false
house = []
solver_time = 0.1
hello_wait = 3600
web_ping = 3600
requests_a_minute = 1_000_000_000
chat_a_minute = 1_000_000_000
seeks_each = 1000
"""
CARRIERS = ("tcp", "tcp", "msgpack", "json")
NAMES = [f"fuzz{number}" for number in range(4)]
#: The operator's frames name these accounts, and never the players' match.
VICTIMS = [f"victim{number}" for number in range(8)]
#: Not `share`, which opens ports, nor `promote`, which would let the others send that.
FOR_OPERATOR = ["import", "prune", "annotate", "create", "organise", "history", "tally", "accounts"]
FOR_OPERATOR += ["issue", "mute", "kick", "ban", "rename", "remove", "reset", "halt", "void"]
PATIENCE = 60


class Fault(Exception):
    pass


class Line:
    """A connection by TCP, or by a WebSocket in `msgpack` or `json`."""

    def __init__(self, ports: tuple[int, int], carrier: str) -> None:
        self.carrier, self._frames, self._parts = carrier, Frames(), []
        self.socket = socket.create_connection(("127.0.0.1", ports[carrier != "tcp"]), PATIENCE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if carrier != "tcp":
            self._web = WSConnection(ConnectionType.CLIENT)
            offers = ["plyground.json"] * (carrier == "json")
            self.socket.sendall(self._web.send(events.Request("localhost", "/ws", [], [], offers)))
            while not next(self._web.events(), None):
                self._web.receive_data(self._more())

    def close(self) -> None:
        self.socket.close()

    def send(self, bodies: list[bytes]) -> None:
        self.socket.sendall(b"".join(map(self._wrap, bodies)))

    def _wrap(self, body: bytes) -> bytes:
        if self.carrier == "tcp":
            return len(body).to_bytes(4) + body
        data = body.decode(errors="ignore") if self.carrier == "json" else body
        return self._web.send(events.Message(data))

    def _more(self) -> bytes:
        if data := self.socket.recv(1 << 16):
            return data
        raise Fault("the server hung up")

    def receive(self) -> dict[str, Any]:
        while self.carrier == "tcp":
            if (body := self._frames.take()) is not None:
                return msgpack.unpackb(body, strict_map_key=False)
            self._frames.feed(self._more())
        parts = []
        while not (parts and parts[-1].message_finished):
            if isinstance(event := next(self._web.events(), None), events.Message):
                parts.append(event)
            elif event is None:
                self._web.receive_data(self._more())
        if self.carrier == "json":
            return json.loads("".join(part.data for part in parts))
        return msgpack.unpackb(b"".join(part.data for part in parts), strict_map_key=False)

    def ask(self, **request: Any) -> dict[str, Any]:
        """The next reply must be this request's, or an earlier frame has had two."""
        request["id"] = -12345
        self.send(
            [json.dumps(request).encode() if self.carrier == "json" else msgpack.packb(request)]
        )
        while (reply := self.receive())["t"] not in ("ok", "error"):
            pass
        if reply["id"] != request["id"]:
            raise Fault(f"a reply too many: {reply}")
        return reply


class Bystanders:
    """Two players whose rated games of checkers must go just as they play them."""

    def __init__(self, port: int, rng: Random) -> None:
        names = ("white bystander", "black bystander")
        self.players = [Connection(f"127.0.0.1:{port}", name, token=name * 2) for name in names]
        self.moves, self.slowest, self._rng = 0, 0.0, rng
        self._begin()

    def _begin(self) -> None:
        first, second = self.players
        terms = Create("checkers", seats=["me", f"@{second.name}"], rated=True)
        self.match, self._played = first.call(terms).match, []
        second.call(Join(self.match))
        self._look()

    def _look(self) -> None:
        self._states = [self._state(player) for player in self.players]
        if result := self._states[0].result:
            if result.reason != "rules":
                raise Fault(f"the players' match ended by {result}")
            self.check()
            self._begin()

    def _state(self, player: Connection) -> State:
        while not isinstance(event := player.event(PATIENCE), State):
            if event is None or isinstance(event, Dropped):
                raise Fault(f"a player was waiting for a state, and got {event}")
        if (event.match, event.ply) != (self.match, len(self._played)):
            raise Fault(f"a player got a state that no move of theirs caused: {event}")
        return event

    def move(self) -> None:
        (seat,) = self._states[0].movers
        state, began = self._states[seat], time.perf_counter()
        self._played.append(self._rng.choice(state.legal))
        self.players[seat].call(Move(self.match, state.seq, self._played[-1]))
        self.moves, self.slowest = self.moves + 1, max(self.slowest, time.perf_counter() - began)
        self._look()

    def check(self) -> None:
        if [each.move for each in self.players[0].record(self.match).moves] != self._played:
            raise Fault("the record of the players' match is not what they played")


class Fuzzer:
    def __init__(self, ports: tuple[int, int], operator: str, seed: int) -> None:
        self._ports, self._operator, self._rng = ports, operator, Random(seed)
        self.players = Bystanders(ports[0], Random(seed))
        with closing(Line(ports, "tcp")) as line:
            line.ask(t="hello", v=1)
            games = line.ask(t="games")["games"]
        self._theirs = Mutants(self._rng, games, NAMES)
        self._operators = Mutants(self._rng, games, VICTIMS)
        self.sent: Counter[str] = Counter()
        self.answers: Counter[str] = Counter()
        #: The types of request that have been answered `ok`.
        self.accepted: set[str] = set()

    def round(self) -> None:
        """A few connections come, take turns at sending frames, and go."""
        rng = self._rng
        self._theirs.learn({"match": self.players.match})
        callers = [
            (self._sign_in(name), self._theirs, list(KINDS)) for name in rng.sample(NAMES, 2)
        ]
        callers += [(line, mutants, ["move", "create", "join"]) for line, mutants, _ in callers[:1]]
        callers.append((self._dial(), self._theirs, [*KINDS, *["hello"] * 10]))
        operator = self._sign_in(rng.choice(["chief", *VICTIMS]), operator=self._operator)
        callers.append((operator, self._operators, FOR_OPERATOR))
        lines = {line for line, _, _ in callers}
        for _ in range(30):
            line, mutants, kinds = rng.choice([*callers, *callers[:2]])
            as_json = line.carrier == "json"
            frames = [mutants.frame(kinds, as_json) for _ in range(rng.choice([1, 4, 20]))]
            if line in lines and not self._exchange(line, mutants, frames):
                lines.remove(line)
                line.close()
        self._break_framing()
        self.players.move()
        for line in lines:
            with closing(line):
                self._exchange(line, self._theirs, [])

    def _dial(self) -> Line:
        return Line(self._ports, self._rng.choice(CARRIERS))

    def _sign_in(self, name: str, **fields: Any) -> Line:
        """As a guest, if the frames have locked that name out."""
        line = self._dial()
        if line.ask(t="hello", v=1, name=name, token=name * 4, scenes=True, **fields)["t"] != "ok":
            line.ask(t="hello", v=1, **fields)
        return line

    def _exchange(self, line: Line, mutants: Mutants, frames: list[Frame]) -> bool:
        """Check the replies. Tell whether the connection goes on, as it must unless told why."""
        ping = {"t": "ping", "id": -1}
        last = json.dumps(ping).encode() if line.carrier == "json" else msgpack.packb(ping)
        awaited = {frame.id: frame for frame in frames if frame.id is not None}
        awaited[-1], others = Frame(last, -1, "ping"), len(frames) - len(awaited)
        self.sent[line.carrier] += len(frames)
        with suppress(ConnectionError):  # it may have been sent away, which reading will tell
            line.send([*(frame.body for frame in frames), last])
        while awaited or others:
            try:
                message = line.receive()
            except TimeoutError:
                raise Fault(f"no reply with the id of {list(awaited.values())!r:.2000}") from None
            if message["t"] == "dismissed":
                return False
            if mutants is self._theirs or message["t"] == "ok":
                mutants.learn(message)
            if message["t"] not in ("ok", "error"):
                continue
            if frame := awaited.pop(message["id"], None):
                if message["t"] == "ok":
                    self.accepted.add(frame.kind)
            elif (others := others - 1) < 0:
                raise Fault(f"{message} answers none of {list(awaited.values())!r:.2000}")
            if message["id"] != -1:
                self.answers[message.get("code", "ok")] += 1
        return True

    def _break_framing(self) -> None:
        """Bytes that are no frame, WebSocket message or HTTP request. The server must hang up."""
        rng = self._rng
        for carrier in ("tcp", "json", "http"):
            junk = rng.choice([b"", b"\0\0", b"\x82", b"GET /", b"POST /session HTTP/1.1\r\n"])
            junk += rng.randbytes(rng.choice([1, 10, 300])) + rng.choice([b"", b"\r\n\r\n"])
            ports = (self._ports[1],) * 2 if carrier == "http" else self._ports
            line = Line(ports, carrier.replace("http", "tcp"))
            with closing(line), suppress(ConnectionError):
                line.socket.sendall(junk)
                line.socket.shutdown(socket.SHUT_WR)
                while line.socket.recv(1 << 16):
                    pass
            self.sent["unframed"] += 1


def fuzz(server: subprocess.Popen[str], db: str, frames: int, seed: int) -> None:
    port = int(server.stdout.readline().rpartition(":")[2])
    web_port = urlsplit(server.stdout.readline().split()[-1]).port
    line = Local.parse(db).dial()
    line.socket.close()
    fuzzer, began = Fuzzer((port, web_port), line.operator, seed), time.monotonic()
    while fuzzer.answers.total() < frames:
        fuzzer.round()
    players = fuzzer.players
    players.check()
    print(
        f"{fuzzer.sent.total():,} frames in {time.monotonic() - began:.0f} s: {dict(fuzzer.sent)}"
    )
    print(f"answers: {dict(fuzzer.answers.most_common())}")
    print(f"never accepted: {', '.join(sorted(KINDS.keys() - fuzzer.accepted)) or 'none'}")
    print(f"{players.moves} moves meanwhile, the slowest in {players.slowest * 1000:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--frames", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--db")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        config, log = Path(folder, "fuzz.toml"), Path(folder, "fuzz.log")
        config.write_text(SETTINGS)
        db, fault = asked.db or f"{folder}/fuzz.db", ""
        serve = [sys.executable, "-m", "plyground", "serve", "--host=127.0.0.1", "--port=0"]
        serve += [f"--db={db}", f"--config={config}"]
        with (
            log.open("w") as errors,
            subprocess.Popen(serve, stdout=subprocess.PIPE, stderr=errors, text=True) as server,
        ):
            try:
                fuzz(server, db, asked.frames, asked.seed)
            except (Fault, OSError) as error:
                fault = f"{error!r}\n"
            finally:
                fault += "" if server.poll() is None else "the server died\n"
                server.terminate()
        entries = log.read_text().splitlines(keepends=True)
        if fault := fault + "".join(each for each in entries if '"level":"info"' not in each):
            sys.exit(fault)
    print("no fault")


if __name__ == "__main__":
    main()
