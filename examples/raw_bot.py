"""A bot in bare sockets, to copy into any language. It needs no rules: it picks from `legal`."""

import socket
import struct

import msgpack


def play(host, port, name, token, game="tictactoe"):
    """Play one rated match and return its result. The first to use a name sets its token."""
    with socket.create_connection((host, port)) as line, line.makefile("rb") as incoming:

        def send(kind, **fields):
            body = msgpack.packb({"t": kind, "id": 1, **fields})
            line.sendall(struct.pack(">I", len(body)) + body)

        send("hello", v=1, name=name, token=token, bot=True)
        send("seek", game=game, rated=True)
        while header := incoming.read(4):
            message = msgpack.unpackb(incoming.read(*struct.unpack(">I", header)))
            if message["t"] == "error" and message["code"] not in ("stale", "over"):
                raise RuntimeError(message["message"])
            if message["t"] == "state" and message["result"]:
                return message["result"]
            if message["t"] == "state" and message["legal"]:
                send("move", match=message["match"], seq=message["seq"], move=message["legal"][0])
        raise ConnectionError("the server hung up")


if __name__ == "__main__":
    print(play("localhost", 7474, "raw-bot", "replace-this-with-a-long-random-secret"))
