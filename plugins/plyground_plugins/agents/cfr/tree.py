"""A whole game, walked once through the contract and kept in sequence form.

A sequence is all the moves that one seat has made so far. With perfect recall the last of them
identifies it, so there is one for each move of each information set, and an empty one, number 0.
A play of the game comes down to a sequence of each seat, and chance.
"""

import math
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

import msgspec

from plyground import CHANCE, Announced, BadInput, Game

MOST_STATES = 100_000
_TOO_LARGE = f"it solves games of up to {MOST_STATES:,} states, and this one has more"
_PROBES = 20


class Step(NamedTuple):
    """A move, linked to the one before it."""

    earlier: "Step | None"
    state: Any
    seat: int
    move: str


class Infoset(NamedTuple):
    """The states that a mover cannot tell apart."""

    moves: tuple[str, ...]
    #: The sequence that leads here, and that of the first move. The other moves follow it.
    parent: int
    first: int
    #: How many moves the seat has made before.
    depth: int
    #: One of the states, and the way to it.
    state: Any
    path: Step | None

    @property
    def sequences(self) -> slice:
        return slice(self.first, self.first + len(self.moves))


class Ending(NamedTuple):
    sequences: tuple[int, ...]
    #: The probability that chance does its part to get here.
    chance: float
    #: The first seat's score. The other's is the tree's `total` less this.
    score: float


def history(game: Game[Any], path: Step | None, viewer: int) -> tuple[Announced, ...]:
    told = []
    while path:
        path, state, seat, move = path
        told.append(Announced(seat, game.announce(state, seat, move, viewer)))
    return tuple(reversed(told))


def recalled(view: Any, told: Iterable[Announced]) -> Hashable:
    """A key for a game that has no `infoset`: what the mover sees and all that it was told."""
    return msgspec.json.encode(view, order="sorted"), *told


class Tree:
    """Raises `BadInput`, with the reason, for a game that CFR cannot solve."""

    def __init__(self, game: Game[Any]) -> None:
        _check_traits(game)
        self.game = game
        #: For each seat, by key. One always comes after those on the way to it.
        self.infosets: tuple[dict[Hashable, Infoset], ...] = {}, {}
        self.endings: list[Ending] = []
        self.states = 0
        #: What the two scores always add up to.
        self.total = 0.0
        #: For each seat, the length of each of its sequences.
        self._lengths = [0], [0]
        self._walk()

    def _walk(self) -> None:
        game = self.game
        stack: list[tuple[Any, Step | None, int, tuple[int, ...], float]]
        stack = [(game.start(), None, 0, (0, 0), 1.0)]
        while stack:
            state, path, ply, sequences, chance = stack.pop()
            self.states += 1
            if self.states > MOST_STATES:
                raise BadInput(_TOO_LARGE)
            if not (movers := game.movers(state)) or ply == game.move_limit:
                self._end(game.scores(state), sequences, chance)
                continue
            seat = movers[0]  # a commitment is hidden, so several movers may as well take turns
            for move, extended, odds in self._branches(state, path, seat, sequences):
                after, step = game.play(state, seat, move), Step(path, state, seat, move)
                stack.append((after, step, ply + 1, extended, chance * odds))

    def _end(self, scores: Sequence[float], sequences: tuple[int, ...], chance: float) -> None:
        if self.endings and not math.isclose(sum(scores), self.total, abs_tol=1e-9):
            raise BadInput("it needs a zero-sum game, where one seat's gain is the other's loss")
        self.total = sum(scores)
        self.endings.append(Ending(sequences, chance, scores[0]))

    def _branches(
        self, state: Any, path: Step | None, seat: int, sequences: tuple[int, ...]
    ) -> Iterator[tuple[str, tuple[int, ...], float]]:
        if seat == CHANCE:
            for move, odds in self.game.odds(state).items():
                yield move, sequences, odds
            return
        infoset = self._infoset(state, path, seat, sequences[seat])
        for sequence, move in enumerate(infoset.moves, infoset.first):
            yield move, (sequence, sequences[1]) if seat == 0 else (sequences[0], sequence), 1.0

    def _infoset(self, state: Any, path: Step | None, seat: int, parent: int) -> Infoset:
        game, lengths = self.game, self._lengths[seat]
        view, moves = game.view(state, seat), tuple(game.moves(state, seat))
        keyed = game.supplies("infoset")
        key = game.infoset(view) if keyed else recalled(view, history(game, path, seat))
        if (found := self.infosets[seat].get(key)) is None:
            found = Infoset(moves, parent, len(lengths), lengths[parent], state, path)
            self.infosets[seat][key] = found
            lengths += [found.depth + 1] * len(moves)
        elif (found.parent, found.moves) != (parent, moves):
            raise BadInput(f"it needs perfect recall, and the infoset {key!r} forgets something")
        return found


@lru_cache(maxsize=8)
def tree_of(game: Game[Any]) -> Tree:
    return Tree(game)


def _check_traits(game: Game[Any]) -> None:
    if game.seats != 2:
        raise BadInput("it needs two seats")
    if game.race:
        raise BadInput("it cannot play a race")
    if game.simultaneous and not game.supplies("infoset"):
        raise BadInput("it needs infoset() where seats move at once")
    rng = Random(0)
    try:
        for _ in range(_PROBES):
            _probe(game, rng)
    except NotImplementedError:
        raise BadInput("it needs the odds() of every chance move") from None


def _probe(game: Game[Any], rng: Random) -> None:
    """Refuse a huge game at once, without counting to the limit.

    The product of the choices along a random line estimates the size of the tree (Knuth, 1975).
    The estimate is right on average but scatters widely, hence the margin.
    """
    state, size = game.start(), 1
    for _ in range(game.move_limit):
        if not (movers := game.movers(state)):
            return
        seat = movers[0]
        moves: Sequence[str] = [*game.odds(state)] if seat == CHANCE else game.moves(state, seat)
        size *= len(moves)
        if size > 10_000 * MOST_STATES:
            raise BadInput(_TOO_LARGE)
        state = game.play(state, seat, rng.choice(moves))
