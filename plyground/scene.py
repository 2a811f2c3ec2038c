"""Scenes: how a game describes a picture, and the input that makes each move.

Coordinates are in the game's own units (a board square is usually 1), from the top left. Colours
are the roles of `plyground.theme`, or `#rrggbb` where the colour itself is the content.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

Point = tuple[float, float]


class _Shape(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="t", tag=str.lower):
    #: Names a thing from one scene to the next. Clients slide it when it has moved, turn it over
    #: when it looks different, and fade it when it comes or goes.
    id: str | None = None
    #: The points that it has just passed through, oldest first, for clients to animate.
    trail: tuple[Point, ...] = ()
    opacity: float = 1.0


class _Painted(_Shape, frozen=True, kw_only=True):
    fill: str | None = None
    stroke: str | None = None
    #: The width of the outline.
    weight: float = 0.03


class Rect(_Painted, frozen=True):
    """A rectangle from its top left corner."""

    x: float
    y: float
    width: float
    height: float
    radius: float = 0.0


class Disc(_Painted, frozen=True):
    """A circle about its centre."""

    x: float
    y: float
    radius: float


class Polygon(_Painted, frozen=True):
    points: tuple[Point, ...]


class Line(_Shape, frozen=True):
    """An open path with round ends."""

    points: tuple[Point, ...]
    stroke: str = "ink"
    weight: float = 0.03


class _Lettered(_Shape, frozen=True, kw_only=True):
    align: Literal["left", "centre", "right"] = "centre"
    bold: bool = False
    mono: bool = False


class Text(_Lettered, frozen=True):
    """One line of text, centred vertically on `y`. It stays upright when the scene is turned."""

    x: float
    y: float
    text: str
    size: float = 0.4
    fill: str = "ink"


class Image(_Shape, frozen=True):
    """A picture stretched over a rectangle. It stays upright when the scene is turned."""

    x: float
    y: float
    width: float
    height: float
    #: A JPEG or PNG file of up to 4 megapixels, or in JSON its Base64. Others are not drawn.
    data: bytes


class _Ruled(_Shape, frozen=True, kw_only=True):
    fill: str | None = "board-light"
    alternate: str | None = None
    stroke: str | None = None
    weight: float = 0.03


class Grid(_Ruled, frozen=True):
    """Square cells from a top left corner. `alternate` chequers them and `stroke` rules them."""

    x: float
    y: float
    columns: int
    rows: int
    cell: float = 1.0


class Sprite(_Shape, frozen=True):
    """A piece of the scene's `art`, about a centre. It stays upright when the scene is turned."""

    x: float
    y: float
    art: str
    size: float = 1.0


class _Faced(_Shape, frozen=True, kw_only=True):
    text: str = ""
    ink: str = "black"
    art: str | None = None
    face_up: bool = True


class Card(_Faced, frozen=True):
    """A playing card about its centre. Its face is `text`, `art` scaled to its width, or both."""

    x: float
    y: float
    width: float = 1.0
    height: float = 1.4


Primitive = Rect | Disc | Polygon | Line | Text | Image
Shape = Primitive | Grid | Sprite | Card


class Spot(Struct, frozen=True, array_like=True):
    """A named rectangle that can be clicked, from its top left corner."""

    name: str
    x: float
    y: float
    width: float = 1.0
    height: float = 1.0

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2


class Action(Struct, frozen=True, omit_defaults=True):
    """The input that makes a legal move.

    The player clicks the spots in `clicks`, then presses `keys` together (in a real-time game,
    holds them). A move without clicks is also offered as a button, and so are moves that share
    their clicks, such as the promotions of a pawn. A move may have two actions, one with clicks
    and one without, so that either a click or a key makes it.
    """

    move: str
    clicks: tuple[str, ...] = ()
    #: Lower-case characters, or `left`, `right`, `up`, `down`, `space` and `shift`.
    keys: tuple[str, ...] = ()
    #: The words on its button, if not the move itself.
    label: str = ""
    any_order: bool = False


