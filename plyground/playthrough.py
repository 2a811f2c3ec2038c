"""A game played in this process, with no server or clocks: for analysis, tests and training."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from plyground.agent import Agent, Announced, Choice, Turn, ask
from plyground.errors import BadInput, Resignation, brief
from plyground.game import CHANCE, Game


class Transition(NamedTuple):
    """A move, with the state that it was played in."""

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
        self.steps: list[Transition] = []
        self._told: list[list[Announced]] = [[] for _ in range(game.seats)]

    @property
    def movers(self) -> tuple[int, ...]:
        """The game's movers; none once the move limit is reached."""
        return self.game.movers(self.state) if len(self.steps) < self.game.move_limit else ()

    def play(self, seat: int, move: str) -> None:
        """Play a move that is known to be legal."""
        self.steps.append(Transition(self.state, seat, move))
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
            turns = {seat: self.turn(seat, rng) for seat in asked}
            choices = []
            for seat, turn in turns.items():
                try:
                    choices.append((seat, ask(agents[seat], turn)))
                except Resignation:
                    return self._without(seat, agents, rng)
            seat, choice = min(choices, key=lambda pair: (pair[1].wait, rng.random()))
            follow(self, turns[seat], choice, dice)
        return self.game.scores(self.state)

    def _without(self, seat: int, agents: Sequence[Agent], rng: Random) -> Sequence[float]:
        """The scores once a seat has resigned, as a server would give them."""
        if (state := self.game.forfeit(self.state, seat)) is not None:
            self.state = state
            return self.finish(agents, rng)
        if self.game.seats == 1:
            return self.game.scores(self.state)
        return [float(other != seat) for other in range(self.game.seats)]


def follow(play: Playthrough, turn: Turn, choice: Choice, dice: Random) -> None:
    """Play the answer to a turn, with its further moves and the chance that they lead to."""

    def legal() -> Sequence[str]:
        return play.game.moves(play.state, 0) if play.movers else ()

    play.play(turn.seat, choice.move)
    play.roll(dice)
    if choice.then and play.game.seats > 1:
        raise BadInput("only a solo game takes further moves")
    for move in further_moves(play.game, choice.then, turn.legal, legal):
        play.play(turn.seat, move)
        play.roll(dice)


def further_moves(
    game: Game[Any], then: Sequence[str], known: Sequence[str], legal: Callable[[], Sequence[str]]
) -> Iterator[str]:
    """The moves of a batch to play, in step with the caller playing them.

    `known` were the legal moves before the batch, and `legal` gives them as they are now. With
    secrets or chance, refusing a batch for what it turned up would let a player probe for mines at
    no risk. There it is judged by `known` alone, and moves that have become moot are left out.
    """
    blind = game.secret or game.chance
    allowed = frozenset(known if blind and then else ())
    for index, move in enumerate(then):
        if move not in (allowed if blind else legal()):
            raise BadInput(f"further move {index + 1}, {brief(move)}, is not legal")
        if not blind:
            yield move
    if blind:
        yield from (move for move in then if move in legal())
