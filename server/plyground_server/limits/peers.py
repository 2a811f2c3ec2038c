"""Who is at the other end of a connection, as the limits see it."""

from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address
from typing import NamedTuple


class Peer(NamedTuple):
    #: Its IP address, for the log.
    host: str
    #: What it is counted under: the address or, since one household has a whole /64, that.
    network: str
    #: Whether the limits on connections, new accounts and new matches leave it alone.
    spared: bool = False


LOOPBACK = Peer("127.0.0.1", "127.0.0.1", spared=True)


def parse(host: str) -> IPv4Address | IPv6Address:
    """An IPv4 client of a port that listens on IPv6 is still an IPv4 client."""
    address = ip_address(host.partition("%")[0])
    return getattr(address, "ipv4_mapped", None) or address


@lru_cache(maxsize=1024)  # a class, or a balancer, is one address
def peer_at(host: str, spare_loopback: bool) -> Peer:
    address = parse(host)
    name = str(address)
    network = name if address.version == 4 else str(IPv6Network((address, 64), strict=False))
    return Peer(name, network, spare_loopback and address.is_loopback)
