"""The rules that all repeated matrix games share."""

import math
from collections.abc import Hashable, Sequence
from random import Random
from typing import Any, ClassVar, NamedTuple

from plyground import Game, Scene, option
from plyground_plugins.games.matrix.drawing import Sheet, cover

MOST_ROUNDS = 1000
MOST_PAYOFF = 1000


class Rounds(NamedTuple):
    #: The finished rounds, each with a move for each seat.
    history: tuple[tuple[str, ...], ...] = ()
    #: What each seat has committed to in this round. It is the only secret.
    pending: tuple[str | None, ...] = (None, None)


class MatrixGame(Game[Rounds]):
    """Two seats choose at once, round after round, and are paid from the same table.

    A subclass names its `choices` and declares `payoffs` with a row and a column for each.
    """

    simultaneous = True
    choices: ClassVar[tuple[str, ...]]

    rounds: int = option(10, "Number of rounds", least=1, most=MOST_ROUNDS)
    payoffs: tuple[tuple[float, ...], ...] = ()

    def payoff(self, own: str, rival: str) -> float:
        return self.payoffs[self.choices.index(own)][self.choices.index(rival)]

    def start(self) -> Rounds:
        return Rounds()

    def movers(self, state: Rounds) -> tuple[int, ...]:
        if len(state.history) == self.rounds:
            return ()
        return tuple(seat for seat, move in enumerate(state.pending) if move is None)

    def moves(self, state: Rounds, seat: int) -> Sequence[str]:
        return self.choices

    def play(self, state: Rounds, seat: int, move: str) -> Rounds:
        rival = state.pending[1 - seat]
        if rival is None:
            return Rounds(state.history, (None, move) if seat else (move, None))
        return Rounds((*state.history, (rival, move) if seat else (move, rival)))

    def scores(self, state: Rounds) -> Sequence[float]:
        """Total payoffs, rounded so that 0.1 + 0.2 ties with 0.3."""
        return [
            round(math.fsum(self.payoff(pair[seat], pair[1 - seat]) for pair in state.history), 9)
            for seat in (0, 1)
        ]

    def view(self, state: Rounds, seat: int | None) -> Any:
        return {
            "seat": seat,
            "history": state.history,
            "scores": self.scores(state),
            "moved": [move is not None for move in state.pending],
            "choice": None if seat is None else state.pending[seat],
        }

    def announce(self, state: Rounds, seat: int, move: str, viewer: int | None) -> str | None:
        ends_round = state.pending[1 - seat] is not None
        return move if ends_round or viewer == seat else None

    def sample(self, view: Any, rng: Random) -> Rounds:
        pending = [rng.choice(self.choices) if moved else None for moved in view["moved"]]
        if view["seat"] is not None:
            pending[view["seat"]] = view["choice"]
        return Rounds(tuple(map(tuple, view["history"])), tuple(pending))

    def twin(self, state: Rounds, seat: int | None, rng: Random) -> Rounds:
        pending = tuple(
            move if move is None or owner == seat else rng.choice(self.choices)
            for owner, move in enumerate(state.pending)
        )
        return Rounds(state.history, pending)

    def infoset(self, view: Any) -> Hashable:
        return tuple(map(tuple, view["history"]))

    def text(self, view: Any, legal: Sequence[str]) -> str:
        return Sheet(self, view).text()

    def scene(self, view: Any, legal: Sequence[str]) -> Scene:
        return Sheet(self, view).scene(legal)

    def cover(self) -> Scene:
        return cover(self.choices)
