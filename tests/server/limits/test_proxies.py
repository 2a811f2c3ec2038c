import shutil
import socket
import ssl
import subprocess
from ipaddress import ip_address
from random import Random

import pytest

from plyground.errors import BadInput
from plyground_server.limits.proxies import Proxies, read_header
from plyground_server.settings import Settings
from tests.server.limits.lines import Caller
from tests.server.web.visitors import Socket, serving

V1 = b"PROXY TCP4 192.0.2.1 192.0.2.9 1000 7474\r\n"
V2 = b"\r\n\r\n\0\r\nQUIT\n"
V2_SIX = V2 + b"\x21\x21\0\x24" + ip_address("2001:db8::1").packed * 2 + b"\0\1\0\2"
HEADERS = {
    V1: "192.0.2.1",
    b"PROXY UNKNOWN\r\n": None,
    V2_SIX: "2001:db8::1",
    V2 + b"\x20\0\0\0": None,
}
BEHIND = 'proxies = ["127.0.0.1"]\nproxy_protocol = true\naccounts_an_hour = 1\n'


@pytest.mark.parametrize(("header", "host"), HEADERS.items())
def test_a_header_is_read_however_it_is_split(header, host):
    assert [read_header(header[:end]) for end in range(len(header))] == [None] * len(header)
    assert read_header(header + b"rest") == (host, len(header))


def test_a_spoilt_header_names_a_real_address_or_is_refused():
    rng, refused = Random(1), 0
    for _ in range(3000):
        header = bytearray(rng.choice(list(HEADERS)))
        header[rng.randrange(len(header))] = rng.randrange(256)
        try:
            host, _ = read_header(bytes(header) + b"x" * 200) or (None, 0)
        except ValueError:
            refused += 1
        else:
            assert host is None or ip_address(host)
    assert refused > 300


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("10.0.0.1", "192.0.2.1", "192.0.2.1"),
        ("10.0.0.1", "198.51.100.1, 192.0.2.1", "192.0.2.1"),
        ("10.0.0.1", "198.51.100.1, 192.0.2.1:80, 10.0.0.2", "192.0.2.1"),
        ("10.0.0.1", "[2001:db8::1]:80", "2001:db8::1"),
        ("10.0.0.1", "192.0.2.1, unknown", "10.0.0.1"),
        ("192.0.2.7", "127.0.0.1", "192.0.2.7"),
    ],
)
def test_a_forwarded_address_is_believed_only_as_far_as_the_proxies_reach(peer, forwarded, client):
    assert Proxies(("10.0.0.0/24",)).client(peer, forwarded) == client


def test_a_proxy_must_be_named_by_its_address():
    with pytest.raises(BadInput, match="not an IP address"):
        Settings(proxies=("balancer",))
    with pytest.raises(BadInput, match="needs `proxies`"):
        Settings(proxy_protocol=True)


def test_behind_a_proxy_each_client_is_counted_and_loopback_is_not_spared(tmp_path):
    with serving(tmp_path, BEHIND) as server:
        port = server.port
        assert [Caller(port, first=V1).hello() for _ in range(2)] == ["ok", "rate_limited"]
        assert [Caller(port).hello() for _ in range(2)] == ["ok", "rate_limited"]
        piecemeal = Caller(port, first=V2_SIX[:3])
        Caller(port).ask("ping")
        piecemeal.socket.sendall(V2_SIX[3:])
        assert piecemeal.hello() == "ok"
        assert Caller(port, first=b"PROXY TCP4 nonsense\r\n").read_to_the_end() == b""
        assert "over the limit" in Caller(port, "127.0.0.2", V1).read()["message"]
        for host, expected in [("192.0.2.1", "error"), ("192.0.2.2", "ok"), ("192.0.2.2", "error")]:
            with Socket(server.pages, forwarded=f"198.51.100.1, {host}") as web:
                assert web.call("hello", v=1)["t"] == expected
    assert server.log.read_text() == ""


@pytest.mark.slow
def test_a_proxy_that_nobody_named_is_not_believed_and_is_not_spared(tmp_path):
    with serving(tmp_path, "accounts_an_hour = 1") as server:
        for host, expected in [("192.0.2.1", "ok"), ("192.0.2.2", "error"), (None, "ok")]:
            with Socket(server.pages, forwarded=host) as web:
                assert web.call("hello", v=1)["t"] == expected


@pytest.mark.slow
@pytest.mark.parametrize(("version", "tls"), [("send-proxy", False), ("send-proxy-v2", True)])
def test_haproxy_passes_on_who_is_calling(tmp_path, version, tls):
    program = shutil.which("haproxy") or shutil.which("/usr/sbin/haproxy")
    if not program:
        pytest.skip("haproxy is not installed")
    settings = BEHIND + "tls_self_signed = true" * tls
    with serving(tmp_path, settings) as server, socket.create_server(("127.0.0.1", 0)) as front:
        config = tmp_path / "haproxy.cfg"
        config.write_text(
            "global\n maxconn 50\nlisten games\n mode tcp\n"
            " timeout connect 5s\n timeout client 1m\n timeout server 1m\n"
            f" bind fd@0\n server one 127.0.0.1:{server.port} {version}\n"
        )
        unchecked = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        unchecked.check_hostname, unchecked.verify_mode = False, ssl.CERT_NONE

        def hello(source):
            caller = Caller(front.getsockname()[1], source)
            if tls:
                caller.socket = unchecked.wrap_socket(caller.socket)
                caller.file = caller.socket.makefile("rb")
            return caller.hello()

        # It refuses a socket whose number is high, as ours may be.
        with subprocess.Popen([program, "-db", "-f", config], stdin=front) as haproxy:
            try:
                answers = [hello(f"127.0.0.{last}") for last in (2, 2, 3)]
            finally:
                haproxy.kill()
    assert answers == ["ok", "rate_limited", "ok"]
