"""Text measured, shortened, wrapped and rendered, all cached. Widths are in pixels."""

from bisect import bisect_right
from functools import lru_cache

import pygame
from pygame.font import Font

from plyground_clients.gui.ui.shapes import Rgb
from plyground_clients.wording import clean

#: No line shows more than this, and a stranger's may be far longer.
_LONGEST = 1000


@lru_cache(maxsize=2048)
def rendered(face: Font, text: str, colour: Rgb) -> pygame.Surface:
    # SDL refuses to render text of no width, such as a lone combining mark.
    return face.render(text if face.size(text)[0] else " ", True, colour)


@lru_cache(maxsize=4096)
def width(face: Font, text: str) -> int:
    return face.size(clean(text[:_LONGEST]))[0]


@lru_cache(maxsize=4096)
def shortened(face: Font, text: str, room: int) -> str:
    """One line that fits, ending in an ellipsis if it had to be cut."""
    text = clean(text[:_LONGEST])
    if face.size(text)[0] <= room:
        return text
    return text[: fitting(face, text, room - face.size("…")[0])].rstrip() + "…"


@lru_cache(maxsize=1024)
def wrapped(face: Font, text: str, room: int) -> tuple[str, ...]:
    """Lines that fit, broken at spaces where there are any."""
    lines = []
    for rest in map(clean, text.split("\n")):
        while (count := max(1, fitting(face, rest[:_LONGEST], room))) < len(rest):
            space = rest.rfind(" ", 0, count + 1)
            end = space if space > 0 else count
            lines.append(rest[:end])
            rest = rest[end:].lstrip()
        lines.append(rest)
    return tuple(lines)


@lru_cache(maxsize=1024)
def trailing_off(face: Font, line: str, room: int) -> str:
    """A line with an ellipsis after it, less any words that must make way."""
    while face.size(ended := line.rstrip(" ,.;:") + "…")[0] > room and " " in line:
        line = line.rpartition(" ")[0]
    return ended


def fitting(face: Font, text: str, room: float) -> int:
    """How many characters fit."""
    return bisect_right(range(1, len(text) + 1), room, key=lambda n: face.size(text[:n])[0])
