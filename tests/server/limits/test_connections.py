"""Real sockets that come in crowds, stall, flood or never read."""

import resource
import socket
import ssl
import time
from contextlib import suppress

import psutil
import pytest
from wsproto import events

from plyground import Connection
from plyground.address import Local
from plyground.errors import Refused
from plyground.protocol import Chat, Create, History, Seek, Unseek, Who
from plyground.wire import frame
from tests.harness import ServerProcess, eventually, json_lines, next_event
from tests.server.limits.lines import Caller, web_port
from tests.server.web.visitors import Socket, Visitor, serving

UNCOUNTED = "requests_a_minute = 100_000_000\n"
COVERS = frame({"t": "games", "id": 1, "covers": True})
PAGE = b"GET /static/site.css HTTP/1.1\r\nHost: localhost\r\n\r\n"


@pytest.fixture(scope="module")
def hasty(tmp_path_factory):
    settings = UNCOUNTED + "hello_wait = 1\nstall = 0.5"
    with serving(tmp_path_factory.mktemp("hasty"), settings) as server:
        yield server
    assert server.log.read_text() == ""


def trickle(line):
    """Send a byte at a time until the server hangs up, which it must before they run out."""
    with pytest.raises(ConnectionError):
        for _ in range(600):
            line.sendall(b"a")
            time.sleep(0.05)


def test_those_who_never_sign_in_are_dropped_and_an_idle_bot_is_not(hasty):
    bot = Caller(hasty.port)
    bot.hello(bot=True)
    silent = [Caller(hasty.port), Caller(web_port(hasty))]
    pinging, web = Caller(hasty.port), Socket(hasty.pages)
    with pytest.raises((ConnectionError, AttributeError)):
        eventually(lambda: not pinging.ask("ping"))
    assert [each.read_to_the_end() for each in silent] == [b"", b""]
    assert web.event() is None
    assert bot.ask("ping")["t"] == "ok"


def test_half_a_frame_is_dropped_however_steadily_it_trickles(hasty):
    caller = Caller(hasty.port)
    caller.hello()
    caller.socket.sendall((5000).to_bytes(4))
    trickle(caller.socket)


def test_half_a_websocket_message_or_http_request_is_dropped_too(hasty):
    with Socket(hasty.pages) as web:
        web.call("hello", v=1)
        web.line.sendall(web.framing.send(events.Message("x" * 5000))[:20])
        trickle(web.line)
    page = Caller(web_port(hasty), first=PAGE)
    assert b"200" in page.file.readline()
    page.socket.sendall(b"GET /")
    trickle(page.socket)


def test_a_client_whose_frames_always_end_in_the_middle_of_a_packet_is_kept(hasty):
    caller, ping = Caller(hasty.port), frame({"t": "ping", "id": 1})
    caller.hello()
    caller.socket.sendall(ping[:5])
    for _ in range(25):
        time.sleep(0.05)
        caller.socket.sendall(ping[5:] + ping[:5])
        assert caller.read()["t"] == "ok"


def test_a_half_closed_socket_gets_all_its_replies(hasty):
    requests = [{"t": "hello", "id": 0, "v": 1}, {"t": "create", "id": 1, "game": "pig"}]
    requests += [{"t": "history", "id": number} for number in range(2, 100)]
    caller = Caller(hasty.port, first=b"".join(map(frame, requests)) + b"\0\0")
    caller.socket.shutdown(socket.SHUT_WR)
    replies = [each for each in iter(caller.read, None) if "id" in each]
    assert sorted((each["id"], each["t"]) for each in replies) == [(n, "ok") for n in range(100)]


def test_a_websocket_may_say_goodbye_in_the_same_breath_as_a_request(hasty):
    with Socket(hasty.pages) as web:
        last = [
            events.Message('{"t": "ping", "id": 1}'),
            events.Ping(),
            events.CloseConnection(1000),
        ]
        web.line.sendall(b"".join(map(web.framing.send, last)))
        *_, goodbye = iter(web.event, None)
        assert goodbye.code == 1000


@pytest.mark.parametrize("field", ['"\\ud800"', "NaN", "1" * 30, "[" * 50_000], ids=len)
def test_json_that_cannot_be_read_is_still_answered_by_its_id(hasty, field):
    with Socket(hasty.pages) as web:
        web.put(events.Message(f'{{"t": "chat", "id": 5, "text": {field}}}'))
        assert web.until(id=5)["code"] == "bad_request"


