"""Checkers as text and as a scene, with Black at the top as in printed diagrams."""

from collections.abc import Iterator, Sequence

from plyground import Action, Disc, Grid, Polygon, Rect, Scene, Shape, Spot, Sprite, Text
from plyground_plugins.games.checkers.board import BIT, SIDES, mobile, path, place, squares
from plyground_plugins.games.checkers.state import State, letters

_SPOTS = {square: Spot(str(square), *place(square)) for square in BIT}
_CROWN = (
    (-0.15, 0.12), (-0.2, -0.11), (-0.085, -0.01), (0.0, -0.17),
    (0.085, -0.01), (0.2, -0.11), (0.15, 0.12),
)  # fmt: skip


def _piece(colour: str, detail: Disc | Polygon) -> tuple[Disc | Polygon, ...]:
    shadow = Disc(0, 0.03, 0.375, fill="black", opacity=0.3)
    return shadow, Disc(0, 0, 0.36, fill=colour, stroke="black", weight=0.015), detail


_RING = Disc(0, 0, 0.25, stroke="grey", weight=0.02, opacity=0.55)
_ART = {
    "b": _piece("black", _RING),
    "w": _piece("white", _RING),
    "B": _piece("black", Polygon(_CROWN, fill="gold", stroke="gold")),
    "W": _piece("white", Polygon(_CROWN, fill="gold", stroke="black", weight=0.02)),
}


def text(state: State) -> str:
    """The board, and beside it the number of each square."""
    board, numbers = ([["  "] * 8 for _ in range(8)] for _ in range(2))
    for square, piece in enumerate(letters(state.position), 1):
        column, row = place(square)
        board[row][column], numbers[row][column] = f" {piece}", f"{square:2}"
    edge = "+" + "-" * 17 + "+"
    rows = [f"|{''.join(a)} |   {''.join(b)}".rstrip() for a, b in zip(board, numbers, strict=True)]
    return "\n".join(filter(None, [edge, *rows, edge, _caption(state)]))


def scene(state: State, legal: Sequence[str]) -> Scene:
    return Scene(
        width=8,
        height=8,
        shapes=(*_board(state, legal), *_pieces(state)),
        spots=tuple(_SPOTS.values()),
        actions=tuple(Action(move, tuple(map(str, path(move).squares))) for move in legal),
        art=dict(_ART),
        turned_for=(0,),
        caption=_caption(state),
        labels={"b": "black man", "w": "white man", "B": "black king", "W": "white king"},
    )


def _board(state: State, legal: Sequence[str]) -> Iterator[Shape]:
    yield Grid(0, 0, 8, 8, alternate="board-dark")
    for square in sorted(set(path(state.last).squares)) if state.last else ():
        yield Rect(_SPOTS[square].x, _SPOTS[square].y, 1, 1, fill="last", opacity=0.55)
    for square in squares(mobile(state.position)[0]) if legal else ():
        yield Disc(*_SPOTS[square].centre, 0.395, stroke="accent", weight=0.06)
    for spot in _SPOTS.values():
        yield Text(spot.x + 0.025, spot.y + 0.09, spot.name, 0.145, "black", align="left")


def _pieces(state: State) -> list[Sprite]:
    board = letters(state.position)
    *passed, landed = path(state.last).squares if state.last else (0,)
    trail = tuple(_SPOTS[square].centre for square in passed)
    return [
        Sprite(
            *_SPOTS[square].centre,
            board[square - 1],
            id=f"piece{number}",
            trail=trail if square == landed else (),
        )
        for number, square in enumerate(state.pieces)
        if square
    ]


def _caption(state: State) -> str:
    position = state.position
    side, (jumpers, steppers) = SIDES[position.turn], mobile(position)
    if not (jumpers or steppers):
        pieces = (position.black, position.white)[position.turn]
        return f"{side} cannot move" if pieces else f"{side} has no pieces left"
    if rule := state.draw():
        return f"Drawn by {rule}"
    return f"{side} must capture" if jumpers else ""
