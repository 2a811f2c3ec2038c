"""Plain sockets to a real server, from any of loopback's addresses."""

import socket
from contextlib import suppress
from urllib.parse import urlsplit

import msgpack

from plyground.wire import frame
from tests.harness import PATIENCE


class Caller:
    def __init__(self, port, source="127.0.0.1", first=b"", window=None):
        self.socket = socket.socket()
        if window:
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, window)
        self.socket.settimeout(PATIENCE)
        self.socket.bind((source, 0))
        self.socket.connect(("127.0.0.1", port))
        self.socket.sendall(first)
        self.file = self.socket.makefile("rb")

    def close(self):
        self.file.close()
        self.socket.close()

    def read(self):
        header = self.file.read(4)
        return msgpack.unpackb(self.file.read(int.from_bytes(header))) if header else None

    def ask(self, t, **fields):
        self.socket.sendall(frame({"t": t, "id": 77, **fields}))
        while (reply := self.read()).get("id") != 77:
            pass
        return reply

    def hello(self, **fields):
        """The code of the refusal, or `ok`."""
        self.welcome = self.ask("hello", v=1, **fields)
        return self.welcome.get("code", "ok")

    def read_to_the_end(self):
        with suppress(ConnectionResetError):
            return self.file.read()
        return b""

    def is_cut(self):
        """Whether the server has reset the line, which reading would only tell at its end."""
        return self.socket.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR) != 0


def web_port(server):
    return urlsplit(server.pages).port
