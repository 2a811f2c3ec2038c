"""The frame that the main pages share: a bar of tabs, and a column of content."""

from collections.abc import Callable, Mapping
from functools import partial

from plyground import Resumed
from plyground_clients.gui.app import App
from plyground_clients.gui.link import Link, News
from plyground_clients.gui.screen import Screen
from plyground_clients.gui.screens.connect import Connect
from plyground_clients.gui.screens.settings import Settings
from plyground_clients.gui.session import Session
from plyground_clients.gui.ui import Box, Control, Scroll, Ui, button, row_button

_WIDEST = 1160
#: In a narrower bar, the tabs need the room of the program's name.
_ROOMY = 920


class Page(Screen):
    """The screen at the bottom of the stack. It starts afresh with each server."""

    needs_server = True
    #: The tab that it comes under, if it has none of its own.
    tab = ""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._loaded_from: Session | None = None

    @property
    def session(self) -> Session:
        assert self.app.session is not None
        return self.app.session

    def load(self) -> None:
        """Ask for what the page shows. It is called again after a lost connection."""

    def take(self, news: News) -> None:
        """News on the user's own connection."""

    def draw_content(self, ui: Ui, box: Box) -> None:
        raise NotImplementedError

    def draw(self, ui: Ui, box: Box) -> None:
        self._draw_bar(ui, box.cut_top(52))
        box = box.inset(20).centred(_WIDEST)
        if self.needs_server and self.app.session is None:
            notice(ui, box, "Connecting…" if self.app.signing_in else "Not connected")
            return
        if self.needs_server and self._loaded_from is not self.session:
            self._loaded_from = self.session
            self.load()
        self.draw_content(ui, box)

    def hear(self, link: Link, news: News) -> None:
        if self._loaded_from and link is self._loaded_from.link:
            if isinstance(news, Resumed):
                self.load()
            self.take(news)

    def back(self) -> None:
        self._turn_to(_tabs()["Games"])

    def _turn_to(self, kind: "type[Page]") -> None:
        if type(self) is not kind:
            self.app.turn_to(kind(self.app))

    def _draw_bar(self, ui: Ui, bar: Box) -> None:
        app = self.app
        ui.fill(bar, "surface")
        ui.rule(bar.move(0, bar.h - 1))
        row = bar.inset(20, 0).centred(_WIDEST)
        if row.w >= _ROOMY:
            row.cut_left(ui.text(row, "Plyground", size=19, bold=True), 16)
        for label, kind in _tabs().items():
            cell, is_here = (
                row.cut_left(ui.width(label) + 26),
                type(self) is kind or label == self.tab,
            )
            tab = ui.add(Control(label, cell.inset(0, 9), partial(self._turn_to, kind)))
            ui.text(cell, label, "ink" if is_here or tab.hovered else "muted", align="centre")
            if is_here:
                ui.fill(cell.inset(11, 0).cut_bottom(3), "accent")
            ui.ring(tab, margin=0)

        row = row.centred(height=34)
        settings = row.cut_right(ui.width("Settings") + 24).move(12, 0)
        if session := app.session:
            where = "this computer" if session.is_local else str(session.address).partition("#")[0]
            who = f"{session.link.name} on {where}"
            cell = row.cut_right(min(row.w, ui.width(who, 13) + 38)).move(12, 0)
            row_button(ui, cell, "Server", lambda: app.show(Connect(app)))
            dot = cell.cut_left(26)
            ui.disc((dot.x + 15, dot.centery), 4, "warn" if session.trouble else "good")
            ui.text(cell, who, "muted", size=13)
        else:
            button(ui, row.cut_right(100), "Connect", lambda: app.show(Connect(app)), "quiet")
        button(ui, settings, "Settings", lambda: app.show(Settings(app)), "quiet")


def _tabs() -> dict[str, type[Page]]:
    from plyground_clients.gui.screens.history import HistoryPage
    from plyground_clients.gui.screens.home import HomePage
    from plyground_clients.gui.screens.leaderboards import LeaderboardsPage
    from plyground_clients.gui.screens.lobby import LobbyPage
    from plyground_clients.gui.solvers.page import SolversPage
    from plyground_clients.gui.tournaments.listing import TournamentsPage

    return {
        "Games": HomePage,
        "Lobby": LobbyPage,
        "Tournaments": TournamentsPage,
        "History": HistoryPage,
        "Leaderboards": LeaderboardsPage,
        "Solvers": SolversPage,
    }


def notice(ui: Ui, box: Box, text: str) -> None:
    """What stands in the place of a list that is empty."""
    box = box.inset(16, 0)
    ui.paragraph(box.centred(height=ui.height(text, box.w)), text, "muted", align="centre")


def titled_panel(ui: Ui, box: Box, title: str, note: str = "") -> Box:
    """Draw a panel with a heading, and return the room under it."""
    ui.panel(box)
    rest = box.copy()
    heading = rest.cut_top(40).inset(16, 0)
    heading.cut_left(ui.text(heading, title, bold=True), 12)
    ui.text(heading, note, "muted", size=13, align="right")
    ui.rule(rest)
    return rest.inset(6)


def draw_menu(
    ui: Ui,
    box: Box,
    scroll: Scroll,
    choices: Mapping[str, str],
    value: str,
    pick: Callable[[str], object],
) -> None:
    """A column of choices down the side of a page. `choices` has each one's value and caption."""
    ui.panel(box)
    for (choice, caption), row in scroll.rows(ui, box.inset(6), list(choices.items()), 34):
        is_it = choice == value
        row_button(ui, row, caption, partial(pick, choice), selected=is_it, group=scroll)
        ui.text(row.inset(10, 0), caption, bold=is_it, size=13)
