"""What the window shows: one screen at a time, and perhaps a dialog over it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

import pygame

from plyground_clients.gui.link import Link, News
from plyground_clients.gui.ui import Box, Ui, button_row
from plyground_clients.gui.ui.widgets import Style

if TYPE_CHECKING:
    from plyground_clients.gui.app import App


class Screen:
    """A frame is drawn after any input or news, and when `ui.redraw_in` asks for one."""

    def __init__(self, app: "App") -> None:
        self.app = app

    @property
    def is_open(self) -> bool:
        """An answer may come after the user has left."""
        return self in self.app.screens

    @property
    def is_on_top(self) -> bool:
        return self.app.screens[-1] is self

    def draw(self, ui: Ui, box: Box) -> None:
        """Draw everything, on a cleared background."""
        raise NotImplementedError

    def key(self, event: pygame.Event) -> bool:
        """A KEYDOWN that the focused control did not use. Return True to keep it from moving the
        focus or, if it is Escape, from calling `back`."""
        return False

    def key_up(self, event: pygame.Event) -> None:
        """A KEYUP, or a WINDOWFOCUSLOST, after which no key should count as held."""

    def typed(self, text: str) -> None:
        """Text that was typed while no field had the focus."""

    def dropped(self, path: str) -> None:
        """A file that was dropped on the window."""

    def hear(self, link: Link, news: News) -> None:
        """News from any of our connections, whether or not this screen is on top."""

    def back(self) -> None:
        """The user wants to leave."""
        self.app.close(self)

    def closed(self) -> None:
        """The screen has been taken away for good."""


class Dialog(Screen):
    """A screen in a panel, over a dimmed one that goes on drawing but gets no input."""

    def size(self, ui: Ui) -> tuple[float, float]:
        """The width and height that `draw` needs."""
        raise NotImplementedError


class Question(Dialog):
    """A few words and a button for each answer, the last of which has the focus, unless it is
    a `danger`.

    app.show(Question(app, "Resign?", "", {"Cancel": None, "Resign": resign}, "danger"))
    """

    _WIDTH = 380

    def __init__(
        self,
        app: "App",
        title: str,
        text: str,
        answers: Mapping[str, Callable[[], object] | None],
        style: Style = "primary",
    ) -> None:
        super().__init__(app)
        self._title, self._text, self._answers, self._style = title, text, answers, style

    def size(self, ui: Ui) -> tuple[float, float]:
        return self._WIDTH, 88 + (ui.height(self._text, self._WIDTH) if self._text else 0)

    def draw(self, ui: Ui, box: Box) -> None:
        ui.text(box.cut_top(24, 8), self._title, size=18, bold=True)
        row = box.cut_bottom(36, 20)
        ui.paragraph(box, self._text, "muted")
        labels = list(self._answers)
        if ui.focus is None:
            ui.set_focus(labels[0 if self._style == "danger" else -1])
        actions = {label: partial(self._answer, label) for label in labels}
        button_row(ui, row, actions, labels[-1:], self._style)

    def _answer(self, label: str) -> None:
        self.app.close(self)
        if action := self._answers[label]:
            action()
