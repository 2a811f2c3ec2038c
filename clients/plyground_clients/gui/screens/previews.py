"""The small picture of each game."""

import pygame

from plyground import Scene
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
            self._kept[game.name] = wanted, _thumbnail(ui, game.scene, size)
            self._busy_at = ui.now
        ui.image(box, self._kept[game.name][1])


def _thumbnail(ui: Ui, scene: Scene, size: tuple[int, int]) -> pygame.Surface:
    """A scene without its empty margins, as large as fits."""
    picture = render(scene, (3 * size[0], 3 * size[1]), ui.theme, 0)
    picture.set_colorkey(ui.rgb("background"))
    large = pygame.Surface(picture.size, pygame.SRCALPHA)
    large.fill((*ui.rgb("background"), 0))
    large.blit(picture)
    drawn = large.get_bounding_rect() or large.get_rect()
    fitted = drawn.fit(pygame.Rect((0, 0), size))
    return pygame.transform.smoothscale(large.subsurface(drawn), fitted.size)
