"""Turns one plain shape into pixels with smooth edges.

pygame's own shapes are jagged and overwrite what is under them, so each is drawn large on a clear
surface and shrunk. That leaves its colours multiplied by their alpha, which is how they stay.
"""

import math
from itertools import pairwise
from typing import NamedTuple

import pygame
from pygame import Surface

from plyground.scene import Disc, Image, Line, Point, Polygon, Primitive, Rect, Text
from plyground.theme import resolve
from plyground_clients.gui.board.images import unpacked
from plyground_clients.gui.fonts import font
from plyground_clients.wording import clean

_LONGEST_TEXT = 200


class Stamp(NamedTuple):
    """A surface with premultiplied alpha, and where its top left corner goes."""

    surface: Surface
    x: int
    y: int

    @property
    def box(self) -> pygame.Rect:
        return self.surface.get_rect(x=self.x, y=self.y)

    def press(self, target: Surface, dx: int = 0, dy: int = 0) -> None:
        target.blit(self.surface, (self.x + dx, self.y + dy), None, pygame.BLEND_PREMULTIPLIED)

    def faded(self, opacity: float) -> "Stamp":
        if opacity >= 1:
            return self
        # Multiplying by a surface is vectorised, and multiplying by a colour is not.
        veil = Surface(self.surface.size, pygame.SRCALPHA)
        veil.fill([round(255 * max(0.0, opacity))] * 4)
        veil.blit(self.surface, (0, 0), None, pygame.BLEND_RGBA_MULT)
        return Stamp(veil, self.x, self.y)


def merged(stamps: list[Stamp]) -> Stamp:
    """Stamps laid one over another, as one."""
    if len(stamps) == 1:
        return stamps[0]
    boxes = [stamp.box for stamp in stamps] or [pygame.Rect()]
    box = boxes[0].unionall(boxes)
    surface = Surface(box.size, pygame.SRCALPHA)
    for stamp in stamps:
        stamp.press(surface, -box.x, -box.y)
    return Stamp(surface, box.x, box.y)


def bounds(shape: Primitive, scale: float) -> pygame.Rect:
    """The pixels that a shape may touch. For text this is generous."""
    match shape:
        case Image():
            return snapped(shape, scale)
        case Rect(x, y, width, height):
            corners: tuple[Point, ...] = (x, y), (x + width, y + height)
        case Disc(x, y, radius):
            corners = (x - radius, y - radius), (x + radius, y + radius)
        case Text(x, y, text, size):
            reach = size * min(len(text), _LONGEST_TEXT)
            corners = (x - reach, y - size), (x + reach, y + size)
        case _:
            corners = shape.points or ((0, 0),)
    rim = 1 + (0 if isinstance(shape, Text) or not shape.stroke else abs(shape.weight) * scale / 2)
    xs, ys = zip(*corners, strict=True)
    left, top = math.floor(min(xs) * scale - rim), math.floor(min(ys) * scale - rim)
    right, bottom = math.ceil(max(xs) * scale + rim), math.ceil(max(ys) * scale + rim)
    return pygame.Rect(left, top, right - left, bottom - top)


def snapped(rect: Rect | Image, scale: float) -> pygame.Rect:
    """A rectangle on whole pixels, so that neighbours meet without a seam."""
    left, top = round(rect.x * scale), round(rect.y * scale)
    right, bottom = round((rect.x + rect.width) * scale), round((rect.y + rect.height) * scale)
    return pygame.Rect(left, top, max(0, right - left), max(0, bottom - top))


