"""The server's tournaments as a list, for the pages that follow the lobby."""

import math
import time
from functools import partial

from plyground._common import standings
from plyground.protocol import Table, Tournament, TournamentPage, Tournaments
from plyground_clients import wording
from plyground_clients.gui.app import App
from plyground_clients.gui.link import News
from plyground_clients.gui.ui import Box, Scroll, Ui, row_button

#: A result is no news to the lobby, so the counts of games are asked for again, this often at most.
_RECOUNT = 3.0


class Calendar:
    """Every unfinished tournament, and the finished ones a page at a time."""

    def __init__(self, app: App, tag: str = "") -> None:
        """`tag` marks a row in which the user has no part."""
        self._app, self._tag = app, tag
        self._known: dict[str, Tournament] = {}
        #: Where the next page of finished ones begins, if there is one and it is not on its way.
        self.older: int | None = None
        self.loaded = False
        self._is_stale, self._counted = False, 0.0

    def load(self) -> None:
        self._known, self.older = {}, None
        self._ask(over=False)

    def load_finished(self) -> None:
        before, self.older = self.older, None
        self._ask(over=True, before=before)

    def take(self, news: News) -> None:
        if isinstance(news, Tournament):
            self._known[news.tournament] = news
        elif isinstance(news, Table) and news.status == "over":
            self._is_stale = True

    def having(self, status: str) -> list[Tournament]:
        """The soonest of those to come, and the newest of the rest, are first."""
        found = [each for each in self._known.values() if each.status == status]
        if status == "open":
            return sorted(found, key=lambda each: (each.starts or math.inf, each.created))
        return sorted(found, key=lambda each: -each.created)

    def draw_row(self, ui: Ui, row: Box, tournament: Tournament, group: Scroll) -> None:
        from plyground_clients.gui.tournaments.page import visit

        app, name = self._app, tournament.name
        assert app.session is not None
        go = partial(visit, app, tournament.tournament)
        row_button(ui, row, name, go, key=("tournament", tournament.tournament), group=group)
        lower = row.inset(10, 6)
        upper = lower.cut_top(21)
        upper.w -= ui.text(upper, self._part_in(tournament), "accent", bold=True, align="right") + 8
        ui.text(upper, name)
        parts = [
            app.session.title(tournament.game),
            standings.progress(tournament),
            wording.when(tournament.created) if tournament.status == "over" else "",
            start_of(ui, tournament) if tournament.status == "open" else "",
        ]
        ui.text(lower, " · ".join(filter(None, parts)), "muted", size=12.5)
        if tournament.status == "live" and self._is_stale:
            self._recount(ui)

    def _part_in(self, tournament: Tournament) -> str:
        me = self._app.link.name
        if tournament.status == "over":
            return self._tag
        if me in tournament.entrants:
            return "Entered"
        return "Invited" if me in tournament.invited else self._tag

    def _recount(self, ui: Ui) -> None:
        if (wait := self._counted + _RECOUNT - ui.now) > 0:
            ui.redraw_in(wait)
        else:
            self._is_stale, self._counted = False, ui.now
            self._ask(over=False)

    def _ask(self, over: bool, before: int | None = None) -> None:
        def add(page: TournamentPage) -> None:
            self._known |= {each.tournament: each for each in page.tournaments}
            self.loaded = True
            if over:
                self.older = page.next
            elif page.next is not None:
                self._ask(over, page.next)

        self._app.link.send(Tournaments(over=over, before=before), add, patient=True)


def start_of(ui: Ui, tournament: Tournament) -> str:
    """When an open tournament starts. In its last hour, that is a running countdown."""
    if tournament.starts is None:
        return f"Starts when {tournament.organiser} says"
    left = tournament.starts - time.time()
    if left <= 0:
        return "About to start"
    if left > 3600:
        ui.redraw_in(min(left - 3600, 60))
        return f"Starts {wording.when(tournament.starts).replace('Today', 'today at')}"
    ui.redraw_in(left % 1 + 0.002)
    minutes, seconds = divmod(math.ceil(left), 60)
    return f"Starts in {minutes}:{seconds:02}"
