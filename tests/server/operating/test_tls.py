import json
import signal
import socket
import ssl
import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from http.client import HTTPConnection, HTTPSConnection
from urllib.parse import urlsplit

import pytest
import trustme
from cryptography.hazmat.primitives import serialization

from plyground import BadInput, Connection, Dropped, Refused
from plyground._common import nearby
from plyground.address import Local, Remote
from plyground.protocol import Create, Hello, Move, Ping, Share, Who
from plyground.tls import fingerprint
from plyground.tokens import token_for
from plyground.wire import Frames, frame, read_message
from plyground_server.ports.certificate import Certificate, keep_self_signed
from tests import loopback_dns
from tests.harness import (
    PATIENCE,
    ServerProcess,
    customised,
    eventually,
    next_event,
    plyground,
    refusal,
)
from tests.proxy import SlowLine
from tests.server.web.visitors import Socket, dial, member, play, token

CA = trustme.CA()
PIN = "0f" * 32


def install(folder, issued):
    (folder / "chain.pem").write_bytes(b"".join(each.bytes() for each in issued.cert_chain_pems))
    issued.private_key_pem.write_to_path(folder / "key.pem")


def pin_of(issued):
    return fingerprint(ssl.PEM_cert_to_DER_cert(issued.cert_chain_pems[0].bytes().decode()))


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tls")
    CA.cert_pem.write_to_path(folder / "ca.pem")
    install(folder, CA.issue_cert("127.0.0.1"))
    files = f"tls_cert = '{folder}/chain.pem'\ntls_key = '{folder}/key.pem'"
    limits = "hello_wait = 1.5\nproxies = ['127.0.0.1']\nproxy_protocol = true"
    with ServerProcess(folder / "a.db", f"web_port = 0\n{limits}\n{files}") as server:
        server.folder, server.printed = folder, server.secure_address
        server.secure_address += f"#ca={folder}/ca.pem"
        yield server
    assert "Traceback" not in server.log.read_text()


@pytest.fixture
def secure(running):
    """Its certificate comes from an intermediate authority, so the chain must be sent too."""
    install(running.folder, CA.create_child_ca().issue_cert("127.0.0.1", "games.example.org"))
    yield running
    while running.connections:
        running.connections.pop().close()


@pytest.fixture
def trust(running):
    return ssl.create_default_context(cafile=running.folder / "ca.pem")


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("tls://den", Remote("den", 7474, True)),
        (" TLS://[::1]:1/ ", Remote("::1", 1, True)),
        (f"tls://den:1#sha256={':'.join(['0F'] * 32)}", Remote("den", 1, True, pin=PIN)),
        ("tls://den:1#ca=my files/ca.pem", Remote("den", 1, True, authority="my files/ca.pem")),
    ],
)
def test_an_address_says_whom_to_trust(text, address):
    assert Remote.parse(text) == address == Remote.parse(str(address))


@pytest.mark.parametrize(
    "text", [f"den#sha256={PIN}", f"tls://den#sha256={PIN[1:]}", "tls://den#", "tls://den#ca="]
)
def test_a_fingerprint_that_would_not_be_checked_is_refused(text):
    with pytest.raises(BadInput, match=r"tls://|sha256"):
        Remote.parse(text)


def test_a_match_is_played_over_a_verified_line(secure):
    assert secure.printed == f"tls://127.0.0.1:{secure.port}"
    ada = member(secure, "ada")
    assert ada.record(play(ada, member(secure, "bob"))).result.reason == "resign"


def test_the_authorities_of_the_system_are_the_default(secure, monkeypatch):
    with pytest.raises(BadInput, match=r"certificate is refused .*#sha256=.*#ca=FILE"):
        Connection(secure.printed)
    monkeypatch.setenv("SSL_CERT_FILE", str(secure.folder / "ca.pem"))
    Connection(secure.printed).close()


