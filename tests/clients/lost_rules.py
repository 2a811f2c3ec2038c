"""A database whose games were played by rules that have since been removed or revised."""

import os
from contextlib import contextmanager
from types import SimpleNamespace
from typing import NamedTuple

from plyground import OpenGame
from plyground.protocol import Begin, Create, Enter, Organise, Resign
from plyground_plugins.games.checkers import Checkers
from tests.browser.tables import alternate, play, seated
from tests.harness import ServerProcess, install_plugins

#: What the server says, for each thing that can befall the rules.
REASONS = {
    "removed": "the game 'draughts' is not installed",
    "revised": "version 1 of the rules of draughts",
}


class RevisedDraughts(Checkers):
    version = 2


class Pile(NamedTuple):
    taken: int


class Tiles(OpenGame[Pile]):
    """Take them all."""

    seats = 1
    count: int = 3

    def start(self):
        return Pile(0)

    def movers(self, state):
        return () if state.taken else (0,)

    def moves(self, state, seat):
        return ["all"]

    def play(self, state, seat, move):
        return Pile(self.count)

    def scores(self, state):
        return [state.taken]


class RevisedTiles(Tiles):
    version = 2


_GAMES = {
    "first": {"draughts": f"{__name__}:Checkers", "tiles": f"{__name__}:Tiles"},
    "revised": {"draughts": f"{__name__}:RevisedDraughts", "tiles": f"{__name__}:RevisedTiles"},
    "removed": {},
}


@contextmanager
def serving(folder, fate):
    """Gives the `server`, its `env`, the ids of what was stored, and the `reason` to expect."""

    def server(edition):
        env = install_plugins(folder / edition, "old-games", {"games": _GAMES[edition]})
        env["PLYGROUND_HOME"] = os.fspath(folder / "home")
        return ServerProcess(folder / "old.db", "web_port = 0\n", env)

    with server("first") as first:
        stored = _play(first.connect("ann", token="a" * 32), first.connect("bob", token="b" * 32))
    with server(fate) as later:
        yield SimpleNamespace(server=later, env=later.env, reason=REASONS[fate], **stored)
    assert "Traceback" not in later.log.read_text()


def _play(ann, bob):
    alternate(ann, bob, finished := seated("draughts", ann, bob, rated=True), "11-15 23-19")
    bob.call(Resign(finished))
    alternate(ann, bob, live := seated("draughts", ann, bob), "11-15 23-19")
    play(ann, ann.call(Create("tiles")).match, "all")
    tournament = ann.call(Organise("draughts", name="Old cup")).tournament
    for each in ann, bob:
        each.call(Enter(tournament))
    ann.call(Begin(tournament))
    return {"finished": finished, "live": live, "tournament": tournament}
