"""Reduces a scene to six kinds of shape, so that every renderer draws the same picture."""

from collections.abc import Iterator

from msgspec.structs import replace

from plyground.scene import (
    Card,
    Disc,
    Grid,
    Image,
    Line,
    Point,
    Polygon,
    Primitive,
    Rect,
    Scene,
    Shape,
    Sprite,
    Text,
)


def primitives(shape: Shape, scene: Scene) -> Iterator[Primitive]:
    """The plain shapes that make up a shape. The renderer applies `shape.opacity` to the whole."""
    match shape:
        case Grid():
            yield from _grid(shape)
        case Sprite():
            yield from _art(scene, shape.art, shape.x, shape.y, shape.size)
        case Card():
            yield from _card(shape, scene)
        case _:
            yield replace(shape, opacity=1.0)


def turned(scene: Scene) -> Scene:
    """A scene as seen from its top edge. Text, sprites and cards move but stay upright."""

    def across(points: tuple[Point, ...]) -> tuple[Point, ...]:
        return tuple((scene.width - x, scene.height - y) for x, y in points)

    def turn(shape: Shape) -> Shape:
        shape = replace(shape, trail=across(shape.trail))
        if isinstance(shape, Polygon | Line):
            return replace(shape, points=across(shape.points))
        x, y = scene.width - shape.x, scene.height - shape.y
        match shape:
            case Rect() | Image():
                x, y = x - shape.width, y - shape.height
            case Grid():
                x, y = x - shape.columns * shape.cell, y - shape.rows * shape.cell
                if shape.alternate and (shape.columns + shape.rows) % 2:
                    shape = replace(shape, fill=shape.alternate, alternate=shape.fill)
            case Text() if shape.align != "centre":
                shape = replace(shape, align="left" if shape.align == "right" else "right")
        return replace(shape, x=x, y=y)

    spots = tuple(
        replace(spot, x=scene.width - spot.x - spot.width, y=scene.height - spot.y - spot.height)
        for spot in scene.spots
    )
    return replace(scene, shapes=tuple(map(turn, scene.shapes)), spots=spots)


def _grid(grid: Grid) -> Iterator[Primitive]:
    width, height = grid.columns * grid.cell, grid.rows * grid.cell
    xs = [grid.x + column * grid.cell for column in range(grid.columns + 1)]
    ys = [grid.y + row * grid.cell for row in range(grid.rows + 1)]
    if grid.fill:
        yield Rect(grid.x, grid.y, width, height, fill=grid.fill)
    if grid.alternate:
        for row, y in enumerate(ys[:-1]):
            for x in xs[1 - row % 2 : -1 : 2]:
                yield Rect(x, y, grid.cell, grid.cell, fill=grid.alternate)
    if grid.stroke:
        for x in xs:
            yield Line(((x, ys[0]), (x, ys[-1])), grid.stroke, grid.weight)
        for y in ys:
            yield Line(((xs[0], y), (xs[-1], y)), grid.stroke, grid.weight)


def _card(card: Card, scene: Scene) -> Iterator[Primitive]:
    width, height, corner = card.width, card.height, min(card.width, card.height) * 0.1
    left, top, edge = card.x - width / 2, card.y - height / 2, corner * 0.12
    yield Rect(left, top, width, height, corner, fill="card", stroke="grey", weight=edge)
    if not card.face_up:
        inset = corner * 0.7
        inner = left + inset, top + inset, width - 2 * inset, height - 2 * inset
        yield Rect(*inner, corner / 2, fill="card-back")
        reach = corner * 2
        offsets = (0, -1.4 * reach), (reach, 0), (0, 1.4 * reach), (-reach, 0)
        diamond = tuple((card.x + dx, card.y + dy) for dx, dy in offsets)
        yield Polygon(diamond, stroke="card", weight=edge * 2, opacity=0.6)
        return
    if card.art:
        yield from _art(scene, card.art, card.x, card.y, width)
    if card.text:
        size = width * min(0.55, 1.3 / len(card.text))
        yield Text(card.x, card.y, card.text, size, card.ink, bold=True)


def _art(scene: Scene, name: str, x: float, y: float, size: float) -> Iterator[Primitive]:
    for part in scene.art.get(name, ()):
        if isinstance(part, Polygon | Line):
            points = tuple((x + px * size, y + py * size) for px, py in part.points)
            yield replace(part, points=points, weight=part.weight * size)
            continue
        moved = replace(part, x=x + part.x * size, y=y + part.y * size)
        match moved:
            case Text():
                yield replace(moved, size=moved.size * size)
            case Disc():
                yield replace(moved, radius=moved.radius * size, weight=moved.weight * size)
            case Image():
                yield replace(moved, width=moved.width * size, height=moved.height * size)
            case Rect():
                lengths = ("width", "height", "radius", "weight")
                yield replace(moved, **{key: getattr(moved, key) * size for key in lengths})
