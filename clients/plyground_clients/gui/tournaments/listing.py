"""The Tournaments page: those to come, those being played, and those that are over."""

from plyground.protocol import Lobby, Unwatch
from plyground_clients.gui.app import App
from plyground_clients.gui.link import News, ignore
from plyground_clients.gui.screens.page import Page, notice, titled_panel
from plyground_clients.gui.tournaments.calendar import Calendar
from plyground_clients.gui.tournaments.organising import Organising
from plyground_clients.gui.ui import Box, Scroll, Ui, button

_GAP = 14
_PANELS = {
    "open": ("Coming", "None is announced. Create one."),
    "live": ("Live", "None is being played just now."),
    "over": ("Finished", "None has been played yet."),
}


class TournamentsPage(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._calendar = Calendar(app)
        self._scrolls = {status: Scroll() for status in _PANELS}

    def load(self) -> None:
        self.app.link.send(Lobby(limit=1), patient=True)  # for its news of tournaments
        self._calendar.load()
        self._calendar.load_finished()

    def take(self, news: News) -> None:
        self._calendar.take(news)

    def closed(self) -> None:
        if self.app.session:
            self.app.link.send(Unwatch(), failed=ignore)

    def draw_content(self, ui: Ui, box: Box) -> None:
        heading = box.cut_top(36, _GAP)
        create = self._create if self.session.games else None
        button(ui, heading.cut_right(180), "Create a tournament", create, "primary")
        ui.text(heading, "Tournaments", size=20, bold=True)
        unfinished, finished = box.columns(2, _GAP)
        self._draw_panel(ui, unfinished.cut_top((box.h - _GAP) / 2, _GAP), "open")
        self._draw_panel(ui, unfinished, "live")
        self._draw_panel(ui, finished, "over")
        if self._calendar.older is not None and self._scrolls["over"].at_end:
            self._calendar.load_finished()

    def _draw_panel(self, ui: Ui, box: Box, status: str) -> None:
        (title, empty), scroll = _PANELS[status], self._scrolls[status]
        listed = self._calendar.having(status)
        box = titled_panel(ui, box, title)
        if not listed:
            notice(ui, box, empty if self._calendar.loaded else "Loading…")
        for tournament, row in scroll.rows(ui, box, listed, 52):
            self._calendar.draw_row(ui, row, tournament, scroll)

    def _create(self) -> None:
        self.app.show(Organising(self.app))
