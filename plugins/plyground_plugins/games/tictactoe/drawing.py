"""Tic-tac-toe as text and as a scene."""

from collections.abc import Iterator, Sequence

from plyground import Action, Disc, Line, Rect, Scene, Shape, Spot, Sprite, Text
from plyground_plugins.games.tictactoe.board import SQUARES, State, completed, playable, winner

_MARGIN = 0.3
_SIZE = 3 + 2 * _MARGIN
_SPOTS = tuple(Spot(name, _MARGIN + at % 3, _MARGIN + at // 3) for at, name in enumerate(SQUARES))
_CROSS = tuple(Line(((-0.22, y), (0.22, -y)), "seat0", 0.1) for y in (-0.22, 0.22))
_NOUGHT = (Disc(0, 0, 0.25, stroke="seat1", weight=0.1),)


def text(state: State) -> str:
    rows = [f"{row + 1}  {' '.join(state.board[3 * row : 3 * row + 3])}" for row in range(3)]
    return "\n".join(["   a b c", *rows])


def scene(state: State, legal: Sequence[str]) -> Scene:
    actions = tuple(Action(move, (move,)) for move in legal)
    shapes = tuple(_shapes(state))
    return Scene(
        _SIZE,
        _SIZE,
        shapes,
        _SPOTS,
        actions,
        art={"X": _CROSS, "O": _NOUGHT},
        caption=_caption(state),
    )


def _shapes(state: State) -> Iterator[Shape]:
    for at in range(3):
        yield Text(_MARGIN + at + 0.5, _MARGIN / 2, "abc"[at], 0.15, "muted")
        yield Text(_MARGIN / 2, _MARGIN + at + 0.5, "123"[at], 0.15, "muted")
    for spot, mark in zip(_SPOTS, state.board, strict=True):
        tile = spot.x + 0.03, spot.y + 0.03, 0.94, 0.94, 0.08
        yield Rect(*tile, fill="surface", stroke="line", weight=0.01)
        if spot.name == state.last:
            yield Rect(*tile, fill="last", opacity=0.25)
        if mark != ".":
            yield Sprite(*spot.centre, mark, id=spot.name)
    for start, _, end in completed(state.board):
        ends = _SPOTS[start].centre, _SPOTS[end].centre
        yield Line(ends, "ink", 0.05, id=f"line-{start}-{end}", opacity=0.8)


def _caption(state: State) -> str:
    if won := winner(state.board):
        return f"{won} has three in a row"
    return "" if playable(state.board) else "The board is full"
