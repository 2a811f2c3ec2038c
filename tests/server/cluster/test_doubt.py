"""The line to a real PostgreSQL breaks during a commit, and the client is still told the truth."""

import socket
import threading
from contextlib import suppress

import pytest

from plyground import Refused
from plyground.protocol import Create, Join, Move
from tests.harness import PATIENCE, ServerProcess, next_event


class Scissors:
    """A proxy that, once armed, cuts the first line to commit an event: before or after it does."""

    def __init__(self, port):
        self.target, self.lets_it_land, self.cuts = port, None, 0
        self.door = socket.create_server(("127.0.0.1", 0))
        self.port = self.door.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, far = (
                    self.door.accept()[0],
                    socket.create_connection(("127.0.0.1", self.target)),
                )
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink):
        has_event = False
        with suppress(OSError), source:
            while data := source.recv(1 << 16):
                has_event |= self.lets_it_land is not None and b'"moved"' in data
                if has_event and b"COMMIT" in data:
                    source.shutdown(socket.SHUT_RDWR)
                    if self.lets_it_land:
                        sink.sendall(data)
                    self.lets_it_land, self.cuts = None, self.cuts + 1
                    break
                sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_WR)


@pytest.mark.parametrize("lands", [True, False])
def test_a_move_is_acknowledged_if_and_only_if_its_commit_landed(postgres, tmp_path, lands):
    scissors = Scissors(postgres.port)
    url = postgres.new_database().replace(f":{postgres.port}/", f":{scissors.port}/")
    with scissors.door, ServerProcess(tmp_path / "node", url=f"{url}?sslmode=disable") as server:
        ann, bob = server.connect("ann"), server.connect("bob")
        match = ann.call(Create("tictactoe")).match
        bob.call(Join(match))
        move = Move(match, next_event(ann).seq, "a1")
        scissors.lets_it_land = lands
        error = ann.send(move).exception(PATIENCE)
        assert scissors.cuts == 1
        assert [each.move for each in ann.record(match).moves] == ["a1"] * lands
        assert (
            error is None if lands else isinstance(error, Refused) and error.code == "unavailable"
        )
        assert ann.call(move).seq == move.seq + 1
        assert next_event(bob, where=lambda state: state.legal).ply == 1
    assert "Traceback" not in server.log.read_text()
