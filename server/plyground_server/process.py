"""Runs a server as this process: its reactor, its port, and its notice beside the database."""

import gc
import logging
import os
import sys
import time
from contextlib import suppress
from functools import partial
from typing import Any

from twisted.internet.defer import Deferred
from twisted.logger import STDLibLogObserver, globalLogBeginner
from twisted.python.failure import Failure

from plyground import qr, registry
from plyground.address import Local, Notice, Remote
from plyground_server.listener import Listener
from plyground_server.server import Server
from plyground_server.settings import Settings
from plyground_server.storage.database import open_database
from plyground_server.storage.store import ThreadedStore

log = logging.getLogger(__name__)

#: An embedded server waits this long for its first client, and this long after its last.
_FIRST_CLIENT = 15.0
_AFTER_LAST = 1.0
_LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def run(settings: Settings, *, embedded: bool = False) -> None:
    """Serve until a signal comes or, if `embedded`, until the last client has gone."""
    local = Local.parse(settings.db)
    with open_database(local, patient=not embedded) as engine:
        _start_logging()
        reactor = _reactor()
        store = ThreadedStore(reactor, engine)
        server = Server(reactor, settings, store, _games())
        failures: list[Failure] = []

        def fail(failure: Failure) -> None:
            failures.append(failure)
            reactor.stop()

        def begin() -> None:
            Deferred.fromCoroutine(_open(reactor, server, local, embedded)).addErrback(fail)

        reactor.callWhenRunning(begin)
        reactor.addSystemEventTrigger("before", "shutdown", server.house.close)
        try:
            reactor.run()
        finally:
            local.withdraw()
            store.close()
        if failures:
            failures[0].raiseException()


def _reactor() -> Any:
    from twisted.internet import reactor

    chosen: Any = reactor
    # By default its timers follow the time of day, which can be set forwards or back.
    chosen.seconds = time.monotonic
    # The writer needs the GIL for a moment after each statement, and must not queue long for it.
    sys.setswitchinterval(0.0005)
    return chosen


def _start_logging() -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    observer: Any = STDLibLogObserver()
    globalLogBeginner.beginLoggingTo([observer], redirectStandardIO=False)


def _games() -> dict[str, Any]:
    for plugin in registry.plugins("game"):
        if plugin.problem and not plugin.missing:
            log.warning("game %r of %s: %s", plugin.name, plugin.distribution, plugin.problem)
    return registry.working("game")


async def _open(reactor: Any, server: Server, local: Local, embedded: bool) -> None:
    await server.start()
    server.listen = partial(Listener, reactor, server)
    settings = server.settings
    ports = Listener(reactor, server, settings.host, settings.port, settings.web_port, or_any=False)
    bound = ports.bound
    nearby = Remote(_LOOPBACK_FOR.get(bound.host, bound.host), bound.port)
    local.post(Notice(nearby.host, nearby.port, os.getpid(), server.operator_token, embedded))
    server.house.open(str(nearby))
    if embedded:
        _Lease(reactor, server)
    # What is here now stays for good, so the collector need never look at it again.
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)
    print(f"listening on {bound}", flush=True)
    if ports.pages:
        _show_link(ports.pages[0])


def _show_link(link: str) -> None:
    # Whoever started us may have stopped reading after the first line.
    with suppress(OSError, UnicodeError):
        print(f"pages at {link}", flush=True)
        if sys.stdout.isatty():
            print(qr.text(link), flush=True)


class _Lease:
    """Stops the reactor when nobody is left but the server's own bots."""

    def __init__(self, reactor: Any, server: Server) -> None:
        self._reactor, self._server = reactor, server
        self._timer = reactor.callLater(_FIRST_CLIENT, self._check)
        server.on_leave = self._renew

    def _renew(self) -> None:
        if self._timer.active():
            self._timer.cancel()
        self._timer = self._reactor.callLater(_AFTER_LAST, self._check)

    def _check(self) -> None:
        house = self._server.house.residents
        if all(account.id in house for account in self._server.board.accounts()):
            self._server.on_leave = lambda: None
            self._reactor.stop()
