"""Draws a scene with pygame: the picture that `plyground.svg` draws."""

import io
from collections import OrderedDict
from collections.abc import Hashable
from typing import NamedTuple

import msgspec
import pygame
from msgspec.structs import replace
from pygame import Surface

from plyground.primitives import primitives, turned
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
from plyground.theme import resolve
from plyground_clients.gui.board.images import pixel_count
from plyground_clients.gui.board.raster import Stamp, bounds, merged, rasterise, snapped

#: A scene comes from a server, which may send anything. These bound the work that one can cause.
_MOST_SHAPES = 20_000
_MOST_COATS = 60  # times that the picture may be painted over
_LEAST_COST = 1_000  # pixels that take as long as the handling of one shape
_FARTHEST = 10  # times the scene's longer side
_CACHED_PIXELS = 12_000_000


def render(
    scene: Scene, size_px: int | tuple[int, int], theme: str, seat: int | None = None
) -> Surface:
    """A scene turned to face `seat`, as large as fits a square or a `(width, height)`."""
    scene = drawable(scene)
    room = (size_px, size_px) if isinstance(size_px, int) else size_px
    picture = Picture(turned(scene) if seat in scene.turned_for else scene, room, theme)
    surface = Surface(picture.size)
    picture.draw(surface)
    return surface


def to_png(scene: Scene, side: int) -> bytes:
    pygame.image.save(render(scene, side, "light"), file := io.BytesIO(), "png")
    return file.getvalue()


def drawable(scene: Scene) -> Scene:
    """A scene without what cannot be drawn: an absurd size, or spots that lie nowhere."""
    if not (1e-3 <= scene.width <= 1e6 and 1e-3 <= scene.height <= 1e6):
        scene = replace(scene, width=8, height=8, shapes=(), spots=())
    limit = _FARTHEST * max(scene.width, scene.height)
    spots = tuple(
        spot
        for spot in scene.spots[:_MOST_SHAPES]
        if abs(spot.x) + abs(spot.y) < limit and 0 < spot.width < limit and 0 < spot.height < limit
    )
    return replace(scene, shapes=scene.shapes[:_MOST_SHAPES], spots=spots)


class Layer(NamedTuple):
    """One shape, ready to be drawn. Its stamp is placed relative to (`x`, `y`), in pixels."""

    shape: Shape
    stamp: Stamp
    x: int
    y: int
    #: Equal for shapes that differ only in where they are.
    look: Hashable

    def press(self, target: Surface) -> None:
        self.stamp.press(target, self.x, self.y)


