"""A view onto something taller than its box."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

import pygame

from plyground_clients.gui.ui.box import Box
from plyground_clients.gui.ui.controls import Control, Pointer, Ui

T = TypeVar("T")

_NOTCH = 56
_BAR = 12


class Scroll:
    """With `follow`, it stays at the end as the content grows, unless the user has scrolled up.

    With a `label` it is a Tab stop that arrows scroll, for content with no controls of its own.
    """

    def __init__(self, label: str = "", *, follow: bool = False) -> None:
        self.offset = 0.0
        self._label, self._follow = label, follow
        self._most = self._page = self._grip = 0.0

    @property
    def at_end(self) -> bool:
        return self.offset >= self._most - 1

    def reveal(self, top: float, bottom: float) -> None:
        """Scroll just enough to show this stretch of the content."""
        self.offset = min(max(self.offset, bottom - self._page), top)

    @contextmanager
    def view(self, ui: Ui, box: Box, height: float) -> Iterator[Box]:
        """Gives the box of the whole content, to draw in. What lies outside `box` is cut off."""
        stick = self._follow and self.at_end
        self._most, self._page = max(0, height - box.h), box.h
        self.offset = self._most if stick else min(max(self.offset, 0), self._most)
        is_stop = bool(self._label and self._most)
        whole = Control(self._label, box, on_key=self._key, focusable=is_stop, key=self)
        whole.on_wheel = (lambda notches: self._by(-notches * _NOTCH)) if self._most else None
        ui.add(whole)
        first, top = len(ui.controls), box.y - round(self.offset)
        with ui.clipped(box):
            yield Box(box.x, top, box.w - (_BAR if self._most else 0), height)
        if ui.refocused and (focused := ui.focused) in ui.controls[first:] and focused:
            self.reveal(focused.box.y - top - 8, focused.box.bottom - top + 8)
            ui.redraw_in(0)
        if self._most:
            self._bar(ui, box.copy().cut_right(_BAR), height)
        ui.ring(whole, margin=0)

    def rows(self, ui: Ui, box: Box, items: Sequence[T], height: float) -> Iterator[tuple[T, Box]]:
        """Each item that is in sight, or next to it, with its box. Loop to the end of it."""
        with self.view(ui, box, len(items) * height) as content:
            start = max(0, int(self.offset // height) - 1)
            stop = min(len(items), math.ceil((self.offset + box.h) / height) + 1)
            for index in range(start, stop):
                yield items[index], Box(content.x, content.y + index * height, content.w, height)

    def _by(self, distance: float) -> None:
        self.offset = min(max(self.offset + distance, 0), self._most)

    def _key(self, event: pygame.Event) -> bool:
        distances = {
            pygame.K_UP: -_NOTCH,
            pygame.K_DOWN: _NOTCH,
            pygame.K_PAGEUP: -self._page,
            pygame.K_PAGEDOWN: self._page,
        }
        self._by(distances.get(event.key, 0))
        return event.key in distances

    def _bar(self, ui: Ui, track: Box, height: float) -> None:
        length = max(24, track.h * track.h / height)
        top = track.y + (track.h - length) * self.offset / self._most
        thumb = Box(track.x, top, track.w, length)
        drag = partial(self._drag, track, thumb)
        bar = ui.add(Control("", track, on_pointer=drag, focusable=False, key=(self, "bar")))
        ui.fill(thumb.inset(3.5, 2), "muted" if bar.hovered or bar.pressed else "line", 3)

    def _drag(self, track: Box, thumb: Box, pointer: Pointer) -> None:
        if pointer.phase == "press":
            is_on_thumb = thumb.top <= pointer.y <= thumb.bottom
            self._grip = pointer.y - thumb.y if is_on_thumb else thumb.h / 2
        share = (pointer.y - self._grip - track.y) / max(1, track.h - thumb.h)
        self._by(share * self._most - self.offset)
