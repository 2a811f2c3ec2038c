"""The textbook's map. The outlines are rough, in degrees east and south."""

from plyground_plugins.solvers.colouring.from_list import read_list
from plyground_plugins.solvers.colouring.graph import Graph
from plyground_plugins.solvers.colouring.layout import Point

BORDERS = """
WA: NT, SA
NT: WA, SA, Q
SA: WA, NT, Q, NSW, V
Q: NT, SA, NSW
NSW: Q, SA, V
V: SA, NSW
T:
"""

_MURRAY = "141,34 142.3,34.3 143.3,34.9 144.7,36.1 146,36 148,36 148.2,36.8 150,37.5"
_TWEED = "141,29 149,29 150.3,28.6 151.3,29.1 152.3,28.4 153.5,28.2"
_OUTLINES = {
    "WA": """129,14.9 129,31.7 127.3,32.3 125.9,32.3 124.2,33 123.5,33.9 120,33.9 118,35.1
        116.3,34.9 115,34.2 115,33.6 115.7,33.3 115.7,31.7 115,30 114.6,28.6 113.3,26.2 114.2,26.3
        113.4,24.4 113.8,23.3 114,21.8 114.4,22.4 115.5,21.4 116.8,20.6 119,20 121,19.6 122.3,18.1
        122.2,17.2 123,16.4 123.6,17.4 123.7,16.2 124.5,16.3 124.6,15.4 126,14.1 127,13.8
        128.2,14.9""",
    "NT": """129,14.9 129.7,15.1 129.4,14.3 130.2,13 131,12.2 132.6,12.1 131.9,11.2 133.3,11.7
        135.1,12.2 136.4,11.9 137,12.4 136,13.3 135.5,14.9 136.8,15.9 138,16.5 138,26 129,26""",
    "SA": """129,26 141,26 141,38.1 140.3,37.7 139.6,36.2 138.9,35.6 138.1,35.6 138.5,34.8
        138.1,34.2 137.7,35.1 136.9,35.3 137.5,34.2 137.9,32.7 137.2,33.7 136.4,34.1 135.7,34.9
        135.1,33.7 134.2,32.8 134,32.2 132.3,32 131.2,31.5 129,31.7""",
    "Q": f"""{_TWEED} 153.1,27.2 153.1,25.7 152,24.3 150.8,23.4 150.7,22.4 149.6,22.3 148.8,20.4
        146.4,19 145.9,17 145.4,16.3 145.3,14.9 144.5,14.2 143.8,14.4 143.5,12.8 142.5,10.7
        141.7,12.5 141.5,13.7 141.6,15.1 140.8,17.5 139.9,17.7 139.1,17 138,16.5 138,26 141,26""",
    "NSW": f"""{_MURRAY} 150.2,35.8 150.8,35 151.3,33.7 152.5,32.4 153.1,30.8 153.6,28.7
        {" ".join(reversed(_TWEED.split()))}""",
    "V": f"""{_MURRAY} 149.4,37.8 147.9,37.9 146.9,38.6 146.4,39.1 145.5,38.5 144.9,37.9 143.5,38.8
        142.4,38.4 141.5,38.4 141,38.1""",
    "T": """144.7,40.7 146.4,41.2 148.2,40.8 148.3,42.1 147.9,43.2 147.4,43 146.8,43.6 146,43.5
        145.2,42.2""",
}
_CENTRES = "121.8,25.4 133.5,19.4 135.3,28.3 144.6,23 147,31.6 143.6,36.6 146.6,42"

WIDTH, HEIGHT = 14.0, 12.2


def _points(written: str) -> tuple[Point, ...]:
    degrees = (map(float, pair.split(",")) for pair in written.split())
    return tuple((round((x - 111.5) * 0.32, 3), round((y - 9.8) * 0.35, 3)) for x, y in degrees)


OUTLINES = {name: _points(outline) for name, outline in _OUTLINES.items()}
CENTRES = dict(zip(OUTLINES, _points(_CENTRES), strict=True))
#: Where to draw what does not fit inside a small state.
OFFSHORE = dict(zip(("V", "T"), _points("141.3,39.5 151.3,42"), strict=True))


def is_drawn_by(graph: Graph) -> bool:
    """Whether a graph is this map, built in or typed out."""

    def borders(graph: Graph) -> set[frozenset[str]]:
        return {frozenset((graph.names[a], graph.names[b])) for a, b in graph.edges()}

    return set(graph.names) == OUTLINES.keys() and borders(graph) == borders(read_list(BORDERS))
