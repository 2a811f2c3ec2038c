"""A client's connection to a server: blocking calls over one reader thread."""

import itertools
import random
import socket
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import Any, Self, TypeVar

import msgspec
from msgspec.structs import replace

from plyground import protocol
from plyground._common.phrases import clean
from plyground.address import Address, Line, Remote, is_loopback, locate
from plyground.errors import BadInput, Disconnected, PlygroundError, Refused
from plyground.patience import Patience, short_wait
from plyground.protocol import Error, Event, Hello, Ok, Ping, RecordPage, Request, Welcome
from plyground.tokens import save_token, token_for
from plyground.wire import Frames, Oversized, frame, read_message, reply_type

R = TypeVar("R", bound=Ok)

#: After this much silence the server is pinged, and after as much again it is given up.
_QUIET_SECONDS = 15.0
_LONGEST_BACKOFF = 5.0


@dataclass(frozen=True)
class Dropped:
    """The connection is lost. If `final`, it will not come back."""

    reason: str
    final: bool


@dataclass(frozen=True)
class Resumed:
    """The connection is back. States follow for `live`; seeks and watches must be made again.

    A match that is missing from `live` ended meanwhile, and `watch` fetches its last state.
    """

    live: tuple[str, ...]


class Connection:
    """A signed-in connection. Any thread may use it.

        with Connection("localhost:7474", name="ada") as server:
            server.call(Seek("checkers"))
            for event in server:
                ...

    A name's token is saved and found again by itself, unless `token` is given. On a new machine,
    give its `password`, or there a token that was issued to you, once. With no name you
    are a guest. With `reconnect`, a lost connection is dialled again with back-off; requests that
    were under way, or are made meanwhile, raise `Disconnected`. Events go to `listener`, on the
    reader thread, if there is one, and otherwise wait for `event()`.
    """

    def __init__(
        self,
        address: Address | str | None = None,
        name: str | None = None,
        *,
        token: str | None = None,
        password: str | None = None,
        bot: bool = False,
        agent: str | None = None,
        scenes: bool = False,
        text: bool = False,
        reconnect: bool = False,
        listener: Callable[[Event | Dropped | Resumed], None] | None = None,
    ) -> None:
        self.address = locate(address) if address is None or isinstance(address, str) else address
        self._hello = Hello(
            v=protocol.VERSION,
            name=name,
            token=token,
            bot=bot,
            scenes=scenes,
            text=text,
            agent=agent,
        )
        self._password, self._reconnect = password, reconnect
        self._events: SimpleQueue[Event | Dropped | Resumed] = SimpleQueue()
        self._deliver = listener or self._events.put
        self._numbers = itertools.count(1)
        self._lock = threading.Lock()  # guards _socket and _pending
        self._sending = threading.Lock()
        self._pending: dict[int, tuple[type[Ok], Future[Any]]] = {}
        self._closed = threading.Event()
        self._socket: socket.socket | None = None
        self._patience = Patience(self._send_once, self._closed)
        try:
            messages = self._open()
        except Refused as refusal:
            if password is not None or not (wait := short_wait(refusal)):
                raise
            self._closed.wait(wait)
            messages = self._open()
        threading.Thread(target=self._run, args=(messages,), name="reader", daemon=True).start()

    #: The account's name, as the server spells it.
    name: str
    guest: bool
    #: The account's matches that were live at the last sign-in.
    live: tuple[str, ...]
    #: Whether this is the local server, on which we may do what its operator may.
    operator: bool

    @property
    def guest_token(self) -> str | None:
        """What a guest passes as `token` to come back as the same guest."""
        return self._hello.token if self.guest else None

    def send(self, request: Request[R]) -> Future[R]:
        """Send a request without waiting. The future may raise `Refused` or `Disconnected`.

        One that is `rate_limited` for a few seconds is sent again, unless it is chat or a problem.
        """
        return self._patience.send(request)

    def _send_once(self, request: Request[R]) -> Future[R]:
        number = next(self._numbers)
        try:
            data = frame(replace(request, id=number))
        except (Oversized, TypeError, ValueError, OverflowError) as error:
            raise BadInput(f"cannot send the request: {error}") from None
        future: Future[R] = Future()
        future.set_running_or_notify_cancel()  # what is sent cannot be called back
        with self._lock:
            line = self._socket
            if line is None:
                future.set_exception(Disconnected(f"not connected to {self.address}"))
                return future
            kind: type = type(request)
            self._pending[number] = reply_type(kind), future
        try:
            with self._sending:
                line.sendall(data)
        except OSError:
            _hang_up(line)  # the reader then fails every pending request
        return future

    def call(self, request: Request[R]) -> R:
        """Send a request and wait for its reply. An error reply raises `Refused`."""
        return self.send(request).result()

    def event(self, timeout: float | None = None) -> Event | Dropped | Resumed | None:
        """The next event, or None if none comes in time."""
        try:
            return self._events.get(timeout=timeout)
        except Empty:
            return None

    def __iter__(self) -> Iterator[Event | Dropped | Resumed]:
        """Events until `close()`. Losing the connection for good raises `Disconnected`."""
        while True:
            event = self._events.get()
            if isinstance(event, Dropped) and event.final:
                if self._closed.is_set():
                    return
                raise Disconnected(event.reason)
            yield event

    def record(self, match: str) -> RecordPage:
        """A match's record with all of its pages."""
        page = self.call(protocol.Record(match))
        moves = page.moves
        while page.next is not None:
            page = self.call(protocol.Record(match, page.next))
            moves += page.moves
        return replace(page, moves=moves)

    def close(self) -> None:
        self._closed.set()
        if line := self._socket:
            _hang_up(line)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _open(self) -> Iterator[object]:
        """Dial and sign in. An embedded server may be just leaving, so a hang-up is tried again."""
        for last_try in (False, False, True):
            line = self.address.dial()
            try:
                return self._sign_in(line)
            except BaseException as error:
                line.socket.close()
                if last_try or not (line.operator and isinstance(error, Disconnected)):
                    raise
        raise AssertionError("unreachable")

    def _sign_in(self, line: Line) -> Iterator[object]:
        line.socket.settimeout(_QUIET_SECONDS)
        messages, early = self._read(line.socket), []

        def exchange(request: Request[R], reply: type[R]) -> R:
            line.socket.sendall(frame(replace(request, id=0)))
            while not isinstance(message := next(messages), dict):
                if isinstance(message, Error):
                    raise Refused(message.code, message.message, message.retry_after)
                early.append(message)
            return msgspec.convert(message, reply)

        try:
            hello = replace(self._hello, operator=line.operator)
            aliases: list[str] = []
            former: list[str] = []
            if self._password is not None or (hello.name is not None and hello.token is None):
                # A server on this machine may change its port, so it is known by its database.
                # Any other is known by its address, which it cannot lie about.
                peer = Remote(*line.socket.getpeername()[:2])
                if line.operator or is_loopback(peer.host):
                    aliases = [f"local {exchange(Ping(), protocol.Pong).server}"]
                else:
                    aliases, former = Remote.parse(str(self.address)).aliases(peer)
            if self._password is not None:
                hello.token, hello.password = self._password.strip(), self._password
                hello.device = socket.gethostname()[:40]
            elif aliases and hello.name is not None:
                hello.token = token_for(aliases, hello.name, former)
            welcome = exchange(hello, Welcome)
        except (OSError, msgspec.ValidationError) as error:
            raise Disconnected(f"cannot sign in to {self.address}: {error}") from None
        if aliases and (self._password is not None or welcome.name != hello.name):
            save_token(aliases, welcome.name, welcome.token or hello.token or "")
            self._hello.name, self._password = welcome.name, None
        if welcome.guest:
            self._hello = replace(hello, name=welcome.name, token=welcome.token or hello.token)
        self.name, self.guest, self.live = welcome.name, welcome.guest, tuple(welcome.live)
        self.operator = line.operator is not None
        self._socket = line.socket
        return itertools.chain(early, messages)

    def _read(self, line: socket.socket) -> Iterator[object]:
        """The messages on a socket. It ends only by raising `Disconnected`."""
        frames, pinged = Frames(), False
        while True:
            try:
                data = line.recv(1 << 16)
                if not data:
                    raise Disconnected(f"the server at {self.address} closed the connection")
                frames.feed(data)
                pinged = False
                yield from filter(None, map(read_message, frames))
            except TimeoutError:
                if pinged or self._socket is not line:
                    raise Disconnected(f"the server at {self.address} does not answer") from None
                pinged = True
                self.send(Ping())
            except Oversized:
                raise Disconnected(f"{self.address} is not a Plyground server") from None
            except OSError as error:
                raise Disconnected(f"lost the server at {self.address}: {error}") from None

    def _run(self, messages: Iterator[object]) -> None:
        reason = "the connection's listener failed"
        try:
            while True:
                reason = self._pump(messages)
                if self._closed.is_set() or not self._reconnect:
                    return
                self._deliver(Dropped(reason, final=False))
                messages = self._redial()
                self._deliver(Resumed(self.live))
        except PlygroundError as error:
            reason = str(error)
        finally:
            self._deliver(Dropped(reason, final=True))

    def _pump(self, messages: Iterator[Any]) -> str:
        """Hand out messages until the line ends, and return why it did."""
        reason = "the connection is closed"
        try:
            while not self._closed.is_set():
                message = next(messages)
                if isinstance(message, dict | Error):
                    self._settle(message)
                elif isinstance(message, protocol.Dismissed):
                    self._reconnect = False
                    raise Disconnected(clean(message.message))
                else:
                    self._deliver(message)
        except Disconnected as error:
            reason = str(error)
        finally:
            with self._lock:
                line, self._socket = self._socket, None
                pending, self._pending = self._pending, {}
            if line:
                line.close()
            for _, future in pending.values():
                future.set_exception(Disconnected(reason))
        return reason

    def _settle(self, reply: dict[str, Any] | Error) -> None:
        number = reply.id if isinstance(reply, Error) else reply.get("id")
        with self._lock:
            waiting = self._pending.pop(number, None) if isinstance(number, int) else None
        if waiting is None:
            return
        kind, future = waiting
        if isinstance(reply, Error):
            future.set_exception(Refused(reply.code, reply.message, reply.retry_after))
            return
        try:
            future.set_result(msgspec.convert(reply, kind))
        except msgspec.ValidationError as error:
            future.set_exception(PlygroundError(f"the server's reply is unreadable: {error}"))

    def _redial(self) -> Iterator[object]:
        pause = 0.1
        while not self._closed.wait(pause * random.uniform(0.5, 1.0)):
            pause = min(pause * 2, _LONGEST_BACKOFF)
            try:
                return self._open()
            except Disconnected:
                continue
            except Refused as refusal:
                if refusal.code not in ("unavailable", "rate_limited"):
                    raise
                pause = max(pause, 2 * (refusal.retry_after or 0))
        raise Disconnected("the connection is closed")


def _hang_up(line: socket.socket) -> None:
    with suppress(OSError):
        line.shutdown(socket.SHUT_RDWR)
