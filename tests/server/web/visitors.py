"""An HTTP client and a WebSocket client, for a real server's pages."""

import json
import socket
from html.parser import HTMLParser
from http.client import HTTPConnection
from urllib.parse import urlsplit

import msgpack
from wsproto import ConnectionType, WSConnection, events

from plyground.protocol import Create, Join, Move, Resign, Watch
from tests.harness import PATIENCE, ServerProcess, next_event

MARKUP = '<b x="1">\'&</b><script>a()</script>'


def serving(folder, settings=""):
    return ServerProcess(folder / "site.db", f"web_port = 0\n{settings}")


def token(name):
    return f"the long token of {name}"


def member(site, name):
    return site.connect(name, token=token(name))


def start(first, second, game="tictactoe", **terms):
    match = first.call(Create(game, seats=["me", f"@{second.name}"], **terms)).match
    second.call(Join(match))
    return match


def play(first, second, game="tictactoe", **terms):
    """A match in which each seat moves once, and then the second resigns."""
    match = start(first, second, game, **terms)
    for player in (first, second):
        player.call(Watch(match))
        state = next_event(player, where=lambda state: state.match == match and state.legal)
        player.call(Move(match, state.seq, state.legal[0]))
    second.call(Resign(match))
    return match


class Page(HTMLParser):
    """What a browser would make of a document: its elements, and its words."""

    def __init__(self, html):
        super().__init__()
        self.elements, self._words = [], []
        self.feed(html)
        self.text = " ".join("".join(self._words).split())

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))

    def handle_data(self, data):
        self._words.append(data)

    def all(self, tag):
        return [attributes for name, attributes in self.elements if name == tag]

    @property
    def links(self):
        return [each["href"] for each in self.all("a")]

    @property
    def matches(self):
        return [link.removeprefix("/match/") for link in self.links if link.startswith("/match/")]


class Visitor:
    """Keeps its cookie, as a browser would."""

    def __init__(self, link, name=None):
        self.host, self.cookie = urlsplit(link).netloc, ""
        if name:
            assert self.sign_in(name, token(name)).status == 204

    def ask(self, path, method="GET", body=None, **headers):
        connection = HTTPConnection(self.host, timeout=PATIENCE)
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request(method, path, body, {"Cookie": self.cookie} | headers)
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        self.cookie = response.getheader("Set-Cookie", self.cookie).partition(";")[0]
        return response

    def sign_in(self, name, token, **headers):
        return self.ask("/session", "POST", json.dumps({"name": name, "token": token}), **headers)

    def read(self, path, status=200):
        response = self.ask(path)
        assert response.status == status, response.body
        return response.body.decode()

    def page(self, path, status=200):
        return Page(self.read(path, status))

    def json(self, path, status=200):
        return json.loads(self.read(f"/api{path}", status))


def dial(link):
    return socket.create_connection(("127.0.0.1", urlsplit(link).port), PATIENCE)


class Socket:
    """`opening` is the server's answer to the handshake."""

    def __init__(self, link, as_json=True, origin=None, host=None, line=None, forwarded=None):
        headers = {"Origin": origin, "X-Forwarded-For": forwarded}
        self.line, self.as_json, self.count = line or dial(link), as_json, 0
        self.framing = WSConnection(ConnectionType.CLIENT)
        self.put(
            events.Request(
                host or urlsplit(link).netloc,
                "/ws",
                subprotocols=["other", "plyground.json"] if as_json else [],
                extra_headers=[(k.encode(), v.encode()) for k, v in headers.items() if v],
            )
        )
        self.opening = self.event()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.line.close()

    def put(self, event):
        self.line.sendall(self.framing.send(event))

    def event(self):
        """The next event of the framing, or None once the line is dead."""
        while (event := next(self.framing.events(), None)) is None:
            try:
                data = self.line.recv(1 << 16)
            except ConnectionResetError:
                return None
            if not data:
                return None
            self.framing.receive_data(data)
        return event

    def send(self, t, **fields):
        self.count += 1
        message = {"t": t, "id": self.count, **fields}
        self.put(events.Message(json.dumps(message) if self.as_json else msgpack.packb(message)))

    def receive(self):
        parts = []
        while not (parts and parts[-1].message_finished):
            event = self.event()
            if isinstance(event, events.Ping):
                self.put(event.response())
            else:
                parts.append(event)
        if self.as_json:
            return json.loads("".join(part.data for part in parts))
        return msgpack.unpackb(b"".join(part.data for part in parts))

    def until(self, **fields):
        while not fields.items() <= (message := self.receive()).items():
            pass
        return message

    def call(self, t, **fields):
        self.send(t, **fields)
        return self.until(id=self.count)
