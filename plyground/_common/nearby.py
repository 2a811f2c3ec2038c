"""Servers on the local network: announcing one, and finding them, by mDNS."""

import ipaddress
import logging
import os
import socket
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from plyground.address import Remote, is_loopback
from plyground.errors import BadInput

if TYPE_CHECKING:
    from zeroconf import Zeroconf

log = logging.getLogger(__name__)

SERVICE = "_plyground._tcp.local."
_EVERYWHERE = ("0.0.0.0", "::")


def lan() -> Remote:
    """Where the window hosts and looks for servers: everywhere, unless `PLYGROUND_LAN` says."""
    return Remote.parse(os.environ.get("PLYGROUND_LAN") or _EVERYWHERE[0])


def reachable(bound: Remote) -> list[Remote]:
    """What others would dial to reach a port, home and office networks first."""
    if bound.host not in _EVERYWHERE:
        return [bound]
    import ifaddr

    hosts = [ip.ip for each in ifaddr.get_adapters() for ip in each.ips if isinstance(ip.ip, str)]
    usable = [host for host in hosts if not is_loopback(host)] or ["127.0.0.1"]
    usable.sort(key=lambda h: (ipaddress.ip_address(h).is_link_local, not h.startswith("192.168.")))
    return [Remote(host, bound.port) for host in usable]


def responder(host: str) -> "Zeroconf | None":
    """mDNS on the interface with this address. Loopback has no neighbours, and so gets none."""
    if is_loopback(host):
        return None
    from zeroconf import Zeroconf

    return Zeroconf() if host in _EVERYWHERE else Zeroconf([host])


class _Background:
    """Keeps a responder on a thread of its own, since starting and stopping one take a while."""

    def __init__(self, host: str) -> None:
        self._closed = threading.Event()
        threading.Thread(target=self._run, args=(host,), name="mdns").start()

    def close(self) -> None:
        self._closed.set()

    def _begin(self, zeroconf: "Zeroconf") -> None:
        raise NotImplementedError

    def _run(self, host: str) -> None:
        try:
            if zeroconf := responder(host):
                with zeroconf:
                    self._begin(zeroconf)
                    # Not a daemon, so that it gets to say goodbye; but it must not outstay us.
                    while threading.main_thread().is_alive() and not self._closed.wait(0.5):
                        pass
        except Exception as error:  # an address can still be typed
            log.warning("mDNS is not available: %r", error)


class Advert(_Background):
    """Announces a server under this machine's name, until it is closed."""

    def __init__(self, bound: Remote, secure: Remote | None = None) -> None:
        """`secure` is the address to dial, if the port has TLS."""
        self._bound, self._secure = bound, secure
        super().__init__(bound.host)

    def _begin(self, zeroconf: "Zeroconf") -> None:
        from zeroconf import ServiceInfo

        machine = socket.gethostname().partition(".")[0][:40] or "plyground"
        hosts = [each.host for each in reachable(self._bound)]
        properties = {"host": hosts[0]}  # address records come in no order
        if self._secure:
            properties["tls"] = str(self._secure)
        service = ServiceInfo(
            SERVICE,
            f"{machine}.{SERVICE}",
            self._bound.port,
            properties=properties,
            parsed_addresses=hosts,
        )
        zeroconf.register_service(service, allow_name_change=True)


class Search(_Background):
    """Looks for servers until it is closed. `report` gets them all by name, on another thread."""

    def __init__(self, report: Callable[[dict[str, Remote]], object]) -> None:
        self._report = report
        self._found: dict[str, Remote] = {}
        super().__init__(lan().host)

    def _begin(self, zeroconf: "Zeroconf") -> None:
        from zeroconf import ServiceBrowser, ServiceStateChange

        def changed(name: str, state_change: ServiceStateChange, **_: object) -> None:
            label = name.removesuffix(f".{SERVICE}")
            is_gone = state_change is ServiceStateChange.Removed
            service = None if is_gone else zeroconf.get_service_info(SERVICE, name)
            if service and service.port and (hosts := service.parsed_addresses()):
                favourite = service.decoded_properties.get("host")
                host = favourite if favourite in hosts and favourite else hosts[0]
                secure = _secure_address(service.decoded_properties.get("tls"))
                self._found[label] = secure or Remote(host, service.port)
            else:
                self._found.pop(label, None)
            self._report(dict(self._found))

        ServiceBrowser(zeroconf, SERVICE, handlers=[changed])


def _secure_address(text: str | None) -> Remote | None:
    try:
        address = Remote.parse(text or "")
    except BadInput:
        return None
    return None if address.authority else address  # a stranger does not name our files
