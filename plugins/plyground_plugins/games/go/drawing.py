"""Go as text and as a scene. Both are made from the view alone, with no need to replay it."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from plyground import Action, Disc, Grid, Rect, Scene, Shape, Spot, Sprite, Text
from plyground_plugins.games.go.board import COLUMNS, MARKS, PASS, SIDES, Board

_WOOD, _RIM, _LINE = "#dfb672", "#c39a57", "#5a4424"
_SHADOW = Disc(0.02, 0.035, 0.465, fill="black", opacity=0.3)
_ART = {
    "X": (
        _SHADOW,
        Disc(0, 0, 0.465, fill="black"),
        *(Disc(-0.13, -0.15, 0.04 * n, fill="white", opacity=0.035) for n in range(1, 7)),
    ),
    "O": (
        _SHADOW,
        Disc(0, 0, 0.465, fill="#e4dfd3"),
        Disc(-0.02, -0.025, 0.425, fill="white"),
    ),
}
_COVER = ".....", ".XO..", "X.XO.", ".XO..", "..XO."
_COLOUR = {"X": "black", "O": "white"}


def text(board: Board, view: Any, komi: float) -> str:
    """The last move is in brackets. At the end, territory is in small letters."""
    letters = "   " + " ".join(COLUMNS[: board.size])
    owners, lines = _territory(board, view), [letters]
    for above, row in enumerate(view["board"]):
        number, line = board.size - above, ""
        for column, stone in enumerate(row):
            name = f"{COLUMNS[column]}{number}"
            bare = "+" if (column, above) in _stars(board.size) else "."
            cell = stone if stone != "." else owners.get(name, bare).lower()
            line = f"{line[:-1]}({cell})" if name == view["last"] else f"{line or ' '}{cell} "
        lines.append(f"{number:2}{line}{number}")
    return "\n".join([*lines, letters, _caption(board, view, komi, ("Black (X)", "White (O)"))])


def scene(board: Board, view: Any, legal: Sequence[str], komi: float) -> Scene:
    side, spots = board.size + 2, _spots(board)
    actions = tuple(
        Action(move, label="Pass") if move == PASS else Action(move, (move,)) for move in legal
    )
    shapes = *_wood(board.size), *_stones(board, view), *_marks(board, view)
    caption = _caption(board, view, komi, SIDES)
    points, labels = tuple(spots.values()), {"X": "black stone", "O": "white stone"}
    return Scene(
        side, side, shapes, points, actions, art=dict(_ART), caption=caption, labels=labels
    )


def cover() -> Scene:
    """A ko, close up."""
    size = len(_COVER)
    stones = (
        Sprite(x + 0.75, y + 0.75, stone)
        for y, row in enumerate(_COVER)
        for x, stone in enumerate(row)
        if stone != "."
    )
    wood = Rect(0, 0, size + 0.5, size + 0.5, 0.15, fill=_WOOD)
    lines = Grid(0.75, 0.75, size - 1, size - 1, fill=None, stroke=_LINE, weight=0.05)
    return Scene(size + 0.5, size + 0.5, (wood, lines, *stones), art=dict(_ART))


@cache
def _spots(board: Board) -> dict[str, Spot]:
    """Whole numbers keep 361 of them small on the wire."""
    return {
        name: Spot(name, 1 + at % board.stride, 1 + at // board.stride, 1, 1)
        for name, at in board.index.items()
    }


@cache
def _stars(size: int) -> frozenset[tuple[int, int]]:
    near, middle = 3 if size >= 12 else 2, size // 2
    lines = [near, size - 1 - near, *([middle] if size % 2 and size >= 15 else [])]
    corners = {(x, y) for x in lines for y in lines if size >= 7}
    return frozenset(corners | ({(middle, middle)} if size % 2 and size >= 5 else set()))


@cache
def _wood(size: int) -> tuple[Shape, ...]:
    lettering, far = 0.24 + size / 110, size + 1.42
    shapes: list[Shape] = [
        Rect(0.1, 0.1, size + 1.8, size + 1.8, size / 50, fill=_WOOD, stroke=_RIM, weight=0.06),
        Grid(1.5, 1.5, size - 1, size - 1, fill=None, stroke=_LINE, weight=0.02 + size / 900),
        Rect(1.5, 1.5, size - 1, size - 1, stroke=_LINE, weight=0.04 + size / 700),
        *(Disc(1.5 + x, 1.5 + y, 0.06 + size / 350, fill=_LINE) for x, y in sorted(_stars(size))),
    ]
    for at in range(size):
        for edge in 0.58, far:
            shapes.append(Text(1.5 + at, edge, COLUMNS[at], lettering, _LINE))
            shapes.append(Text(edge, 1.5 + at, str(size - at), lettering, _LINE))
    return tuple(shapes)


def _stones(board: Board, view: Any) -> Iterator[Shape]:
    for spot, stone in zip(_spots(board).values(), "".join(view["board"]), strict=True):
        if stone != ".":  # an id of its own for each colour, so that none turns over like a disc
            yield Sprite(*spot.centre, stone, id=stone + spot.name)


def _marks(board: Board, view: Any) -> Iterator[Shape]:
    spots = _spots(board)
    if view["last"] in spots:
        yield Disc(*spots[view["last"]].centre, 0.22, stroke=_COLOUR[view["turn"]], weight=0.06)
    for name in view["ko"]:
        x, y = spots[name].centre
        yield Rect(x - 0.2, y - 0.2, 0.4, 0.4, fill=_WOOD, stroke=_LINE, weight=0.05)
    for name, owner in _territory(board, view).items():
        x, y = spots[name].centre
        yield Rect(x - 0.17, y - 0.17, 0.34, 0.34, 0.04, fill=_COLOUR[owner], id=f"{name} won")


def _territory(board: Board, view: Any) -> dict[str, str]:
    """Who owns each empty point, once the game is over."""
    if view["passes"] < 2:
        return {}
    stones = board.stones(view["board"])
    areas = zip(MARKS, board.areas(*stones), stones, strict=True)
    return {name: mark for mark, area, own in areas for name in board.named(area ^ own)}


def _caption(board: Board, view: Any, komi: float, sides: tuple[str, str]) -> str:
    if not view["passes"]:
        black, white = view["captures"]
        return f"Captures: {sides[0]} {black}, {sides[1]} {white}. Komi {komi:g}"
    black, white = (area.bit_count() for area in board.areas(*board.stones(view["board"])))
    count = f"{sides[0]} {black}, {sides[1]} {white} {'-' if komi < 0 else '+'} {abs(komi):g} komi"
    if view["passes"] == 1:
        passer = SIDES[1 - MARKS.index(view["turn"])]
        return f"{passer} passed. Pass to end it at {count}"
    lead = black - white - komi
    return f"{count}. " + (f"{SIDES[lead < 0]} wins by {abs(lead):g}" if lead else "A draw")
