"""Finished matches, with filters and a player's record. Each leads to its review."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from plyground import BadInput, PlygroundError, protocol
from plyground._common.filters import ENDINGS, Filters, span
from plyground.protocol import History, Summary, Tally
from plyground_clients import wording
from plyground_clients.gui import launch
from plyground_clients.gui.app import App
from plyground_clients.gui.link import ignore
from plyground_clients.gui.screens.page import Page, draw_menu, notice
from plyground_clients.gui.ui import (
    Box,
    Scroll,
    TextField,
    Ui,
    badge,
    row_button,
    segmented,
    stepper,
)

_ANY = ""
_RESULTS = {"Any result": None, "Won": "win", "Drawn": "draw", "Lost": "loss"}
#: As `rated` and `imported`.
_KINDS = {
    "Any kind": (None, None),
    "Rated": (True, None),
    "Unrated": (False, None),
    "Played here": (None, False),
    "Imported": (None, True),
}
_ENDINGS = {"Any ending": None} | {ending.capitalize(): ending for ending in ENDINGS}


class HistoryPage(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._filters = Filters()
        field = partial(TextField, on_submit=self._change)
        self._player = field("Player", hint="Player")
        self._opponent = field("Opponent", hint="Against")
        self._since = field("Since", hint="Since date")
        self._until = field("Until", hint="Until date")
        self._record = ""
        self._menu, self._scroll = Scroll(), Scroll()
        self._matches: list[Summary] = []
        self._next: int | None = None
        #: The request whose answer is awaited. Answers to earlier ones are dropped.
        self._asked: History | None = None
        self._empty = ""

    def load(self) -> None:
        self._matches, self._next, self._scroll.offset = [], None, 0
        self._record, filters = "", self._filters
        self._ask()

        def show(scores: protocol.Scores) -> None:
            if self._filters is filters and scores.games:
                who = " against ".join(filter(None, [filters.player, filters.opponent]))
                self._record = f"{who}: {wording.record(scores.games)}"

        if filters.player:
            self.app.link.send(filters.request(Tally), show, ignore, patient=True)

    def draw_content(self, ui: Ui, box: Box) -> None:
        games = {_ANY: "All games"} | self.session.played
        game = self._filters.game or _ANY
        draw_menu(ui, box.cut_left(180, 14), self._menu, games, game, self._choose_game)
        ui.panel(box)
        self._draw_filters(ui, box.cut_top(96).inset(12))
        if self._record:
            ui.text(box.cut_top(20, 8).inset(16, 0), self._record, size=13, bold=True)
        ui.rule(box)
        if not self._matches:
            notice(ui, box, "Loading…" if self._asked else self._empty)
        for match, row in self._scroll.rows(ui, box.inset(6), self._matches, 54):
            self._draw_match(ui, row, match)
        if self._next is not None and self._scroll.at_end and not self._asked:
            self._ask()

    def _draw_filters(self, ui: Ui, box: Box) -> None:
        filters, upper = self._filters, box.cut_top(32, 8)
        whose, whom = {"Everyone": _ANY, "Mine": self.app.link.name}, filters.player or _ANY
        segmented(ui, upper.cut_left(140, 8), "Whose", whose, whom, self._choose_player)
        dates = upper.cut_right(min(upper.w * 0.52, 280), 8)
        cells = upper.columns(2, 8) + dates.columns(2, 8)
        fields = self._player, self._opponent, self._since, self._until
        for field, cell in zip(fields, cells, strict=True):
            field.draw(ui, cell)
        result, ending, kind = box.columns(3, 8)
        _choice(ui, result, "Result", _RESULTS, filters.result, lambda to: self._change(result=to))
        _choice(ui, ending, "Ending", _ENDINGS, filters.ending, lambda to: self._change(ending=to))
        is_now = filters.rated, filters.imported
        _choice(
            ui, kind, "Kind", _KINDS, is_now, lambda to: self._change(rated=to[0], imported=to[1])
        )

    def _draw_match(self, ui: Ui, row: Box, match: Summary) -> None:
        players, review = " vs ".join(match.players), partial(launch.review, self.app, match.match)
        row_button(ui, row, players, review, key=("match", match.match), group=self._scroll)
        lower = row.inset(10, 7)
        upper = lower.cut_top(21)
        when = wording.utc(match.ended) if match.imported else wording.when(match.ended)
        ui.text(upper.cut_right(104, 8), when, "muted", size=12.5, align="right")
        # An imported namesake is not the user.
        me = "" if match.imported else self.app.link.name
        verdict = _verdict(match, self._filters.player or me)
        room = upper.inset(0)
        room.w -= 56
        upper.cut_left(ui.text(room, players), 8)
        if verdict:
            badge(ui, upper, *verdict)
        terms = "Imported" if match.imported else wording.offer(match.clock, match.rated)
        lower.w -= ui.text(lower, terms, "muted", size=12.5, align="right") + 12
        outcome = wording.outcome(match.players, match.result).removesuffix(".")
        ui.text(lower, f"{self.session.title(match.game)} · {outcome}", "muted", size=12.5)

    def _choose_game(self, game: str) -> None:
        self._change(game=game or None)

    def _choose_player(self, player: str) -> None:
        self._player.text, self._opponent.text = player, ""
        self._change()

    def _change(self, **chosen: Any) -> None:
        """Search again, by these choices and whatever the fields hold."""
        fields = self._player, self._opponent, self._since, self._until
        player, opponent, *dates = (field.text.strip() or None for field in fields)
        if opponent and not player:
            player = self._player.text = self.app.link.name
        try:
            since, until = span(*dates)
        except BadInput as error:
            self.app.complain(error)
            return
        self._filters = replace(
            self._filters, player=player, opponent=opponent, since=since, until=until, **chosen
        )
        self.load()

    def _ask(self) -> None:
        asked = self._asked = self._filters.request(History, before=self._next)

        def add(page: protocol.HistoryPage) -> None:
            if self._asked is asked:
                self._matches += page.matches
                self._asked, self._next = None, page.next
                self._empty = "No match fits." if self._filters else "No finished matches yet."

        def fail(error: PlygroundError) -> None:
            if self._asked is asked:
                self._asked, self._next, self._empty = None, None, wording.sentence(str(error))

        self.app.link.send(asked, add, fail, patient=True)


def _choice(
    ui: Ui, box: Box, label: str, choices: dict[str, Any], value: Any, pick: Callable[[Any], None]
) -> None:
    """A stepper that goes round its choices."""
    values = list(choices.values())
    at = values.index(value)
    less, more = (partial(pick, values[(at + by) % len(values)]) for by in (-1, 1))
    stepper(ui, box, label, list(choices)[at], less, more)


def _verdict(match: Summary, name: str) -> tuple[str, str] | None:
    """How a match went for a player, as a word and a colour."""
    result, names = match.result, [player.casefold() for player in match.players]
    if name.casefold() not in names or result.reason in wording.UNSCORED:
        return None
    won = result.won
    if len(result.scores) > 1:
        if not (winners := wording.winners(result)):
            return "DRAW", "muted"
        won = names.index(name.casefold()) in winners
    return None if won is None else ("WON", "good") if won else ("LOST", "bad")
