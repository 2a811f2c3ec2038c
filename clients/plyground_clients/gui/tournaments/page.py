"""One tournament: its terms, what the user can do about it, its standings and its games."""

from collections.abc import Callable
from functools import partial

from plyground import PlygroundError
from plyground._common import standings
from plyground.protocol import (
    Begin,
    Enter,
    Ranked,
    Scoreboard,
    Standings,
    Stop,
    Tournament,
    Unwatch,
    Withdraw,
)
from plyground_clients.gui.app import App
from plyground_clients.gui.link import News, ignore
from plyground_clients.gui.screen import Question
from plyground_clients.gui.screens.host import Host
from plyground_clients.gui.screens.page import Page, notice, titled_panel
from plyground_clients.gui.tournaments.calendar import start_of
from plyground_clients.gui.tournaments.games import Games
from plyground_clients.gui.tournaments.grid import Grid
from plyground_clients.gui.tournaments.saving import SaveCsv
from plyground_clients.gui.ui import (
    Box,
    Scroll,
    Ui,
    badge,
    button,
    button_row,
    button_width,
    icon_button,
    row_button,
    segmented,
)

_GAP = 14
_PRIMARY = ("Enter", "Start now")


def visit(app: App, tournament: str) -> None:
    """Show a tournament in place of everything else."""
    app.return_to_page()
    page = app.screens[0]
    if not (isinstance(page, TournamentPage) and page.tournament == tournament):
        app.turn_to(TournamentPage(app, tournament))


