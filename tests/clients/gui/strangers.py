"""Games that the tests install on the server only."""

from typing import NamedTuple

from plyground import Action, Disc, Grid, OpenGame, Scene, Spot
from plyground_plugins.games.runner import Runner
from tests.harness import install_plugins


def installed(folder):
    """The environment of a server that has them."""
    games = {name.lower(): f"{__name__}:{name}" for name in ("Guess", "Crowning", "Dash")}
    games["whisper"] = "tests.clients.terminal.oddities:Whisper"
    return install_plugins(folder / "site", "strangers", {"games": games})


class Log(NamedTuple):
    moves: tuple[str, ...] = ()


class Guess(OpenGame[Log]):
    """Name a number. It has no scene, and more moves than a row has buttons."""

    seats = 1

    def start(self):
        return Log()

    def movers(self, state):
        return () if state.moves else (0,)

    def moves(self, state, seat):
        return [f"n{number}" for number in range(30)]

    def play(self, state, seat, move):
        return Log((move,))

    def scores(self, state):
        return [len(state.moves)]


class Crowning(Guess):
    """Step to the last square and choose a crown."""

    def moves(self, state, seat):
        return ["ab=Q", "ab=N"]

    def scene(self, view, legal):
        pawn = Disc(0.5 + len(view["moves"]), 0.5, 0.3, fill="seat0", id="pawn")
        actions = tuple(Action(move, ("a", "b"), label=f"Crown {move[-1]}") for move in legal)
        return Scene(2, 1, (Grid(0, 0, 2, 1), pawn), (Spot("a", 0, 0), Spot("b", 1, 0)), actions)


class Dash(Runner):
    """Runner under a name that the client has no plugin for."""
