"""Saving what has been watched as a GIF, and its answer."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from platformdirs import user_pictures_path

from plyground import PlygroundError
from plyground_clients.archive.output import output
from plyground_clients.gui.app import App
from plyground_clients.gui.screens.form import ROW, labelled
from plyground_clients.gui.screens.saving import SaveAs
from plyground_clients.gui.ui import Box, Ui, segmented
from plyground_clients.solving.saving import suffixes
from plyground_clients.watching import gif
from plyground_clients.watching.reel import Frame
from plyground_clients.watching.solver import SolverShow


class SaveAnswer(SaveAs):
    """The kind of file may be picked, or typed as the end of its name."""

    def __init__(self, app: App, show: SolverShow) -> None:
        self._show, self._kinds = show, suffixes(show.problem)
        name = show.title.partition(":")[0]
        super().__init__(app, "Save the answer", user_pictures_path(), name, self._kinds[0])

    def size(self, ui: Ui) -> tuple[float, float]:
        width, height = super().size(ui)
        return width, height + ROW + 10

    def draw_choices(self, ui: Ui, box: Box) -> None:
        kinds = {kind[1:].upper(): kind for kind in self._kinds}
        segmented(ui, labelled(ui, box, "Kind"), "Kind", kinds, self._kind(), self._pick)

    def write(self, path: Path) -> None:
        def job(drawn: bytes | None) -> None:
            with output(path) as file:
                file.write(drawn or self._show.content(kind))

        kind = path.suffix.lower()
        try:
            drawn = None if kind in self._show.problem.exports else self._show.content(kind)
        except PlygroundError as error:
            self.fail(error)
        else:
            self.app.mailbox.work(partial(job, drawn), lambda _: self.saved(), self.fail)

    def _kind(self) -> str:
        typed = self._file.text.strip().lower()
        return next(filter(typed.endswith, self._kinds), self._ending)

    def _pick(self, kind: str) -> None:
        self._file.text = re.sub(
            rf"(?i)({re.escape(self._kind())})?$", kind, self._file.text.strip(), count=1
        )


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
