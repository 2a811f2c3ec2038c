"""Runs a server as this process: its reactor, its port, and its notice beside the database."""

import gc
import logging
import os
import signal
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

from plyground import registry
from plyground._common import qr
from plyground._common.nearby import reachable
from plyground.address import Local, Notice, Remote, is_loopback
from plyground.errors import BadInput
from plyground_server import polling
from plyground_server.operating import journal
from plyground_server.operating.collector import Collector
from plyground_server.operating.stopping import Stopper
from plyground_server.ports.listener import Listener, close_ports, open_port, public_name, site_for
from plyground_server.ports.tcp import Door
from plyground_server.server import Server
from plyground_server.settings import Settings
from plyground_server.storage.database import open_database
from plyground_server.storage.lease import Lease
from plyground_server.storage.store import ThreadedStore

if TYPE_CHECKING:
    from plyground_server.ports.certificate import Certificate

log = logging.getLogger(__name__)

#: An embedded server waits this long for its first client, and this long after its last.
_FIRST_CLIENT = 15.0
_AFTER_LAST = 1.0
_LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def run(settings: Settings, *, embedded: bool = False) -> None:
    """Serve until a signal comes or, if `embedded`, until the last client has gone."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))  # until the reactor runs
    gc.disable()  # until the port is open, nearly all that is made will stay
    journal.start(settings.log_level, settings.log_format)
    try:
        _serve(settings, embedded)
        log.info("stopped")
    finally:
        journal.flush()
        gc.freeze()  # or the interpreter would look over every match before it exits


def _serve(settings: Settings, embedded: bool) -> None:
    local = Local.parse(settings.db)
    with open_database(local, patient=not embedded, shared=bool(settings.redis)) as engine:
        certificate = _certificate(settings, local)
        reactor = _reactor()
        lease = Lease(sole=not settings.redis) if local.url else None
        store = ThreadedStore(reactor, engine, lease)
        server = Server(reactor, settings, store, _games())
        server.certificate = certificate
        store.report_commits(server.tally.note_commit)
        stopper = Stopper(reactor, server, partial(close_ports, server))
        failures: list[Failure] = []

        def fail(failure: Failure) -> None:
            failures.append(failure)
            stopper.status = 1
            stopper.stop()

        async def begin() -> None:
            if settings.redis and lease:
                await _join_cluster(reactor, server, settings.redis, lease)
            else:
                ousted = BadInput(f"another server has taken over {local}")
                server.storage.on_eviction = lambda _: fail(Failure(ousted))
                await server.start()
            if not server.stopping:
                _open(reactor, server, local, embedded)

        reactor.callWhenRunning(lambda: Deferred.fromCoroutine(begin()).addErrback(fail))
        try:
            reactor.run()
        finally:
            local.withdraw()
            store.close()
        if failures:
            failures[0].raiseException()


def _reactor() -> Any:
    chosen = polling.install()
    # By default its timers follow the time of day, which can be set forwards or back.
    chosen.seconds = time.monotonic
    # The writer needs the GIL for a moment after each statement, and must not queue long for it.
    sys.setswitchinterval(0.0005)
    return chosen


def _certificate(settings: Settings, local: Local) -> "Certificate | None":
    if not (settings.tls_cert or settings.tls_self_signed):
        return None
    from plyground_server.ports.certificate import Certificate, keep_self_signed

    if settings.tls_cert:
        files = (settings.tls_cert, settings.tls_key or settings.tls_cert)
        return Certificate(*map(Path, map(os.path.expanduser, files)))
    hosts = [each.host for each in reachable(Remote(settings.host))]
    keep_self_signed(local.beside("pem"), filter(None, [public_name(settings), *hosts]))
    return Certificate(local.beside("pem"), local.beside("pem"))


def _games() -> dict[str, Any]:
    for plugin in registry.plugins("game"):
        if plugin.problem and not plugin.missing:
            log.warning("game %r of %s: %s", plugin.name, plugin.distribution, plugin.problem)
    return registry.working("game")


async def _join_cluster(reactor: Any, server: Server, redis: str, lease: Lease) -> None:
    from plyground_server.cluster.bus import RedisBus
    from plyground_server.cluster.node import Node

    bus = RedisBus(reactor, redis)
    reactor.addSystemEventTrigger("after", "shutdown", bus.close)
    await Node(server, bus, lease).join()


def _open(reactor: Any, server: Server, local: Local, embedded: bool) -> None:
    if (certificate := server.certificate) and sys.platform != "win32":
        signal.signal(signal.SIGHUP, lambda *_: reactor.callFromThread(certificate.reload))
    server.listen = partial(Listener, reactor, server)
    settings = server.settings
    ports = Listener(reactor, server, settings.host, settings.port, settings.web_port, or_any=False)
    bound = ports.bound
    nearby = Remote(_LOOPBACK_FOR.get(bound.host, bound.host), bound.port)
    if server.certificate:
        # House bots and local commands must not depend on a certificate that is for another name.
        nearby = open_port(reactor, server, Door(server), "127.0.0.1", 0)
    watched = _open_monitor(reactor, server)
    token, public = server.operator_token, None if embedded else ports.addresses[0]
    local.post(Notice(nearby.host, nearby.port, os.getpid(), token, embedded, public))
    server.house.open(str(nearby))
    if embedded:
        _Vigil(reactor, server)
    Collector(reactor).start()
    print(f"listening on {bound}", flush=True)
    _show_ways_in(ports, server.certificate is not None, watched)
    matches = sum(1 for _ in server.rooms.unfinished())
    log.info("started", extra={"address": ports.addresses[0], "matches": matches})


def _open_monitor(reactor: Any, server: Server) -> Remote | None:
    host, port = server.settings.monitor_host, server.settings.monitor_port
    if port is None:
        return None
    return open_port(reactor, server, site_for(reactor, server, host, pages=False), host, port)


def _show_ways_in(ports: Listener, is_secure: bool, watched: Remote | None) -> None:
    # Whoever started us may have stopped reading after the first line.
    with suppress(OSError, UnicodeError):
        if ports.pages:
            print(f"pages at {ports.pages[0]}", flush=True)
        # A person must be told what to pass on, and 0.0.0.0 is no such address.
        on_terminal = sys.stdout.isatty()
        if is_secure or (on_terminal and ports.addresses[0] != str(ports.bound)):
            print(f"players connect to {ports.addresses[0]}", flush=True)
        if watched:
            print(f"metrics at http://{watched}/metrics", flush=True)
        if on_terminal and is_loopback(ports.bound.host):
            print("only this machine can connect; --host 0.0.0.0 lets others in", flush=True)
        if ports.pages and on_terminal:
            print(qr.text(ports.pages[0]), flush=True)


class _Vigil:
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
        is_empty = all(account.id in house for account in self._server.board.accounts())
        if is_empty and not self._server.stopping:
            self._server.on_leave = lambda: None
            self._reactor.stop()
