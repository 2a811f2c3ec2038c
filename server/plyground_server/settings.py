"""The server's settings."""

import re
from dataclasses import dataclass
from ipaddress import ip_network
from pathlib import Path
from typing import Literal

from msgspec import Struct

from plyground import registry
from plyground.errors import BadInput, unknown
from plyground.options import check_options, option
from plyground.protocol import DEFAULT_PORT
from plyground.scripts import split_script
from plyground.tokens import fold


class HouseBot(Struct, frozen=True, forbid_unknown_fields=True):
    """An opponent that the server provides. With no `games`, it is offered for all of them."""

    name: str
    agent: str
    games: tuple[str, ...] = ()

    def check(self) -> None:
        """By name alone, since the server does not import agents."""
        wanted = [("game", game) for game in self.games]
        if script := split_script(self.agent):
            if not Path(script[0]).expanduser().is_file():
                raise BadInput(f"house bot {self.name!r}: there is no file {script[0]}")
        else:
            wanted.append(("agent", self.agent.partition(":")[0]))
        for kind, name in wanted:
            installed = {plugin.name for plugin in registry.plugins(kind)}
            if name not in installed:
                raise BadInput(f"house bot {self.name!r}: {unknown(kind, name, installed)}")


_HOUSE = (
    HouseBot("random", "random"),
    *(HouseBot(f"level{level}", f"best:level={level}") for level in range(1, 9)),
    HouseBot("best", "best"),
)


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Times are in seconds."""

    host: str = option("127.0.0.1", "The address to listen on")
    port: int = option(
        DEFAULT_PORT, "The port to listen on; 0 picks a free one", least=0, most=65535
    )
    web_port: int | None = option(None, "The port for the browser pages", least=0, most=65535)
    web_url: str | None = option(None, "The pages' public address, if they have a domain name")
    web_sign_in: bool = option(False, "Show the pages only to those who sign in with a name")
    registration: Literal["open", "invitation"] = option("open", "Who may make an account")
    web_ping: float = option(20.0, "How often a browser is asked if it is there", least=0.01)
    tls_cert: str | None = option(None, "The certificate and its chain, in a PEM file")
    tls_key: str | None = option(None, "Its key, unless that is in the same file")
    tls_self_signed: bool = option(False, "Make and keep a certificate, for clients to pin")
    monitor_host: str = option("127.0.0.1", "The address for the monitoring port")
    monitor_port: int | None = option(None, "A port for /healthz and /metrics", least=0, most=65535)
    log_level: Literal["debug", "info", "warning", "error"] = option("info", "The least to log")
    log_format: Literal["auto", "json", "text"] = option("auto", "With auto, text on a terminal")
    advertise: bool = option(True, "Announce a port beyond loopback to the local network")
    db: str | None = option(None, "The database's path or URL")
    redis: str | None = option(None, "The URL of Redis, which makes this a node of a cluster")
    lease: float = option(4.0, "How long a node may be silent before it is succeeded", least=1)
    grace: float = option(60.0, "How long a player or a table's creator may be gone", least=0.01)
    table_wait: float = option(900.0, "How long an open seat's link outlasts its host", least=0.01)
    deserted: float = option(3600.0, "How long a match waits once all have gone", least=0.01)
    first_move: float = option(60.0, "The wait for a first move, if timed or rated", least=0.01)
    casual_first_move: float = option(600.0, "The wait for any other first move", least=0.01)
    seek_range: float = option(100.0, "The rating gap that a new seek accepts", least=0)
    seek_widening: float = option(50.0, "How much that gap grows each second", least=0)
    tournaments_each: int = option(5, "Unfinished tournaments that one player may run", least=0)
    tournament_games: int = option(20_000, "The most games in one tournament", least=1)
    solver_workers: int = option(1, "Problems solved at once; 0 turns solving off", least=0)
    solver_queue: int = option(16, "Problems that may wait for a worker", least=0)
    solver_time: float = option(60.0, "The search that one job may take", least=0.01)
    solver_setup: float = option(300.0, "A job's further time, to compile and load", least=0.01)
    solver_memory: int = option(1024, "A worker's memory, in MB", least=64)
    solver_input: int = option(8 << 20, "The largest input, in bytes", least=1, most=1 << 28)
    backlog: int = option(8 << 20, "Unsent bytes at which a slow reader is dropped", least=1 << 16)
    buffers: int = option(128 << 20, "Bytes that all connections may have waiting", least=1 << 16)
    hello_wait: float = option(20.0, "How long a new connection has to sign in", least=0.01)
    stall: float = option(30.0, "How long half a request, or unread output, may wait", least=0.01)
    connections: int = option(20_000, "The most connections in all", least=1)
    connections_an_address: int = option(1000, "The most connections from one address", least=1)
    connections_each: int = option(50, "The most connections of one account", least=1)
    accounts_an_hour: int = option(600, "New names and guests from one address", least=1)
    tables: int = option(20_000, "The most unfinished matches in all", least=1)
    tables_each: int = option(100, "The most unfinished matches of one account", least=1)
    seeks_each: int = option(30, "The most waiting seeks of one account", least=1)
    requests_a_minute: int = option(6000, "One account's requests, by their cost", least=1)
    matches_a_minute: int = option(300, "One account's new matches", least=1)
    invitations_a_minute: int = option(60, "One account's unaccepted invitations", least=1)
    chat_a_minute: int = option(30, "One account's chat messages", least=1)
    address_factor: int = option(10, "How many accounts' rates one address may use", least=1)
    spare_loopback: bool = option(True, "Leave this machine's connections and matches uncounted")
    proxies: tuple[str, ...] = option((), "The addresses or networks of proxies in front")
    proxy_protocol: bool = option(False, "Those proxies begin each connection with a PROXY header")
    house: tuple[HouseBot, ...] = option(_HOUSE, "The house bots")
    house_idle: float = option(120.0, "How long an idle house bot is kept running", least=0.01)

    @property
    def by_invitation(self) -> bool:
        return self.registration == "invitation"

    def __post_init__(self) -> None:
        check_options(self)
        if self.tls_key and not self.tls_cert:
            raise BadInput("tls_key needs tls_cert, the certificate that it is the key of")
        if self.tls_self_signed and self.tls_cert:
            raise BadInput("give tls_cert or tls_self_signed, not both")
        if self.web_url and not re.fullmatch(r"https?://[A-Za-z0-9.:\[\]-]+/?", self.web_url):
            raise BadInput("web_url is an address with no path, such as https://games.example.org")
        for proxy in self.proxies:
            try:
                ip_network(proxy, strict=False)
            except ValueError:
                raise BadInput(f"proxies: {proxy!r} is not an IP address or network") from None
        if self.proxy_protocol and not self.proxies:
            raise BadInput("proxy_protocol needs `proxies`, the addresses that are to be believed")
        names = [fold(bot.name) for bot in self.house]
        for bot, name in zip(self.house, names, strict=True):
            if not re.fullmatch(r"[\w.-]{1,30}", name) or names.count(name) > 1:
                raise BadInput(f"house bot {bot.name!r} needs a one-word name of its own")
            bot.check()
