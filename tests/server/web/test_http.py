import gzip
import os
import re
import socket
import subprocess

import psutil
import pytest
import segno

from plyground import Connection
from plyground._common import qr
from plyground.address import Local
from plyground.protocol import Share
from plyground.theme import THEMES
from tests.harness import PLYGROUND, eventually, refusal
from tests.server.web.visitors import Socket, Visitor, dial, member, serving, token


def drawn(link):
    code = segno.make_qr(link, error="m")
    return re.findall(r' d="(.*?)"', code.svg_inline(light="#fff"))


def paths(response):
    return re.findall(r' d="(.*?)"', response.body.decode())


@pytest.mark.parametrize("path", ["/", "/projector", "/history", "/ratings", "/ratings/pig", "/no"])
def test_a_page_keeps_to_the_strict_policy_that_it_comes_with(stranger, path):
    response = stranger.ask(path)
    policy = response.getheader("Content-Security-Policy")
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert response.getheader("X-Content-Type-Options") == "nosniff"
    page = stranger.page(path, response.status)
    assert not page.all("style")
    assert not [n for _, names in page.elements for n in names if n == "style" or n[:2] == "on"]
    for needed in [s["src"] for s in page.all("script")] + [s["href"] for s in page.all("link")]:
        assert stranger.ask(needed).status == 200


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/nowhere", 404),
        ("/history/more", 404),
        ("/match/", 404),
        ("/match/nosuchmatch", 404),
        ("/match/%00", 400),
        ("/match/%ff", 400),
        ("/match/" + "x" * 300, 400),
        ("/match/nosuchmatch/download", 404),
        ("/players/nobody", 404),
        ("/players", 404),
        ("/players/%ED%A0%80", 400),
        ("/ratings/chekers", 404),
        ("/ratings/pig?limit=0", 400),
        ("/ratings/minesweeper?level=absurd", 400),
        ("/history?before=soon", 400),
        ("/history?before=" + "9" * 30, 400),
        ("/history?since=whenever", 400),
        ("/history?since=0001&until=9999", 400),
        ("/history?rated=maybe", 400),
        ("/history?player=%ff", 400),
        ("/static/../site.py", 404),
        ("/static/%2e%2e%2fsite.py", 404),
        ("/static/..%5csite.py", 404),
        ("/static/" + "x" * 300 + ".js", 404),
        ("/qr.svg?path=http://elsewhere.example/", 400),
        ("/qr.svg?path=//elsewhere.example/", 400),
        ("/ws", 400),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_address_gets_a_plain_page(stranger, path, status):
    page = stranger.page(path, status)
    assert page.all("h1")
    assert "Traceback" not in page.text


def test_an_error_under_api_is_json(stranger):
    assert stranger.json("/nowhere", 404)["code"] == "not_found"
    assert "did you mean 'checkers'" in stranger.json("/history?game=chekers", 404)["message"]


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        (b"nonsense\r\n\r\n", b"400"),
        (b"GET /" + b"x" * 20_000 + b" HTTP/1.1\r\n\r\n", b"400"),
        (b"GET / HTTP/1.0\r\n\r\n", b"400"),
        (b"POST /session HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999999\r\n\r\n", b"413"),
        (
            b"POST /session HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n"
            + (b"400\r\n" + b"x" * 1024 + b"\r\n") * 50,
            b"413",
        ),
    ],
    ids=["no-http", "long", "no-host", "large", "large-in-chunks"],
)
def test_a_request_that_is_broken_or_too_large_is_told_so(site, request_, status):
    with dial(site.pages) as line, line.makefile("rb") as answer:
        line.sendall(request_)
        head, _, body = answer.read().partition(b"\r\n\r\n")
    assert head.split()[1] == status
    assert b"request" in body


def test_many_requests_sent_together_are_each_answered(site):
    request = b"HEAD /theme.css HTTP/1.1\r\nHost: localhost\r\n"
    with dial(site.pages) as line, line.makefile("rb") as answer:
        line.sendall((request + b"\r\n") * 299 + request + b"Connection: close\r\n\r\n")
        assert answer.read().count(b"200 OK") == 300


def test_head_has_the_headers_of_get_and_other_methods_are_refused(stranger):
    page = "/history?until=2001"  # other tests' matches may end between the two requests
    whole, head = stranger.ask(page), stranger.ask(page, "HEAD")
    assert whole.status == head.status == 200
    assert int(head.getheader("Content-Length")) == len(whole.body)
    refused = stranger.ask("/history", "POST", "")
    assert (refused.status, refused.getheader("Allow")) == (405, "GET, HEAD")


