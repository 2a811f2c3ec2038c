"""A bot in bare sockets, to copy into any language. It needs no rules: it picks from `legal`.

Run `python raw_bot.py HOST PORT NAME`. It waits for an opponent, such as a copy with another name.
"""

import socket
import struct
import sys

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
    if len(sys.argv) != 4:
        sys.exit("usage: python raw_bot.py HOST PORT NAME")
    print(
        play(sys.argv[1], int(sys.argv[2]), sys.argv[3], "replace-this-with-a-long-random-secret")
    )
