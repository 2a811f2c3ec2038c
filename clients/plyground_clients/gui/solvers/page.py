"""The page that lists what can be watched, and sets it up."""

from collections.abc import Callable
from functools import partial

from plyground import PlygroundError
from plyground_clients import wording
from plyground_clients.gui.app import App
from plyground_clients.gui.screen import Screen
from plyground_clients.gui.screens.form import draw_problem
from plyground_clients.gui.screens.page import Page, notice
from plyground_clients.gui.screens.rows import draw_rows
from plyground_clients.gui.solvers.forms import Launch, Subject, subjects
from plyground_clients.gui.ui import Box, Scroll, Ui, button, row_button


class SolversPage(Page):
    """All of it runs on this computer, whatever the server."""

    needs_server = False

    def __init__(self, app: App) -> None:
        super().__init__(app)
        #: Headings, each followed by its subjects.
        self._menu: list[str | Subject] = []
        self._subject: Subject | None = None
        self._problem, self._is_busy = "", False
        self._menu_scroll, self._scroll = Scroll(), Scroll()
        app.mailbox.work(partial(subjects, self._submit), self._list)

    def dropped(self, path: str) -> None:
        is_taken = self._subject and self._subject.take_file(path)
        self._problem = "" if is_taken else "Choose a problem first, and then drop its file."

    def draw_content(self, ui: Ui, box: Box) -> None:
        if (subject := self._subject) is None:
            notice(ui, box, "Finding the solvers…")
            return
        self._draw_menu(ui, box.cut_left(200, 16))
        ui.panel(box)
        box = box.inset(24, 20)
        ui.text(box.cut_top(28, 2), subject.title, size=20, bold=True)
        about = box.cut_top(min(ui.height(subject.about, box.w), 42), 16)
        ui.paragraph(about, subject.about, "muted")
        foot = box.cut_bottom(42, 12)
        for index, (label, launch) in enumerate([*subject.actions().items()][::-1]):
            action = None if self._is_busy else partial(self._start, launch)
            button(ui, foot.cut_right(130, 8), label, action, "plain" if index else "primary")
        ui.text(foot, "Reading…" * self._is_busy, "muted")
        draw_problem(ui, box, self._problem)
        draw_rows(ui, box, self._scroll, list(subject.rows()))

    def _draw_menu(self, ui: Ui, box: Box) -> None:
        ui.panel(box)
        for item, row in self._menu_scroll.rows(ui, box.inset(6), self._menu, 32):
            if isinstance(item, str):
                ui.text(row.inset(10, 0).move(0, 3), item.upper(), "muted", size=11, bold=True)
            else:
                is_it, choose = item is self._subject, partial(self._choose, item)
                row_button(ui, row, item.title, choose, selected=is_it, key=item, group=self)
                ui.text(row.inset(10, 0), item.title, bold=is_it, size=13)

    def _list(self, found: dict[str, list[Subject]]) -> None:
        for heading, members in found.items():
            self._menu += [heading, *members] if members else []
        self._subject = next(item for item in self._menu if not isinstance(item, str))

    def _choose(self, subject: Subject) -> None:
        self._subject, self._problem, self._scroll = subject, "", Scroll()

    def _submit(self) -> None:
        if self._subject and not self._is_busy:
            self._start([*self._subject.actions().values()][-1])

    def _start(self, launch: Launch) -> None:
        self._problem, self._is_busy = "", True
        self.app.mailbox.work(launch, self._open, self._fail)

    def _open(self, make: Callable[[App], Screen]) -> None:
        self._is_busy = False
        if self.is_on_top:
            self.app.show(make(self.app))

    def _fail(self, error: PlygroundError) -> None:
        self._problem, self._is_busy = wording.sentence(str(error)), False
