"""The system's window, and how many of its pixels make a point."""

import os
import sys

import pygame

SMALLEST = (800, 600)
_DISPLAY_NAMES = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
_USUAL = (1180, 780)
#: In a window larger than this, everything is drawn larger instead of further apart.
_ROOMY = (1440, 900)


def has_display() -> bool:
    """Where there is none SDL falls back on drawing to memory, which counts only if asked for."""
    if sys.platform == "linux" and not any(map(os.getenv, _DISPLAY_NAMES)):
        return False  # SDL would find that out too, but noisily
    try:
        _start_video()
    except pygame.error:
        return False
    driver = pygame.display.get_driver()
    return driver not in ("offscreen", "dummy", "evdev") or driver == os.getenv("SDL_VIDEODRIVER")


class Window:
    def __init__(self, size: tuple[int, int] | None = None) -> None:
        _start_video()
        if pygame.display.get_driver() == "x11":
            # SDL would send each frame through OpenGL, which is far slower where that is emulated.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        self.native = pygame.Window(
            "Plyground", size or _first_size(), resizable=True, allow_high_dpi=True
        )
        self.native.minimum_size = SMALLEST
        self.surface = self.native.get_surface()
        pygame.key.set_repeat(350, 35)
        pygame.key.start_text_input()

    @property
    def density(self) -> float:
        """Pixels to each unit in which the system places the mouse."""
        return self.surface.get_width() / self.native.size[0]

    def scale(self, zoom: float) -> float:
        """Pixels to a point, such that the window holds at least `SMALLEST`."""
        width, height = self.native.size
        natural = max(1, int(4 * min(width / _ROOMY[0], height / _ROOMY[1])) / 4)
        most = min(width / SMALLEST[0], height / SMALLEST[1])
        return self.density * min(natural * max(zoom, 1), most)

    def clear(self) -> pygame.Surface:
        """The surface for the next frame, which is a new one after a change of size."""
        self.surface = self.native.get_surface()
        self.surface.set_clip(None)
        return self.surface

    def close(self) -> None:
        self.native.destroy()
        pygame.display.quit()


def _start_video() -> None:
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
    os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    pygame.display.init()


def _first_size() -> tuple[int, int]:
    """X11 counts a dense screen in pixels, so there the window has to be made larger."""
    width, height = pygame.display.get_desktop_sizes()[0]
    times = max(1, min(width / 1920, height / 1080))
    return (
        max(SMALLEST[0], int(min(_USUAL[0] * times, width * 0.9))),
        max(SMALLEST[1], int(min(_USUAL[1] * times, height * 0.88))),
    )