def test_msgpack_that_is_too_deep_to_skip_is_still_answered_by_its_id(hasty):
    body = b"\x83\xa1t\xa4ping\xa2id\x05\xa1x" + b"\x91" * 50_000 + b"\xc0"
    assert Caller(hasty.port, first=len(body).to_bytes(4) + body).read()["id"] == 5


def test_a_request_overtakes_a_flood_that_came_before_it(hasty):
    """The flood fits in one read, and its last word is the chat that the other is listening for."""
    flooder, other = Caller(hasty.port), Caller(hasty.port)
    flooder.hello(), other.hello()
    flood = frame({"t": "gamez", "id": 1}) * 3000 + frame({"t": "chat", "id": 2, "text": "last"})
    flooder.socket.sendall(flood)
    flooder.read()
    other.socket.sendall(frame({"t": "chat", "id": 3, "text": "first"}))
    said = (each["text"] for each in iter(other.read, None) if "text" in each)
    assert [next(said), next(said)] == ["first", "last"]


@pytest.mark.slow
def test_a_client_that_stops_reading_is_dropped_in_time_though_its_backlog_is_small(tmp_path):
    with serving(tmp_path, UNCOUNTED + "stall = 0.1\nbacklog = 1_000_000_000") as server:
        deaf, watcher = Caller(server.port, window=4096), server.connect()
        deaf.hello()

        def is_gone():
            with suppress(ConnectionError):
                deaf.socket.sendall(frame({"t": "games", "id": 1}) * 2)
            return deaf.welcome["name"] not in [each.name for each in watcher.call(Who()).players]

        eventually(is_gone)


@pytest.mark.slow
def test_half_a_tls_handshake_is_dropped(tmp_path):
    with serving(tmp_path, "tls_self_signed = true\nhello_wait = 0.5") as server:
        sent = ssl.MemoryBIO()
        with suppress(ssl.SSLWantReadError):
            ssl.create_default_context().wrap_bio(ssl.MemoryBIO(), sent, False, "a").do_handshake()
        half = sent.read()[:100]
        for caller in [Caller(port, first=half) for port in (server.port, web_port(server))]:
            assert caller.read_to_the_end() == b""


@pytest.mark.slow
@pytest.mark.parametrize("way", ["half frames", "unread replies", "unread pages"])
def test_all_connections_together_hold_only_so_much_memory(tmp_path, way):
    settings = UNCOUNTED + "buffers = 4_000_000\nstall = 600\nhello_wait = 600"
    with serving(tmp_path, settings) as server:
        big = frame({"t": "ping", "id": 1, "padding": "x" * 1_000_000})
        port, data, count = {
            "half frames": (server.port, big[:500_000], 200),
            "unread replies": (
                server.port,
                frame({"t": "hello", "id": 1, "v": 1}) + COVERS * 90,
                8,
            ),
            "unread pages": (web_port(server), PAGE * 2000, 4),
        }[way]
        innocent, process = Caller(server.port, "127.0.0.2"), psutil.Process(server.process.pid)
        innocent.hello(), innocent.ask("games", covers=True), Visitor(server.pages).read("/")
        innocent.socket.sendall(big[:-1])
        before, hoarders = process.memory_info().rss, []
        for _ in range(count):
            with suppress(ConnectionError):
                hoarders.append(Caller(port, first=data, window=4096))

        def are_mostly_cut():
            hoarders[:] = [each for each in hoarders if not each.is_cut()]
            return len(hoarders) <= min(8, count // 2)

        eventually(are_mostly_cut)
        assert process.memory_info().rss - before < 25_000_000
        innocent.socket.sendall(big[-1:])
        assert innocent.read()["t"] == "ok"
    assert server.log.read_text() == ""


@pytest.mark.slow
def test_connections_are_capped_by_address_and_in_all_but_the_operator_gets_in(tmp_path):
    settings = "spare_loopback = false\nconnections = 3\nconnections_an_address = 2"
    with serving(tmp_path, settings) as server:
        first, second, third = [Caller(server.port, "127.0.0.2") for _ in range(3)]
        assert [first.hello(), second.hello(), third.hello()] == ["ok", "ok", "rate_limited"]
        assert third.welcome["retry_after"] > 0
        assert third.read() is None
        other = Caller(server.port, "127.0.0.3")
        assert other.hello() == "ok"
        assert Caller(server.port, "127.0.0.4").hello() == "unavailable"
        page = Visitor(server.pages).ask("/")
        assert (page.status, page.getheader("Retry-After")) == (503, "5")
        assert Visitor(server.pages).ask("/metrics").status == 200
        with Socket(server.pages) as web:
            assert web.call("hello", v=1)["code"] == "unavailable"
        with Connection(Local(server.db)) as operator:
            match = operator.call(Create("tictactoe", seats=["house:random", "me"])).match
            assert next_event(operator, where=lambda state: state.ply == 1).match == match
        first.close(), second.close(), third.close()
        eventually(lambda: Caller(server.port, "127.0.0.2").hello() == "ok")
    assert server.log.read_text() == ""


@pytest.mark.slow
def test_running_out_of_file_descriptors_is_survived(tmp_path):
    with ServerProcess(tmp_path / "a.db") as server:
        ann = server.connect("ann")
        ann.call(History())
        resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, (60, 60))
        crowd = [Caller(server.port) for _ in range(200)]
        assert crowd[-1].read_to_the_end() == b""
        ann.call(Create("pig"))
        for caller in crowd:
            caller.close()
        eventually(lambda: psutil.Process(server.process.pid).num_fds() < 40)
        assert Caller(server.port).hello() == "ok"
    assert "Traceback" not in server.log.read_text()


