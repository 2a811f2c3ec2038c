"""The rules of Minesweeper."""

from collections.abc import Sequence
from itertools import compress
from random import Random
from typing import Any, Literal, NamedTuple

from plyground import CHANCE, Game, Scene, option
from plyground_plugins.games.minesweeper import drawing
from plyground_plugins.games.minesweeper.clues import read
from plyground_plugins.games.minesweeper.field import BLAST, HIDDEN, LEVELS, MINE, Field, with_mines
from plyground_plugins.games.minesweeper.layouts import Layouts

_IS_HIDDEN = bytes(chr(code) == HIDDEN for code in range(256))


class State(NamedTuple):
    #: A mark for each cell: hidden, a digit, or at the end a mine or the blast.
    shown: str
    #: None are laid until the first click.
    mines: int = 0
    last: str | None = None


class Minesweeper(Game[State]):
    """Open every cell that hides no mine. A number counts the mines around its cell, and the
    first cell that you open is always safe.

    You score a point for each safe cell that is open. Of equal scores, the quicker ranks higher.
    """

    seats = 1
    level: Literal["beginner", "intermediate", "expert"] = option(
        "beginner", "9x9 with 10 mines, 16x16 with 40, or 30x16 with 99"
    )

    @property
    def field(self) -> Field:
        return LEVELS[self.level]

    def start(self) -> State:
        return State(HIDDEN * len(self.field.names))

    def movers(self, state: State) -> tuple[int, ...]:
        if MINE in state.shown:
            return ()
        return (CHANCE,) if state.last and not state.mines else (0,)

    def moves(self, state: State, seat: int) -> Sequence[str]:
        return list(compress(self.field.names, state.shown.encode().translate(_IS_HIDDEN)))

    def roll(self, state: State, rng: Random) -> str:
        free = [name for name in self.field.names if name != state.last]
        return " ".join(sorted(rng.sample(free, self.field.mines), key=free.index))

    def play(self, state: State, seat: int, move: str) -> State:
        field, mines = self.field, state.mines
        if seat == CHANCE:
            assert state.last is not None
            mines, move = sum(1 << field.numbers[name] for name in move.split()), state.last
        shown = field.opened(state.shown, mines, field.numbers[move]) if mines else state.shown
        return State(shown, mines, move)

    def scores(self, state: State) -> Sequence[float]:
        return [sum(map(str.isdigit, state.shown))]

    def won(self, state: State) -> bool:
        return HIDDEN not in state.shown

    def forfeit(self, state: State, seat: int) -> State | None:
        return state._replace(shown=with_mines(state.shown, state.mines)) if state.mines else None

    def view(self, state: State, seat: int | None) -> Any:
        shown, width = state.shown, self.field.columns
        rows = [shown[at : at + width] for at in range(0, len(shown), width)]
        return {"rows": rows, "mines": self.field.mines, "last": state.last}

    def announce(self, state: State, seat: int, move: str, viewer: int | None) -> str | None:
        return None if seat == CHANCE else move

    def sample(self, view: Any, rng: Random) -> State:
        return self.twin(State("".join(view["rows"]), last=view["last"]), 0, rng)

    def twin(self, state: State, seat: int | None, rng: Random) -> State:
        shown = state.shown
        if MINE in shown:
            mines = sum(1 << cell for cell, mark in enumerate(shown) if mark in (MINE, BLAST))
        else:
            mines = Layouts(read(self.field, shown)).draw(rng) if shown.strip(HIDDEN) else 0
        return state._replace(mines=mines)

    def opponent(self, level: int) -> str:
        return "sweeper"

    def text(self, view: Any, legal: Sequence[str]) -> str:
        return drawing.text(self.field, view["rows"])

    def scene(self, view: Any, legal: Sequence[str]) -> Scene:
        return drawing.scene(self.field, "".join(view["rows"]), view["last"], legal)