def test_a_static_file_is_compressed_and_not_sent_twice(stranger):
    plain = stranger.ask("/static/archive.css")
    small = stranger.ask("/static/archive.css", Accept_Encoding="gzip, br")
    assert gzip.decompress(small.body) == plain.body
    tag = plain.getheader("ETag")
    assert stranger.ask("/static/archive.css", If_None_Match=tag).status == 304
    assert stranger.ask("/static/site.css", If_None_Match=tag).status == 200
    assert stranger.ask("/history").getheader("Cache-Control") == "no-store"


def test_the_theme_has_every_role_in_both_lights(stranger):
    light, preferred, forced = stranger.read("/theme.css").splitlines()
    for rule, theme in [(light, "light"), (preferred, "dark"), (forced, "dark")]:
        assert dict(re.findall(r"--([\w-]+): (#\w+)", rule)) == THEMES[theme]


def test_a_qr_code_is_of_the_address_that_others_can_reach(site, stranger):
    path = "/qr.svg?path=/match/abc"
    assert paths(stranger.ask(path, Host="localhost")) == drawn(f"{site.pages}match/abc")
    assert paths(stranger.ask(path, Host="den.local:81")) == drawn("http://den.local:81/match/abc")


def test_a_name_that_another_site_could_own_is_not_answered_to(stranger):
    response = stranger.ask("/api/history", Host="rebound.example")
    assert response.status == 403
    assert b"web_url" in response.body


def test_the_code_for_a_terminal_has_the_same_squares():
    lines = re.sub(r"\x1b\[.*?m", "", qr.text("http://a/")).splitlines()
    rows = [[each in half for each in line] for line in lines for half in ("▀█", "▄█")]
    assert rows[:-1] == qr.modules("http://a/")


def test_sharing_can_open_the_pages_too_and_stopping_closes_them(site):
    with Connection(Local(site.db)) as operator:
        taken = int(site.pages.rstrip("/").rpartition(":")[2])
        [link] = operator.call(Share(host="127.0.0.1", port=0, web_port=taken)).pages
        assert link != site.pages
        assert Visitor(link).page("/history").all("form")
        with Socket(link) as web, dial(link) as idle:
            idle.sendall(b"HEAD /theme.css HTTP/1.1\r\nHost: localhost\r\n\r\n")
            assert b"200 OK" in idle.recv(9999)
            operator.call(Share())
            assert web.event().code == 1001
            assert idle.recv(9999) == b""

    def is_closed():
        try:
            dial(link).close()
        except ConnectionError:
            return True
        return False

    eventually(is_closed)


@pytest.mark.slow
def test_behind_a_proxy_the_public_address_is_the_one_that_counts(tmp_path):
    public = "https://games.example.org"
    with serving(tmp_path, f'web_url = "{public}"') as site:
        assert site.pages == f"{public}/"
        ports = {each.laddr.port for each in psutil.Process(site.process.pid).net_connections()}
        inside = f"http://127.0.0.1:{(ports - {site.port}).pop()}/"
        member(site, "ada")
        visitor = Visitor(inside)
        assert paths(visitor.ask("/qr.svg")) == drawn(f"{public}/")
        assert visitor.ask("/", Host="games.example.org").status == 200
        assert "Secure" in visitor.sign_in("ada", token("ada"), Origin=public).getheader(
            "Set-Cookie"
        )
        with Socket(inside, origin=public) as web:
            assert web.call("ping")["t"] == "ok"


@pytest.mark.slow
def test_a_port_that_is_taken_is_one_clear_message(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        port = squatter.getsockname()[1]
        said = refusal("serve", "--port", 0, "--web-port", port, "--db", tmp_path / "a.db")
    assert f"cannot listen on 127.0.0.1:{port}" in said


@pytest.mark.slow
def test_a_terminal_is_shown_the_link_and_its_code(tmp_path):
    ours, theirs = os.openpty()
    command = [*PLYGROUND, "serve", "--port", "0", "--web-port", "0", "--db", tmp_path / "a.db"]
    with subprocess.Popen(command, stdout=theirs) as server, os.fdopen(ours) as screen:
        os.close(theirs)
        try:
            assert screen.readline().startswith("listening on")
            code = qr.text(screen.readline().removeprefix("pages at ").strip()).splitlines()
            assert "--host 0.0.0.0 lets others in" in screen.readline()
            assert [screen.readline().rstrip("\n") for _ in code] == code
        finally:
            server.terminate()


@pytest.mark.slow
def test_a_server_without_pages_imports_nothing_for_them(server):
    server.kill()
    server.env = {**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}
    server.start()
    imported = server.log.read_text()
    assert "plyground_server.ports.tcp" in imported
    assert not re.search(r"jinja2|twisted\.web|wsproto|segno", imported)


def test_a_client_that_comes_to_the_pages_port_is_told_the_right_one(site):
    wrong = site.pages.removeprefix("http://").rstrip("/")
    said = refusal("history", "--server", wrong)
    assert "for browsers" in said and f"port {site.port}" in said
