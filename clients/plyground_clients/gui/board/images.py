"""Unpacks the pictures in a scene. One that is damaged or too large counts as blank."""

import io
import warnings

import pygame
from PIL import Image

_MOST_PIXELS = 2048 * 2048
_FAULTS = OSError, ValueError, SyntaxError, EOFError, Image.DecompressionBombError


def pixel_count(data: bytes) -> int:
    """The work of unpacking a picture, told from its header."""
    try:
        width, height = _open(data).size
    except _FAULTS:
        return 0
    return width * height


def unpacked(data: bytes, whole: pygame.Rect, part: pygame.Rect) -> pygame.Surface:
    """A `part` of a picture that is stretched over `whole`, with premultiplied alpha."""
    try:
        image = _open(data).convert("RGBA").convert("RGBa")
        across, down = image.width / max(1, whole.w), image.height / max(1, whole.h)
        left, top, width, height = part.move(-whole.x, -whole.y)
        right, bottom = (left + width) * across, (top + height) * down
        box = left * across, top * down, min(right, image.width), min(bottom, image.height)
        image = image.resize(part.size, Image.Resampling.BILINEAR, box)
        return pygame.image.frombytes(image.tobytes("raw", "BGRa"), part.size, "BGRA")
    except _FAULTS:
        return pygame.Surface(part.size, pygame.SRCALPHA)


def _open(data: bytes) -> Image.Image:
    with warnings.catch_warnings(action="ignore"):
        image = Image.open(io.BytesIO(data), formats=("JPEG", "PNG"))
    if image.width * image.height > _MOST_PIXELS:
        raise Image.DecompressionBombError
    return image
