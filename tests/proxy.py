"""A slow line to a server on loopback."""

import socket
import threading
import time
from contextlib import suppress
from queue import SimpleQueue


class SlowLine:
    """Forwards its own port to `port`, holding all data for `delay` seconds each way."""

    def __init__(self, port, delay):
        self._port, self._delay, self._sockets = port, delay, []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        _spawn(self._accept)

    def cut(self):
        """Drop the present connections, and whatever is on its way along them."""
        sockets, self._sockets = self._sockets, []
        for each in sockets:
            _close(each)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        _close(self._listener)
        self.cut()

    def _accept(self):
        while True:
            client, _ = self._listener.accept()
            server = socket.create_connection(("127.0.0.1", self._port))
            self._sockets += [client, server]
            for source, sink in (client, server), (server, client):
                sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                held = SimpleQueue()
                _spawn(self._take, source, held)
                _spawn(self._give, held, sink)

    def _take(self, source, held):
        try:
            while data := source.recv(1 << 16):
                held.put((time.monotonic() + self._delay, data))
        finally:
            held.put(None)

    def _give(self, held, sink):
        for due, data in iter(held.get, None):
            time.sleep(max(0, due - time.monotonic()))
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)


def _spawn(work, *arguments):
    def until_closed():
        with suppress(OSError):
            work(*arguments)

    threading.Thread(target=until_closed, daemon=True).start()


def _close(line):
    with suppress(OSError):
        line.shutdown(socket.SHUT_RDWR)
    line.close()
