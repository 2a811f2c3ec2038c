"""The first page: a tile for each game, and the matches that are waiting to be finished."""

import math
from collections.abc import Callable
from functools import partial

from plyground.protocol import GameInfo, State
from plyground_clients import wording
from plyground_clients.gui import launch
from plyground_clients.gui.app import App
from plyground_clients.gui.screens.connect import Connect
from plyground_clients.gui.screens.host import Host
from plyground_clients.gui.screens.page import Page, notice
from plyground_clients.gui.screens.previews import Previews
from plyground_clients.gui.screens.setup import Setup
from plyground_clients.gui.ui import Box, Control, Scroll, Ui, badge, button_row

_TILE, _SLIP, _GAP = 140, 58, 14
_NARROWEST = 350


class HomePage(Page):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._scroll, self._previews = Scroll(), Previews()

    def draw_content(self, ui: Ui, box: Box) -> None:
        self._draw_heading(ui, box.cut_top(36, 14))
        games, unfinished = self.session.games, self.session.unfinished
        if not games:
            notice(ui, box, "This server has no games.")
        across = max(1, int((box.w + _GAP) // (_NARROWEST + _GAP)))
        slips, tiles = (math.ceil(len(each) / across) for each in (unfinished, games))
        height = slips * (_SLIP + _GAP) + tiles * (_TILE + _GAP) - _GAP
        # The tiles scroll off the window's edge, and the bar stands in the margin.
        with self._scroll.view(
            ui, Box(box.topleft, (box.w + 16, box.h + 20)), height + 20
        ) as content:
            content.w = box.w
            for state, cell in zip(unfinished, _grid(content, slips, across, _SLIP), strict=False):
                self._draw_unfinished(ui, cell, state)
            for game, cell in zip(games, _grid(content, tiles, across, _TILE), strict=False):
                self._draw_tile(ui, cell, game)

    def _draw_heading(self, ui: Ui, row: Box) -> None:
        app, session = self.app, self.session
        dialogs: dict[str, Callable[[], None]] = {}
        if session.is_local:
            label = f"Hosting at {session.shared[0]}" if session.shared else "Host a game"
            dialogs[label] = lambda: app.show(Host(app))
        dialogs["Connect to a server"] = lambda: app.show(Connect(app))
        button_row(ui, row, dialogs)
        ui.text(row, "Choose a game", size=20, bold=True)

    def _draw_tile(self, ui: Ui, box: Box, game: GameInfo) -> None:
        _card(ui, Control(game.title, box, lambda: self.app.show(Setup(self.app, game))))
        if not box.colliderect(ui.visible):
            return
        inner = box.inset(10)
        self._previews.draw(ui, inner.cut_left(inner.h, 14), game)
        inner = inner.inset(0, 2)
        ui.text(inner.cut_top(24, 2), game.title, size=16, bold=True)
        ui.paragraph(inner, wording.paragraphs(game.rules)[0], "muted", size=13)

    def _draw_unfinished(self, ui: Ui, box: Box, state: State) -> None:
        title = self.session.title(state.game)
        resume = partial(launch.enter, self.app, state.match)
        _card(ui, Control(f"Resume {title}", box, resume, key=("resume", state.match)))
        inner = box.inset(14, 9)
        ui.icon(inner.cut_right(18, 8), "right", "muted")
        top = inner.cut_top(inner.h / 2)
        top.cut_left(ui.text(top, f"Resume {title}", bold=True), 8)
        if state.legal and top.w > 80:
            badge(ui, top, "YOUR TURN", "accent")
        others = [name for seat, name in enumerate(state.players) if name and seat != state.seat]
        against = f"Against {wording.series(others)}, " if others else ""
        ui.text(inner, against + wording.counted(state.ply, "move"), "muted", size=12.5)


def _card(ui: Ui, control: Control) -> None:
    ui.add(control)
    ui.panel(control.box)
    if control.hovered:
        ui.outline(control.box, "accent", 8)
    ui.ring(control, 8, margin=0)


def _grid(box: Box, rows: int, across: int, height: float) -> list[Box]:
    return [cell for _ in range(rows) for cell in box.cut_top(height, _GAP).columns(across, _GAP)]
