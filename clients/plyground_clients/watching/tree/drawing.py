"""A game search as a scene: the tree, and beside it the board of the node in hand."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from plyground import CHANCE, Disc, Line, Polygon, Rect, Scene, Shape, Text
from plyground.primitives import turned
from plyground.scene import Point
from plyground_clients.watching.tree import layout
from plyground_clients.watching.tree.follower import PHASES, Follower
from plyground_clients.watching.tree.layout import Placed
from plyground_clients.watching.tree.node import Node

_WIDTH, _HEIGHT = 19.0, 9.4
_BOARD, _MARGIN = 4.3, 1.5
_COLUMNS, _ROWS = 9, 5
_LENGTHS = ("width", "height", "radius", "weight", "size", "cell")
#: The height of the words above or below a node, which its edges keep clear of.
_LABEL = 0.42
#: The width of an average character, in ems.
_LETTER = 0.6


def draw(tree: Follower) -> Scene:
    shapes = list(_Drawing(tree).shapes())
    if tree.is_typed:
        return Scene(_WIDTH, _HEIGHT, tuple(shapes), caption=tree.caption)
    board = tree.game.scene(layout.view_in_hand(tree), ())
    board = turned(board) if tree.turn.seat in board.turned_for else board
    scale = min(_BOARD / board.width, (_HEIGHT - 2) / board.height)
    left, top = (_BOARD - board.width * scale) / 2, (_HEIGHT - board.height * scale) / 2
    shapes += (_placed(shape, left, top, scale) for shape in _cropped(board))
    words = "End of the playout" if tree.playout else "Position in hand"
    shapes.append(Text(_BOARD / 2, top - 0.35, "Position" if tree.is_over else words, 0.3, "muted"))
    return Scene(_WIDTH, _HEIGHT, tuple(shapes), art=board.art, caption=tree.caption)


def _cropped(board: Scene) -> Iterator[Shape]:
    """A scene that scrolls has shapes beyond its sides, and here no frame would hide them."""

    def inside(x: float) -> float:
        return min(max(x, 0.0), board.width)

    for shape in board.shapes:
        if isinstance(shape, Polygon | Line):
            yield replace(shape, points=tuple((inside(x), y) for x, y in shape.points))
        elif isinstance(shape, Rect):
            if width := inside(shape.x + shape.width) - inside(shape.x):
                yield replace(shape, x=inside(shape.x), width=width)
        elif shape.x == inside(shape.x):
            yield shape


def _placed(shape: Shape, left: float, top: float, scale: float) -> Shape:
    lengths = {name: getattr(shape, name) * scale for name in _LENGTHS if hasattr(shape, name)}
    if isinstance(shape, Polygon | Line):
        points = tuple((left + x * scale, top + y * scale) for x, y in shape.points)
        return replace(shape, points=points, trail=(), **lengths)
    return replace(shape, x=left + shape.x * scale, y=top + shape.y * scale, trail=(), **lengths)


class _Drawing:
    def __init__(self, tree: Follower) -> None:
        self.tree, self.layout = tree, layout.lay_out(tree, _COLUMNS, _ROWS)
        self.left = 0.0 if tree.is_typed else _BOARD + 0.3
        room = _WIDTH - self.left - _MARGIN - (0.2 if tree.is_whole else 0.6)
        self.pitch = min(3.0, room / self.layout.columns)
        self.start = self.left + _MARGIN + (room - self.pitch * self.layout.columns) / 2
        self.top, foot = (1.3, 1.3) if tree.is_monte_carlo else (0.8, 0.8)
        span, gaps = _HEIGHT - self.top - foot, self.layout.rows - 1
        self.rise = min(3.6, span / gaps)
        self.top += (span - self.rise * gaps) / 2

    def shapes(self) -> Iterator[Shape]:
        nodes = self.layout.nodes
        yield from self._margins()
        for placed in sorted(nodes, key=lambda each: each.node in self.tree.path):
            yield from self._edge(placed)
        for placed in nodes:
            yield from self._label(placed)
            yield from self._node(placed)
            yield from self._notes(placed)
        if self.tree.is_monte_carlo:
            yield from self._phases()
            yield from self._playout()

    # Measures

    def _at(self, placed: Placed) -> Point:
        return self.start + placed.x * self.pitch, self.top + placed.row * self.rise

    def _room(self, placed: Placed) -> float:
        """The distance to the nearest node in the same row."""
        if not self.tree.is_whole:
            return self.pitch if placed.row else 4 * self.pitch
        xs = [each.x for each in self.layout.nodes if each.row == placed.row]
        gaps = [right - left for left, right in pairwise(xs)]
        return self.pitch * min(gaps, default=8)

    def _size(self, placed: Placed) -> Point:
        """Half the width and half the height."""
        widest = 0.55 if placed.node.mover is None and self.tree.is_whole else 0.8
        across = min(widest, 0.44 * self._room(placed), 0.42 * self.rise)
        down = min(0.46, 0.19 * self.rise, max(across, 0.26))
        if placed.node.mover == CHANCE and not self.tree.is_monte_carlo:
            return (radius := min(across, 1.25 * down)), radius
        return across, down

    def _tone(self, node: Node) -> str | None:
        """The colour of a node that the last step touched, or that lies on the path."""
        tree, kind = self.tree, self.tree.last and self.tree.last.kind
        if node in tree.marked:
            return "bad" if kind == "cut" else "accent"
        if node not in tree.path:
            return None
        if tree.is_monte_carlo and not tree.is_over:
            return "good" if kind in ("expand", "simulate") and node is tree.path[-1] else "accent"
        return "good"

    # Parts

    def _margins(self) -> Iterator[Shape]:
        """Who moves in each row, and how many moves it has no room for."""
        tree, rows = self.tree, self.layout
        for row in range(rows.rows):
            y = self.top + row * self.rise
            nodes = [each.node for each in rows.nodes if each.row == row]
            movers = {n.mover for n in nodes if tree.is_whole or n in tree.path} - {None}
            if len(movers) == 1 and (mover := movers.pop()) is not None:
                name = tree.name(mover)
                yield _text((self.left + 0.7, y), name, 0.32, 1.35, "muted", bold=True)
                is_ranked = tree.game.seats == 2 and not (tree.is_typed or tree.is_monte_carlo)
                if is_ranked and mover != CHANCE:
                    kind = layout.role(tree, mover).upper()
                    yield Text(self.left + 0.7, y + 0.36, kind, 0.24, "muted")
            if hidden := rows.hidden.get(row):
                yield Text(_WIDTH - 0.05, y, f"+{hidden}", 0.3, "muted", align="right")
        if rows.skipped:
            x, y = self._at(rows.nodes[0])
            line = " ".join(node.move for node in tree.path[1 : rows.skipped + 1][-4:])
            words = f"after {'… ' * (rows.skipped > 4)}{line}"
            yield Text(x - 1, y, words[:36], 0.28, "muted", align="right")

    def _ends(self, placed: Placed, parent: Placed) -> tuple[Point, Point]:
        (x, y), (parent_x, parent_y) = self._at(placed), self._at(parent)
        foot = y - self._size(placed)[1] - _LABEL * bool(self._words_above(placed))
        head = parent_y + self._size(parent)[1] + _LABEL * self._has_notes_below(parent)
        return (parent_x, head), (x, foot)

    def _edge(self, placed: Placed) -> Iterator[Shape]:
        if (parent := placed.parent) is None:
            return
        node, ends = placed.node, self._ends(placed, parent)
        tone = self._tone(node)
        colour = tone or ("muted" if node.seen else "line")
        yield Line(ends, colour, 0.07 if tone else 0.03)

    def _label(self, placed: Placed) -> Iterator[Shape]:
        """The move or its odds above a node, and a cross on an edge that was cut."""
        if (parent := placed.parent) is None:
            return
        node, ((x0, y0), (x, y)) = placed.node, self._ends(placed, parent)
        if node.pruned and not parent.node.pruned and self.tree.is_whole:
            cx, cy, arm = (x0 + x) / 2, (y0 + y) / 2, min(0.16, 0.2 * self.pitch)
            for way in (arm, -arm):
                yield Line(((cx - arm, cy - way), (cx + arm, cy + way)), "bad", 0.07)
        if words := self._words_above(placed):
            ink = "bad" if node.pruned else "ink" if node.seen else "muted"
            yield _text((x, y + 0.19), words, 0.3, 0.95 * self._room(placed), ink)

    def _words_above(self, placed: Placed) -> str:
        """None where they would be too small to read."""
        words = layout.label(self.tree, placed.node)
        return words if self._room(placed) > 0.15 * _LETTER * len(words) else ""

    def _node(self, placed: Placed) -> Iterator[Shape]:
        tree, node, (x, y), (across, down) = self.tree, placed.node, *self._spot(placed)
        tone, role = self._tone(node), layout.role(tree, node.mover)
        edge = tone or ("bad" if node.pruned else "ink" if node.seen else "line")
        body: Rect | Disc | Polygon
        if role == "chance" and not tree.is_monte_carlo:
            body = Disc(x, y, across)
        elif role in ("max", "min") and not tree.is_monte_carlo:
            top, foot = (0.6 * across, across) if role == "max" else (across, 0.6 * across)
            corners = (-top, -down), (top, -down), (foot, down), (-foot, down)
            body = Polygon(tuple((x + dx, y + dy) for dx, dy in corners))
        else:
            radius = down if role == "chance" else 0.1
            body = Rect(x - across, y - down, 2 * across, 2 * down, radius)
        yield replace(body, fill="surface" if node.seen else "background")
        if tone:
            yield replace(body, fill=tone, opacity=0.2)
        faded = 0.5 if node.pruned and not tone else 1
        yield replace(body, stroke=edge, weight=0.06 if tone else 0.035, opacity=faded)
        words = layout.face(tree, node)
        if words:
            is_known = node.value is not None or (tree.is_monte_carlo and node.seen)
            width = 2 * across * (0.78 if isinstance(body, Polygon) else 0.9)
            yield _text(
                (x, y),
                words,
                min(0.48, down * 1.05),
                width,
                "ink" if is_known else "muted",
                is_known,
            )
        elif node.pruned and not tree.is_whole:
            yield Text(x, y, "×", down * 1.6, "bad")

    def _has_room_beside(self, placed: Placed) -> bool:
        return self._room(placed) - 2 * self._size(placed)[0] > 0.75

    def _has_notes_below(self, placed: Placed) -> bool:
        """Where alpha and beta do not fit beside the nodes, only those of the path are written."""
        node = placed.node
        is_cramped = node in self.tree.path and not self._has_room_beside(placed)
        return bool(layout.notes(self.tree, node) and (node.terms or is_cramped))

    def _spot(self, placed: Placed) -> tuple[Point, Point]:
        return self._at(placed), self._size(placed)

    def _notes(self, placed: Placed) -> Iterator[Shape]:
        node, (x, y), (across, down) = placed.node, *self._spot(placed)
        if not (notes := layout.notes(self.tree, node)):
            return
        is_current, room = node in self.tree.path, self._room(placed)
        colour = "accent" if is_current else "muted"
        if self._has_room_beside(placed) and not node.terms:
            size = min(0.32, (room - 2 * across - 0.15) / (_LETTER * max(map(len, notes))))
            for note, dy in zip(notes, (-0.6, 0.6), strict=True):
                yield Text(
                    x + across + 0.1,
                    y + dy * size,
                    note,
                    size,
                    colour,
                    align="left",
                    bold=is_current,
                )
        elif self._has_notes_below(placed):
            words = " ".join(notes) if node.terms else ", ".join(notes)
            words = words.replace(" ", "") if node.terms and room < 2 else words
            width = 0.98 * room if node.terms else 4
            yield _text((x, y + down + 0.23), words, 0.28, width, colour, is_current)

    def _phases(self) -> Iterator[Shape]:
        now, width = self.tree.last and self.tree.last.kind, 3.0
        left = (self.left + _MARGIN + _WIDTH - 0.5) / 2 - 2 * (width + 0.1)
        for index, (kind, name) in enumerate(PHASES.items()):
            x, is_now = left + index * (width + 0.1), kind == now
            yield Rect(x, 0.05, width, 0.6, 0.3, fill="accent" if is_now else "surface")
            ink = "surface" if is_now else "muted"
            yield Text(x + width / 2, 0.35, name, 0.3, ink, bold=is_now)

    def _playout(self) -> Iterator[Shape]:
        tree = self.tree
        if not tree.playout:
            return
        placed = next(each for each in self.layout.nodes if each.node is tree.path[-1])
        (x, y), end = self._at(placed), _HEIGHT - 0.55
        y += self._size(placed)[1] + 0.45 * bool(placed.node.terms)
        if placed.node.mover is not None:
            bends = max(2, round((end - y) / 0.22))
            ys = [y + (end - y) * bend / bends for bend in range(bends + 1)]
            sway = [0, *(0.12 * (-1) ** bend for bend in range(1, bends)), 0]
            yield Line(tuple((x + dx, at) for dx, at in zip(sway, ys, strict=True)), "warn", 0.05)
        else:
            end = y
        half = 0.32 * _LETTER * len(tree.playout[1]) / 2
        yield Text(min(x, _WIDTH - half), end + 0.27, tree.playout[1], 0.32, "warn", bold=True)


def _text(
    at: Point, words: str, size: float, width: float, fill: str = "ink", bold: bool = False
) -> Text:
    """Text that is made smaller where it would not fit."""
    return Text(*at, words, min(size, width / (_LETTER * max(1, len(words)))), fill, bold=bold)
