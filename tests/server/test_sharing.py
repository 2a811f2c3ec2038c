import socket
from contextlib import closing

import pytest

from plyground import Connection, Disconnected, Refused
from plyground._common import nearby
from plyground.address import Local, Remote
from plyground.protocol import Share, Who
from tests import loopback_dns
from tests.harness import ServerProcess, eventually, next_event


@pytest.fixture
def operator(server):
    with Connection(Local.parse(str(server.db)), "ada") as connection:
        yield connection


def is_refused(address):
    try:
        Remote.parse(address).dial().socket.close()
    except Disconnected:
        return True
    return False


@pytest.mark.parametrize("stop", [Connection.close, lambda operator: operator.call(Share())])
def test_a_shared_port_leads_to_the_same_server_until_its_operator_stops(operator, stop):
    [address] = operator.call(Share(host="127.0.0.1", port=0)).addresses
    assert operator.call(Share(host="127.0.0.1", port=0)).addresses == [address]
    with Connection(address, "bob") as bob:
        assert [person.name for person in bob.call(Who()).players] == ["ada", "bob"]
        stop(operator)
        assert next_event(bob, object).final
    eventually(lambda: is_refused(address))


def test_a_port_that_is_taken_gives_way_to_a_free_one(operator):
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        taken = squatter.getsockname()[1]
        [address] = operator.call(Share(host="127.0.0.1", port=taken)).addresses
    assert Remote.parse(address).port != taken
    assert not is_refused(address)


def test_only_the_operator_may_share(server):
    with pytest.raises(Refused, match="only the operator"):
        server.connect("eve").call(Share(host="127.0.0.1", port=0))


def test_loopback_gets_no_mdns():
    assert nearby.responder("127.0.0.1") is None


@pytest.mark.slow
def test_a_server_is_found_while_it_runs_and_forgotten_when_it_stops(tmp_path, monkeypatch):
    loopback_dns.install(tmp_path, monkeypatch.setattr)
    reports = [{}]
    with closing(nearby.Search(reports.append)):
        with ServerProcess(tmp_path / "a.db", env=loopback_dns.environment(tmp_path)) as server:
            found = eventually(lambda: reports[-1])
            assert list(map(str, found.values())) == [server.address]
        eventually(lambda: not reports[-1])
