"""Positions as in `.obf` files: 64 squares from a1 to h8, a space, and the side to move."""

import re

from plyground import BadInput
from plyground_plugins.games.othello.board import MARKS, State


def write(state: State) -> str:
    return f"{state.letters()} {MARKS[state.turn]}"


def read(text: str) -> State:
    """A line's position. What follows a semicolon, such as scored moves, is ignored."""
    *rows, mark = text.partition(";")[0].upper().split() or [""]
    board = "".join(rows).replace(".", "-")
    if mark not in MARKS:
        raise BadInput("a position is 64 squares, a space, and the side to move: X or O")
    if stray := re.search(r"[^XO-]", board):
        raise BadInput(f"a square is X for black, O for white or - for none, not {stray[0]!r}")
    if len(board) != 64:
        raise BadInput(f"a position has 64 squares, not {len(board)}")
    if not board.strip("-"):
        raise BadInput("the board has no discs")
    return State.from_letters(board, mark)
