"""Chess as text and as a scene, with White at the bottom."""

from collections.abc import Iterator, Sequence

import chess

from plyground import Action, Disc, Grid, Rect, Scene, Shape, Spot, Sprite, Text
from plyground_plugins.games.chess.art import ART
from plyground_plugins.games.chess.state import SIDES, TAKEN, State, parse

_FRAME = 0.34
_SIZE = 8 + 2 * _FRAME
_SPOTS = tuple(
    Spot(name, round(_FRAME + square % 8, 2), round(_FRAME + 7 - square // 8, 2))
    for square, name in enumerate(chess.SQUARE_NAMES)
)
_PROMOTIONS = {"q": "Queen", "r": "Rook", "b": "Bishop", "n": "Knight"}
_LABELS = {
    chess.Piece(kind, colour).symbol(): f"{chess.COLOR_NAMES[colour]} {chess.piece_name(kind)}"
    for colour in chess.COLORS
    for kind in chess.PIECE_TYPES
}


def text(state: State, caption: str) -> str:
    rows = [f"{8 - row} | {pieces} |" for row, pieces in enumerate(str(state.board()).split("\n"))]
    edge = "  +" + "-" * 17 + "+"
    return "\n".join(filter(None, [edge, *rows, edge, "    a b c d e f g h", caption]))


def scene(state: State, legal: Sequence[str], caption: str) -> Scene:
    board = state.board()
    pieces = [
        Sprite(*_SPOTS[square].centre, str(board.piece_at(square)), id=f"piece{number}")
        for number, square in enumerate(state.pieces)
        if square != TAKEN
    ]
    return Scene(
        width=_SIZE,
        height=_SIZE,
        shapes=(*_BOARD, *_marks(state, board), *pieces),
        spots=_SPOTS,
        actions=tuple(map(_action, legal)),
        art={piece.art: ART[piece.art] for piece in pieces},
        turned_for=(1,),
        caption=caption,
        labels={piece.art: _LABELS[piece.art] for piece in pieces},
    )


def cover() -> Scene:
    """A knight's fork."""
    pieces = Sprite(0.5, 0.5, "r"), Sprite(2.5, 0.5, "k"), Sprite(1.5, 2.5, "N")
    pawns = Sprite(2.5, 1.5, "p"), Sprite(0.5, 2.5, "P")
    shapes = Grid(0, 0, 3, 3, alternate="board-dark"), *pieces, *pawns
    return Scene(3, 3, shapes, art={piece.art: ART[piece.art] for piece in (*pieces, *pawns)})


def caption(state: State, auto_draw: bool) -> str:
    board, side = state.board(), SIDES[state.seat]
    if not any(board.generate_legal_moves()):
        return "Checkmate" if board.is_check() else "Stalemate"
    if auto_draw and (rule := state.draw(board)):
        return f"Drawn by {rule}"
    if board.is_check():
        return f"{side} is in check"
    return "This position has occurred twice" if auto_draw and state.occurrences == 2 else ""


def _action(move: str) -> Action:
    clicks, promotion = (move[:2], move[2:4]), move[4:]
    return Action(move, clicks, tuple(promotion), _PROMOTIONS.get(promotion, ""))


def _marks(state: State, board: chess.Board) -> Iterator[Shape]:
    if state.last:
        move = parse(state.last)
        for square in move.from_square, move.to_square:
            yield Rect(_SPOTS[square].x, _SPOTS[square].y, 1, 1, fill="last", opacity=0.55)
    if board.is_check() and (king := board.king(board.turn)) is not None:
        for radius in 0.49, 0.43, 0.36:  # they add up to a glow
            yield Disc(*_SPOTS[king].centre, radius, fill="red", opacity=0.4)


def _board() -> Iterator[Shape]:
    yield Rect(0, 0, _SIZE, _SIZE, 0.12, fill="board-dark")
    yield Rect(0, 0, _SIZE, _SIZE, 0.12, fill="black", opacity=0.55)
    yield Grid(_FRAME, _FRAME, 8, 8, alternate="board-dark")
    for edge in _FRAME / 2, _SIZE - _FRAME / 2:  # on both sides, since the board can be turned
        for line, (file, rank) in enumerate(zip("abcdefgh", "87654321", strict=True)):
            yield Text(_FRAME + line + 0.5, edge, file, 0.19, "board-light")
            yield Text(edge, _FRAME + line + 0.5, rank, 0.19, "board-light")


_BOARD = tuple(_board())
