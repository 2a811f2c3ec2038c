"""What a proxy says of its clients' addresses: in a PROXY header, or in X-Forwarded-For."""

import re
from ipaddress import ip_network

# Twisted's public wrapper needs the header in one piece, and from every client alike.
from twisted.protocols.haproxy._exceptions import InvalidProxyHeader
from twisted.protocols.haproxy._v1parser import V1Parser
from twisted.protocols.haproxy._v2parser import V2Parser

from plyground_server.limits.peers import parse

_V1, _V2 = b"PROXY ", V2Parser.PREFIX
#: The first version's header has at most 107 bytes. The second's may carry certificates' names.
_LONGEST_V1, _LONGEST_V2 = 107, 4096


class Proxies:
    def __init__(self, networks: tuple[str, ...]) -> None:
        self._networks = [ip_network(each, strict=False) for each in networks]

    def __contains__(self, host: str) -> bool:
        return any(parse(host) in network for network in self._networks)

    def client(self, host: str, forwarded: str) -> str:
        """Each proxy adds on the right. Whatever is left of the first stranger may be invented."""
        for hop in reversed(forwarded.split(",")[-16:]):
            if host not in self:
                break
            # Some proxies add the port, as in `[2001:db8::1]:4711` or `192.0.2.1:4711`.
            with_port = re.fullmatch(r"\[(.*)\](?::\d+)?|([\d.]+):\d+", hop := hop.strip())
            try:
                host = str(parse((with_port[1] or with_port[2] or "") if with_port else hop))
            except ValueError:
                break
        return host


def read_header(data: bytes) -> tuple[str | None, int] | None:
    """The client that a stream's PROXY header names, if any, and the header's length or 0.

    None if it is too early to tell. A broken header raises `ValueError`.
    """
    if data.startswith(_V1):
        parser: type[V1Parser | V2Parser] = V1Parser
        end = data.find(b"\r\n", 0, _LONGEST_V1)
        if end < 0 and len(data) >= _LONGEST_V1:
            raise ValueError("the header is too long")
        if end < 0:
            return None
        # The parser wants a word after UNKNOWN, which the format does not.
        header, end = data[:end] + b" ", end + 2
    elif data.startswith(_V2):
        parser, end = V2Parser, 16 + int.from_bytes(data[14:16])
        if end > _LONGEST_V2:
            raise ValueError("the header is too long")
        if len(data) < end:
            return None
        header = data[:end]
    else:
        return None if _V1.startswith(data) or _V2.startswith(data) else (None, 0)
    try:
        host = getattr(parser.parse(header).source, "host", None)
    except InvalidProxyHeader:
        raise ValueError("the header is malformed") from None
    return None if host is None else str(parse(host)), end
