"""The server's settings, and their TOML file."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

from msgspec import Struct

from plyground import registry
from plyground.errors import BadInput, unknown
from plyground.options import check_options, configure, option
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
    web_ping: float = option(20.0, "How often a browser is asked if it is there", least=0.01)
    advertise: bool = option(True, "Announce a port beyond loopback to the local network")
    db: str | None = option(None, "The database's path or URL")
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
    house: tuple[HouseBot, ...] = option(_HOUSE, "The house bots")
    house_idle: float = option(120.0, "How long an idle house bot is kept running", least=0.01)

    def __post_init__(self) -> None:
        check_options(self)
        if self.web_url and not re.fullmatch(r"https?://[A-Za-z0-9.:\[\]-]+/?", self.web_url):
            raise BadInput("web_url is an address with no path, such as https://games.example.org")
        names = [fold(bot.name) for bot in self.house]
        for bot, name in zip(self.house, names, strict=True):
            if not re.fullmatch(r"[\w.-]{1,30}", name) or names.count(name) > 1:
                raise BadInput(f"house bot {bot.name!r} needs a one-word name of its own")
            bot.check()


def read_settings(path: Path) -> Settings:
    try:
        return configure(Settings, tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from None
    except ValueError as error:
        raise BadInput(f"{path}: {error}") from None
