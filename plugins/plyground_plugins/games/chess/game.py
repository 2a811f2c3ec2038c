"""Chess under the game contract."""

import math
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

import chess

from plyground import Format, OpenGame, Scene, option
from plyground._bundled import Quirks
from plyground_plugins.games.chess import drawing, fen
from plyground_plugins.games.chess.evaluation import material, positional
from plyground_plugins.games.chess.state import COLOURS, SIDES, State, parse

#: Stockfish at its weakest is too strong for a beginner, so the levels below these are general.
_STOCKFISH = {
    5: "uci:cmd=stockfish,time=1,depth=4,options=Skill Level=2",
    6: "uci:cmd=stockfish,time=1,depth=7,options=Skill Level=6",
    7: "uci:cmd=stockfish,time=1,depth=11,options=Skill Level=12",
    8: "uci:cmd=stockfish,time=1",
}
_START = State.at(chess.Board())


class Chess(OpenGame[State]):
    """Attack the other king so that it has no escape. White starts, and no move may leave your own
    king under attack.

    Rooks move straight, bishops diagonally, the queen either way, and the king one square. Knights
    jump in an L. Pawns step forward, two squares at first if they like, capture diagonally, and
    become a queen, rook, bishop or knight on the far rank. A pawn that has just stepped two may be
    taken as if it had stepped one. To castle, move the king two squares.

    It is a draw if the side to move has no move and is not in check.
    """

    _quirks = Quirks(perft_counts_endings=False, random_playouts=False)

    auto_draw: bool = option(
        True, "Draw on threefold repetition, the fifty-move rule or insufficient material"
    )

    @property
    def sides(self) -> tuple[str, ...]:
        return SIDES

    def start(self) -> State:
        return _START

    def movers(self, state: State) -> tuple[int, ...]:
        board = state.board()
        drawn = self.auto_draw and state.draw(board)
        return () if drawn or not any(board.generate_legal_moves()) else (state.seat,)

    def moves(self, state: State, seat: int) -> Sequence[str]:
        return [move.uci() for move in state.board().generate_legal_moves()]

    def play(self, state: State, seat: int, move: str) -> State:
        return state.after(move)

    def scores(self, state: State) -> Sequence[float]:
        if not state.board().is_checkmate():
            return 0.5, 0.5
        return (1.0, 0.0) if state.seat else (0.0, 1.0)

    def can_win(self, state: State, seat: int) -> bool:
        return not state.board().has_insufficient_material(COLOURS[seat])

    def view(self, state: State, seat: int | None) -> Any:
        return state.to_view()

    def sample(self, view: Any, rng: Random | None = None) -> State:
        return State.from_view(view)

    def evaluate(self, state: State, seat: int) -> float:
        return positional(state, seat)

    def evaluations(self) -> Mapping[str, Callable[[State, int], float]]:
        return {"material": material, "positional": positional}

    def winning_chance(self, score: float) -> float:
        """A pawn ahead is worth 0.60, a knight 0.78 and a queen 0.98."""
        return (1 + math.tanh(score / 5)) / 2

    def opponent(self, level: int) -> str | None:
        return _STOCKFISH.get(level)

    def text(self, view: Any, legal: Sequence[str]) -> str:
        state = self.sample(view)
        return drawing.text(state, drawing.caption(state, self.auto_draw))

    def scene(self, view: Any, legal: Sequence[str]) -> Scene:
        state = self.sample(view)
        return drawing.scene(state, legal, drawing.caption(state, self.auto_draw))

    def cover(self) -> Scene:
        return drawing.cover()

    def write_move(self, state: State, move: str) -> str:
        return state.board().san(parse(move))

    def read_position(self, text: str) -> State:
        fen.check(board := fen.read(text))
        return State.at(board)

    def read_imported_position(self, text: str) -> State:
        return State.at(fen.mended(fen.read(text)))

    def write_position(self, state: State) -> str:
        return state.board().fen()

    def formats(self) -> Sequence[Format]:
        from plyground_plugins.games.chess.pgn import Pgn

        return (Pgn(),)
