import socket
import struct

import msgpack
import pytest

from plyground.protocol import Chat, Create, Join, Move, Ping, Said, Who
from tests.harness import PATIENCE, ServerProcess, eventually, next_event, refusal


def framed(body):
    body = body if isinstance(body, bytes) else msgpack.packb(body)
    return struct.pack(">I", len(body)) + body


class Raw:
    def __init__(self, server):
        self.socket = socket.create_connection(("127.0.0.1", server.port), PATIENCE)
        self.file = self.socket.makefile("rb")

    def read(self):
        header = self.file.read(4)
        return msgpack.unpackb(self.file.read(*struct.unpack(">I", header))) if header else None

    def ask(self, body):
        self.socket.sendall(framed(body))
        return self.read()


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    settings = "backlog = 65536\nchat_a_minute = 1000000\nrequests_a_minute = 1000000"
    with ServerProcess(tmp_path_factory.mktemp("tcp") / "server.db", settings) as server:
        yield server
    assert server.log.read_text() == ""


@pytest.mark.parametrize(
    ("body", "number", "words"),
    [
        (b"", None, "msgpack"),
        (b"\xc1", None, "msgpack"),
        (b"\x91" * 100_000 + b"\xc0", None, "msgpack"),
        (b"\xdd\xff\xff\xff\xff", None, "msgpack"),
        (b"\x81\xa1t\xa2\xff\xfe", None, "msgpack"),
        (msgpack.packb({"t": "ping", "id": 1}) + b"\x00", None, "msgpack"),
        (b"\x82\xa2id\x03\xa4text\xa2\xff\xfe", 3, "msgpack"),
        ([1, 2], None, "map"),
        ({"t": "ping"}, None, "`id`"),
        ({"t": "ping", "id": True}, None, "`id`"),
        ({"id": 4}, 4, "`t`"),
        ({"t": "pong", "id": 5}, 5, "did you mean 'ping'"),
        ({"t": "hello", "id": 6, "v": "1"}, 6, "`v`"),
        ({"t": "hello", "id": 7, "v": 1, "name": ["ann"]}, 7, "`name`"),
        ({"t": "join", "id": 8}, 8, "`match`"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_a_bad_frame_gets_a_clear_error_and_the_connection_goes_on(shared, body, number, words):
    raw = Raw(shared)
    error = raw.ask(body)
    assert (error["t"], error["code"], error["id"]) == ("error", "bad_request", number)
    assert words in error["message"]
    assert raw.ask({"t": "ping", "id": 9, "from the future": [1]})["t"] == "ok"


def test_an_oversized_frame_gets_an_error_and_no_other_connection_notices(shared):
    ann, bob = shared.connect(), shared.connect()
    match = ann.call(Create("tictactoe")).match
    bob.call(Join(match))
    raw = Raw(shared)
    padded = {"t": "ping", "id": 1, "pad": b""}
    padded["pad"] = b"x" * ((1 << 20) - len(msgpack.packb(padded)) - 3)
    assert len(msgpack.packb(padded)) == 1 << 20
    assert raw.ask(padded)["t"] == "ok"
    assert "over the limit" in raw.ask(b"x" * (3 << 20))["message"]
    assert raw.read() is None
    ann.call(Move(match, next_event(ann).seq, "b2"))
    assert [next_event(bob).ply, next_event(bob).ply] == [0, 1]


def test_a_browser_is_told_that_the_pages_have_another_port(shared):
    raw = Raw(shared)
    raw.socket.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
    answer = raw.file.read()
    assert answer.startswith(b"HTTP/1.1 400") and b"--web-port" in answer


def test_requests_may_be_split_anywhere_or_sent_together_behind_hello(shared):
    raw = Raw(shared)
    requests = [{"t": "hello", "id": 0, "v": 1, "name": None, "bot": None}]
    requests += [{"t": "history", "id": number} for number in range(1, 600)]
    stream = b"".join(map(framed, requests))
    for byte in range(40):
        raw.socket.sendall(stream[byte : byte + 1])
    raw.socket.sendall(stream[40:])
    replies = [raw.read() for _ in requests]
    assert sorted((each["id"], each["t"]) for each in replies) == [(n, "ok") for n in range(600)]


def test_a_client_that_never_reads_is_dropped_and_the_others_lose_nothing(shared):
    deaf, talker = Raw(shared), shared.connect()
    deaf.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    name = deaf.ask({"t": "hello", "id": 0, "v": 1})["name"]

    def gone():
        for _ in range(20):
            talker.call(Chat("🎲" * 500))
            assert next_event(talker, Said).text == "🎲" * 500
        return name not in [person.name for person in talker.call(Who()).players]

    eventually(gone)
    talker.call(Ping())


@pytest.mark.slow
def test_a_port_in_use_or_a_bad_setting_is_one_clear_message(shared, tmp_path):
    assert "cannot listen" in refusal("serve", "--port", shared.port)
    assert "'port' must be" in refusal("serve", "--port", 70000)
    (tmp_path / "bad.toml").write_text("grase = 5")
    assert "did you mean 'grace'" in refusal("serve", "--config", tmp_path / "bad.toml")
