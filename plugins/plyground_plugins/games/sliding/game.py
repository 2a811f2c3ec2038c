"""The rules of the sliding puzzle, alone or as a race."""

from collections.abc import Sequence
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from plyground import CHANCE, BadInput, OpenGame, Scene, option
from plyground_plugins.games.racing import standings
from plyground_plugins.games.sliding import drawing
from plyground_plugins.games.sliding.board import (
    Tiles,
    at_home,
    goal_of,
    is_solvable,
    neighbours,
    slid,
)
from plyground_plugins.games.sliding.reading import read_trays


class State(Struct, frozen=True):
    #: Each seat's tiles in reading order, with 0 for the blank.
    trays: tuple[Tiles, ...]
    #: How many moves each seat has made.
    moves: tuple[int, ...]
    #: The seats that have left, in the order of their going.
    out: tuple[int, ...] = ()


class Sliding(OpenGame[State]):
    """Slide tiles into the gap until they are in order, row by row, with the gap last. A move is
    the number of the tile to slide.

    In a race everyone has the same shuffle, and the first to finish wins. You score a point for
    each tile that is home. Of equal scores alone, the quicker ranks higher.
    """

    title = "Sliding puzzle"
    simultaneous = True
    race = True
    seats: int = option(1, "Number of players", least=1, most=6)
    size: int = option(4, "Tiles along a side", least=3, most=5)

    @property
    def goal(self) -> Tiles:
        return goal_of(self.size**2)

    def start(self) -> State:
        return State((self.goal,) * self.seats, (0,) * self.seats)

    def movers(self, state: State) -> tuple[int, ...]:
        if len(state.out) >= max(1, self.seats - 1):
            return ()
        if self.goal in state.trays:
            return () if any(state.moves) else (CHANCE,)
        return tuple(seat for seat in range(self.seats) if seat not in state.out)

    def moves(self, state: State, seat: int) -> Sequence[str]:
        return [str(tile) for tile, _ in neighbours(state.trays[seat], self.size)]

    def roll(self, state: State, rng: Random) -> str:
        while True:
            tiles = tuple(rng.sample(self.goal, len(self.goal)))
            if tiles != self.goal and is_solvable(tiles, self.size, self.goal):
                return " ".join(map(str, tiles))

    def play(self, state: State, seat: int, move: str) -> State:
        if seat == CHANCE:
            return replace(state, trays=(tuple(map(int, move.split())),) * self.seats)
        trays, moves = list(state.trays), list(state.moves)
        trays[seat], moves[seat] = slid(trays[seat], int(move)), moves[seat] + 1
        return replace(state, trays=tuple(trays), moves=tuple(moves))

    def scores(self, state: State) -> Sequence[float]:
        return standings([at_home(tiles) for tiles in state.trays], state.out)

    def won(self, state: State) -> bool:
        return self.goal in state.trays

    def forfeit(self, state: State, seat: int) -> State | None:
        return None if self.seats == 2 else replace(state, out=(*state.out, seat))

    def view(self, state: State, seat: int | None) -> Any:
        """With the viewer, whose tray is drawn large. A spectator is shown the first."""
        return {**super().view(state, seat), "seat": seat}

    def read_position(self, text: str) -> State:
        trays = [*read_trays(text)]
        if [(len(tiles), width) for tiles, width in trays] != [(self.size**2, self.size)]:
            raise BadInput(
                f"a position of size {self.size} is {self.size**2} numbers, with 0 for the gap"
            )
        if (tiles := trays[0].tiles) == self.goal:
            raise BadInput("these tiles are in order already")
        if not is_solvable(tiles, self.size, self.goal):
            raise BadInput("no moves can put these tiles in order; swap any two of them")
        return State((tiles,) * self.seats, (0,) * self.seats)

    def opponent(self, level: int) -> str:
        return f"slider:level={level}"

    def text(self, view: Any, legal: Sequence[str]) -> str:
        state, seat = self.sample(view), view["seat"] or 0
        return drawing.text(state.trays, self.size, seat, state.moves, self.sides)

    def scene(self, view: Any, legal: Sequence[str]) -> Scene:
        state, seat = self.sample(view), view["seat"] or 0
        return drawing.scene(state.trays, self.size, seat, state.moves, self.sides, legal)
