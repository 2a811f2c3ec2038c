"""The board: nine characters in reading order, from a1 at the top left to c3."""

from functools import cache
from typing import NamedTuple

SQUARES = tuple(column + row for row in "123" for column in "abc")
LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
OTHER = {"X": "O", "O": "X"}


class State(NamedTuple):
    board: str
    #: The mark that moves next.
    turn: str
    last: str | None = None


def place(board: str, square: str, mark: str) -> str:
    at = SQUARES.index(square)
    return board[:at] + mark + board[at + 1 :]


@cache  # there are only a few thousand boards
def completed(board: str) -> tuple[tuple[int, int, int], ...]:
    """The lines that hold three of a kind."""
    return tuple((a, b, c) for a, b, c in LINES if "." != board[a] == board[b] == board[c])


def winner(board: str) -> str | None:
    lines = completed(board)
    return board[lines[0][0]] if lines else None


@cache
def playable(board: str) -> tuple[str, ...]:
    """The empty squares; none once somebody has won."""
    if completed(board):
        return ()
    return tuple(square for square, mark in zip(SQUARES, board, strict=True) if mark == ".")
