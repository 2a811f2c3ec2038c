"""The pieces, drawn on a square of 100 units with (0, 0) at its centre."""

from collections.abc import Iterator

from msgspec.structs import replace

from plyground import Disc, Line, Polygon, Rect

Point = tuple[float, float]
Part = Disc | Line | Polygon | Rect

#: The straight pieces that stand for each curve.
_STEPS = 5


def _points(path: str) -> Iterator[Point]:
    """Points like `7,-8`. One marked `~` is not visited, but bends the way to the next."""
    here, bend = 0j, None
    for word in path.split():
        point = complex(*map(float, word.lstrip("~").split(",")))
        if word.startswith("~"):
            bend = point
            continue
        way = [point]
        if bend is not None:
            times = (step / _STEPS for step in range(1, _STEPS + 1))
            way = [(1 - t) ** 2 * here + 2 * t * (1 - t) * bend + t**2 * point for t in times]
        yield from ((round(each.real / 100, 3), round(each.imag / 100, 3)) for each in way)
        here, bend = point, None


def _turned(half: str) -> Polygon:
    """A shape off the lathe, from its right half."""
    right = list(_points(half))
    return Polygon((*right, *((-x, y) for x, y in reversed(right) if x)))


def _ball(x: float, y: float, radius: float) -> Disc:
    return Disc(x / 100, y / 100, radius / 100)


def _ring(top: float, width: float, height: float) -> Rect:
    return Rect(-width / 200, top / 100, width / 100, height / 100, min(height / 2, 3.5) / 100)


def _cut(path: str, weight: float = 2.6) -> Line:
    return Line(tuple(_points(path)), weight=weight / 100)


_FOOT = _ring(31, 56, 9)
_HORSE = (
    "-19,31 ~-19,17 -7,8 ~0,2 -1,-5 ~-6,0 -14,2 ~-18,4 -21,9 ~-25,12 -29,8 ~-35,6 -33,-1 "
    "~-26,-12 -22,-21 ~-19,-27 -13,-29 -14,-39 -5,-32 0,-39 4,-30 ~29,-24 25,31"
)
_SHAPES: dict[str, tuple[Part, ...]] = {
    "p": (
        _turned("6,-4 ~6,18 19,31"),
        _ball(0, -17, 12),
        _ring(-7, 28, 7),
        _ring(31, 48, 9),
    ),
    "r": (
        _turned("14,-13 ~14,12 18,25"),
        _turned("5.5,-34 5.5,-26 13,-26 13,-34 23,-34 23,-19 15,-11"),
        _ring(24, 45, 7),
        _FOOT,
        _cut("-13,-11 13,-11"),
    ),
    "n": (
        Polygon(tuple(_points(_HORSE))),
        _FOOT,
        _cut("-14,-17 -13,-18", 5),
        _cut("-28,1 -27.5,0.5", 3),
        _cut("6,-22 ~20,-14 18,22"),
    ),
    "b": (
        _turned("7,12 ~8,25 21,31"),
        _turned("0,-32 ~18,-18 18,-5 ~18,5 10,10"),
        _ball(0, -35, 5),
        _ring(9, 32, 7),
        _FOOT,
        _cut("8,-17 -1,-5", 3.4),
    ),
    "q": (
        _turned("0,-31 6.5,-3 17,-27 18,0 33,-18 ~24,6 19,24"),
        *(_ball(x, y, 4.8) for x, y in [(0, -35), (-17, -30), (17, -30), (-33, -21), (33, -21)]),
        _ring(24, 45, 7),
        _FOOT,
        _cut("-17,15 ~0,9 17,15"),
    ),
    "k": (
        _turned("3,-42 3,-36 9,-36 9,-30 3,-30 3,-20"),
        _turned("0,-4 ~8,-17 20,-16 ~34,-14 33,-1 ~32,9 19,24"),
        _turned("0,-23 ~10,-22 9,-11 ~7,0 0,11"),
        _ring(24, 45, 7),
        _FOOT,
        _cut("-17,17 ~0,11 17,17"),
    ),
}


def _painted(parts: tuple[Part, ...], colour: str) -> tuple[Part, ...]:
    """An outline would not show on a black piece, so its lines are light instead."""
    solid = [
        replace(part, fill=colour, stroke="black", weight=0.028)
        for part in parts
        if not isinstance(part, Line)
    ]
    cuts = [part for part in parts if isinstance(part, Line)]
    if colour == "white":
        return *solid, *(replace(cut, stroke="black") for cut in cuts)
    for ring in (part for part in parts if isinstance(part, Rect)):
        reach = ring.width / 2 - 0.08
        cuts.append(Line(((-reach, ring.y), (reach, ring.y)), weight=0.022))
    return *solid, *(replace(cut, stroke="white", opacity=0.7) for cut in cuts)


#: By the letters of FEN: capitals are White's.
ART = {
    **{letter.upper(): _painted(parts, "white") for letter, parts in _SHAPES.items()},
    **{letter: _painted(parts, "black") for letter, parts in _SHAPES.items()},
}
