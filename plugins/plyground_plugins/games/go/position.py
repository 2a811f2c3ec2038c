"""Written positions: the rows from the top with slashes between, a space, and the side to move.

    9/9/2X3O2/9/4X4/9/9/9/9 O

A number stands for that many empty points, and so do dots.
"""

import re

from plyground import BadInput
from plyground_plugins.games.go.board import MARKS, Board
from plyground_plugins.games.go.state import State


def write(board: Board, stones: tuple[int, int], turn: int) -> str:
    rows = re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(board.rows(*stones)))
    return f"{rows} {MARKS[turn]}"


def read(board: Board, text: str) -> State:
    *rows, mark = text.upper().replace("/", " ").split() or [""]
    if not rows or mark not in MARKS:
        raise BadInput(
            "a position is its rows with slashes between, a space, and the side to move: X or O"
        )
    if stray := re.search(r"[^XO.0-9]|[0-9]{3}", ".".join(rows)):
        raise BadInput(
            f"a row has X for black, O for white, and dots or a count for none, not {stray[0]!r}"
        )
    if len(rows) != board.size:
        raise BadInput(f"the position has {len(rows)} rows, but the option size is {board.size}")
    rows = [re.sub(r"[0-9]+", lambda count: "." * int(count[0]), row) for row in rows]
    for above, row in enumerate(rows):
        if len(row) != board.size:
            raise BadInput(f"row {board.size - above} has {len(row)} points, not {board.size}")
    return State.set_up(*board.stones(rows), MARKS.index(mark))


def check_liberties(board: Board, state: State) -> None:
    black, white = state.stones
    empty = board.everywhere ^ (black | white)
    if smothered := board.smothered(black, empty) | board.smothered(white, empty):
        raise BadInput(f"the stone on {board.named(smothered)[0]} has no liberty")
