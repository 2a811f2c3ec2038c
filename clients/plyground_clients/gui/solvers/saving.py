"""Saving what has been watched as a GIF."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from platformdirs import user_pictures_path

from plyground_clients.gui.app import App
from plyground_clients.gui.screens.saving import SaveAs
from plyground_clients.gui.ui import Box, Ui
from plyground_clients.watching import gif
from plyground_clients.watching.reel import Frame


class SaveGif(SaveAs):
    """pygame is the main thread's, so each frame of the window draws one of the animation."""

    def __init__(self, app: App, title: str, frames: Sequence[Frame], pace: int) -> None:
        super().__init__(app, "Save a GIF", user_pictures_path(), title.partition(":")[0], ".gif")
        self._make = partial(gif.animation, title, frames, pace, app.preferences.theme)
        self._about = f"The search so far, in {len(frames)} frames, at the present speed."
        self._drawing: Iterator[float] | None = None
        self._done = 0.0

    def draw(self, ui: Ui, box: Box) -> None:
        self._draw_further(ui)
        self.note = f"Saving… {self._done:.0%}" if self.path else self._about
        super().draw(ui, box)

    def write(self, path: Path) -> None:
        self._animation = self._make()
        self._drawing = self._animation.draw()

    def _draw_further(self, ui: Ui) -> None:
        if not (self._drawing and self.path):
            return
        ui.redraw_in(0)
        try:
            self._done = next(self._drawing)
        except StopIteration:
            self._drawing, job = None, partial(gif.save, self._animation, self.path)
            self.app.mailbox.work(job, lambda _: self.saved(), self.fail)
