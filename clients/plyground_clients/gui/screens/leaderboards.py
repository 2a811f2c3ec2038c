"""Each game's ladder, with a player's rating over time; or a solo game's best scores."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from plyground import PlygroundError
from plyground.options import OptionInfo
from plyground.protocol import HighScore, Ladder, Ledger, LedgerEntry, LedgerPage, Ratings
from plyground_clients import wording
from plyground_clients.gui import launch
from plyground_clients.gui.app import App
from plyground_clients.gui.screens.form import choice
from plyground_clients.gui.screens.page import Page, draw_menu, notice, titled_panel
from plyground_clients.gui.screens.rows import option_choices
from plyground_clients.gui.ui import Box, Scroll, Ui, badge, plot, row_button


class LeaderboardsPage(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._game = self._player = ""
        self._options: dict[str, Any] = {}
        self._menu, self._scroll = Scroll(), Scroll()
        self._ladder: Ladder | None = None
        #: What stands in its place until it comes.
        self._excuse = ""
        #: The chosen player's rated matches, oldest first.
        self._ledger: list[LedgerEntry] = []

    def load(self) -> None:
        if games := self.session.games:
            is_here = self._game in self.session.played
            self._choose_game(self._game if is_here else self.app.preferences.favourite(games).name)

    def draw_content(self, ui: Ui, box: Box) -> None:
        games = self.session.played
        draw_menu(ui, box.cut_left(180, 14), self._menu, games, self._game, self._choose_game)
        if self._game not in games:
            return
        game = next((each for each in self.session.games if each.name == self._game), None)
        if len(game.sides) == 1 if game else self._ladder and self._ladder.scores:
            self._draw_scores(ui, box, game.option_info if game else ())
            return
        below = box.cut_bottom(box.h * 0.42, 14) if self._player else None
        self._draw_ratings(ui, box)
        if below:
            self._draw_plot(ui, below)

    def _draw_ratings(self, ui: Ui, box: Box) -> None:
        ratings = self._ladder.ratings if self._ladder else []
        note = "? marks a provisional rating" if any(each.provisional for each in ratings) else ""
        box = titled_panel(ui, box, self.session.title(self._game), note)
        if not ratings:
            notice(ui, box, "No rated matches yet." if self._ladder else self._excuse)
        for (rank, each), row in self._scroll.rows(ui, box, [*enumerate(ratings, 1)], 36):
            cells = (
                wording.counted(each.games, "game"),
                wording.rating(each.rating, each.provisional),
            )
            pick = partial(self._choose_player, each.name)
            self._draw_row(ui, row, rank, each.name, each.bot, cells, pick)

    def _draw_scores(self, ui: Ui, box: Box, options: Sequence[OptionInfo]) -> None:
        box = titled_panel(ui, box, self.session.title(self._game), "Each player's best")
        for info in options:
            if choices := option_choices(info):
                value = self._options.get(info.name, info.default)
                cell = box.cut_top(46).inset(6).cut_left(min(box.w - 12, 380))
                choice(ui, cell, info.name, choices, value, partial(self._set_option, info.name))
        scores: list[HighScore] = self._ladder.scores if self._ladder else []
        if not scores:
            notice(ui, box, "No scores yet." if self._ladder else self._excuse)
        for (rank, each), row in self._scroll.rows(ui, box, [*enumerate(scores, 1)], 36):
            cells = wording.clock(each.ms), f"{each.score:g}"
            review = partial(launch.review, self.app, each.match)
            self._draw_row(ui, row, rank, each.name, each.bot, cells, review)

    def _draw_row(
        self,
        ui: Ui,
        row: Box,
        rank: int,
        name: str,
        is_bot: bool,
        cells: Sequence[str],
        on_click: Callable[[], object],
    ) -> None:
        row_button(ui, row, name, on_click, selected=name == self._player, group=self._scroll)
        line = row.inset(10, 0)
        ui.text(line.cut_left(34), f"{rank}", "muted")
        ui.text(line.cut_right(70, 8), cells[1], bold=True, align="right")
        ui.text(line.cut_right(90, 48), cells[0], "muted", size=13, align="right")
        line.cut_left(ui.text(line, name, bold=name == self.app.link.name), 8)
        if is_bot:
            badge(ui, line, "BOT")

    def _draw_plot(self, ui: Ui, box: Box) -> None:
        heading = box.inset(16, 0).cut_top(40)
        box = titled_panel(ui, box, f"Rating of {self._player}").inset(8, 2)
        if not (ledger := self._ledger):
            return
        dates = box.cut_bottom(18).inset(6, 0)
        # Matches are evenly spaced: by the clock, an evening's would all fall on one spot.
        points = [*enumerate([ledger[0].before, *(entry.after for entry in ledger)])]
        pointed = plot(ui, box, "Rating over time", points, marked=len(ledger))
        dates.cut_left(38)
        ui.text(dates, wording.when(ledger[0].ended), "muted", size=11)
        ui.text(dates, wording.when(ledger[-1].ended), "muted", size=11, align="right")
        entry = ledger[max(0, pointed - 1) if pointed is not None else -1]
        after = round(entry.after)
        note = f"{after} ({after - round(entry.before):+}), {wording.when(entry.ended)}"
        ui.text(heading, note, "muted", size=13, align="right")

    def _choose_game(self, game: str) -> None:
        self._game, self._options = game, {}
        self._ask()

    def _set_option(self, name: str, value: object) -> None:
        self._options = self._options | {name: value}
        self._ask()

    def _ask(self) -> None:
        asked = Ratings(self._game, options=self._options)
        self._ladder, self._player, self._scroll.offset = None, "", 0
        self._excuse = "Loading…"

        def show(ladder: Ladder) -> None:
            if (self._game, self._options) == (asked.game, asked.options):
                self._ladder = ladder
                if names := [each.name for each in ladder.ratings]:
                    me = self.app.link.name
                    self._choose_player(me if me in names else names[0])

        def fail(error: PlygroundError) -> None:
            if (self._game, self._options) == (asked.game, asked.options):
                self._excuse = wording.sentence(str(error))

        self.app.link.send(asked, show, fail, patient=True)

    def _choose_player(self, name: str) -> None:
        asked = Ledger(name, self._game)
        self._player, self._ledger = name, []

        def show(page: LedgerPage) -> None:
            if (self._player, self._game) == (asked.player, asked.game):
                self._ledger = page.entries[::-1]

        self.app.link.send(asked, show, patient=True)
