"""The form that announces a tournament."""

import math
import secrets
from collections.abc import Iterator
from copy import copy
from datetime import datetime
from functools import partial
from typing import Any

from plyground import BadInput
from plyground._common.standings import SYSTEMS
from plyground.protocol import GameInfo, Organise, Organised
from plyground_clients import wording
from plyground_clients.gui.app import App
from plyground_clients.gui.screens.form import ROW, Form
from plyground_clients.gui.screens.plan import CLOCKS
from plyground_clients.gui.screens.rows import OptionRows, Row, choice_row, draw_rows, toggle_row
from plyground_clients.gui.tournaments.page import visit
from plyground_clients.gui.ui import Box, Scroll, TextField, Ui, button, row_button
from plyground_clients.tournament.terms import read_start

_SYSTEMS = {
    "round-robin": "Everyone meets everyone.",
    "gauntlet": "The first entrant meets all the rest: you, or else the first invited or bot.",
    "swiss": "Each round pairs like scores. For a large field.",
}
_ROUNDS = (*range(1, 16), 20, 30, 50, 100)
_BOTS_ACROSS, _BOT_ROW = 3, 30


class Organising(Form):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        assert app.session is not None
        self._session = app.session
        #: The request, but for what is typed or picked below. Its key makes a repeat harmless.
        self._terms = Organise("", key=secrets.token_hex(16))
        field = partial(TextField, on_submit=self._go)
        self._name = field("Name", hint="Optional", longest=80)
        self._guests = field("Invite", hint="Names, with commas between", longest=4000)
        self._start = field("Start time", hint="18:30, or 10m from now", longest=40)
        self._plays, self._is_timed = True, False
        self._bots: list[str] = []
        self._scrolls = Scroll(), Scroll()
        self._choose_game(app.preferences.favourite(self._session.games))

    def size(self, ui: Ui) -> tuple[float, float]:
        return 780, 490

    def draw(self, ui: Ui, box: Box) -> None:
        self.draw_heading(ui, box, "Create a tournament")
        foot = box.cut_bottom(40, 12)
        self.draw_problem(ui, box)
        left, right = box.columns(2, 24)
        draw_rows(ui, left, self._scrolls[0], list(self._what()))
        draw_rows(ui, right, self._scrolls[1], list(self._who_and_when()))
        button(ui, foot.cut_right(160), "Create", self._go, "primary")

    def _what(self) -> Iterator[Row]:
        terms, is_solo = self._terms, len(self._game.sides) == 1
        games = {each.title: each for each in self._session.games}
        yield choice_row("Game", games, self._game, self._choose_game)
        yield Row("Name", self._name.draw)
        if not is_solo:
            systems = {caption: system for system, caption in SYSTEMS.items()}
            row = choice_row("System", systems, terms.system, self._choose_system)
            yield row._replace(note=_SYSTEMS[terms.system])
        yield self._choice("Rounds", "rounds", self._rounds())
        yield self._choice("Clock", "clock", {wording.pace(each): each for each in CLOCKS if each})
        if not is_solo:
            yield self._toggle("Pairs", "pairs", "Play each pairing from every seat")
        if not (is_solo or self._session.link.connection.guest):
            yield self._toggle("Rated", "rated", "With the usual options, and no guests")
        if not terms.rated:
            yield from self._options

    def _who_and_when(self) -> Iterator[Row]:
        yield toggle_row("You play", self._plays, partial(setattr, self, "_plays"), "")
        if bots := len(self._game.house):
            below = max(0, math.ceil(bots / _BOTS_ACROSS) * _BOT_ROW - ROW)
            yield Row("House bots", self._draw_bots, below=below)
        yield Row("Invite", self._guests.draw)
        yield self._toggle("Open", "open", "Anyone else may enter")
        starts = {"When I say": False, "At a set time": True}
        yield choice_row("Start", starts, self._is_timed, partial(setattr, self, "_is_timed"))
        if self._is_timed:
            yield Row("At", self._start.draw)

    def _rounds(self) -> dict[str, int | None]:
        if self._terms.system == "swiss":
            return {"Enough for a winner": None} | {str(count): count for count in _ROUNDS}
        verb = "Play" if len(self._game.sides) == 1 else "Meet"
        return {f"{verb} once": None} | {f"{verb} {count} times": count for count in _ROUNDS[1:]}

    def _draw_bots(self, ui: Ui, box: Box) -> None:
        columns = Box(box.x, box.y + 2, box.w, _BOT_ROW - 4).columns(_BOTS_ACROSS, 4)
        for index, bot in enumerate(self._house):
            cell = columns[index % _BOTS_ACROSS].move(0, index // _BOTS_ACROSS * _BOT_ROW)
            is_in, pick = bot in self._bots, partial(self._pick_bot, bot)
            row_button(ui, cell, bot, pick, selected=is_in, group=self)
            ui.outline(cell, "accent" if is_in else "line", 6)
            ink = "ink" if is_in else "muted"
            ui.text(cell.inset(4, 0), bot, ink, size=13, bold=is_in, align="centre")

    def _choice(self, label: str, term: str, choices: dict[str, Any]) -> Row:
        terms = self._terms
        return choice_row(label, choices, getattr(terms, term), partial(setattr, terms, term))

    def _toggle(self, label: str, term: str, note: str) -> Row:
        terms = self._terms
        return toggle_row(label, getattr(terms, term), partial(setattr, terms, term), note)

    def _choose_game(self, game: GameInfo) -> None:
        self._game, self._terms.game = game, game.name
        self._options = OptionRows(game.option_info, {}, self._go)
        self._house = [name.removeprefix("house:") for name in game.house]
        self._bots = [bot for bot in self._bots if bot in self._house]
        if len(game.sides) == 1:
            self._choose_system("round-robin")
            self._terms.pairs = self._terms.rated = False

    def _choose_system(self, system: Any) -> None:
        self._terms.system, self._terms.rounds = system, None

    def _pick_bot(self, bot: str) -> None:
        (self._bots.remove if bot in self._bots else self._bots.append)(bot)

    def _starts(self) -> float | None:
        try:
            return read_start(self._start.text, datetime.now()) if self._is_timed else None
        except BadInput:
            raise BadInput(
                "type a time to come: 18:30, 2027-03-01 18:30, or 10m from now"
            ) from None

    def _go(self) -> None:
        terms = copy(self._terms)
        try:
            terms.options = {} if terms.rated else self._options.values()
            terms.starts = self._starts()
        except BadInput as error:
            self.fail(error)
            return
        guests = filter(None, (name.strip() for name in self._guests.text.split(",")))
        terms.name, self.problem = self._name.text, ""
        terms.entrants = [
            *["me"] * self._plays,
            *(f"@{name}" for name in guests),
            *(f"house:{bot}" for bot in self._bots),
        ]
        self.app.link.send(terms, self._show, self.fail, patient=True)

    def _show(self, reply: Organised) -> None:
        if self.is_open:
            visit(self.app, reply.tournament)
