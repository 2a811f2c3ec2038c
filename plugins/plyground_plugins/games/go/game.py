"""Go under the game contract."""

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, Any

from plyground import BadInput, Format, OpenGame, Scene, option
from plyground._bundled import Quirks
from plyground_plugins.games.go import drawing, estimate, position
from plyground_plugins.games.go.board import BLACK, COLUMNS, MARKS, PASS, SIDES, Board, board_of
from plyground_plugins.games.go.state import State, placements, play, repetitions, unpack

if TYPE_CHECKING:
    from plyground.kernel import Kernel

MOST_KOMI = 150
#: Each level has about three times the playouts of the one before.
_SIMULATIONS = 3, 12, 40, 120, 350, 1000, 3000


class Go(OpenGame[State]):
    """Take turns to place a stone, and surround more of the board than your opponent.

    Black starts. A chain of stones with no empty point beside it is captured. You may not leave
    your own chain like that, or bring back an earlier board (ko).

    Two passes in a row end the game, and the board is scored as it stands, so capture dead stones
    before you pass. That costs nothing: you get a point for each of your stones, and for each empty
    point that only your stones surround. White adds the komi.
    """

    _quirks = Quirks(suits_engine=False)

    size: int = option(9, "Lines each way: usually 9, 13 or 19", least=2, most=len(COLUMNS))
    komi: float = option(
        7.5, "Points for White, who moves second", least=-MOST_KOMI, most=MOST_KOMI
    )
    superko: bool = option(True, "Whether any earlier board is banned, or only the last")

    def validate(self) -> None:
        if self.komi % 0.5:
            raise BadInput(f"option 'komi' must be a whole number or a half, not {self.komi:g}")

    @property
    def board(self) -> Board:
        return board_of(self.size)

    @property
    def sides(self) -> tuple[str, ...]:
        return SIDES

    def start(self) -> State:
        return State.set_up()

    def movers(self, state: State) -> tuple[int, ...]:
        return () if state.passes == 2 else (state.turn,)

    def moves(self, state: State, seat: int) -> Sequence[str]:
        board = self.board
        points = placements(board, state) & ~repetitions(board, state, self.superko)
        return [*board.named(points), PASS]

    def play(self, state: State, seat: int, move: str) -> State:
        return play(self.board, state, move)

    def scores(self, state: State) -> Sequence[float]:
        black, white = self.board.areas(*state.stones)
        return black.bit_count(), white.bit_count() + self.komi

    def view(self, state: State, seat: int | None) -> Any:
        """`start` and `played` hold all the past that superko needs, at two bytes a move."""
        board, first = self.board, state.boards[0]
        usual = first == (0, 0) and state.opener == BLACK
        banned = repetitions(board, state, self.superko) if state.passes < 2 else 0
        return {
            "board": board.rows(*state.stones),
            "turn": MARKS[state.turn],
            "last": next(unpack(board, state.played[-2:]), None),
            "passes": state.passes,
            "captures": list(state.captures),
            "ko": board.named(banned),
            "start": None if usual else position.write(board, first, state.opener),
            "played": state.played,
        }

    def sample(self, view: Any, rng: Random | None = None) -> State:
        board = self.board
        state = position.read(board, view["start"]) if view["start"] else self.start()
        for move in unpack(board, view["played"]):
            state = play(board, state, move)
        return state

    def evaluate(self, state: State, seat: int) -> float:
        """From -1 to 1, like the scores of `mcts`. A lead of one line's points is worth a half."""
        lead = estimate.lead(self.board, *state.stones) - self.komi
        return (lead if seat == BLACK else -lead) / (abs(lead) + self.size)

    def winning_chance(self, score: float) -> float:
        return (1 + max(-1.0, min(score, 1.0))) / 2

    def kernel(self) -> "Kernel":
        from plyground_plugins.games.go.kernel import kernel_for

        return kernel_for(self.board, self.komi)

    def opponent(self, level: int) -> str:
        if level > len(_SIMULATIONS):
            return "mcts"
        return f"mcts:simulations={_SIMULATIONS[level - 1]},memory=16"

    def gtp_setup(self) -> Sequence[str]:
        return [f"boardsize {self.size}", f"komi {self.komi:g}"]

    def gtp_position(self, state: State) -> Sequence[str]:
        """GTP lets either colour play at any time, and every chain here has a liberty."""
        stones = zip(("black", "white"), state.stones, strict=True)
        return [f"play {colour} {name}" for colour, own in stones for name in self.board.named(own)]

    def text(self, view: Any, legal: Sequence[str]) -> str:
        return drawing.text(self.board, view, self.komi)

    def scene(self, view: Any, legal: Sequence[str]) -> Scene:
        return drawing.scene(self.board, view, legal, self.komi)

    def cover(self) -> Scene:
        return drawing.cover()

    def read_position(self, text: str) -> State:
        position.check_liberties(self.board, state := position.read(self.board, text))
        return state

    def read_imported_position(self, text: str) -> State:
        return position.read(self.board, text)

    def formats(self) -> Sequence[Format]:
        from plyground_plugins.games.go.sgf import Sgf

        return (Sgf(),)

    def write_position(self, state: State) -> str:
        return position.write(self.board, state.stones, state.turn)
