"""A quick guess at who is ahead, for the agents that need one."""

from plyground_plugins.games.go.board import Board

_REACH = 3


def lead(board: Board, black: int, white: int) -> int:
    """Black's lead before komi, if each empty point near a stone goes to the nearer colour.

    Filling one's own territory gains nothing by this count, and a capture gains a good deal.
    """
    free = board.everywhere ^ (black | white)
    settled = board.areas(black, white) if black and white else (0, 0)
    for _ in range(_REACH):
        blacks, whites = board.beside(black) & free, board.beside(white) & free
        black, white = black | blacks & ~whites, white | whites & ~blacks
        free ^= blacks | whites
    return (black | settled[0]).bit_count() - (white | settled[1]).bit_count()