@pytest.mark.parametrize(
    ("issued", "words"),
    [
        (CA.issue_cert("elsewhere.example.org"), "not valid for '127.0.0.1'"),
        (CA.issue_cert("127.0.0.1", not_after=datetime.now(UTC) - timedelta(1)), "has expired"),
        (trustme.CA().issue_cert("127.0.0.1"), "issuer"),
    ],
)
def test_a_bad_certificate_is_refused_unless_it_is_the_one_pinned(secure, issued, words):
    install(secure.folder, issued)
    with pytest.raises(BadInput, match=words):
        secure.connect()
    Connection(f"{secure.printed}#sha256={pin_of(issued)}").close()


def test_a_good_certificate_is_refused_if_another_is_pinned(secure):
    with pytest.raises(BadInput, match="fingerprint"):
        Connection(f"{secure.printed}#sha256={PIN}")


@pytest.mark.parametrize(("name", "words"), [("none", "cannot read"), ("a.toml", "no certificate")])
def test_a_bad_file_of_authorities_is_named(secure, name, words):
    with pytest.raises(BadInput, match=words):
        Connection(f"{secure.printed}#ca={secure.folder / name}")


def test_a_client_and_a_port_that_disagree_about_tls_say_so(secure):
    with pytest.raises(Refused, match="begins tls://"):
        Connection(f"127.0.0.1:{secure.port}", "ada")
    with pytest.raises(BadInput, match="does not speak TLS"):
        Connection(f"tls://127.0.0.1:{Local(secure.db).notice().port}")
    with closing(HTTPConnection(urlsplit(secure.pages).netloc, timeout=PATIENCE)) as browser:
        browser.request("GET", "/")
        assert b"https://" in browser.getresponse().read()


def test_a_renewal_disturbs_nobody_and_a_broken_one_leaves_the_old_in_use(secure):
    before, issued = secure.connect(), CA.issue_cert("127.0.0.1")
    install(secure.folder, issued)
    Connection(f"{secure.printed}#sha256={pin_of(issued)}").close()
    (secure.folder / "key.pem").write_text("half written")
    secure.process.send_signal(signal.SIGHUP)
    eventually(lambda: "the old certificate stays in use" in secure.log.read_text())
    Connection(f"{secure.printed}#sha256={pin_of(issued)}").close()
    before.call(Ping())


def test_many_threads_share_one_connection(secure):
    ada = secure.connect()

    def chatter(size):
        with pytest.raises(Refused, match=r"match|thought"):
            ada.call(Move("a" * 16, 1, "b2", thought="x" * size))
        return ada.call(Ping()).server

    with ThreadPoolExecutor(8) as threads:
        assert len(set(threads.map(chatter, range(0, 80_000, 400)))) == 1


def test_a_reader_that_falls_behind_gets_every_byte_in_order(secure, trust):
    raw = socket.socket()
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    raw.settimeout(PATIENCE)
    raw.connect(("127.0.0.1", secure.port))
    with trust.wrap_socket(raw, server_hostname="127.0.0.1") as line:
        requests = [{"t": "games", "id": number} for number in range(1, 400)]
        line.sendall(b"".join(map(frame, [Hello(v=1, id=0), *requests])))
        secure.connect().call(Ping())
        frames, numbers, size = Frames(), [], 0
        while len(numbers) < 400:
            frames.feed(data := line.recv(1 << 16))
            assert data
            size += len(data)
            numbers += [read_message(body)["id"] for body in frames]
    assert numbers == list(range(400))
    assert size > 1 << 21


def test_a_client_that_is_sent_away_reads_why_and_then_a_proper_goodbye(secure, trust):
    raw = socket.create_connection(("127.0.0.1", secure.port), PATIENCE)
    with trust.wrap_socket(raw, server_hostname="127.0.0.1", suppress_ragged_eofs=False) as line:
        line.sendall((3 << 20).to_bytes(4) + bytes(3 << 20))
        assert b"over the limit" in line.makefile("rb").read()