class Pad(Struct, frozen=True, omit_defaults=True):
    """Writing in cells, as in Sudoku: choose a cell, then a key. Every name here is a spot's.

    It stands in for hundreds of actions: `CELL=KEY` is a legal move for each key and each `empty`
    or `written` cell, and `CELL=` rubs out a `written` one. The game draws the cells, what is in
    them, and a button under each key's spot and under the spots `erase` and `pencil`.

    The client keeps the chosen cell, the pencil's switch and the pencil marks from scene to scene,
    and never sends them. It shows them, and takes this input, only while the scene has a pad:

    - Clicking a cell chooses it. An arrow key chooses the nearest cell straight that way, or the
      first `empty` one if none is chosen. Frame it in `accent`; it stays chosen after a move.
    - Clicking or typing a key makes the move. With the pencil on or Shift held, it instead adds or
      removes that mark in an `empty` cell. It does nothing in a `fixed` cell.
    - `erase`, Backspace, Delete or `0` rubs out a `written` cell, or an `empty` cell's marks.
    - `pencil`, `p` or Space switches the pencil. Frame its spot in `accent` while it is on.

    Marks show only in `empty` cells, in `muted`. With `n` the square root of the number of keys,
    rounded up, each key has its own place, in reading order, among `n` by `n` in the cell.
    """

    #: Single lower-case characters.
    keys: tuple[str, ...]
    empty: tuple[str, ...] = ()
    written: tuple[str, ...] = ()
    fixed: tuple[str, ...] = ()
    #: Cells that may not repeat a key. Tint those that share a group with the chosen cell faintly
    #: in `accent`, and on making the move `CELL=KEY` remove the mark `KEY` from `CELL`'s groups.
    groups: tuple[tuple[str, ...], ...] = ()

    def moves(self) -> list[str]:
        """The legal moves that it stands for."""
        writing = (f"{cell}={key}" for cell in self.empty + self.written for key in self.keys)
        return [*writing, *(f"{cell}=" for cell in self.written)]


class _Trimmings(Struct, frozen=True, omit_defaults=True, kw_only=True):
    #: Drawings for sprites and cards by name, each one unit wide and centred on (0, 0).
    art: dict[str, tuple[Primitive, ...]] = {}
    #: The seats that sit at the top edge, and are shown the scene turned half round.
    turned_for: tuple[int, ...] = ()
    #: A few words on the position, shown beside it: "You must capture".
    caption: str = ""
    #: Spots that the player may flag for their own memory. Flags never leave the client.
    flaggable: tuple[str, ...] = ()
    #: Input for a player who writes in cells. Its moves have no actions.
    pad: Pad | None = None
    #: What a screen reader calls a piece of `art`, such as "white knight", if not by its name.
    labels: dict[str, str] = {}
    #: Where its top left corner lies in a world that scrolls. From one tick to the next, shapes
    #: without an id keep their place in that world.
    origin: Point = (0, 0)


class Scene(_Trimmings, frozen=True):
    """A picture of one view: `shapes` from back to front, and an action for each legal move.

    Name spots as the game's notation does (`e4`, `15`). Clients can then draw any move on the
    board, such as a hint or the moves that a bot weighed.
    """

    width: float
    height: float
    shapes: tuple[Shape, ...]
    spots: tuple[Spot, ...] = ()
    actions: tuple[Action, ...] = ()

    def trace(self, move: str) -> Sequence[Spot]:
        """The spots that a move passes through, legal here or not; none if it names none."""
        spots = {spot.name: spot for spot in self.spots}
        for action in self.actions:
            if action.move == move and action.clicks:
                return [spots[name] for name in action.clicks if name in spots]
        if not spots:
            return []
        if (cell := move.partition("=")[0]) in spots:  # what is written there is not a place
            return [spots[cell]]
        names = "|".join(map(re.escape, sorted(spots, key=len, reverse=True)))
        named = re.findall(rf"(?:{names})(?!\d)", move)
        between = re.sub(names, " ", move)
        return [] if re.search(r"\w\w", between) else [spots[name] for name in named]


def text_scene(text: str, legal: Iterable[str]) -> Scene:
    """The scene of a game that draws none: its text, and a button for each move."""
    lines = text.splitlines() or [""]
    shapes = tuple(
        Text(0.5, 1 + row * 0.7, line, size=0.5, align="left", mono=True)
        for row, line in enumerate(lines)
    )
    width = max(8.0, 1 + 0.31 * max(map(len, lines)))
    return Scene(width, 1.3 + 0.7 * len(lines), shapes, actions=tuple(map(Action, legal)))
