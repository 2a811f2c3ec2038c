"""A finished match, move by move."""

from plyground_clients.gui.app import App
from plyground_clients.gui.screen import Screen
from plyground_clients.gui.ui import Box, Ui, button


class ReviewScreen(Screen):
    """It has the whole window, and reads the match through `app.link`."""

    def __init__(self, app: App, match: str) -> None:
        super().__init__(app)
        self.match = match

    def draw(self, ui: Ui, box: Box) -> None:
        button(ui, box.inset(12).cut_top(36).cut_left(80), "Back", self.back)
