"""Layout by cutting: take a strip off a box, and go on with what is left."""

import pygame


class Box(pygame.FRect):
    """A rectangle in points. Each `cut_` returns a strip, and shrinks this by it and the `gap`."""

    def cut_top(self, height: float, gap: float = 0) -> "Box":
        strip = Box(self.x, self.y, self.w, height)
        self.y, self.h = self.y + height + gap, max(0, self.h - height - gap)
        return strip

    def cut_bottom(self, height: float, gap: float = 0) -> "Box":
        strip = Box(self.x, self.bottom - height, self.w, height)
        self.h = max(0, self.h - height - gap)
        return strip

    def cut_left(self, width: float, gap: float = 0) -> "Box":
        strip = Box(self.x, self.y, width, self.h)
        self.x, self.w = self.x + width + gap, max(0, self.w - width - gap)
        return strip

    def cut_right(self, width: float, gap: float = 0) -> "Box":
        strip = Box(self.right - width, self.y, width, self.h)
        self.w = max(0, self.w - width - gap)
        return strip

    def inset(self, x: float, y: float | None = None) -> "Box":
        """A new box with margins taken off; negative ones make it larger."""
        y = x if y is None else y
        return Box(self.x + x, self.y + y, max(0, self.w - 2 * x), max(0, self.h - 2 * y))

    def centred(self, width: float | None = None, height: float | None = None) -> "Box":
        """A new box in the middle of this one, and no larger."""
        width = self.w if width is None else min(width, self.w)
        height = self.h if height is None else min(height, self.h)
        return Box(self.centerx - width / 2, self.centery - height / 2, width, height)

    def columns(self, count: int, gap: float = 0) -> list["Box"]:
        width = (self.w - gap * (count - 1)) / count
        return [Box(self.x + i * (width + gap), self.y, width, self.h) for i in range(count)]