@pytest.mark.parametrize("start", [b"\x16\x03\x01", b"\x16" + bytes(range(200))])
def test_a_handshake_that_stalls_or_is_nonsense_is_dropped(secure, start):
    with socket.create_connection(("127.0.0.1", secure.port), 10) as line:
        line.sendall(start)
        with suppress(ConnectionResetError):
            assert len(line.makefile("rb").read()) < 10  # at most an alert
    secure.connect().call(Ping())


def test_pages_and_their_socket_are_served_over_tls(secure, trust):
    assert secure.pages.startswith("https://127.0.0.1:")
    member(secure, "ada")
    address = urlsplit(secure.pages).netloc
    with closing(HTTPSConnection(address, context=trust, timeout=PATIENCE)) as browser:
        browser.request("GET", "/", headers={"Host": "games.example.org"})
        assert b"</html>" in browser.getresponse().read()
        browser.request("POST", "/session", json.dumps({"name": "ada", "token": token("ada")}))
        assert browser.getresponse().getheader("Set-Cookie").endswith("; Secure")
    line = trust.wrap_socket(dial(secure.pages), server_hostname="127.0.0.1")
    with Socket(secure.pages, origin=f"https://{address}", line=line) as web:
        assert web.call("hello", v=1, name="ada", token=token("ada"))["name"] == "ada"


def test_local_commands_need_no_certificate_and_share_with_one(secure):
    with Connection(Local(secure.db), "operator") as operator:
        [shared] = operator.call(Share(host="127.0.0.1", port=0)).addresses
        with Connection(f"{shared}#ca={secure.folder}/ca.pem", "cat") as cat:
            assert "operator" in [person.name for person in cat.call(Who()).players]


def test_a_token_is_never_sent_with_less_protection_than_it_was_made_under(home):
    def token_at(text):
        aliases, former = Remote.parse(text).aliases(Remote("192.0.2.1"))
        return token_for(aliases, "ada", former)

    verified = token_at("tls://den")
    assert token_at("tls://DEN:7474#ca=ca.pem") == verified
    pinned = token_at(f"tls://den#sha256={PIN}")
    assert token_at(f"tls://moved#sha256={PIN}") == pinned
    others = [token_at(f"tls://den#sha256={'1' * 64}"), token_at("tls://x"), token_at("den")]
    assert len({verified, pinned, *others}) == 5
    assert token_at("old") == token_at("tls://old")


def test_a_name_that_was_claimed_before_tls_is_kept(secure, monkeypatch):
    monkeypatch.setattr("plyground.connection.is_loopback", lambda host: False)
    secure.connect("eve", token=token_for([f"127.0.0.1:{secure.port}"], "eve"))
    assert secure.connect("eve").name == "eve"
    assert token_for([secure.printed], "eve") == token_for([f"127.0.0.1:{secure.port}"], "eve")


def test_a_proxys_header_may_come_before_the_handshake(secure, trust):
    with socket.create_connection(("127.0.0.1", secure.port), PATIENCE) as raw:
        raw.sendall(b"PROXY TCP4 192.0.2.1 192.0.2.2 1 2\r\n")
        with trust.wrap_socket(raw, server_hostname="127.0.0.1") as line:
            line.sendall(frame(Hello(v=1, id=0)))
            assert b"guest" in line.recv(1000)


def _encrypted(folder):
    key = serialization.load_pem_private_key((folder / "key.pem").read_bytes(), None)
    locked = serialization.BestAvailableEncryption(b"phrase")
    return key.private_bytes(serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, locked)


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("chain.pem", None, "cannot read .*chain.pem"),
        ("key.pem", None, "cannot read .*key.pem"),
        ("chain.pem", lambda folder: b"", "chain.pem holds no certificate"),
        ("chain.pem", lambda folder: (folder / "key.pem").read_bytes(), "holds no certificate"),
        ("key.pem", lambda folder: (folder / "chain.pem").read_bytes(), "holds no private key"),
        ("key.pem", lambda folder: CA.private_key_pem.bytes(), "is not that of the first"),
        ("key.pem", lambda folder: CA.private_key_pem.bytes()[:-60], "holds no private key"),
        ("key.pem", _encrypted, "is encrypted"),
    ],
)
def test_a_bad_file_is_named_with_what_is_wrong(tmp_path, name, content, words):
    install(tmp_path, CA.issue_cert("den"))
    if content:
        (tmp_path / name).write_bytes(content(tmp_path))
    else:
        (tmp_path / name).unlink()
    with pytest.raises(BadInput, match=words):
        Certificate(tmp_path / "chain.pem", tmp_path / "key.pem")