@pytest.mark.slow
def test_frames_that_are_slow_to_decode_get_only_a_share_of_the_servers_time(tmp_path):
    with serving(tmp_path, "spare_loopback = false") as server, Socket(server.pages) as web:
        process, junk = psutil.Process(server.process.pid), "[" + "[]," * 340_000 + "[]]"
        web.call("hello", v=1)
        spent = []
        while not spent or time.monotonic() - spent[0][0] < 6:
            spent.append((time.monotonic(), sum(process.cpu_times()[:2])))
            web.put(events.Message(junk))
            assert web.receive()["code"] == "bad_request"
        # The first half second comes free, and reading from the socket is not counted.
        assert spent[-1][1] - spent[0][1] < 2


def test_pages_are_counted_by_address_and_say_how_long_to_wait(tmp_path):
    settings = "spare_loopback = false\nrequests_a_minute = 60\naddress_factor = 1"
    with serving(tmp_path, settings) as server:
        reader = Visitor(server.pages)
        refusal = eventually(lambda: (page := reader.ask("/api/history")).status != 200 and page)
        assert refusal.status == 429
        assert 0 < int(refusal.getheader("Retry-After")) <= 5
        assert b'"retry_after":' in refusal.body
        assert b"200" in Caller(web_port(server), "127.0.0.2", PAGE).file.readline()


@pytest.mark.slow
def test_our_clients_wait_as_they_are_told_in_order_and_without_hammering(tmp_path):
    settings = "spare_loopback = false\nrequests_a_minute = 3000\nchat_a_minute = 1"
    with serving(tmp_path, settings) as server:
        ann = server.connect("ann")
        ann.call(Chat("hello"))
        with pytest.raises(Refused, match="too many chat messages"):
            ann.call(Chat("again"))
        burst = [ann.send(History()) for _ in range(330)]
        seek, unseek = ann.send(Seek("pig")), ann.send(Unseek())
        assert all(each.result().matches == [] for each in burst)
        seek.result(), unseek.result()
        metrics = Visitor(server.pages).read("/metrics")
        (refused,) = [line.split()[-1] for line in metrics.splitlines() if "rate_limited" in line]
        assert 1 < float(refused) < 70


@pytest.mark.slow
def test_a_series_on_a_strict_server_slows_down_and_finishes(tmp_path):
    settings = "spare_loopback = false\nmatches_a_minute = 60\ninvitations_a_minute = 60"
    with ServerProcess(tmp_path / "a.db", settings) as server:
        series = ["match", "tictactoe", "random", "random", "--games", 64]
        assert json_lines(*series, "--server", server.address)[-1]["games"] == 64
