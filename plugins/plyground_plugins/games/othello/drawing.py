"""Othello as text and as a scene."""

from collections.abc import Iterator, Sequence

from plyground import Action, Disc, Grid, Rect, Scene, Shape, Spot, Sprite, Text
from plyground_plugins.games.othello.board import (
    BLACK,
    PASS,
    SIDES,
    SQUARES,
    WHITE,
    State,
    over,
    placements,
)

_MARGIN = 0.45
_SIZE = 8 + 2 * _MARGIN
_SPOTS = tuple(Spot(name, _MARGIN + at % 8, _MARGIN + at // 8) for at, name in enumerate(SQUARES))
_SHADOW = Disc(0, 0.03, 0.41, fill="black", opacity=0.3)
_BLACK, _WHITE = ((_SHADOW, Disc(0, 0, 0.4, fill=colour)) for colour in ("black", "white"))


def text(state: State, legal: Sequence[str]) -> str:
    """The board, with a star on each square that the viewer may play."""
    board = zip(SQUARES, state.letters().replace("-", "."), strict=True)
    cells = ["*" if square in legal else disc for square, disc in board]
    rows = [f"{row + 1}  {' '.join(cells[8 * row : 8 * row + 8])}" for row in range(8)]
    return "\n".join(["   a b c d e f g h", *rows, _caption(state, "Black (X)", "White (O)")])


def scene(state: State, legal: Sequence[str]) -> Scene:
    actions = tuple(
        Action(move, label="Pass") if move == PASS else Action(move, (move,)) for move in legal
    )
    shapes, art = (*_board(), *_discs(state)), {"X": _BLACK, "O": _WHITE}
    caption, labels = _caption(state, *SIDES), {"X": "black disc", "O": "white disc"}
    return Scene(
        _SIZE, _SIZE, shapes, _SPOTS, actions, art=dict(art), caption=caption, labels=labels
    )


def _board() -> Iterator[Shape]:
    yield Grid(_MARGIN, _MARGIN, 8, 8, fill="felt", stroke="felt-line")
    for at in range(8):
        yield Text(_MARGIN + at + 0.5, _MARGIN / 2, "abcdefgh"[at], 0.24, "muted")
        yield Text(_MARGIN / 2, _MARGIN + at + 0.5, str(at + 1), 0.24, "muted")
    for x, y in (2, 2), (6, 2), (2, 6), (6, 6):
        yield Disc(_MARGIN + x, _MARGIN + y, 0.07, fill="felt-line")


def _discs(state: State) -> Iterator[Shape]:
    for spot, disc in zip(_SPOTS, state.letters(), strict=True):
        if spot.name == state.last:
            yield Rect(spot.x + 0.015, spot.y + 0.015, 0.97, 0.97, fill="last", opacity=0.6)
        if disc != "-":
            yield Sprite(*spot.centre, disc, id=spot.name)


def _caption(state: State, black: str, white: str) -> str:
    count = f"{black} {state.discs(BLACK).bit_count()}, {white} {state.discs(WHITE).bit_count()}"
    if state.last == PASS:
        return f"{count}. {SIDES[1 - state.turn]} passed"
    if not (placements(state.own, state.rival) or over(state)):
        return f"{count}. {SIDES[state.turn]} must pass"
    return count