def rasterise(shape: Primitive, scale: float, theme: str, clip: pygame.Rect) -> Stamp:
    """A shape at `scale` pixels to the unit, as far as it lies within `clip`."""
    if isinstance(shape, Text):
        stamp = _text(shape, scale, theme)
    elif isinstance(shape, Image):
        box = (whole := snapped(shape, scale)).clip(clip)
        stamp = Stamp(unpacked(shape.data, whole, box), box.x, box.y)
    elif isinstance(shape, Rect) and not (shape.radius or shape.stroke):
        box = snapped(shape, scale).clip(clip)
        stamp = Stamp(Surface(box.size, pygame.SRCALPHA), box.x, box.y)
        if shape.fill:
            stamp.surface.fill(resolve(shape.fill, theme))
    else:
        box = bounds(shape, scale).clip(clip)
        factor = 4 if box.w * box.h < 20_000 else 2
        pen = _Pen(box, scale, factor, theme)
        pen.draw(shape)
        stamp = Stamp(pygame.transform.smoothscale(pen.surface, box.size), box.x, box.y)
    return stamp.faded(shape.opacity)


def _text(text: Text, scale: float, theme: str) -> Stamp:
    size = text.size * scale
    words = clean(text.text[:_LONGEST_TEXT])
    face = font(max(1, round(size)), bold=text.bold, mono=text.mono)
    if size < 1 or not face.size(words)[0]:
        return merged([])
    # The copy has no padding between its rows, which premul_alpha() would trip over.
    surface = face.render(words, True, resolve(text.fill, theme)).copy().premul_alpha()
    lead = {"left": 0, "centre": surface.width / 2, "right": surface.width}[text.align]
    baseline = text.y * scale + 0.36 * size
    return Stamp(surface, round(text.x * scale - lead), round(baseline) - face.get_ascent())


class _Pen:
    """Draws in a scene's units on a surface that is `factor` times as large as `box`."""

    def __init__(self, box: pygame.Rect, scale: float, factor: int, theme: str) -> None:
        self.surface = Surface((box.w * factor, box.h * factor), pygame.SRCALPHA)
        self._zoom, self._theme = scale * factor, theme
        self._left, self._top = box.x * factor, box.y * factor

    def draw(self, shape: Rect | Disc | Polygon | Line) -> None:
        weight = max(1, round(shape.weight * self._zoom))
        stroke = resolve(shape.stroke, self._theme) if shape.stroke and shape.weight > 0 else None
        if isinstance(shape, Line):
            if stroke:
                self._path([self._at(*point) for point in shape.points], stroke, weight)
            return
        fill = resolve(shape.fill, self._theme) if shape.fill else None
        if isinstance(shape, Polygon):
            points = [self._at(*point) for point in shape.points]
            if fill and len(points) > 2:
                pygame.draw.polygon(self.surface, fill, points)
            if stroke:
                self._path(points + points[:1], stroke, weight)
        elif stroke:  # an outline is what is left of a larger shape around a smaller one
            self._solid(shape, stroke, weight / 2)
            self._solid(shape, fill or "#00000000", -weight / 2)
        elif fill:
            self._solid(shape, fill, 0)

    def _at(self, x: float, y: float) -> Point:
        return x * self._zoom - self._left, y * self._zoom - self._top

    def _solid(self, shape: Rect | Disc, colour: str, grown: float) -> None:
        x, y = self._at(shape.x, shape.y)
        radius = round(shape.radius * self._zoom + grown)
        if isinstance(shape, Disc):
            pygame.draw.circle(self.surface, colour, (round(x), round(y)), radius)
            return
        width, height = (round(n * self._zoom + 2 * grown) for n in (shape.width, shape.height))
        if width > 0 and height > 0:
            box = round(x - grown), round(y - grown), width, height
            corner = max(0, min(radius, width // 2, height // 2))
            pygame.draw.rect(self.surface, colour, box, border_radius=corner)

    def _path(self, points: list[Point], colour: str, weight: int) -> None:
        for start, end in pairwise(map(pygame.Vector2, points)):
            if (end - start).length() > 0.01:
                # A polygon covers the pixels on both of its edges, hence the one taken off.
                side = (end - start).normalize().rotate(90) * (weight - 1) / 2
                corners = start + side, end + side, end - side, start - side
                pygame.draw.polygon(self.surface, colour, corners)
        for point in points:
            pygame.draw.circle(self.surface, colour, point, weight / 2)
