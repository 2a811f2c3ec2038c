"""The rules of SET."""

from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from plyground import CHANCE, OpenGame, Scene, option
from plyground_plugins.games.racing import standings
from plyground_plugins.games.set import drawing
from plyground_plugins.games.set.cards import FACES, flaws, triples
from plyground_plugins.games.set.state import Claim, State, first_set


class Set(OpenGame[State]):
    """Race to claim sets: three cards that are all alike or all different in each of number,
    colour, shading and shape. The table always holds one.

    A set scores a point and a wrong claim costs one. After three wrong claims you sit out until
    the next set is taken; if everyone is sitting out, a set is put aside for nobody. The most
    points when the sets run out win.
    """

    title = "SET"
    simultaneous = True
    race = True
    seats: int = option(2, "Number of players", least=2, most=6)

    def start(self) -> State:
        return State((), (), (0,) * self.seats, (0,) * self.seats)

    def movers(self, state: State) -> tuple[int, ...]:
        if len(state.out) == self.seats - 1:
            return ()
        if state.owed:
            return (CHANCE,)
        return state.claimants if first_set(state.table) else ()

    def moves(self, state: State, seat: int) -> Sequence[str]:
        return ["+".join(cards) for cards in triples(state.table)]

    def roll(self, state: State, rng: Random) -> str:
        deck = sorted(FACES.keys() - {*state.table, *state.gone})
        return " ".join(rng.sample(deck, state.owed))

    def play(self, state: State, seat: int, move: str) -> State:
        if seat == CHANCE:
            dealt = iter(move.split())
            filled = [card or next(dealt, None) for card in state.table]
            return replace(state, table=(*filled, *dealt))
        claim = Claim(seat, tuple(move.split("+")))
        if not flaws(claim.cards):
            return _take(replace(state, points=_add(state.points, seat, 1)), claim)
        points, strikes = _add(state.points, seat, -1), _add(state.strikes, seat, 1)
        return _unblock(replace(state, points=points, strikes=strikes, last=claim))

    def forfeit(self, state: State, seat: int) -> State | None:
        if self.seats == 2:
            return None
        return _unblock(replace(state, out=(*state.out, seat)))

    def scores(self, state: State) -> Sequence[float]:
        return standings(state.points, state.out)

    def view(self, state: State, seat: int | None) -> Any:
        """With each card in words, so that a bot need not decode the names."""
        faces = {card: str(FACES[card]) for card in state.table if card}
        return {**super().view(state, seat), "faces": faces}

    def opponent(self, level: int) -> str:
        return f"spotter:level={level}"

    def text(self, view: Any, legal: Sequence[str]) -> str:
        return drawing.text(self.sample(view), self.sides)

    def scene(self, view: Any, legal: Sequence[str]) -> Scene:
        return drawing.scene(self.sample(view), self.sides, legal)


def _take(state: State, claim: Claim) -> State:
    table = tuple(None if card in claim.cards else card for card in state.table)
    gone = tuple(sorted(state.gone + claim.cards))
    return replace(state, table=table, gone=gone, strikes=(0,) * len(state.strikes), last=claim)


def _unblock(state: State) -> State:
    """Put a set aside when nobody may claim it, so that guessing cannot go on for ever."""
    cards = first_set(state.table)
    return _take(state, Claim(None, cards)) if cards and not state.claimants else state


def _add(numbers: tuple[int, ...], seat: int, change: int) -> tuple[int, ...]:
    return (*numbers[:seat], numbers[seat] + change, *numbers[seat + 1 :])
