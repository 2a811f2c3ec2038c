"""The agents that the command itself is to run, and those that it cannot."""

from pathlib import Path

from msgspec import Struct

from plyground_clients.bot.local import account_names


class Entrant(Struct, frozen=True):
    #: What to call it: the name of its account, once it has one.
    name: str
    agent: str
    #: Its working directory.
    folder: str
    #: Whether it came from a folder of submissions. `agent` is then the path of its file.
    submitted: bool = False


class LeftOut(Struct, frozen=True):
    name: str
    reason: str


def named(agent: str) -> Entrant:
    return Entrant(next(account_names(agent)), agent, str(Path.cwd()))
