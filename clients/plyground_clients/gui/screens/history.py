"""Finished matches, by game and by player. Each leads to its review."""

from functools import partial

from plyground import PlygroundError, protocol
from plyground.protocol import History, Summary
from plyground_clients import wording
from plyground_clients.gui import launch
from plyground_clients.gui.app import App
from plyground_clients.gui.screens.page import Page, draw_menu, notice
from plyground_clients.gui.ui import Box, Scroll, TextField, Ui, badge, row_button, segmented

_ANY = ""


class HistoryPage(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._game = self._player = _ANY
        self._field = TextField("Player", hint="Find a player", longest=40, on_submit=self._find)
        self._menu, self._scroll = Scroll(), Scroll()
        self._matches: list[Summary] = []
        self._next: int | None = None
        #: The request whose answer is awaited. Answers to earlier ones are dropped.
        self._asked: History | None = None
        self._empty = ""

    def load(self) -> None:
        self._matches, self._next, self._scroll.offset = [], None, 0
        self._ask()

    def draw_content(self, ui: Ui, box: Box) -> None:
        games = {_ANY: "All games"} | {game.name: game.title for game in self.session.games}
        draw_menu(ui, box.cut_left(180, 14), self._menu, games, self._game, self._choose_game)
        ui.panel(box)
        filters = box.cut_top(58).inset(12)
        whose = {"Everyone": _ANY, "Mine": self.app.link.name}
        segmented(ui, filters.cut_left(190, 12), "Whose", whose, self._player, self._choose_player)
        self._field.draw(ui, filters.cut_right(min(filters.w, 240)))
        ui.rule(box)
        if not self._matches:
            notice(ui, box, "Loading…" if self._asked else self._empty)
        for match, row in self._scroll.rows(ui, box.inset(6), self._matches, 54):
            self._draw_match(ui, row, match)
        if self._next is not None and self._scroll.at_end and not self._asked:
            self._ask()

    def _draw_match(self, ui: Ui, row: Box, match: Summary) -> None:
        players, review = " vs ".join(match.players), partial(launch.review, self.app, match.match)
        row_button(ui, row, players, review, key=("match", match.match), group=self._scroll)
        lower = row.inset(10, 7)
        upper = lower.cut_top(21)
        ui.text(
            upper.cut_right(104, 8), wording.when(match.ended), "muted", size=12.5, align="right"
        )
        verdict = _verdict(match, self._player or self.app.link.name)
        room = upper.inset(0)
        room.w -= 56
        upper.cut_left(ui.text(room, players), 8)
        if verdict:
            badge(ui, upper, *verdict)
        terms = wording.offer(match.clock, match.rated)
        lower.w -= ui.text(lower, terms, "muted", size=12.5, align="right") + 12
        outcome = wording.outcome(match.players, match.result).removesuffix(".")
        ui.text(lower, f"{self.session.title(match.game)} · {outcome}", "muted", size=12.5)

    def _choose_game(self, game: str) -> None:
        self._game = game
        self.load()

    def _choose_player(self, player: str) -> None:
        self._field.text = ""
        self._player = player
        self.load()

    def _find(self) -> None:
        self._player = self._field.text.strip()
        self.load()

    def _ask(self) -> None:
        asked = self._asked = History(self._player or None, self._game or None, before=self._next)

        def add(page: protocol.HistoryPage) -> None:
            if self._asked is asked:
                self._matches += page.matches
                self._asked, self._next, self._empty = None, page.next, "No finished matches yet."

        def fail(error: PlygroundError) -> None:
            if self._asked is asked:
                self._asked, self._next, self._empty = None, None, wording.sentence(str(error))

        self.app.link.send(asked, add, fail, patient=True)


def _verdict(match: Summary, name: str) -> tuple[str, str] | None:
    """How a match went for a player, as a word and a colour."""
    result = match.result
    if name not in match.players or result.reason == "aborted":
        return None
    won = result.won
    if len(result.scores) > 1:
        if len(set(result.scores)) == 1:
            return "DRAW", "muted"
        won = result.scores[match.players.index(name)] == max(result.scores)
    return None if won is None else ("WON", "good") if won else ("LOST", "bad")
