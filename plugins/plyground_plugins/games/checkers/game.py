"""English checkers under the game contract."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any

from plyground import Format, OpenGame, Scene, option
from plyground_plugins.games.checkers import board, drawing, fen
from plyground_plugins.games.checkers.evaluations import material, material2, positional
from plyground_plugins.games.checkers.state import State

if TYPE_CHECKING:
    from plyground.kernel import Kernel

#: Levels 1 to 7. Noise of more than a man makes a level give pieces away.
_LEVELS = (
    "depth=1,eval=material,noise=15",
    "depth=1,eval=material,noise=1.3",
    "depth=2,eval=material,noise=0.5",
    "depth=3,eval=positional,noise=0.15",
    "depth=3,noise=0.3",
    "nodes=1500,noise=0.15",
    "nodes=15000,noise=0.08",
)


class Checkers(OpenGame[State]):
    """Men step diagonally forward, and capture by jumping a piece to the empty square beyond.

    You must capture if you can, and jump on while you can. A man that reaches the far row ends its
    move as a king, which also goes backward. Black starts, and whoever cannot move loses.
    """

    auto_draw: bool = option(
        True, "Draw on threefold repetition, or 40 moves each without a capture or a man's move"
    )

    @property
    def sides(self) -> tuple[str, ...]:
        return board.SIDES

    def start(self) -> State:
        return State.at(board.START)

    def movers(self, state: State) -> tuple[int, ...]:
        playing = any(board.mobile(state.position)) and not state.draw()
        return (state.position.turn,) if playing else ()

    def moves(self, state: State, seat: int) -> Sequence[str]:
        return board.moves(state.position)

    def play(self, state: State, seat: int, move: str) -> State:
        return state.after(move, remember=self.auto_draw)

    def scores(self, state: State) -> Sequence[float]:
        if any(board.mobile(state.position)):
            return 0.5, 0.5
        return (0.0, 1.0) if state.position.turn == board.BLACK else (1.0, 0.0)

    def view(self, state: State, seat: int | None) -> Any:
        return state.to_view()

    def sample(self, view: Any, rng: Random | None = None) -> State:
        return State.from_view(view)

    def evaluate(self, state: State, seat: int) -> float:
        return positional(state, seat)

    def evaluations(self) -> Mapping[str, Callable[[State, int], float]]:
        return {"material": material, "material2": material2, "positional": positional}

    def kernel(self) -> "Kernel":
        from plyground_plugins.games.checkers.kernel import build

        return build(self.auto_draw)

    def opponent(self, level: int) -> str:
        if level == 8:
            return "engine"
        return f"engine:{_LEVELS[level - 1]},hash=1,exact={str(level >= 4).lower()}"

    def text(self, view: Any, legal: Sequence[str]) -> str:
        return drawing.text(self.sample(view))

    def scene(self, view: Any, legal: Sequence[str]) -> Scene:
        return drawing.scene(self.sample(view), legal)

    def read_position(self, text: str) -> State:
        position = fen.read(text)
        fen.check(position)
        return State.at(position)

    def read_imported_position(self, text: str) -> State:
        return State.at(fen.read(text))

    def formats(self) -> Sequence[Format]:
        from plyground_plugins.games.checkers.formats import FORMATS

        return FORMATS

    def write_position(self, state: State) -> str:
        return fen.write(state.position)
