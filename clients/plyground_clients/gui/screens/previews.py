"""The small picture of each game."""

import pygame

from plyground.protocol import GameInfo
from plyground_clients.gui.board.picture import render
from plyground_clients.gui.ui import Box, Ui


class Previews:
    """Pictures of one size. A frame renders at most one, so that no frame takes long."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[object, pygame.Surface]] = {}
        self._busy_at = 0.0

    def draw(self, ui: Ui, box: Box, game: GameInfo) -> None:
        ui.fill(box, "background", 6)
        if game.scene is None:
            ui.text(box, game.title[:1], "muted", size=40, bold=True, align="centre")
            return
        size = round((box.w - 12) * ui.scale), round((box.h - 12) * ui.scale)
        wanted = game.scene, size, ui.theme
        if game.name not in self._kept or self._kept[game.name][0] != wanted:
            if self._busy_at == ui.now:
                ui.redraw_in(0)
                return
            self._kept[game.name] = wanted, render(game.scene, size, ui.theme, 0)
            self._busy_at = ui.now
        ui.image(box, self._kept[game.name][1])
