"""The parts that the dialogs share."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from plyground import PlygroundError
from plyground_clients import wording
from plyground_clients.gui.app import App
from plyground_clients.gui.screen import Dialog
from plyground_clients.gui.ui import Box, Ui, icon_button, segmented, stepper

T = TypeVar("T")

ROW = 34
_LABEL = 92


class Form(Dialog):
    """A dialog with a heading and a cross, which can say what went wrong."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.problem = ""

    def fail(self, error: PlygroundError) -> None:
        self.problem = wording.sentence(str(error))

    def draw_heading(self, ui: Ui, box: Box, title: str) -> None:
        """Cuts 48 points off the box."""
        line = box.cut_top(28, 20)
        icon_button(ui, line.cut_right(32).centred(32, 32).move(6, 0), "close", "Close", self.back)
        ui.text(line, title, size=20, bold=True)

    def problem_height(self, ui: Ui, width: float) -> float:
        return problem_height(ui, self.problem, width)

    def draw_problem(self, ui: Ui, box: Box) -> None:
        draw_problem(ui, box, self.problem)


def problem_height(ui: Ui, problem: str, width: float) -> float:
    return min(ui.height(problem, width - 24, 13), 76) + 28 if problem else 0


def draw_problem(ui: Ui, box: Box, problem: str) -> None:
    """Cuts `problem_height` off the foot of the box."""
    if problem:
        strip = box.cut_bottom(problem_height(ui, problem, box.w) - 12, 12)
        ui.fill(strip, ui.mix("surface", "bad", 0.14), 6)
        ui.paragraph(strip.inset(12, 8), problem, ui.mix("bad", "ink", 0.35), size=13)


def labelled(ui: Ui, box: Box, label: str, gap: float = 10) -> Box:
    """Cut a row off the top of a box, write its label, and return the room for its widget."""
    row = box.cut_top(ROW, gap)
    ui.text(row.cut_left(_LABEL - 4, 4), label, "muted")
    return row


def choice(
    ui: Ui, box: Box, label: str, choices: Mapping[str, T], value: T, pick: Callable[[T], object]
) -> None:
    """Choices side by side if they fit, and otherwise one at a time between arrows."""
    if sum(ui.width(caption, 13, bold=True) + 14 for caption in choices) <= box.w:
        segmented(ui, box, label, choices, value, pick)
        return
    values = list(choices.values())
    at = values.index(value) if value in values else 0
    less = (lambda: pick(values[at - 1])) if at else None
    more = (lambda: pick(values[at + 1])) if at + 1 < len(values) else None
    stepper(ui, box, label, list(choices)[at], less, more)
