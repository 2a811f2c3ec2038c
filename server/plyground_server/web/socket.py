"""Carries the protocol over a WebSocket.

twisted.web's own WebSocket can neither choose a subprotocol nor cap a message while it is still
arriving, so this uses wsproto, which that is built on, over the same `Stream` as TCP.
"""

import re
from functools import lru_cache
from typing import Any

import msgspec
from wsproto import events
from wsproto.connection import Connection, ConnectionState, ConnectionType
from wsproto.frame_protocol import CloseReason
from wsproto.handshake import H11Handshake
from wsproto.utilities import ProtocolError

from plyground.errors import Refused
from plyground.wire import MAX_FRAME, UNREADABLE, Oversized
from plyground_server.ports.tcp import Door, Stream

JSON = "plyground.json"
#: wsproto parses all that it is given at once, which for tiny frames is slow.
_PIECE = 2048
#: An `id` that comes before any list or map, in JSON that cannot be read to its end.
_LEADING_ID = re.compile(rb'\s*\{[^\[{]*?"id"\s*:\s*(-?\d{1,18})\s*[,}]')


def upgrade(door: Door, transport: Any, headers: list[tuple[bytes, bytes]]) -> None:
    """Take over an HTTP connection whose request had these headers."""
    handshake = H11Handshake(ConnectionType.SERVER)
    try:
        handshake.initiate_upgrade_connection(headers, "/ws")
        offer = next(handshake.events())
        assert isinstance(offer, events.Request)
        subprotocol = JSON if JSON in offer.subprotocols else None
        acceptance = handshake.send(events.AcceptConnection(subprotocol))
    except (ProtocolError, ValueError):
        raise Refused("bad_request", "this address is for a WebSocket") from None
    assert handshake.connection is not None
    transport.unregisterProducer()
    transport.protocol = socket = WebSocket(door, handshake.connection, subprotocol == JSON)
    socket.accept(transport, acceptance)


class WebSocket(Stream):
    """Each message is one map: binary and in msgpack or, if `as_json`, text and in JSON."""

    def __init__(self, door: Door, framing: Connection, as_json: bool) -> None:
        super().__init__(door, guests=not door.server.settings.web_sign_in)
        self._framing, self._as_json = framing, as_json
        self._unparsed, self._message = bytearray(), bytearray()
        self._goodbye: int = CloseReason.GOING_AWAY
        self._heard = True

    def accept(self, transport: Any, acceptance: bytes) -> None:
        self.transport = transport
        self.connectionMade()
        self._gate.renew(transport)
        # The transport may still hold the end of a page, so we must not write past it yet.
        self.congested = True
        self.transport.write(acceptance)
        self.transport.resumeProducing()
        self._beat_later()

    def connectionLost(self, reason: object = None) -> None:
        if self._beat.active():
            self._beat.cancel()
        self._unparsed, self._message = bytearray(), bytearray()
        super().connectionLost(reason)

    # Reading

    def _feed(self, data: bytes) -> None:
        self._heard = True
        self._unparsed += data

    def _unread(self) -> int:
        return len(self._unparsed) + len(self._message)

    def _step(self) -> bool:
        event = next(self._framing.events(), None)
        if isinstance(event, events.Message):
            if body := self._gather(event):
                self._hear(body)
        elif isinstance(event, events.Ping):
            self._put(event.response())
        elif isinstance(event, events.CloseConnection):  # also how broken framing is told
            self._goodbye = event.code
            self.close()
        elif event is None:
            if not self._unparsed:
                return False
            self._framing.receive_data(bytes(self._unparsed[:_PIECE]))
            del self._unparsed[:_PIECE]
        return True

    def _gather(self, part: events.Message[Any]) -> bytes | bytearray | None:
        """Add a part of a message. With its last, return it as msgpack, unless it is refused."""
        is_text = isinstance(part.data, str)
        self._message += part.data.encode() if is_text else part.data
        if len(self._message) > MAX_FRAME:
            self._goodbye = CloseReason.MESSAGE_TOO_BIG
            raise Oversized(len(self._message))
        if not part.message_finished:
            return None
        message, self._message = self._message, bytearray()
        if message and is_text == self._as_json:
            try:
                return msgspec.msgpack.encode(msgspec.json.decode(message)) if is_text else message
            except UNREADABLE:
                pass
        wanted = "text, in JSON" if self._as_json else "binary, in msgpack"
        number = _LEADING_ID.match(message[:_PIECE]) if is_text else None
        self._excuse()
        self._conversation.refuse(
            int(number[1]) if number else None,
            Refused("bad_request", f"a message is one map, as {wanted}"),
        )
        return None

    # Writing

    def send(self, body: bytes) -> None:
        if self._open:
            self._put(_as_text(body) if self._as_json else events.BytesMessage(body))

    def _put(self, event: events.Event) -> None:
        # The client's goodbye may have been parsed along with the request that this answers.
        if self._framing.state is ConnectionState.OPEN:
            self._queue(self._framing.send(event))

    def close(self) -> None:
        if self._open and self._framing.state is not ConnectionState.CLOSED:
            self._queue(self._framing.send(events.CloseConnection(self._goodbye)))
        super().close()

    # Keeping alive. TCP's own probes stop at a proxy, which also hangs up on a silent line.

    def _beat_later(self) -> None:
        server = self._door.server
        self._beat = server.timebase.later(server.settings.web_ping, self._check)

    def _check(self) -> None:
        # While we are not reading, its silence is our doing.
        if self._reading and not self._heard:
            self._drop()
        elif self._open:
            self._heard = False
            self._put(events.Ping())
            self._beat_later()


@lru_cache(maxsize=4)  # all who watch a match are sent the same body, one after another
def _as_text(body: bytes) -> events.TextMessage:
    message = msgspec.msgpack.decode(body)
    try:
        text = msgspec.json.encode(message)
    except TypeError:
        text = msgspec.json.encode(_with_text_keys(message))
    return events.TextMessage(text.decode())


def _with_text_keys(value: object) -> object:
    """A careless game may key its view by pairs, which msgpack carries and JSON does not."""
    if isinstance(value, dict):
        return {str(key): _with_text_keys(item) for key, item in value.items()}
    return list(map(_with_text_keys, value)) if isinstance(value, list) else value
