"""Scenes as an animated GIF, drawn by the window's renderer with no window."""

from collections.abc import Iterator, Sequence
from typing import BinaryIO, NamedTuple

import pygame
from PIL import Image

from plyground import Scene
from plyground.theme import resolve
from plyground_clients.gui.board.picture import render
from plyground_clients.gui.fonts import font
from plyground_clients.gui.ui import lettering
from plyground_clients.gui.ui.canvas import rgb_of

_MARGIN, _BAND = 12, 36
_PALETTE_FRAMES = 12
_LAST_MS = 4000


class Page(NamedTuple):
    """One frame: a scene between two lines of text."""

    title: str
    scene: Scene
    caption: str
    #: How long it stays. The last one stays a few seconds, whatever this says.
    ms: int


class Animation:
    """No picture is wider or taller than `side`."""

    def __init__(self, pages: Sequence[Page], side: int, theme: str, seat: int = 0) -> None:
        self._pages, self._theme, self._seat = pages, theme, seat
        tallest = max(page.scene.height / max(page.scene.width, 1e-3) for page in pages)
        self._room = side, max(1, round(side * min(1, tallest)))
        self._images: list[Image.Image] = []

    def draw(self) -> Iterator[float]:
        """Draw a frame at a time, on pygame's thread, and yield the share that is done."""
        pages, samples = self._pages, []
        for at in spread(len(pages), _PALETTE_FRAMES):
            samples.append(self._image(pages[at]))
            yield 0
        # With one palette nothing flickers, and a frame stores only what has changed.
        palette = _palette(samples)
        for page in pages:
            self._images.append(
                self._image(page).quantize(palette=palette, dither=Image.Dither.NONE)
            )
            yield len(self._images) / len(pages)

    def write(self, out: BinaryIO) -> None:
        """Draw the frames, unless that is done, and encode them."""
        if not self._images:
            for _ in self.draw():
                pass
        first, *rest = self._images
        durations = [*(page.ms for page in self._pages[:-1]), _LAST_MS] if rest else _LAST_MS
        first.save(out, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)

    def _image(self, page: Page) -> Image.Image:
        (width, height), theme = self._room, self._theme
        sheet = pygame.Surface((width + 2 * _MARGIN, height + 2 * _BAND))
        sheet.fill(resolve("background", theme))
        board, whole = render(page.scene, self._room, theme, self._seat), sheet.get_rect()
        sheet.blit(board, board.get_rect(center=whole.center))
        ink = rgb_of("ink", theme)
        lines = (page.title, _BAND // 2, True), (page.caption, whole.h - _BAND // 2, False)
        for text, y, bold in lines:
            face = font(15, bold)
            line = lettering.rendered(face, lettering.shortened(face, text, width), ink)
            sheet.blit(line, line.get_rect(center=(whole.centerx, y)))
        return Image.frombytes("RGB", sheet.size, pygame.image.tobytes(sheet, "RGB"))


def spread(count: int, most: int) -> list[int]:
    """At most so many of `range(count)`, evenly spaced, with the first and the last."""
    if count <= most:
        return list(range(count))
    return [index * (count - 1) // (most - 1) for index in range(most)]


def _palette(samples: list[Image.Image]) -> Image.Image:
    width, height = samples[0].size
    sheet = Image.new("RGB", (width, height * len(samples)))
    for index, sample in enumerate(samples):
        sheet.paste(sample, (0, height * index))
    return sheet.quantize(255, Image.Quantize.MAXCOVERAGE)  # one colour is left for "unchanged"