def test_the_address_to_hand_out_is_one_that_the_certificate_satisfies(tmp_path):
    install(tmp_path, CA.issue_cert("*.example.org", "games.example.org"))
    issued = Certificate(tmp_path / "chain.pem", tmp_path / "key.pem")
    assert str(issued.address(Remote("192.0.2.1", 1), None)) == "tls://games.example.org:1"
    keep_self_signed(own := tmp_path / "own.pem", ["192.0.2.1"])
    pin = fingerprint(ssl.PEM_cert_to_DER_cert(own.read_text().partition("-----BEGIN PRIV")[0]))
    handed_out = Certificate(own, own).address(Remote("192.0.2.1", 1), None)
    assert str(handed_out) == f"tls://192.0.2.1:1#sha256={pin}"
    assert stat.S_IMODE(own.stat().st_mode) == 0o600


def test_nodes_that_start_together_keep_one_self_signed_certificate(tmp_path):
    own, together = tmp_path / "own.pem", threading.Barrier(4)

    def start(_):
        together.wait()
        keep_self_signed(own, [])
        return own.read_bytes()

    with ThreadPoolExecutor(4) as nodes:
        assert set(nodes.map(start, range(4))) == {own.read_bytes()}


@pytest.mark.slow
def test_a_self_signed_server_keeps_its_address_its_house_bots_and_its_advert(
    tmp_path, monkeypatch
):
    loopback_dns.install(tmp_path, monkeypatch.setattr)
    environment, reports = loopback_dns.environment(tmp_path), [{}]
    with (
        closing(nearby.Search(reports.append)),
        ServerProcess(tmp_path / "a.db", "tls_self_signed = true", environment) as server,
    ):
        address = server.address
        assert "#sha256=" in address
        assert list(map(str, eventually(lambda: reports[-1]).values())) == [address]
        server.restart()
        assert server.address == address
        ada = server.connect("ada")
        ada.call(Create("tictactoe", seats=["house:random", "me"]))
        assert next_event(ada, where=lambda state: state.legal).ply == 1
        plyground("history", "--server", address)
        wrong = f"{address.partition('=')[0]}={PIN}"
        assert "fingerprint" in refusal("bot", "pig", "--agent", "random", "--server", wrong)


def test_a_client_that_comes_back_to_another_certificate_stops_and_says_why(secure):
    install(secure.folder, issued := CA.issue_cert("127.0.0.1"))
    with SlowLine(secure.port, 0) as proxy:
        ada = Connection(f"tls://{proxy.address}#sha256={pin_of(issued)}", reconnect=True)
        install(secure.folder, CA.issue_cert("127.0.0.1"))
        proxy.cut()
        assert "fingerprint" in next_event(ada, Dropped, lambda news: news.final).reason


@pytest.mark.parametrize(("settings", "warned"), [("", True), ("tls_self_signed = true", False)])
@pytest.mark.slow
def test_listening_beyond_loopback_without_tls_is_warned_of(tmp_path, settings, warned):
    # The port stays on loopback, which the server is made to take for a public address.
    code = "import plyground_server.ports.listener as it\nit.is_loopback = lambda host: False\n"
    with ServerProcess(tmp_path / "a.db", settings, customised(tmp_path, code)) as server:
        pass
    assert ("beyond loopback without TLS" in server.log.read_text()) == warned
