"""The way from one picture to the next: things with ids slide, turn over or fade."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import pygame
from msgspec.structs import replace
from pygame import Surface, Vector2

from plyground.scene import Card, Disc, Line, Polygon, Scene, Shape, Sprite
from plyground.theme import resolve
from plyground_clients.gui.board.picture import Layer, Picture, anchor
from plyground_clients.gui.board.raster import Stamp

_SECONDS = 0.22
_SECONDS_A_HOP = 0.16
_TURN_SECONDS = 0.32
#: For something that crosses half of the picture or more, as a card does.
_SECONDS_ACROSS = 0.45
_MOST_HOPS = 12
#: Shapes that are things on the table. They turn over, and are lifted while they move.
THINGS = Sprite, Card, Disc


@dataclass
class _Change:
    old: Layer | None
    new: Layer | None
    path: list[Vector2]

    @property
    def lifted(self) -> bool:
        return self.new is not None and isinstance(self.new.shape, THINGS) and len(self.path) > 1

    @property
    def turns(self) -> bool:
        if not (self.old and self.new and isinstance(self.new.shape, THINGS)):
            return False
        return _face(self.old) != _face(self.new)

    def place(self, t: float) -> Vector2:
        hop, part = divmod(t * (len(self.path) - 1), 1)
        start, end = self.path[int(hop)], self.path[min(int(hop) + 1, len(self.path) - 1)]
        return start.lerp(end, _ease(part))


class Motion:
    """Pictures between `before` and `after`, which have the same scale.

    `origins` says where things are now, if not where `before` has them; those go straight on.
    Trails tell of a move, so they are left out unless it is being made, `forward`.
    """

    def __init__(
        self,
        before: Picture,
        after: Picture,
        origins: Mapping[str, Vector2] | None = None,
        forward: bool = True,
    ) -> None:
        self._after, self._origins, self._forward = after, origins or {}, forward
        earlier = {layer.shape.id: layer for layer in before.layers if layer.shape.id}
        self._order: list[Layer | _Change] = []
        for layer in after.layers:
            change = (
                self._change(earlier.pop(name, None), layer) if (name := layer.shape.id) else None
            )
            self._order.append(change or layer)
        self._order += [_Change(old, None, [Vector2(old.x, old.y)]) for old in earlier.values()]
        self._order.sort(key=lambda part: isinstance(part, _Change) and part.lifted)
        self._changes = [part for part in self._order if isinstance(part, _Change)]
        hops = max((len(change.path) - 1 for change in self._changes), default=0)
        turning = any(change.turns for change in self._changes)
        far = max((each.path[0].distance_to(each.path[-1]) for each in self._changes), default=0)
        crossing = _SECONDS_ACROSS * min(1.0, 2 * far / max(after.size))
        least = max(_TURN_SECONDS if turning else _SECONDS, crossing)
        self.seconds = max(least, _SECONDS_A_HOP * hops) if self._changes else 0.0
        self._slides = hops > 0
        #: Whether something leaves as another moves, as in a capture.
        self.takes = self._slides and bool(earlier)
        self._still: Surface | None = None

    def places(self, t: float) -> dict[str, Vector2]:
        """Where the things that are on their way have got to, with `t` from 0 to 1."""
        moving = (change for change in self._changes if change.new and len(change.path) > 1)
        return {change.new.shape.id or "": change.place(t) for change in moving if change.new}

    def draw(self, target: Surface, t: float) -> None:
        if self._still is None:
            self._settle(target)
        assert self._still is not None
        target.blit(self._still)
        posed: dict[tuple[int, int], list[Stamp]] = {}  # many things change alike
        for part in self._order:
            if isinstance(part, Layer):
                part.press(target)
                continue
            key = id(part.old and part.old.stamp), id(part.new and part.new.stamp)
            if key not in posed:
                posed[key] = self._pose(part, t)
            x, y = part.place(t)
            for stamp in posed[key]:
                stamp.press(target, round(x), round(y))

    def _settle(self, like: Surface) -> None:
        """Draw once whatever lies over nothing that changes."""
        self._still = Surface(like.size, 0, like)
        self._still.fill(resolve("background", self._after.theme))
        busy: list[pygame.Rect] = []
        rest: list[Layer | _Change] = []
        for part in self._order:
            if isinstance(part, _Change):
                stamps = [layer.stamp for layer in (part.old, part.new) if layer]
                boxes = [stamp.box.move(point) for stamp in stamps for point in part.path]
                busy.append(boxes[0].unionall(boxes))
            elif (box := part.stamp.box.move(part.x, part.y)).collidelist(busy) >= 0:
                busy.append(box)
            else:
                part.press(self._still)
                continue
            rest.append(part)
        self._order = rest

    def _change(self, old: Layer | None, new: Layer) -> _Change | None:
        if old is new and new.shape.id not in self._origins:
            return None
        end = Vector2(new.x, new.y)
        if old is None:
            return _Change(None, new, [end])
        if (origin := self._origins.get(new.shape.id or "")) is not None:
            path = [origin, end]
        else:
            moved = anchor(old.shape) != anchor(new.shape) or old.shape.trail != new.shape.trail
            trail = new.shape.trail[-_MOST_HOPS:] if moved and self._forward else ()
            reach = 10 * max(self._after.scene.width, self._after.scene.height)
            near = [point for point in trail if abs(point[0]) + abs(point[1]) < reach]
            path = [Vector2(old.x, old.y), *(Vector2(self._after.pixel(p)) for p in near), end]
        path = [point for point, _ in groupby(path)]
        return _Change(old, new, path) if len(path) > 1 or old.look != new.look else None

    def _pose(self, change: _Change, t: float) -> list[Stamp]:
        old, new = change.old and change.old.stamp, change.new and change.new.stamp
        if old is None or new is None:
            # What is captured stays until the piece that takes it is well on its way.
            leaving = 1 - _ease(max(0.0, 2 * t - 1) if self._slides else t)
            return [new.faded(_ease(t))] if new else [old.faded(leaving)] if old else []
        if old is new:
            return [new]
        assert change.new is not None
        if not isinstance(change.new.shape, THINGS):
            return [old.faded(1 - t), new.faded(t)]
        width, height = Vector2(old.surface.size).lerp(new.surface.size, _ease(t))
        if change.turns:
            width *= abs(math.cos(math.pi * t))
        return [_stretched(old if t < 0.5 else new, width, height)]


def tween(before: Scene, after: Scene, t: float) -> Scene:
    """A scene part of the way between two ticks of a real-time game.

    A shape goes from where the one with its id was. The others scroll with the `origin`.
    """
    earlier = {shape.id: shape for shape in before.shapes if shape.id}

    def part_way(old: Any, new: Any) -> Any:
        if isinstance(new, tuple):
            return tuple(map(part_way, old, new)) if len(old) == len(new) else new
        return old + (new - old) * t

    origin = part_way(before.origin, after.origin)
    dx, dy = after.origin[0] - origin[0], after.origin[1] - origin[1]

    def scrolled(shape: Shape) -> Shape:
        if isinstance(shape, Polygon | Line):
            return replace(shape, points=tuple((x + dx, y + dy) for x, y in shape.points))
        return replace(shape, x=shape.x + dx, y=shape.y + dy)

    def moved(shape: Shape) -> Shape:
        old = earlier.get(shape.id or "")
        if type(old) is not type(shape):
            return scrolled(shape) if (dx or dy) and not shape.id else shape
        if old == shape:
            return shape
        names = (name for name in ("x", "y", "width", "height", "points") if hasattr(shape, name))
        return replace(shape, **{n: part_way(getattr(old, n), getattr(shape, n)) for n in names})

    return replace(after, shapes=tuple(map(moved, after.shapes)), origin=origin)


def _face(layer: Layer) -> object:
    """What a thing shows, whatever its size."""
    match layer.shape:
        case Card(text=text, ink=ink, art=art, face_up=face_up):
            return text, ink, art, face_up
        case Sprite(_, _, art):
            return art
        case Disc(fill=fill):
            return fill
    return None


def _stretched(stamp: Stamp, width: float, height: float) -> Stamp:
    was = stamp.surface.size
    if not all(was):
        return stamp
    size = max(1, round(width)), max(1, round(height))
    surface = pygame.transform.smoothscale(stamp.surface, size)
    return Stamp(surface, round(stamp.x * size[0] / was[0]), round(stamp.y * size[1] / was[1]))


def _ease(t: float) -> float:
    return t * t * (3 - 2 * t)
