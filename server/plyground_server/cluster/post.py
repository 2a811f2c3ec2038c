"""A stream of letters to and from each other node, over a bus that may lose some.

Nothing is sent twice. A node that finds a gap ignores the stream and says so, and the sender begins
again with `Everything`. Envelopes go even when there is nothing to say, so a gap is found soon.
"""

import logging
import math
from collections.abc import Callable
from typing import Protocol

import msgspec

from plyground_server.cluster.letters import Delivery, Envelope, Everything, Letter
from plyground_server.timebase import Timebase

log = logging.getLogger(__name__)

#: After this many seconds without an envelope, a node or the bus itself is out of reach.
_SILENCE = 2.0

_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(Envelope).decode


class Bus(Protocol):
    def listen(
        self, channel: str, on_message: Callable[[bytes], None], on_fault: Callable[[str], None]
    ) -> None:
        """Listen to this channel, in place of any other."""

    def send(self, messages: list[tuple[str, bytes]]) -> None: ...


class Correspondent(Protocol):
    def everything(self) -> Everything: ...

    def read(self, sender: "Neighbour", letter: Letter) -> None: ...

    def lost(self, neighbour: "Neighbour", outbound: bool) -> None:
        """Letters to or from it may be missing, and the stream has just begun again."""


class Neighbour:
    """Another node."""

    def __init__(self, post: "Post", node: int) -> None:
        self._post, self.id = post, node
        self.outbox: list[Letter] = []
        #: The numbers of the last envelope sent, and of the last that held `Everything`.
        self.sent = self.restarted = 0
        #: The number of the last envelope seen, and whether nothing before it is missing.
        self.seen, self.in_step = 0, False
        self.has_ours = False
        self.heard = -math.inf

    def send(self, letter: Letter) -> None:
        if not self.outbox:
            self._post.collect_soon()
        self.outbox.append(letter)

    def deliver(self, session: int, body: bytes | None) -> None:
        """A message that goes to many sessions in a row crosses only once."""
        last = self.outbox[-1] if self.outbox else None
        if type(last) is Delivery and last.body is body:
            last.sessions.append(session)
        else:
            self.send(Delivery(body, [session]))


class Post:
    def __init__(self, bus: Bus, timebase: Timebase, correspondent: Correspondent) -> None:
        self._bus, self._timebase, self._correspondent = bus, timebase, correspondent
        self.neighbours: dict[int, Neighbour] = {}
        self.me, self._prefix = 0, ""
        #: Called when a node that is not on the roll writes.
        self.on_stranger: Callable[[], None] = lambda: None
        self.on_fault: Callable[[str], None] = lambda reason: None
        self._echoed = -math.inf
        self._collecting = False

    def open(self, cluster: str, me: int) -> None:
        self.me, self._prefix, self._echoed = me, f"plyground:{cluster}:", -math.inf
        self._bus.listen(f"{self._prefix}{me}", self._receive, self._fail)

    @property
    def works(self) -> bool:
        """Whether what this node sends to itself has been coming back."""
        return self._timebase.elapsed() - self._echoed < _SILENCE

    def reaches(self, neighbour: Neighbour) -> bool:
        recent = self._timebase.elapsed() - min(neighbour.heard, self._echoed) < _SILENCE
        return recent and neighbour.in_step and neighbour.has_ours

    def meet(self, node: int) -> None:
        self.neighbours[node] = neighbour = Neighbour(self, node)
        self._restart(neighbour)

    def tell_all(self, letter: Letter) -> None:
        for neighbour in self.neighbours.values():
            neighbour.send(letter)

    def beat(self) -> None:
        echo = f"{self._prefix}{self.me}", _encode(Envelope(self.me, self.me, 0, 0, []))
        self._bus.send([echo, *map(self._seal, self.neighbours.values())])

    def collect_soon(self) -> None:
        if not self._collecting:
            self._collecting = True
            self._timebase.soon(self.collect)

    def collect(self) -> None:
        self._collecting = False
        self._bus.send([self._seal(each) for each in self.neighbours.values() if each.outbox])

    def _seal(self, neighbour: Neighbour) -> tuple[str, bytes]:
        letters, neighbour.outbox = neighbour.outbox, []
        neighbour.sent += 1
        lost_at = 0 if neighbour.in_step else max(neighbour.seen, 1)
        envelope = Envelope(self.me, neighbour.id, neighbour.sent, lost_at, letters)
        return f"{self._prefix}{neighbour.id}", _encode(envelope)

    def _restart(self, neighbour: Neighbour) -> None:
        self.collect()
        neighbour.outbox = [self._correspondent.everything()]
        self._bus.send([self._seal(neighbour)])
        neighbour.restarted = neighbour.sent

    def _fail(self, reason: str) -> None:
        self._echoed = -math.inf
        self.on_fault(reason)

    def _receive(self, data: bytes) -> None:
        try:
            envelope = _decode(data)
        except msgspec.DecodeError as error:
            log.error("another node cannot be understood; do all run one release? %s", error)
            return
        if envelope.receiver != self.me:
            return
        if envelope.sender == self.me:
            self._echoed = self._timebase.elapsed()
        elif neighbour := self.neighbours.get(envelope.sender):
            self._open(neighbour, envelope)
        else:
            self.on_stranger()

    def _open(self, neighbour: Neighbour, envelope: Envelope) -> None:
        letters, was_in_step = envelope.letters, neighbour.in_step
        follows = was_in_step and envelope.number == neighbour.seen + 1
        neighbour.in_step = follows or (bool(letters) and type(letters[0]) is Everything)
        neighbour.seen, neighbour.heard = envelope.number, self._timebase.elapsed()
        neighbour.has_ours = not envelope.lost_at
        if neighbour.in_step:
            self._read(neighbour, letters)
        # After a gap in theirs, too: the lost letters may have been about this node's own sessions.
        if envelope.lost_at >= neighbour.restarted or (was_in_step and not follows):
            self._restart(neighbour)
            self._correspondent.lost(neighbour, outbound=True)
        if neighbour.in_step and not follows:
            self._bus.send([self._seal(neighbour)])  # tell it that we have caught up
            self._correspondent.lost(neighbour, outbound=False)

    def _read(self, neighbour: Neighbour, letters: list[Letter]) -> None:
        for letter in letters:
            try:
                self._correspondent.read(neighbour, letter)
            except Exception:
                log.exception("cannot act on another node's %s", type(letter).__name__)