class TournamentPage(Page):
    """It is a page, so that it is still there after any match that is played or watched."""

    tab = "Tournaments"

    def __init__(self, app: App, tournament: str) -> None:
        super().__init__(app)
        self.tournament = tournament
        self.board: Scoreboard | None = None
        self._games, self._entrants = Games(app), Scroll()
        self._grids = {
            "Standings": Grid(standings.table, self._choose),
            "Cross-table": Grid(standings.cross_table, self._choose),
        }
        self._view = "Standings"
        #: The entrant whose line is marked, and whose games are listed.
        self._chosen: str | None = None

    def load(self) -> None:
        def show(reply: Ranked) -> None:
            self.board = reply.standings

        self._games.forget()
        self.app.link.send(Standings(self.tournament, follow=True), show, self._fail, patient=True)

    def take(self, news: News) -> None:
        if isinstance(news, Scoreboard) and news.tournament.tournament == self.tournament:
            self.board = news

    def back(self) -> None:
        from plyground_clients.gui.tournaments.listing import TournamentsPage

        self.app.turn_to(TournamentsPage(self.app))

    def closed(self) -> None:
        if self.app.session:
            self.app.link.send(Unwatch(tournament=self.tournament), failed=ignore)

    def draw_content(self, ui: Ui, box: Box) -> None:
        if (board := self.board) is None:
            notice(ui, box, "Loading…")
            return
        about = board.tournament
        self._draw_heading(ui, box.cut_top(36, 2), board)
        ui.text(box.cut_top(22, 10), self._terms(about), "muted", size=13)
        self._draw_progress(ui, box.cut_top(58, _GAP), board)
        if about.status == "open":
            self._draw_entrants(ui, box, board)
            return
        self._games.draw(ui, box.cut_right(max(240, box.w * 0.28), _GAP), board, self._chosen)
        ui.panel(box)
        bar = box.cut_top(40).inset(6, 5)
        views = {view: view for view in self._grids}
        if any(placing.meetings for placing in board.placings) or self._view != "Standings":
            pick = partial(setattr, self, "_view")
            segmented(ui, bar.cut_left(210), "View", views, self._view, pick)
        else:
            ui.text(bar.inset(10, 0), "Standings", bold=True)
        if self._chosen in about.entrants and self._may_remove(about, self._chosen):
            remove = partial(self._ask_to_remove, self._chosen)
            button(ui, bar.cut_right(150), "Remove this entrant", remove, "quiet")
        ui.rule(box)
        self._grids[self._view].draw(ui, box.inset(6), board, self.app.link.name, self._chosen)

    def _draw_heading(self, ui: Ui, row: Box, board: Scoreboard) -> None:
        icon_button(ui, row.cut_left(30, 2).move(-6, 0), "left", "Back", self.back)
        button_row(ui, row, self._actions(board), _PRIMARY)
        ui.text(row, board.tournament.name, size=20, bold=True)

    def _draw_progress(self, ui: Ui, box: Box, board: Scoreboard) -> None:
        about, session = board.tournament, self.session
        ui.fill(box, ui.mix("surface", "accent", 0.12), 8)
        box = box.inset(16, 8)
        if about.status == "open" and session.is_local:
            label = "Show the link" if session.shared else "Host on the network"
            cell = box.cut_right(button_width(ui, label), 12).centred(height=32)
            button(ui, cell, label, lambda: self.app.show(Host(self.app)))
        is_due = about.status == "open" and not about.held
        headline = start_of(ui, about) if is_due else standings.progress(about)
        if note := standings.trial(board.sprt) if board.sprt else self._advice(about):
            ui.text(box.cut_bottom(19), note, size=13)
        ui.text(box, headline, size=16, bold=True)

    def _draw_entrants(self, ui: Ui, box: Box, board: Scoreboard) -> None:
        about, me = board.tournament, self.app.link.name
        box = titled_panel(ui, box, "Entrants", standings.progress(about))
        tags = {
            each.player.name: ["BOT"] * each.player.bot + ["AWAY"] * (not each.online)
            for each in board.placings
            if not each.withdrawn
        } | {name: ["INVITED"] for name in about.invited}
        if not tags:
            notice(ui, box, "Nobody has entered yet.")
        across, names = max(1, int(box.w // 340)), list(tags)
        lines = [names[first : first + across] for first in range(0, len(names), across)]
        for line, row in self._entrants.rows(ui, box, lines, 34):
            for name, cell in zip(line, row.columns(across, 8), strict=False):
                if self._may_remove(about, name):
                    remove = partial(self._ask_to_remove, name)
                    row_button(ui, cell, f"Remove {name}", remove, group=self._entrants)
                    if cell.collidepoint(ui.mouse):
                        ui.icon(cell.copy().cut_right(30), "close", "muted", 14)
                cell = cell.inset(10, 0)
                room = Box(cell.x, cell.y, cell.w - 20 - 56 * len(tags[name]), cell.h)
                cell.cut_left(ui.text(room, name, bold=name == me), 8)
                for tag in tags[name]:
                    badge(ui, cell, tag, "warn" if tag == "AWAY" else "muted")

    def _terms(self, about: Tournament) -> str:
        described = f"{self.session.describe(about)} · {standings.system(about)}"
        return f"{described} · Organised by {about.organiser}"

    def _advice(self, about: Tournament) -> str:
        me = self.app.link.name
        if about.status == "over":
            return ""
        if about.reason:
            return "No more games will begin."
        if me in about.entrants:
            return "You have entered. Keep the window open, and it takes you to each game."
        if me in about.invited:
            return "You are invited."
        return "Anyone may enter." if about.open else "It takes no other entrants."

    def _actions(self, board: Scoreboard) -> dict[str, Callable[[], object]]:
        about, me = board.tournament, self.app.link.name
        actions: dict[str, Callable[[], object]] = {}
        if about.status != "open":
            actions["Save CSV"] = lambda: self.app.show(
                SaveCsv(self.app, lambda: self.board or board)
            )
        if about.reason:
            return actions
        send, withdraw = self.app.link.send, Withdraw(self.tournament)
        if me in about.entrants and about.status == "live":
            warning = "You lose the games that have been drawn for you."
            actions["Withdraw"] = partial(self._ask, "Withdraw?", warning, "withdraw", withdraw)
        elif me in about.entrants:
            actions["Withdraw"] = partial(send, withdraw)
        elif about.open or me in about.invited:
            actions["Enter"] = partial(send, Enter(self.tournament), patient=True)
        if self._is_in_charge(about):
            stop = partial(self._ask, request=Stop(self.tournament))
            if about.status == "open":
                actions["Call off"] = partial(stop, "Call the tournament off?", "", "call it off")
                actions["Start now"] = partial(send, Begin(self.tournament), patient=True)
            else:
                warning = "No more games begin. Those in progress count."
                actions["Stop"] = partial(stop, "Stop the tournament?", warning, "stop it")
        return actions

    def _is_in_charge(self, about: Tournament) -> bool:
        return self.session.is_local or about.organiser == self.app.link.name

    def _may_remove(self, about: Tournament, name: str) -> bool:
        return self._is_in_charge(about) and not about.reason and name != self.app.link.name

    def _ask_to_remove(self, name: str) -> None:
        warning = f"{name} will play no more games in this tournament."
        self._ask("Remove this entrant?", warning, "remove", Withdraw(self.tournament, name))

    def _ask(self, question: str, warning: str, verb: str, request: Stop | Withdraw) -> None:
        answers = {"Cancel": None, f"Yes, {verb}": partial(self.app.link.send, request)}
        self.app.show(Question(self.app, question, warning, answers, "danger"))

    def _choose(self, name: str) -> None:
        self._chosen = None if name == self._chosen else name

    def _fail(self, error: PlygroundError) -> None:
        if self.is_open:
            self.app.complain(error)
            self.back()
