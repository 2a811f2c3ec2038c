import time

import pytest
from wsproto import events

from plyground.protocol import Chat, Create, Join, Move, Who
from plyground.wire import MAX_FRAME
from plyground_plugins.games.tictactoe import TicTacToe
from tests.harness import ServerProcess, eventually, install_plugins, next_event
from tests.server.web.visitors import MARKUP, Socket, member, serving


class Careless(TicTacToe):
    def view(self, state, seat):
        return {"by square": [{(0, 1): "X"}]}


def online(connection):
    return [person.name for person in connection.call(Who()).players]


@pytest.mark.parametrize("as_json", [True, False])
def test_a_socket_plays_and_chats_with_a_tcp_client(site, as_json):
    tess = member(site, "tess")
    with Socket(site.pages, as_json) as web:
        assert web.opening.subprotocol == ("plyground.json" if as_json else None)
        assert web.call("hello", v=1, scenes=True)["guest"]
        match = tess.call(Create("tictactoe")).match
        web.call("join", match=match)
        state = next_event(tess, where=lambda state: state.match == match)
        tess.call(Move(match, state.seq, "b2", thought={"raw": b"\xff", 1: float("nan")}))
        state = web.until(t="state", movers=[1])
        assert state["scene"]["shapes"]
        assert web.call("move", match=match, seq=state["seq"], move="b2")["code"] == "illegal"
        assert web.call("move", match=match, seq=state["seq"], move="a1")["t"] == "ok"
        tess.call(Chat(MARKUP, match))
        assert web.until(text=MARKUP)


def test_requests_sent_together_with_hello_are_all_answered(site):
    with Socket(site.pages) as web:
        web.send("hello", v=1)
        for _ in range(600):
            web.send("ping")
        replies = [web.receive() for _ in range(601)]
    assert [(each["t"], each["id"]) for each in replies] == [("ok", n) for n in range(1, 602)]


@pytest.mark.parametrize(
    "message",
    ["", "{", "[]", '{"t": "ping", "id": 1e999}', f'{{"id": {10**30}}}', "[" * 50_000, b"\x80"],
    ids=lambda message: repr(message)[:20],
)
def test_a_bad_message_is_refused_and_the_socket_goes_on(site, message):
    with Socket(site.pages) as web:
        web.put(events.Message(message))
        assert web.receive()["code"] == "bad_request"
        assert web.call("ping")["t"] == "ok"


def test_a_message_may_come_in_fragments_with_a_ping_between(site):
    with Socket(site.pages) as web:
        web.put(events.Message('{"t": "ping", ', message_finished=False))
        web.put(events.Ping(b"there?"))
        web.put(events.Message('"id": 7}'))
        assert web.event() == events.Pong(b"there?")
        assert web.receive()["id"] == 7


@pytest.mark.parametrize("parts", [1, 64])
def test_a_message_over_the_limit_ends_the_socket_before_it_is_finished(site, parts):
    with Socket(site.pages) as web:
        for _ in range(parts):
            web.put(events.Message(" " * (MAX_FRAME // parts + 1), message_finished=False))
        assert "over the limit" in web.receive()["message"]
        assert web.event().code == 1009
        assert web.event() is None


def test_broken_framing_and_a_goodbye_are_both_answered_with_a_goodbye(site):
    with Socket(site.pages) as broken, Socket(site.pages) as polite:
        broken.line.sendall(b"\xff" * 20)
        polite.put(events.CloseConnection(1000))
        assert (broken.event().code, polite.event().code) == (1002, 1000)


def test_only_this_sites_pages_may_open_a_socket(site):
    own = site.pages.rstrip("/")
    for origin, host, status in [
        (own, None, None),
        ("http://elsewhere.example", None, 403),
        ("http://127.0.0.1:1", None, 403),
        ("null", None, 403),
        ("http://rebound.example", "rebound.example", 403),
        ("http://den.local:8080", "den.local:8080", None),
    ]:
        with Socket(site.pages, origin=origin, host=host) as web:
            assert getattr(web.opening, "status_code", None) == status, origin


def test_a_reader_that_falls_behind_is_dropped(site):
    tess = member(site, "tess")
    with Socket(site.pages) as web:
        name = web.call("hello", v=1)["name"]
        assert name in online(tess)

        def is_dropped():
            try:
                for _ in range(50):
                    web.send("games", covers=True)
            except OSError:
                return True
            return name not in online(tess)

        eventually(is_dropped)
        eventually(lambda: name not in online(tess))


@pytest.mark.slow
def test_a_view_with_keys_that_json_lacks_still_arrives(tmp_path):
    env = install_plugins(tmp_path, "careless", {"games": {"careless": f"{__name__}:Careless"}})
    with ServerProcess(tmp_path / "a.db", "web_port = 0", env) as site, Socket(site.pages) as web:
        web.call("hello", v=1)
        member(site, "tess").call(Join(web.call("create", game="careless")["match"]))
        assert web.until(t="state", movers=[0])["view"] == {"by square": [{"(0, 1)": "X"}]}


@pytest.mark.slow
def test_a_peer_that_stops_answering_pings_is_dropped_and_one_that_answers_is_kept(tmp_path):
    with serving(tmp_path, "web_ping = 1.5") as site, Socket(site.pages) as dead:
        gone = dead.call("hello", v=1)["name"]
        with Socket(site.pages) as alive:
            kept, began = alive.call("hello", v=1)["name"], time.monotonic()
            for _ in range(3):
                alive.put(alive.event().response())
            assert time.monotonic() - began > 3
            names = [each["name"] for each in alive.call("who")["players"]]
        assert kept in names
        assert gone not in names
