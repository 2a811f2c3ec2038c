"""Smooth little pictures. pygame's curves are jagged, so each is drawn large, shrunk and cached."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import pygame

Rgb = tuple[int, int, int]
Point = tuple[float, float]
Stroke = tuple[Point, ...]

_FINE = 4
_SPEAKER = (3, 9.5), (7, 9.5), (12, 5), (12, 19), (7, 14.5), (3, 14.5), (3, 9.5)

#: Pen strokes on a square of 24.
ICONS: dict[str, tuple[Stroke, ...]] = {
    "left": (((15, 5), (8, 12), (15, 19)),),
    "right": (((9, 5), (16, 12), (9, 19)),),
    "first": (((18, 5), (11, 12), (18, 19)), ((6, 5), (6, 19))),
    "last": (((6, 5), (13, 12), (6, 19)), ((18, 5), (18, 19))),
    "play": (((8, 5), (19, 12), (8, 19), (8, 5)),),
    "pause": (((8, 5), (8, 19)), ((16, 5), (16, 19))),
    "close": (((6, 6), (18, 18)), ((18, 6), (6, 18))),
    "sound": (_SPEAKER, ((16, 9), (17, 12), (16, 15)), ((19, 6), (21, 12), (19, 18))),
    "mute": (_SPEAKER, ((16, 9.5), (21, 14.5)), ((21, 9.5), (16, 14.5))),
    "flip": (
        *(((8, 19), (8, 5)), ((4, 9), (8, 5), (12, 9))),
        *(((16, 5), (16, 19)), ((12, 15), (16, 19), (20, 15))),
    ),
}


@lru_cache(maxsize=512)
def circle(radius: int, colour: Rgb, width: int = 0) -> pygame.Surface:
    """A disc or, with a `width`, a ring. Its quarters are the corners of rounded boxes."""
    large, fine = _sheet((2 * radius, 2 * radius), colour, _FINE), radius * _FINE
    pygame.draw.circle(large, colour, (fine, fine), fine, width * _FINE)
    return pygame.transform.smoothscale(large, (2 * radius, 2 * radius))


@lru_cache(maxsize=64)
def strokes(
    size: tuple[int, int], lines: tuple[Stroke, ...], colour: Rgb, width: float
) -> pygame.Surface:
    """Lines with round ends and joins, on a clear sheet."""
    fine = _FINE if size[0] * size[1] < 300_000 else 2
    large = _sheet(size, colour, fine)
    for line in lines:
        _pen(large, [pygame.Vector2(point) * fine for point in line], colour, width * fine / 2)
    return pygame.transform.smoothscale(large, size)


def icon(name: str, size: int, colour: Rgb) -> pygame.Surface:
    unit = size / 24
    lines = tuple(tuple((x * unit, y * unit) for x, y in line) for line in ICONS[name])
    return strokes((size, size), lines, colour, 2.2 * unit)


def _sheet(size: tuple[int, int], colour: Rgb, fine: int) -> pygame.Surface:
    sheet = pygame.Surface((size[0] * fine, size[1] * fine), pygame.SRCALPHA)
    sheet.fill((*colour, 0))  # clear black would darken the edges as they shrink
    return sheet


def _pen(sheet: pygame.Surface, points: Sequence[pygame.Vector2], colour: Rgb, half: float) -> None:
    for point in points:
        pygame.draw.circle(sheet, colour, point, half)
    for start, end in pairwise(points):
        if start != end:
            side = (end - start).normalize().rotate(90) * (half - 0.5)
            pygame.draw.polygon(sheet, colour, [start + side, end + side, end - side, start - side])
