"""A game played in this process, with no server or clocks: for analysis, tests and training."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple

from plyground.agent import Agent, Announced, Turn, ask
from plyground.errors import BadInput
from plyground.game import CHANCE, Game


class Step(NamedTuple):
    before: Any
    seat: int
    move: str


class Playthrough:
    """A game's state, with the moves that led to it.

    scores = Playthrough(game).finish([agent, other], Random(1))
    """

    def __init__(self, game: Game[Any], position: str | None = None) -> None:
        self.game = game
        self.state = game.start() if position is None else game.read_position(position)
        self.steps: list[Step] = []
        self._told: list[list[Announced]] = [[] for _ in range(game.seats)]

    @property
    def movers(self) -> tuple[int, ...]:
        """The game's movers; none once the move limit is reached."""
        return self.game.movers(self.state) if len(self.steps) < self.game.move_limit else ()

    def play(self, seat: int, move: str) -> None:
        """Play a move that is known to be legal."""
        self.steps.append(Step(self.state, seat, move))
        self.state = self.game.play(self.state, seat, move)

    def roll(self, rng: Random) -> None:
        """Play chance moves until a seat is to move or the game is over."""
        while self.movers == (CHANCE,):
            self.play(CHANCE, self.game.roll(self.state, rng))

    def turn(self, seat: int, rng: Random) -> Turn:
        """What a mover is given to choose from."""
        game, told = self.game, self._told[seat]
        for before, mover, move in self.steps[len(told) :]:
            told.append(Announced(mover, game.announce(before, mover, move, seat)))
        view, legal = game.view(self.state, seat), tuple(game.moves(self.state, seat))
        return Turn(game, seat, view, legal, tuple(told), rng=rng)

    def finish(self, agents: Sequence[Agent], rng: Random) -> Sequence[float]:
        """Let one agent for each seat play to the end, and return the scores.

        Of several movers, the one with the shortest `wait` goes first; ties are drawn by lot.
        """
        dice = Random(rng.getrandbits(64))  # apart, so that an agent's draws do not change the deal
        self.roll(dice)
        while movers := self.movers:
            asked = movers if self.game.race else [rng.choice(movers)]
            choices = [(seat, ask(agents[seat], self.turn(seat, rng))) for seat in asked]
            seat, choice = min(choices, key=lambda pair: (pair[1].wait, rng.random()))
            self.play(seat, choice.move)
            self.roll(dice)
            for move in choice.then:
                if not self.movers:
                    break
                if self.game.seats > 1 or move not in self.game.moves(self.state, seat):
                    raise BadInput(f"the agent's further move {move!r} is not legal")
                self.play(seat, move)
                self.roll(dice)
        return self.game.scores(self.state)
