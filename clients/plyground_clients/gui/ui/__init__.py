"""A small toolkit. A screen draws itself afresh for each frame, and says what each part does.

    def draw(self, ui: Ui, box: Box) -> None:
        row = box.inset(24).cut_top(36)
        button(ui, row.cut_right(120), "Resign", self._resign)
        ui.text(row, "ada vs bob", size=18, bold=True)

Lengths are in points, of which the window has at least 800x600. Colours are theme roles. Widgets
that remember something (`TextField`, `Scroll`) are objects that the screen keeps.
"""

from plyground_clients.gui.ui.box import Box
from plyground_clients.gui.ui.controls import Control, Pointer, Ui
from plyground_clients.gui.ui.field import TextField
from plyground_clients.gui.ui.plot import plot
from plyground_clients.gui.ui.scroll import Scroll
from plyground_clients.gui.ui.widgets import (
    badge,
    button,
    button_row,
    button_width,
    icon_button,
    row_button,
    segmented,
    slider,
    stepper,
    toggle,
)

__all__ = [
    "Box",
    "Control",
    "Pointer",
    "Scroll",
    "TextField",
    "Ui",
    "badge",
    "button",
    "button_row",
    "button_width",
    "icon_button",
    "plot",
    "row_button",
    "segmented",
    "slider",
    "stepper",
    "toggle",
]
