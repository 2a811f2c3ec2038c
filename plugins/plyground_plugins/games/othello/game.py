"""Othello under the game contract."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any

from plyground import Format, OpenGame, Scene
from plyground_plugins.games.othello import board, drawing, obf
from plyground_plugins.games.othello.board import BIT, BLACK, MARKS, PASS, WHITE, State
from plyground_plugins.games.othello.evaluations import discs, weighted

if TYPE_CHECKING:
    from plyground.kernel import Kernel

#: Noise makes a low level's mistakes plausible ones: it seldom throws away a corner for nothing.
_LEVELS = (
    "engine:depth=1,noise=10,exact=false,eval=discs",
    "engine:depth=1,noise=40,exact=false",
    "engine:depth=1,noise=18,exact=false",
    "engine:depth=2,noise=11,exact=false",
    "engine:depth=3,noise=6,exact=false",
    "engine:depth=4,noise=2.5,exact=false",
    "engine:depth=7,noise=0.5",
    "engine",
)


class Othello(OpenGame[State]):
    """Place a disc so that it encloses a line of your opponent's, which turn to your colour.

    Black starts. If you have no such move you pass. When neither side has one, more discs win.
    """

    @property
    def sides(self) -> tuple[str, ...]:
        return board.SIDES

    def start(self) -> State:
        return board.START

    def movers(self, state: State) -> tuple[int, ...]:
        return () if board.over(state) else (state.turn,)

    def moves(self, state: State, seat: int) -> Sequence[str]:
        return list(board.squares(board.placements(state.own, state.rival))) or [PASS]

    def play(self, state: State, seat: int, move: str) -> State:
        own, rival = state.own, state.rival
        if move != PASS:
            flipped = board.flips(own, rival, BIT[move])
            own, rival = own | flipped | BIT[move], rival ^ flipped
        return State(rival, own, 1 - state.turn, move)

    def scores(self, state: State) -> Sequence[float]:
        """The disc counts. At the end, empty squares go to the winner, or half to each."""
        black, white = state.discs(BLACK).bit_count(), state.discs(WHITE).bit_count()
        if not board.over(state):
            return black, white
        if black == white:
            return 32, 32
        return (64 - white, white) if black > white else (black, 64 - black)

    def view(self, state: State, seat: int | None) -> Any:
        return {"board": state.letters(), "turn": MARKS[state.turn], "last": state.last}

    def sample(self, view: Any, rng: Random | None = None) -> State:
        return State.from_letters(view["board"], view["turn"], view["last"])

    def evaluate(self, state: State, seat: int) -> float:
        return weighted(state, seat)

    def winning_chance(self, score: float) -> float:
        """The engine counts in discs, of which ten weigh about as much as a piece elsewhere."""
        return super().winning_chance(score / 10)

    def evaluations(self) -> Mapping[str, Callable[[State, int], float]]:
        return {"discs": discs, "weighted": weighted}

    def kernel(self) -> "Kernel":
        from plyground_plugins.games.othello.kernel import KERNEL

        return KERNEL

    def gtp_setup(self) -> Sequence[str]:
        return ["boardsize 8"]

    def gtp_position(self, state: State) -> Sequence[str]:
        """GTP has no command for it, so this is GRhino's own."""
        return [f"grhino-setup_board {obf.write(state)}"]

    def opponent(self, level: int) -> str:
        return _LEVELS[level - 1]

    def text(self, view: Any, legal: Sequence[str]) -> str:
        return drawing.text(self.sample(view), legal)

    def scene(self, view: Any, legal: Sequence[str]) -> Scene:
        return drawing.scene(self.sample(view), legal)

    def read_position(self, text: str) -> State:
        return obf.read(text)

    def formats(self) -> Sequence[Format]:
        from plyground_plugins.games.othello.formats import FORMATS

        return FORMATS

    def write_position(self, state: State) -> str:
        return obf.write(state)
