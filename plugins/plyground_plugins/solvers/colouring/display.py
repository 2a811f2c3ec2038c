"""Pictures of a colouring: a map, a drawing of the graph, or a table of dots for a large one."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from colorsys import hls_to_rgb
from functools import cached_property
from itertools import islice
from math import ceil, cos, sin, sqrt, tau
from textwrap import fill, shorten

from plyground import Disc, Line, Polygon, Rect, Scene, Shape, Step, Text
from plyground._bundled import short
from plyground.constraints import ConstraintDisplay, Model
from plyground_plugins.solvers.colouring import australia
from plyground_plugins.solvers.colouring.base import Colours
from plyground_plugins.solvers.colouring.graph import Graph
from plyground_plugins.solvers.colouring.layout import Point

#: No green or red among the first, since those mark the steps.
_PAINTS = ("#f2c14e", "#7fb7e6", "#c9a0dc", "#f4a582", "#7fd1c7", "#f5b5d3", "#c2a878", "#9aa5d8")
#: Beyond these a graph is drawn as a table of dots, and beyond those a page of them at a time.
_MOST_LAID_OUT, _MOST_EDGES, _MOST_DOTS = 150, 1000, 1600


def paint(colour: int) -> str:
    if colour <= len(_PAINTS):
        return _PAINTS[colour - 1]
    parts = hls_to_rgb(colour * 0.382 % 1, (0.55, 0.68, 0.8)[colour % 3], 0.55)
    return "#" + "".join(f"{round(255 * part):02x}" for part in parts)


def grouped(assignment: Mapping[str, int]) -> dict[int, list[str]]:
    groups = defaultdict(list)
    for name, colour in assignment.items():
        groups[colour].append(name)
    return dict(sorted(groups.items()))


def listed(noun: str, assignment: Mapping[str, int]) -> list[str]:
    return [
        fill(f"{noun} {colour}: {', '.join(names)}", 100, subsequent_indent="    ")
        for colour, names in grouped(assignment).items()
    ]


class ColoursDisplay(ConstraintDisplay[Colours]):
    """Follows a search through fewer and fewer colours. It reads conflicts off the graph."""

    noun = "colour"

    def __init__(self, graph: Graph, colours: int) -> None:
        super().__init__(Model(dict.fromkeys(graph.names, range(1, colours + 1))))
        self.graph, self.colours = graph, colours

    def apply(self, step: Step) -> None:
        last = self.tracker.last
        restarts = step == Step("improve") and last and last[:2] == ("improve", None)
        if restarts and self.tracker.assignment and not self.troubled():
            self.colours = max(self.tracker.assignment.values()) - 1
        super().apply(step)

    def assignment(self, answer: Colours) -> Mapping[str, int]:
        return answer.assignment

    def left(self, name: str) -> list[int]:
        return [colour for colour in self.tracker.domain(name) if colour <= self.colours]

    def clashes(self) -> list[tuple[int, int]]:
        colours = [*map(self.tracker.assignment.get, self.graph.names)]
        return [
            (a, b)
            for a, others in enumerate(self.graph.neighbours)
            if (colour := colours[a])
            for b in others
            if colours[b] == colour and a < b
        ]

    def troubled(self) -> set[str]:
        """The vertices that clash, or that crowd a room."""
        names, colour_of = self.graph.names, self.tracker.assignment.get
        troubled = {names[vertex] for edge in self.clashes() for vertex in edge}
        for room in self.graph.rooms:
            seated: Counter[int | None] = Counter()
            for vertex, size in room.sizes.items():
                seated[colour_of(names[vertex])] += size
            full = {colour for colour, taken in seated.items() if colour and taken > room.seats}
            troubled |= {names[vertex] for vertex in room.sizes if colour_of(names[vertex]) in full}
        return troubled

    def mark(self, name: str, troubled: set[str]) -> str | None:
        return "bad" if name in troubled else self.tracker.highlight(name)

    def caption(self) -> str:
        if self.outcome and self.outcome.answer:
            return self.outcome.answer.summary(self.noun)
        if self.outcome:
            return super().caption()
        troubled = len(self.troubled())
        aim = f"{self.colours} {self.noun}{'s' * (self.colours != 1)}"
        return f"{aim}: {super().caption()}" + f"; {troubled} in conflict" * bool(troubled)

    def text(self) -> str:
        troubled, assignment = self.troubled(), self.tracker.assignment
        marked = {name + "!" * (name in troubled): colour for name, colour in assignment.items()}
        lines = [
            f"{self.noun.capitalize()} {colour}: {', '.join(names)}"
            for colour, names in grouped(marked).items()
        ]
        waiting = [name for name in self.graph.names if name not in assignment]
        for name in sorted(waiting, key=self.tracker.left)[:8]:
            lines.append(f"{name} may have {', '.join(map(str, self.left(name))) or 'nothing'}")
        if len(waiting) > 8:
            lines.append(f"and {len(waiting) - 8:,} more are waiting")
        return "\n".join(shorten(line, 78, placeholder=" …") for line in lines)


class MapDisplay(ColoursDisplay):
    def scene(self) -> Scene:
        troubled, assignment = self.troubled(), self.tracker.assignment
        shapes: list[Shape] = [Rect(0, 0, australia.WIDTH, australia.HEIGHT, 0.3, fill="sky")]
        for name, outline in australia.OUTLINES.items():
            face = paint(assignment[name]) if name in assignment else "white"
            shapes.append(Polygon(outline, fill=face, stroke="black", weight=0.035))
        for name, outline in australia.OUTLINES.items():
            if mark := self.mark(name, troubled):
                shapes.append(Polygon(outline, stroke=mark, weight=0.14))
        for name, (x, y) in australia.CENTRES.items():
            shapes.append(Text(x, y, name, 0.5, "black", bold=True))
            if name not in assignment:
                x, y = australia.OFFSHORE.get(name, (x, y + 0.48))
                for colour in range(1, self.colours + 1):
                    at, live = (
                        x + (colour - (self.colours + 1) / 2) * 0.38,
                        colour in self.left(name),
                    )
                    fill = paint(colour) if live else None
                    shapes.append(Disc(at, y, 0.15, fill=fill, stroke="grey", weight=0.02))
        for colour in range(1, self.colours + 1):  # the captions know them by number
            at, y = 0.75 * colour, australia.HEIGHT - 0.7
            shapes.append(Disc(at, y, 0.3, fill=paint(colour), stroke="grey", weight=0.02))
            shapes.append(Text(at, y, str(colour), 0.36, "black"))
        return Scene(australia.WIDTH, australia.HEIGHT, tuple(shapes), caption=self.caption())


class GraphDisplay(ColoursDisplay):
    @cached_property
    def _side(self) -> float:
        return 3 + 1.45 * sqrt(len(self.graph.names))

    @cached_property
    def _places(self) -> list[Point]:
        from plyground_plugins.solvers.colouring.layout import spring_layout

        return [(x + 1, y + 1) for x, y in spring_layout(self.graph, self._side, gap=1.4)]

    def scene(self) -> Scene:
        names, last = self.graph.names, self.tracker.last
        current = names.index(last.subject) if last and last.subject is not None else None
        edges = []
        if laid_out := len(names) <= _MOST_LAID_OUT:
            places, side = dict(enumerate(self._places)), self._side + 2
            if sum(map(len, self.graph.neighbours)) <= 2 * _MOST_EDGES:
                edges = [(a, b, "line", 0.04) for a, b in self.graph.edges()]
        else:
            start = (current or 0) // _MOST_DOTS * _MOST_DOTS
            page = range(len(names))[start : start + _MOST_DOTS]
            side = ceil(sqrt(min(len(names), _MOST_DOTS)))
            places = {v: (at % side + 0.5, at // side + 0.5) for at, v in enumerate(page)}
        around = set() if current is None else self.graph.neighbours[current]
        if laid_out:
            edges += [(current or 0, other, "muted", 0.05) for other in around]
        # Among dots, long lines would hide more than they show, and are slow to draw.
        clashes = (edge for edge in self.clashes() if laid_out or current in edge)
        edges += [(a, b, "bad", 0.12) for a, b in islice(clashes, _MOST_EDGES)]
        shapes: list[Shape] = [
            Line((places[a], places[b]), stroke, weight)
            for a, b, stroke, weight in edges
            if a in places and b in places
        ]
        troubled = self.troubled()
        for vertex, place in places.items():
            mark = self.mark(names[vertex], troubled)
            if not (mark or laid_out) and vertex in around:
                mark = "muted"
            shapes += self._vertex(names[vertex], *place, mark, laid_out)
        return Scene(side, side, tuple(shapes), caption=self.caption())

    def _vertex(
        self, name: str, x: float, y: float, mark: str | None, named: bool
    ) -> Iterator[Shape]:
        colour = self.tracker.assignment.get(name)
        face = paint(colour) if colour else "white"
        yield Disc(x, y, 0.4, fill=face, stroke=mark or "grey", weight=0.16 if mark else 0.03)
        if named:
            label = short(name, 10)
            yield Text(x, y, label, min(0.36, max(0.16, 1.1 / len(label))), "black", bold=True)
        if colour:
            return
        left = self.left(name)
        if named and self.colours <= 16:  # the colours that it may still take stand round it
            for each in left:
                angle = tau * (each - 1) / max(self.colours, 10)
                yield Disc(x + 0.56 * sin(angle), y - 0.56 * cos(angle), 0.11, fill=paint(each))
        elif not named and len(left) < self.colours:
            yield Disc(x, y, 0.38 * (1 - len(left) / self.colours), fill="grey")
