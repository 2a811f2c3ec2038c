import socket
import threading

import pytest

from plyground import BadInput, Connection, Disconnected, Dropped, Refused, Resumed
from plyground.address import Local, Remote
from plyground.protocol import Chat, Create, Join, Ping
from plyground.tokens import token_for
from tests.harness import next_event


def test_a_names_token_is_saved_for_its_owner_alone_and_used_again(server, home, monkeypatch):
    assert server.connect("Ann").name == server.connect("ann").name == "Ann"
    with Connection(Local.parse(str(server.db)), "ann") as by_database:
        assert (by_database.name, by_database.operator) == ("Ann", True)
    (saved,) = (home / "tokens").glob("*.json")
    assert saved.stat().st_mode & 0o077 == 0
    monkeypatch.setenv("PLYGROUND_HOME", str(home / "elsewhere"))
    with pytest.raises(Refused, match="taken"):
        server.connect("ann")


@pytest.mark.slow
def test_a_guest_who_reconnects_is_the_same_guest_with_the_same_match(server):
    guest = server.connect(reconnect=True)
    name, match = guest.name, guest.call(Create("tictactoe")).match
    server.connect().call(Join(match))
    server.kill()
    assert not next_event(guest, Dropped).final
    with pytest.raises(Disconnected):
        guest.call(Ping())
    server.start()
    assert next_event(guest, Resumed).live == (match,)
    assert (guest.name, next_event(guest).seat) == (name, 0)


def test_events_end_quietly_on_close_and_loudly_on_a_loss(server):
    closed, lost = server.connect(), server.connect()
    with pytest.raises(BadInput, match="over the limit"):
        closed.call(Chat("x" * (1 << 20)))
    closed.close()
    assert list(closed) == []
    server.kill()
    with pytest.raises(Disconnected):
        list(lost)


def test_a_port_with_something_else_behind_it_is_named_as_such():
    with socket.create_server(("127.0.0.1", 0)) as listener:

        def answer():
            with listener.accept()[0] as line:
                line.recv(1000)
                line.sendall(b"HTTP/1.1 400 Bad Request\r\n\r\n")

        threading.Thread(target=answer).start()
        with pytest.raises(Disconnected, match="not a Plyground server"):
            Connection(Remote(*listener.getsockname()))


@pytest.mark.parametrize(
    ("text", "address"),
    [("club", ("club", 7474)), (" 127.0.0.1:80 ", ("127.0.0.1", 80)), ("[::1]:9", ("::1", 9))],
)
def test_an_address_is_read(text, address):
    assert Remote.parse(text) == Remote(*address)


@pytest.mark.parametrize("text", ["", ":7474", "club:0", "club:70000", "club:port", "tcp://club"])
def test_a_bad_address_is_refused(text):
    with pytest.raises(BadInput, match="HOST:PORT"):
        Remote.parse(text)


@pytest.mark.parametrize(
    ("link", "server"),
    [
        ("http://192.168.1.20:8080/", "192.168.1.20:7474"),
        ("https://club/match/abc", "tls://club:7474"),
        ("http://[::1]:8080", "[::1]:7474"),
    ],
)
def test_a_link_to_the_pages_is_answered_with_the_likely_server(link, server):
    with pytest.raises(BadInput) as refusal:
        Remote.parse(link)
    assert str(refusal.value).endswith(f" {server}")


def test_a_token_is_found_under_any_alias_of_its_server_and_no_other():
    token = token_for(["club:7474", "192.0.2.1:7474"], "ann")
    assert token_for(["192.0.2.1:7474"], "Ann") == token
    assert token_for(["club:7474", "192.0.2.2:7474"], "ann") == token
    assert token not in (token_for(["other:7474"], "ann"), token_for(["club:7474"], "bob"))
