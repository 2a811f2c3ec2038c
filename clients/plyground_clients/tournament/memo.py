"""What it takes to go on with a tournament's agents, kept on this machine.

The server knows each bot's agent too, but an agent can be a command, so its word is not taken.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from plyground import BadInput
from plyground.errors import brief
from plyground.home import data_folder, write_private
from plyground_clients.tournament.entrants import Entrant, LeftOut
from plyground_clients.tournament.isolation.pool import Limits


class Memo(msgspec.Struct, frozen=True, kw_only=True):
    tournament: str
    #: As for `--server`, `--db` and `--name`.
    server: str | None
    db: str | None
    name: str | None
    entrants: list[Entrant]
    left_out: list[LeftOut]
    limits: Limits
    #: The most games that one entrant plays at once, and how many processes to start beforehand.
    games_each: int
    processes_each: int
    seed: int | None
    #: Whether it is to begin as soon as the entrants are there.
    begins: bool
    logs: str
    csv: str | None

    def save(self) -> None:
        try:
            write_private(_file(self.tournament), msgspec.json.encode(self))
        except OSError as error:
            raise BadInput(f"cannot write {_file(self.tournament)}: {error.strerror}") from None


def recall(tournament: str) -> Memo:
    try:
        return msgspec.json.decode(_file(tournament).read_bytes(), type=Memo)
    except (OSError, msgspec.DecodeError):
        raise BadInput(
            f"no tournament {brief(tournament)} was run from here; `tournament list` shows the ids"
        ) from None


@contextmanager
def in_charge(tournament: str) -> Iterator[None]:
    """Two commands would answer each move twice."""
    try:
        lock = FileLock(_file(tournament).with_suffix(".lock")).acquire(timeout=0)
    except Timeout:
        raise BadInput(
            "another command is running its agents; `tournament follow` shows it"
        ) from None
    with lock:
        yield


def _file(tournament: str) -> Path:
    # The server names the tournament, so its id is kept from choosing the folder.
    return data_folder() / "tournaments" / f"{''.join(filter(str.isalnum, tournament))[:64]}.json"
