"""Runner's sprites, drawn facing right, in the scene's own units about the point where they stand.

Whole numbers take a ninth of the room of fractions in a frame, so they are shown at size 1.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from plyground import Disc, Line, Polygon, Rect

Part = Disc | Line | Polygon | Rect
Drawing = tuple[Part, ...]

_FUR, _DARK_FUR, _CREAM, _SCARF = "#f07f2a", "#8f3f14", "#fff3dc", "#1fa3c4"
GRASS, _WOOD, _DARK_WOOD = "#5cb450", "#d09a56", "#8a5a2b"


def _points(numbers: Iterable[int]) -> tuple[tuple[float, float], ...]:
    each = iter(numbers)
    return tuple(zip(each, each, strict=True))


def _patch(fill: str, *numbers: int) -> Polygon:
    return Polygon(_points(numbers), fill=fill)


def _stroke(colour: str, weight: int, *numbers: int) -> Line:
    return Line(_points(numbers), colour, weight)


def _mirrored(part: Part) -> Part:
    if isinstance(part, Polygon | Line):
        return replace(part, points=tuple((-x, y) for x, y in part.points))
    return replace(part, x=-part.x - (part.width if isinstance(part, Rect) else 0))


def _fox(*legs: int, tail: int = 0, hurt: bool = False) -> Drawing:
    eye = _stroke("black", 2, 5, -35, 10, -33) if hurt else Disc(8, -34, 2, fill="black")
    return (
        _patch(_FUR, -6, -12, -20, -9, -29, tail - 24, -15, tail - 23),
        _patch(_CREAM, -24, tail // 2 - 15, -33, tail - 28, -21, tail - 24),
        _stroke(_DARK_FUR, 5, *legs),
        Rect(-9, -26, 18, 18, 7, fill=_FUR),
        _patch(_DARK_FUR, -8, -36, -8, -51, 0, -41, 8, -51, 11, -36),
        Disc(2, -33, 11, fill=_FUR),
        _patch(_CREAM, -3, -29, 21, -33, 11, -24, 2, -23),
        _stroke(_SCARF, 5, 7, -22, -6, -23, -13, tail - 27),
        Disc(20, -32, 2, fill="black"),
        eye,
    )


def _beetle(stride: int) -> Drawing:
    feet = -13 - stride, -1, -8, -9, stride - 2, -1, 3, -9, 10 - stride, -1
    return (
        _stroke("ink", 3, *feet),
        _stroke("ink", 2, 16, -18, 21, -28),
        Disc(14, -13, 8, fill="#54406e"),
        Rect(-19, -29, 32, 23, 11, fill="#a058d8"),
        _stroke("#dcb8f8", 3, -12, -20, -8, -24, -1, -24),
        Disc(17, -15, 3, fill="white"),
    )


def _hedgehog(stride: int) -> Drawing:
    spines = -17, -4, -25, -13, -16, -16, -21, -28, -10, -24, -8, -37, -1, -26, 7, -35, 8, -23
    return (
        _stroke("#e8c49a", 4, -9 - stride, -2, 0, -9, 7 + stride, -2),
        Polygon(_points([*spines, 17, -25, 10, -4]), fill="#7a4f38", stroke="#d9b48a", weight=1),
        _patch("#f0d2a8", 6, -19, 14, -18, 25, -8, 5, -4),
        Disc(14, -13, 2, fill="black"),
        Disc(24, -8, 2, fill="red"),
    )


def _wasp(flap: int) -> Drawing:
    wing = _points([2, -22, -14, flap - 38, -3, flap - 42, 6, -30])
    return (
        Polygon(wing, fill="white", stroke="grey", weight=1),
        _patch("ink", -15, -18, -26, -11, -15, -9),
        Rect(-18, -24, 36, 21, 10, fill="#f5c518"),
        Rect(-10, -24, 5, 21, fill="black"),
        Rect(0, -24, 5, 21, fill="black"),
        Disc(11, -16, 3, fill="black"),
    )


def _coin(half: int) -> Drawing:
    return (
        Rect(-half, -37, 2 * half, 26, half, fill="#ffd23c", stroke="#c98a12", weight=3),
        _stroke("#fff6c8", 3, 0, -29, 0, -19),
    )


_CREATURES: dict[str, Drawing] = {
    "fox": _fox(-5, -2, -4, -12, 4, -12, 5, -2),
    "fox0": _fox(-13, -4, 0, -13, 12, -2, tail=5),
    "fox1": _fox(-7, -6, 0, -13, 2, -2, tail=8),
    "fox-leaping": _fox(-12, -2, 0, -13, 11, -11, 10, -6, tail=12),
    "fox-hurt": _fox(-12, -2, 0, -13, 12, -2, tail=14, hurt=True),
    **{f"beetle{frame}": _beetle(3 * frame) for frame in (0, 1)},
    **{f"hedgehog{frame}": _hedgehog(4 * frame) for frame in (0, 1)},
    **{f"wasp{frame}": _wasp(7 * frame) for frame in (0, 1)},
}

ART: dict[str, Drawing] = {
    **_CREATURES,
    **{f"{name}<": tuple(map(_mirrored, parts)) for name, parts in _CREATURES.items()},
    **{f"coin{frame}": _coin(half) for frame, half in enumerate((12, 9, 4, 9))},
    "shot": (Disc(0, 0, 8, fill="#ff8a30"), Disc(0, 0, 4, fill="#fff6c8")),
    "wall": (
        Rect(-24, -48, 48, 48, fill="#565d6b"),
        Rect(-22, -46, 44, 21, 3, fill="#a0a8b6"),
        Rect(-22, -23, 26, 21, 3, fill="#8b94a4"),
        Rect(6, -23, 16, 21, 3, fill="#969eae"),
    ),
    "platform": (
        Rect(-24, -48, 48, 16, 4, fill=_DARK_WOOD),
        Rect(-23, -48, 46, 11, 3, fill=_WOOD),
        _stroke(_DARK_WOOD, 1, -14, -42, 6, -42),
    ),
    "thorns": (
        _patch("bad", -24, 0, -16, -24, -8, -4, 0, -29, 8, -4, 16, -24, 24, 0),
        Rect(-24, -4, 48, 4, fill="#6e2a24"),
    ),
    "flag": (
        _patch("bad", 0, -140, 52, -122, 0, -102),
        _stroke("ink", 4, 0, -2, 0, -142),
        Disc(0, -146, 6, fill="gold"),
    ),
    "flower": (
        _stroke(GRASS, 2, -8, -9, -3, 0, 0, -15, 2, 0, 9, -8),
        Disc(0, -16, 4, fill="#f8a8c8"),
    ),
    "pebbles": (
        Rect(-16, -16, 13, 8, 4, fill="black", opacity=0.16),
        Rect(6, 8, 9, 6, 3, fill="white", opacity=0.2),
    ),
    "cloud": (Rect(-56, -24, 112, 24, 12, fill="white"), Rect(-30, -44, 52, 40, 20, fill="white")),
    "peak": (
        _patch("tile", -230, 0, -90, -250, -50, -215, 10, -330, 230, 0),
        _patch("white", 10, -330, 50, -270, 22, -282, 4, -262, -20, -273),
    ),
    "pine": (_patch("felt", -42, 0, -16, -80, -32, -80, 0, -190, 32, -80, 16, -80, 42, 0),),
}
