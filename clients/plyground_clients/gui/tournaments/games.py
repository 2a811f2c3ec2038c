"""A tournament's games: the live ones to watch, and the finished ones to review."""

from functools import partial

from plyground._common import standings
from plyground.protocol import Pairing, PairingPage, Pairings, Scoreboard
from plyground_clients.gui import launch
from plyground_clients.gui.app import App
from plyground_clients.gui.screens.page import notice, titled_panel
from plyground_clients.gui.ui import Box, Scroll, Ui, row_button


class Games:
    def __init__(self, app: App) -> None:
        self._app, self._scroll = app, Scroll()
        self._drawn: list[Pairing] | None = None
        #: Whose games were last asked for, and how far the tournament had got.
        self._asked: tuple[str | None, int, int, str | None] | None = None

    def forget(self) -> None:
        self._asked = None

    def draw(self, ui: Ui, box: Box, board: Scoreboard, player: str | None) -> None:
        """With a `player`, only that entrant's."""
        self._keep_up(board, player)
        listed = standings.in_order(board, self._drawn or (), player)
        box = titled_panel(ui, box, f"Games of {player}" if player else "Games")
        if not listed:
            notice(ui, box, "Loading…" if self._drawn is None else "No games.")
        for pairing, row in self._scroll.rows(ui, box, listed, 48):
            self._draw_game(ui, row, pairing)

    def _draw_game(self, ui: Ui, row: Box, pairing: Pairing) -> None:
        app, players, verb = self._app, " vs ".join(pairing.players), ""
        if pairing.match:
            is_mine = app.link.name in pairing.players
            verb = "Review" if pairing.reason else "Play" if is_mine else "Watch"
            go = partial(launch.review if pairing.reason else launch.enter, app, pairing.match)
            key = "pairing", pairing.number
            row_button(ui, row, f"{verb} {players}", go, key=key, group=self._scroll)
        lower = row.inset(10, 5)
        _draw_players(ui, lower.cut_top(20), pairing.players)
        is_live = pairing.reason is None
        lower.w -= ui.text(lower, verb, "accent", size=12.5, bold=is_live, align="right") + 8
        ui.text(lower, standings.result(pairing), "muted", size=12.5)

    def _keep_up(self, board: Scoreboard, player: str | None) -> None:
        about = board.tournament
        asked = player, about.played, about.round, about.reason
        if asked == self._asked:
            return
        if self._asked and self._asked[0] != player:
            self._scroll.offset = 0
        self._asked = asked

        def show(page: PairingPage) -> None:
            self._drawn = page.pairings

        request = Pairings(about.tournament, standings.first_listed(board, player), player)
        self._app.link.send(request, show, patient=True)


def _draw_players(ui: Ui, line: Box, names: tuple[str, ...]) -> None:
    """One long name does not crowd out the others."""
    for seat, name in enumerate(names):
        if seat:
            line.cut_left(ui.text(line, "vs", "muted", size=12), 5)
        later = names[seat + 1 :]
        needed = sum(ui.width(each, 13) + 24 for each in later)
        room = max(line.w - needed, (line.w - 24 * len(later)) / (1 + len(later)))
        line.cut_left(ui.text(line.copy().cut_left(room), name, size=13), 5)
