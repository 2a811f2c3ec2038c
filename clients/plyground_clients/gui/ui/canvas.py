"""Drawing in points and theme roles, on a surface of any density."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Literal

import pygame

from plyground.theme import resolve
from plyground_clients.gui.fonts import font
from plyground_clients.gui.ui import lettering, shapes
from plyground_clients.gui.ui.box import Box
from plyground_clients.gui.ui.shapes import Point, Rgb

#: A theme role, `#rrggbb`, or what `mix` returned.
Colour = str | Rgb
Align = Literal["left", "centre", "right"]

BODY = 14
_LEADING = 1.45


class Canvas:
    def __init__(self) -> None:
        self.surface = pygame.Surface((1, 1))
        #: Pixels to a point.
        self.scale = 1.0
        self.theme = "light"
        #: Every text that this frame shows.
        self.texts: list[str] = []

    # Measures and colours

    def px(self, box: pygame.FRect) -> pygame.Rect:
        """A box in the pixels of `surface`."""
        left, top = round(box.x * self.scale), round(box.y * self.scale)
        right, bottom = round(box.right * self.scale), round(box.bottom * self.scale)
        return pygame.Rect(left, top, right - left, bottom - top)

    def rgb(self, colour: Colour) -> Rgb:
        return rgb_of(colour, self.theme) if isinstance(colour, str) else colour

    def mix(self, base: Colour, tint: Colour, share: float) -> Rgb:
        """`base` with a `share` of `tint` in it."""
        pairs = zip(self.rgb(base), self.rgb(tint), strict=True)
        r, g, b = (round(one + (other - one) * share) for one, other in pairs)
        return r, g, b

    def face(self, size: float = BODY, bold: bool = False, mono: bool = False) -> pygame.Font:
        return font(round(size * self.scale), bold, mono)

    def width(self, text: str, size: float = BODY, bold: bool = False, mono: bool = False) -> float:
        return (lettering.width(self.face(size, bold, mono), text) + 1) / self.scale

    def size_to_fit(self, box: Box, text: str, most: int, least: int, mono: bool = False) -> int:
        """The largest size, within these, at which a bold line is not cut short."""
        sizes = range(most, least, -1)
        return next((size for size in sizes if self.width(text, size, True, mono) < box.w), least)

    def height(self, text: str, width: float, size: float = BODY) -> float:
        """The room that `paragraph` would take."""
        lines = lettering.wrapped(self.face(size), text, int(width * self.scale))
        return len(lines) * round(size * _LEADING)

    @property
    def visible(self) -> Box:
        """Where drawing shows just now."""
        return Box([edge / self.scale for edge in self.surface.get_clip()])

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(self.px(box).clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    # Shapes

    def fill(self, box: Box, colour: Colour, radius: float = 0) -> None:
        area, rgb = self.px(box), self.rgb(colour)
        r = self._corners(area, rgb, radius, 0)
        self._paint(rgb, area.inflate(0, -2 * r))
        for y in (area.y, area.bottom - r):
            self._paint(rgb, pygame.Rect(area.x + r, y, area.w - 2 * r, r))

    def outline(self, box: Box, colour: Colour, radius: float = 0, width: float = 1) -> None:
        area, rgb, pen = self.px(box), self.rgb(colour), max(1, round(width * self.scale))
        r = self._corners(area, rgb, radius, pen)
        for y in (area.y, area.bottom - pen):
            self._paint(rgb, pygame.Rect(area.x + r, y, area.w - 2 * r, pen))
        for x in (area.x, area.right - pen):
            self._paint(rgb, pygame.Rect(x, area.y + r, pen, area.h - 2 * r))

    def panel(self, box: Box, radius: float = 8) -> None:
        """A card that stands off the background."""
        self.fill(box, "surface", radius)
        self.outline(box, self.mix("surface", "line", 0.6), radius)

    def rule(self, box: Box) -> None:
        """A hairline along the top of a box."""
        self.fill(Box(box.x, box.y, box.w, 1), self.mix("surface", "line", 0.6))

    def disc(self, centre: Point, radius: float, colour: Colour) -> None:
        sprite = shapes.circle(round(radius * self.scale), self.rgb(colour))
        self.image(Box(centre, (0, 0)), sprite)

    def line(self, points: Sequence[Point], colour: Colour, width: float = 2) -> None:
        """A smooth line through points. It is cached, so it costs only when it changes."""
        xs, ys = zip(*points, strict=True)
        area = self.px(Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).inset(-width))
        path = tuple((x * self.scale - area.x, y * self.scale - area.y) for x, y in points)
        sprite = shapes.strokes(area.size, (path,), self.rgb(colour), width * self.scale)
        self.surface.blit(sprite, area)

    def icon(self, box: Box, name: str, colour: Colour = "ink", size: float = 18) -> None:
        """One of `shapes.ICONS`, in the middle of a box."""
        self.image(box, shapes.icon(name, round(size * self.scale), self.rgb(colour)))

    def image(self, box: Box, picture: pygame.Surface) -> None:
        """A picture, pixel for pixel, in the middle of a box."""
        self.surface.blit(picture, picture.get_rect(center=self.px(box).center))

    def dim(self) -> None:
        """Darken all that has been drawn."""
        self.surface.blit(_veil(self.surface.get_size()))

    # Text

    def text(
        self,
        box: Box,
        text: str,
        colour: Colour = "ink",
        *,
        size: float = BODY,
        bold: bool = False,
        mono: bool = False,
        align: Align = "left",
    ) -> float:
        """One line, cleaned, centred in height and cut short if need be. Returns its width."""
        area, face = self.px(box), self.face(size, bold, mono)
        shown = lettering.shortened(face, text, area.w)
        if not shown:
            return 0
        picture = lettering.rendered(face, shown, self.rgb(colour))
        spare = area.w - picture.get_width()
        x = area.x + {"left": 0, "centre": spare // 2, "right": spare}[align]
        # It is the capitals that should look centred, whatever room the face leaves around them.
        baseline = area.y + round((area.h + 0.72 * face.point_size) / 2)
        if self.surface.blit(picture, (x, baseline - face.get_ascent())):
            self.texts.append(shown)
        return picture.get_width() / self.scale

    def paragraph(
        self,
        box: Box,
        text: str,
        colour: Colour = "ink",
        *,
        size: float = BODY,
        align: Align = "left",
    ) -> float:
        """Wrapped text from the top of a box, with as many lines as fit. Returns its height."""
        lines = lettering.wrapped(self.face(size), text, int(box.w * self.scale))
        step, rest = round(size * _LEADING), box.copy()
        most = max(1, int((box.h + 1) // step))
        if len(lines) > most:
            last = lettering.trailing_off(self.face(size), lines[most - 1], int(box.w * self.scale))
            lines = (*lines[: most - 1], last)
        for line in lines:
            self.text(rest.cut_top(step), line, colour, size=size, align=align)
        return len(lines) * step

    def _paint(self, colour: Rgb, area: pygame.Rect) -> None:
        # `fill` moves a rectangle that begins off the surface, where it should cut it.
        if area := area.clip(self.surface.get_clip()):
            self.surface.fill(colour, area)

    def _corners(self, area: pygame.Rect, colour: Rgb, radius: float, pen: int) -> int:
        r = max(0, min(round(radius * self.scale), area.w // 2, area.h // 2))
        if r:
            sprite = shapes.circle(r, colour, pen)
            for x, left in ((area.x, 0), (area.right - r, r)):
                for y, top in ((area.y, 0), (area.bottom - r, r)):
                    self.surface.blit(sprite, (x, y), (left, top, r, r))
        return r


@lru_cache(maxsize=256)
def rgb_of(colour: str, theme: str) -> Rgb:
    r, g, b = bytes.fromhex(resolve(colour, theme)[1:])
    return r, g, b


@lru_cache(maxsize=1)
def _veil(size: tuple[int, int]) -> pygame.Surface:
    veil = pygame.Surface(size, pygame.SRCALPHA)
    veil.fill((12, 11, 10, 130))
    return veil
