"""The frames of a search as a GIF."""

from collections.abc import Sequence
from pathlib import Path

from plyground_clients.archive.output import output
from plyground_clients.gui.board.animation import Animation, Page
from plyground_clients.watching.reel import Frame

_SIDE, _WIDE_SIDE = 520, 880
#: Browsers slow down a GIF that is any quicker.
_QUICKEST_MS = 20


def animation(title: str, frames: Sequence[Frame], pace: int, theme: str = "light") -> Animation:
    pages = [
        Page(
            f"{title} · step {frame.steps:,}",
            frame.scene,
            frame.ending.verdict if frame.ending else frame.scene.caption,
            max(_QUICKEST_MS, pace),
        )
        for frame in frames
    ]
    is_wide = frames[0].scene.width > 1.4 * frames[0].scene.height
    return Animation(pages, _WIDE_SIDE if is_wide else _SIDE, theme)


def save(animation: Animation, path: Path) -> None:
    with output(path) as file:
        animation.write(file)