class Picture:
    """A `drawable` scene as layers of pixels, as large as fits `room`.

    Most shapes stay as they are from move to move, and are taken over from the picture `before`.
    """

    def __init__(
        self, scene: Scene, room: tuple[int, int], theme: str, before: "Picture | None" = None
    ) -> None:
        scale = min(max(1, room[0]) / scene.width, max(1, room[1]) / scene.height)
        self.scene, self.theme = scene, theme
        #: Pixels to the unit. A whole number keeps a board's squares equal.
        self.scale = float(int(scale)) if scale >= 16 else scale
        self.size = width, height = (
            max(1, round(scene.width * self.scale)),
            max(1, round(scene.height * self.scale)),
        )
        self._setting = self.scale, self.size, theme
        self._clip = pygame.Rect(-width, -height, 2 * width, 2 * height)
        self._limit = _FARTHEST * max(scene.width, scene.height)
        self._budget = _MOST_COATS * max(width * height, 500_000)
        self._art = {name: msgspec.msgpack.encode(parts) for name, parts in scene.art.items()}
        known = (
            {layer.shape: layer for layer in before.layers}
            if before and self._is_like(before)
            else {}
        )
        found = (self._charged(known.get(shape) or self._layer(shape)) for shape in scene.shapes)
        self.layers: list[Layer] = [layer for layer in found if layer]

    def layer(self, shape: Shape) -> Layer | None:
        """A further shape at this picture's scale, such as a mark on top of it."""
        self._budget = max(self._budget, 2 * self._clip.w * self._clip.h + 100 * _LEAST_COST)
        return self._layer(shape)

    def draw(self, target: Surface) -> None:
        target.fill(resolve("background", self.theme))
        for layer in self.layers:
            layer.press(target)

    def pixel(self, point: Point) -> tuple[int, int]:
        return round(point[0] * self.scale), round(point[1] * self.scale)

    def _is_like(self, other: "Picture") -> bool:
        is_same_art = all(self._art.get(name, art) == art for name, art in other._art.items())
        return is_same_art and self._setting == other._setting

    def _charged(self, layer: Layer | None) -> Layer | None:
        if layer is None or self._budget <= 0:
            return None
        self._budget -= layer.stamp.surface.width * layer.stamp.surface.height // 4
        return layer

    def _layer(self, shape: Shape) -> Layer | None:
        x, y = anchor(shape)
        if self._budget <= 0 or not abs(x) + abs(y) < self._limit:
            return None
        try:
            local = self._at_origin(shape, x, y)
        except (ValueError, OverflowError, TypeError):  # a size that pixels cannot have
            return None
        art = self._art.get(shape.art or "") if isinstance(shape, Sprite | Card) else None
        look = local, art, self._setting
        if (stamp := _stamps.find(look)) is None:
            stamp = self._stamp(local)
            if self._budget > 0:  # or else it may be unfinished
                _stamps.keep(look, stamp)
        return Layer(shape, stamp, round(x * self.scale), round(y * self.scale), look)

    def _at_origin(self, shape: Shape, x: float, y: float) -> Shape:
        if isinstance(shape, Polygon | Line):
            points = tuple((round(px - x, 6), round(py - y, 6)) for px, py in shape.points)
            return replace(shape, points=points, id=None, trail=())
        if isinstance(shape, Rect):
            width, height = (side / self.scale for side in snapped(shape, self.scale).size)
            return replace(shape, x=0, y=0, width=width, height=height, id=None, trail=())
        return replace(shape, x=0, y=0, id=None, trail=())

    def _stamp(self, shape: Shape) -> Stamp:
        if isinstance(shape, Grid) and not (
            min(shape.columns, shape.rows) > 0 and shape.columns * shape.rows <= _MOST_SHAPES
        ):
            return merged([])
        stamps = []
        for part in primitives(shape, self.scene):
            self._budget -= _LEAST_COST
            if (stamp := _stamps.find((part, self._setting))) is not None:  # cards share parts
                self._budget -= stamp.surface.width * stamp.surface.height
                stamps.append(stamp)
            elif self._budget > 0 and self._is_drawable(part):
                box = bounds(part, self.scale)
                points = len(part.points) if isinstance(part, Polygon | Line) else 0
                seen = box if isinstance(part, Text) else box.clip(self._clip)
                self._budget -= seen.w * seen.h + points * (box.h + box.w + _LEAST_COST)
                self._budget -= pixel_count(part.data) if isinstance(part, Image) else 0
                if self._budget > 0 and seen.colliderect(self._clip):
                    stamps.append(rasterise(part, self.scale, self.theme, self._clip))
                    if isinstance(shape, Card):
                        _stamps.keep((part, self._setting), stamps[-1])
            if self._budget <= 0:
                break
        return merged(stamps).faded(shape.opacity if 0 <= shape.opacity <= 1 else 1)

    def _is_drawable(self, part: Primitive) -> bool:
        match part:
            case Text(x, y, _, size):
                numbers = [x, y, size * _FARTHEST]
            case Rect(x, y, width, height, radius):
                numbers = [x, y, width, height, radius, part.weight * _FARTHEST]
            case Image(x, y, width, height):
                numbers = [x, y, width, height]
            case Disc(x, y, radius):
                numbers = [x, y, radius, part.weight * _FARTHEST]
            case _:
                numbers = [part.weight * _FARTHEST, *(n for point in part.points for n in point)]
        return 0 <= part.opacity <= 1 and all(abs(number) < self._limit for number in numbers)


def anchor(shape: Shape) -> Point:
    """The point of a shape that its trail leads to."""
    if isinstance(shape, Polygon | Line):
        return shape.points[0] if shape.points else (0.0, 0.0)
    return shape.x, shape.y


class _Stamps:
    """The stamps that were used most lately, up to a number of pixels."""

    def __init__(self) -> None:
        self._stamps: OrderedDict[Hashable, Stamp] = OrderedDict()
        self._pixels = 0

    def find(self, look: Hashable) -> Stamp | None:
        if (stamp := self._stamps.get(look)) is not None:
            self._stamps.move_to_end(look)
        return stamp

    def keep(self, look: Hashable, stamp: Stamp) -> None:
        self._stamps[look] = stamp
        self._pixels += self._weight(stamp)
        while self._pixels > _CACHED_PIXELS:
            self._pixels -= self._weight(self._stamps.popitem(last=False)[1])

    @staticmethod
    def _weight(stamp: Stamp) -> int:
        return _LEAST_COST + stamp.surface.width * stamp.surface.height


_stamps = _Stamps()
