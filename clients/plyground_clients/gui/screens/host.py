"""Opening this computer's server to the local network."""

from contextlib import suppress
from functools import lru_cache, partial

import pygame

from plyground._common import qr
from plyground_clients import wording
from plyground_clients.gui.app import App
from plyground_clients.gui.screens.form import Form
from plyground_clients.gui.ui import Box, Ui, button

_WIDTH = 440
_CODE = 200
_HOSTING_WIDTH = 620
_OFFER = (
    "Friends on your network will be able to join you here, from Plyground or from any browser, "
    "until you stop or close the window. "
    "The connection is not encrypted, so host only on a network that you trust."
)
_HOW = (
    "Friends on your network scan the code, or open the link. Those who have Plyground can choose "
    "“Connect to a server” instead. Then you meet in the lobby."
)


class Host(Form):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        assert app.session is not None
        self._session = app.session

    def size(self, ui: Ui) -> tuple[float, float]:
        width, ways_in = (_HOSTING_WIDTH, _CODE + 16) if self._session.shared else (_WIDTH, 0)
        words = ui.height(self._words(), width)
        return width, 48 + ways_in + words + 58 + self.problem_height(ui, width)

    def draw(self, ui: Ui, box: Box) -> None:
        session = self._session
        self.draw_heading(ui, box, "You are hosting" if session.shared else "Host a game")
        foot = box.cut_bottom(38, 20)
        self.draw_problem(ui, box)
        if session.shared:
            ways_in = box.cut_top(_CODE, 16)
            for link in session.pages[:1]:
                ui.image(ways_in.cut_left(_CODE, 16), _code(link, int(_CODE * ui.scale)))
                self._draw_address(ui, ways_in.cut_top(92, 16), "In a browser", "link", link)
            self._draw_address(ui, ways_in, "In Plyground", "address", session.shared[0])
            button(ui, foot.cut_left(130), "Stop hosting", session.unshare)
            button(ui, foot.copy().cut_right(308).cut_left(150), "Tournaments", self._compete)
        ui.paragraph(box, self._words(), "muted")
        label, action = (
            ("Go to the lobby", self._meet) if session.shared else ("Start hosting", self._start)
        )
        if ui.focus is None:
            ui.set_focus((self, "go"))
        button(ui, foot.cut_right(150), label, action, "primary", key=(self, "go"))

    def _draw_address(self, ui: Ui, plate: Box, heading: str, noun: str, address: str) -> None:
        ui.fill(plate, "background", 8)
        plate = plate.inset(16, 12)
        top = plate.cut_top(32, 4)
        button(ui, top.cut_right(150), f"Copy the {noun}", partial(self._copy, noun, address))
        ui.text(top, heading, "muted")
        size = ui.size_to_fit(plate, address, 22, 8, mono=True)
        ui.text(plate, address, size=size, bold=True, mono=True)

    def _words(self) -> str:
        if not self._session.shared:
            return _OFFER
        others = self._session.shared[1:4]
        return _HOW + (f" On other networks it is {wording.series(others)}." if others else "")

    def _start(self) -> None:
        self.problem = ""
        self._session.share(self.fail)

    def _copy(self, noun: str, address: str) -> None:
        with suppress(pygame.error):
            pygame.scrap.put_text(address)
            self.app.toast(f"The {noun} is copied.")

    def _meet(self) -> None:
        from plyground_clients.gui.screens.lobby import LobbyPage

        self.app.close(self)
        self.app.turn_to(LobbyPage(self.app))

    def _compete(self) -> None:
        from plyground_clients.gui.tournaments.listing import TournamentsPage
        from plyground_clients.gui.tournaments.page import TournamentPage

        self.app.close(self)
        if not isinstance(self.app.screens[0], TournamentPage):
            self.app.turn_to(TournamentsPage(self.app))


@lru_cache(maxsize=1)
def _code(link: str, most: int) -> pygame.Surface:
    """Black on white in either theme, with a whole number of pixels to a square."""
    rows = qr.modules(link)
    pixels = b"".join(b"\0\0\0" if dark else b"\xff\xff\xff" for row in rows for dark in row)
    small = pygame.image.frombytes(pixels, (len(rows), len(rows)), "RGB")
    return pygame.transform.scale_by(small, max(1, most // len(rows)))
