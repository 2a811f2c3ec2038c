"""The window's typefaces, which cover accented, Greek and Cyrillic letters."""

from functools import lru_cache
from pathlib import Path

import pygame.font

_FOLDER = Path(__file__).with_name("typefaces")
#: By (bold, mono).
_FILES = {
    (False, False): "Inter-Regular.otf",
    (True, False): "Inter-SemiBold.otf",
    (False, True): "NotoSansMono-Regular.ttf",
    (True, True): "NotoSansMono-Bold.ttf",
}


@lru_cache(maxsize=128)
def font(size_px: int, bold: bool = False, mono: bool = False) -> pygame.font.Font:
    """A face whose em is `size_px` pixels. It is shared, so leave its style alone."""
    pygame.font.init()
    return pygame.font.Font(_FOLDER / _FILES[bold, mono], max(1, size_px))
