"""Saving what has been watched as a GIF."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count
from pathlib import Path

from platformdirs import user_pictures_path

from plyground import BadInput, PlygroundError
from plyground_clients.gui.app import App
from plyground_clients.gui.screens.form import ROW, Form, labelled
from plyground_clients.gui.ui import Box, TextField, Ui, button
from plyground_clients.watching import gif
from plyground_clients.watching.reel import Frame

_WIDTH = 520


class SaveGif(Form):
    """pygame is the main thread's, so each frame of the window draws one of the animation."""

    def __init__(self, app: App, title: str, frames: Sequence[Frame], pace: int) -> None:
        super().__init__(app)
        self._make = partial(gif.animation, title, frames, pace, app.preferences.theme)
        self._about = f"The search so far, in {len(frames)} frames, at the present speed."
        self._file = TextField("File", str(_unused_path(title)), longest=500, on_submit=self._save)
        self._path: Path | None = None
        self._drawing: Iterator[float] | None = None
        self._done = 0.0

    def size(self, ui: Ui) -> tuple[float, float]:
        return _WIDTH, 48 + ROW + 10 + 48 + self.problem_height(ui, _WIDTH)

    def draw(self, ui: Ui, box: Box) -> None:
        self._draw_further(ui)
        self.draw_heading(ui, box, "Save a GIF")
        foot = box.cut_bottom(38, 10)
        self.draw_problem(ui, box)
        self._file.draw(ui, labelled(ui, box, "File"))
        if ui.focus is None:
            ui.set_focus(self._file)
        button(ui, foot.cut_right(96, 12), "Save", None if self._path else self._save, "primary")
        ui.text(foot, f"Saving… {self._done:.0%}" if self._path else self._about, "muted", size=13)

    def fail(self, error: PlygroundError) -> None:
        super().fail(error)
        self._path = None

    def _save(self) -> None:
        if self._path:
            return
        try:
            path = Path(self._file.text.strip()).expanduser()
            path = path if path.suffix.lower() == ".gif" else path.with_name(f"{path.name}.gif")
            if path.exists():
                raise BadInput(f"there is already a file {path.name}; choose another name")
        except (ValueError, RuntimeError, OSError):
            self.fail(BadInput("type the name of a file"))
        except BadInput as error:
            self.fail(error)
        else:
            self._path, self.problem, self._animation = path, "", self._make()
            self._drawing = self._animation.draw()

    def _draw_further(self, ui: Ui) -> None:
        if not (self._drawing and self._path):
            return
        ui.redraw_in(0)
        try:
            self._done = next(self._drawing)
        except StopIteration:
            self._drawing, job = None, partial(gif.save, self._animation, self._path)
            self.app.mailbox.work(job, lambda _: self._saved(), self.fail)

    def _saved(self) -> None:
        self.app.close(self)
        self.app.toast(f"Saved {self._path}")


def _unused_path(title: str) -> Path:
    folder = user_pictures_path() if user_pictures_path().is_dir() else Path.home()
    stem = re.sub(r"\W+", "-", title.partition(":")[0].lower())
    paths = (folder / f"{stem}{f'-{n}' * (n > 1)}.gif" for n in count(1))
    return next(path for path in paths if not path.exists())
