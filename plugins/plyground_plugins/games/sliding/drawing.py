"""The sliding puzzle as text and as a scene."""

from collections.abc import Iterator, Mapping, Sequence

from plyground import Action, Disc, Rect, Scene, Shape, Spot, Sprite, Text
from plyground_plugins.games.sliding.board import Tiles, at_home, goal_of

RIM = 0.2
#: Each arrow key, with the rows and columns from the blank to the tile that it slides.
_KEYS = {"left": (0, 1, "←"), "up": (1, 0, "↑"), "down": (-1, 0, "↓"), "right": (0, -1, "→")}


def counted(moves: int) -> str:
    return f"{moves:,} move{'s' * (moves != 1)}"


def tray_text(tiles: Sequence[int], width: int, marks: Mapping[int, str] | None = None) -> str:
    """`marks` gives some tiles a pair of brackets."""
    brackets = [(marks or {}).get(tile, "  ") for tile in tiles]
    cells = [f"{b[0]}{tile or '.':>2}{b[1]}" for tile, b in zip(tiles, brackets, strict=True)]
    rule = f"+{'-' * 4 * width}+"
    rows = (f"|{''.join(cells[at : at + width])}|" for at in range(0, len(tiles), width))
    return "\n".join([rule, *rows, rule])


def centre(cell: int, width: int) -> tuple[float, float]:
    return RIM + cell % width + 0.5, RIM + cell // width + 0.5


def frame(cells: int, width: int) -> Iterator[Shape]:
    height = cells // width
    yield Rect(0.04, 0.04, width + 2 * RIM - 0.08, height + 2 * RIM - 0.08, 0.22, fill="board-dark")
    yield Rect(
        RIM - 0.03, RIM - 0.03, width + 0.06, height + 0.06, 0.13, fill="black", opacity=0.35
    )


def tiles_of(
    tiles: Sequence[int], width: int, goal: Tiles, lit: Mapping[int, str] | None = None
) -> tuple[list[Shape], dict[str, tuple[Rect | Text | Disc, ...]]]:
    """Sprites that slide, and their art. A tile that is home is paler, and has a dot."""
    shapes: list[Shape] = []
    art: dict[str, tuple[Rect | Text | Disc, ...]] = {}
    for cell, tile in enumerate(tiles):
        if not tile:
            continue
        colour, is_home = (lit or {}).get(tile), goal[cell] == tile
        name, ink = f"{tile}{colour or ''}{'.' * is_home}", "surface" if colour else "black"
        face = Rect(
            -0.47, -0.47, 0.94, 0.94, 0.1, fill=colour or ("white" if is_home else "board-light")
        )
        dot = (Disc(0, 0.33, 0.035, fill=ink, opacity=0.55),) * is_home
        art[name] = face, Text(0, 0, str(tile), 0.44, ink, bold=True), *dot
        shapes.append(Sprite(*centre(cell, width), name, id=str(tile)))
    return shapes, art


def text(
    trays: Sequence[Tiles], width: int, seat: int, moves: Sequence[int], sides: Sequence[str]
) -> str:
    rivals = [
        f"{side}: {at_home(tiles)} of {len(tiles) - 1} home after {counted(count)}"
        for side, tiles, count in zip(sides, trays, moves, strict=True)
    ]
    caption = _caption(trays, seat, moves, sides)
    return "\n".join([tray_text(trays[seat], width), *(rivals if rivals[1:] else ()), caption])


def scene(
    trays: Sequence[Tiles],
    width: int,
    seat: int,
    moves: Sequence[int],
    sides: Sequence[str],
    legal: Sequence[str],
) -> Scene:
    tiles, side = trays[seat], width + 2 * RIM
    sprites, art = tiles_of(tiles, width, goal_of(len(tiles)))
    # The gap is where the last move began. Left to mark it, a client might mark a rival's instead.
    x, y = centre(tiles.index(0), width)
    gap = Rect(x - 0.47, y - 0.47, 0.94, 0.94, 0.1, fill="last", opacity=0.12 * bool(moves[seat]))
    shapes = [*frame(len(tiles), width), gap, *sprites]
    rivals = [other for other in range(len(trays)) if other != seat]
    room, across = side / 3, (len(rivals) + 2) // 3
    for at, other in enumerate(rivals):
        x, y = side + 0.1 + at // 3 * room, at % 3 * room
        shapes += _miniature(trays[other], width, other, sides[other], x, y, room)
    spots = tuple(
        Spot(str(tile), RIM + cell % width, RIM + cell // width)
        for cell, tile in enumerate(tiles)
        if tile
    )
    actions = *(Action(move, (move,)) for move in legal), *(_arrows(tiles, width) if legal else ())
    caption = _caption(trays, seat, moves, sides)
    return Scene(
        side + across * room, side, tuple(shapes), spots, actions, art=dict(art), caption=caption
    )


def _arrows(tiles: Tiles, width: int) -> Iterator[Action]:
    row, column = divmod(tiles.index(0), width)
    for key, (down, along, arrow) in _KEYS.items():
        if 0 <= row + down < width and 0 <= column + along < width:
            tile = tiles[(row + down) * width + column + along]
            yield Action(str(tile), keys=(key,), label=f"{arrow} {tile}")


def _miniature(
    tiles: Tiles, width: int, seat: int, name: str, x: float, y: float, room: float
) -> Iterator[Shape]:
    """A rival's tray, in which the tiles that are home have the seat's colour."""
    size = 0.76 * room / width
    yield Text(x + 0.02, y + 0.1 * room, name, 0.11 * room, "muted", align="left")
    for cell, tile in enumerate(tiles):
        left, top = x + cell % width * size, y + 0.2 * room + cell // width * size
        if tile:
            fill, ink = (f"seat{seat}", "surface") if tile == cell + 1 else ("tile", "ink")
            yield Rect(left, top, 0.92 * size, 0.92 * size, 0.12 * size, fill=fill)
            yield Text(left + 0.46 * size, top + 0.46 * size, str(tile), 0.5 * size, ink)


def _caption(trays: Sequence[Tiles], seat: int, moves: Sequence[int], sides: Sequence[str]) -> str:
    for owner, tiles in enumerate(trays):
        if moves[owner] and tiles == goal_of(len(tiles)):
            return f"Solved{f' by {sides[owner]}' if sides[1:] else ''} in {counted(moves[owner])}"
    return f"{counted(moves[seat])} so far"
