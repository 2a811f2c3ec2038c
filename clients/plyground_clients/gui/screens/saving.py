"""A dialog that asks where to save something. It never replaces a file."""

import re
from itertools import count
from pathlib import Path

from plyground import BadInput, PlygroundError
from plyground_clients.gui.app import App
from plyground_clients.gui.screens.form import ROW, Form, labelled
from plyground_clients.gui.ui import Box, TextField, Ui, button

_WIDTH = 520


class SaveAs(Form):
    """It suggests a file in `folder` that is named after `subject`, and has this `ending`."""

    def __init__(self, app: App, title: str, folder: Path, subject: str, ending: str) -> None:
        super().__init__(app)
        self._title, self._ending = title, ending
        suggested = _unused_path(folder if folder.is_dir() else Path.home(), subject, ending)
        self._file = TextField("File", str(suggested), longest=500, on_submit=self._save)
        #: What stands beside the button.
        self.note = ""
        #: The file that is being written.
        self.path: Path | None = None

    def write(self, path: Path) -> None:
        """Begin to write, and call `saved` or `fail` in the end."""
        raise NotImplementedError

    def draw_choices(self, ui: Ui, box: Box) -> None:
        """Cut off and draw any rows that stand above the file's."""

    def size(self, ui: Ui) -> tuple[float, float]:
        return _WIDTH, 48 + ROW + 10 + 48 + self.problem_height(ui, _WIDTH)

    def draw(self, ui: Ui, box: Box) -> None:
        self.draw_heading(ui, box, self._title)
        foot = box.cut_bottom(38, 10)
        self.draw_problem(ui, box)
        self.draw_choices(ui, box)
        self._file.draw(ui, labelled(ui, box, "File"))
        if ui.focus is None:
            ui.set_focus(self._file)
        button(ui, foot.cut_right(96, 12), "Save", None if self.path else self._save, "primary")
        ui.text(foot, self.note, "muted", size=13)

    def fail(self, error: PlygroundError) -> None:
        super().fail(error)
        self.path = None

    def saved(self) -> None:
        self.app.close(self)
        self.app.toast(f"Saved {self.path}")

    def _kind(self) -> str:
        """The ending that the file is to have."""
        return self._ending

    def _save(self) -> None:
        if self.path:
            return
        try:
            path = Path(self._file.text.strip()).expanduser()
            if path.suffix.lower() != (kind := self._kind()):
                path = path.with_name(path.name + kind)
            if path.exists():
                raise BadInput(f"there is already a file {path.name}; choose another name")
        except BadInput as error:
            self.fail(error)
        except (ValueError, RuntimeError, OSError):
            self.fail(BadInput("type the name of a file"))
        else:
            self.path, self.problem = path, ""
            self.write(path)


def _unused_path(folder: Path, subject: str, ending: str) -> Path:
    stem = re.sub(r"\W+", "-", subject.lower()).strip("-")[:60] or "plyground"
    paths = (folder / f"{stem}{f'-{n}' * (n > 1)}{ending}" for n in count(1))
    return next(path for path in paths if not path.exists())
