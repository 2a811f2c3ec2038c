"""Opening this computer's server to the local network."""

from contextlib import suppress

import pygame

from plyground_clients import wording
from plyground_clients.gui.app import App
from plyground_clients.gui.screens.form import Form
from plyground_clients.gui.ui import Box, Ui, button

_WIDTH = 440
_OFFER = (
    "Friends on your network will be able to join you here, until you stop or close the window. "
    "The connection is not encrypted, so host only on a network that you trust."
)
_HOW = (
    "Friends choose “Connect to a server”, and pick this computer from the list or type its "
    "address. Then you meet in the lobby."
)


class Host(Form):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        assert app.session is not None
        self._session = app.session

    def size(self, ui: Ui) -> tuple[float, float]:
        address = 80 if self._session.shared else 0
        words = ui.height(self._words(), _WIDTH)
        return _WIDTH, 48 + address + words + 58 + self.problem_height(ui, _WIDTH)

    def draw(self, ui: Ui, box: Box) -> None:
        session = self._session
        self.draw_heading(ui, box, "You are hosting" if session.shared else "Host a game")
        foot = box.cut_bottom(38, 20)
        self.draw_problem(ui, box)
        if session.shared:
            plate = box.cut_top(64, 16)
            ui.fill(plate, "background", 8)
            plate = plate.inset(16)
            button(ui, plate.cut_right(72, 8), "Copy", self._copy)
            ui.text(plate, session.shared[0], size=22, bold=True, mono=True)
            button(ui, foot.cut_left(130), "Stop hosting", session.unshare)
        ui.paragraph(box, self._words(), "muted")
        label, action = (
            ("Go to the lobby", self._meet) if session.shared else ("Start hosting", self._start)
        )
        if ui.focus is None:
            ui.set_focus((self, "go"))
        button(ui, foot.cut_right(150), label, action, "primary", key=(self, "go"))

    def _words(self) -> str:
        if not self._session.shared:
            return _OFFER
        others = self._session.shared[1:4]
        return _HOW + (f" On other networks it is {wording.series(others)}." if others else "")

    def _start(self) -> None:
        self.problem = ""
        self._session.share(self.fail)

    def _copy(self) -> None:
        with suppress(pygame.error):
            pygame.scrap.put_text(self._session.shared[0])
            self.app.toast("The address is copied.")

    def _meet(self) -> None:
        from plyground_clients.gui.screens.lobby import LobbyPage

        self.app.close(self)
        self.app.turn_to(LobbyPage(self.app))
