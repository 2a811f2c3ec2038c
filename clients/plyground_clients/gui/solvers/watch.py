"""A search, step by step, with the whole window to itself."""

from collections.abc import Callable
from functools import partial

import pygame

from plyground import Scene
from plyground_clients import wording
from plyground_clients.gui.app import App
from plyground_clients.gui.board.picture import Picture, drawable
from plyground_clients.gui.screen import Screen
from plyground_clients.gui.screens.page import notice
from plyground_clients.gui.solvers.saving import SaveAnswer, SaveGif
from plyground_clients.gui.ui import (
    Box,
    Scroll,
    Ui,
    button,
    icon_button,
    segmented,
    slider,
    stepper,
)
from plyground_clients.solving.saving import suffixes
from plyground_clients.watching.player import PACES, USUAL_PACE, Player, pace_in_words
from plyground_clients.watching.reel import Frame
from plyground_clients.watching.show import Show
from plyground_clients.watching.solver import SolverShow

#: A search that yields no steps is still counting.
_TALLY_SECONDS = 0.25
_LINE = 24


def watch_in_window(
    show_of: Callable[[int], Show], count: int, pace: int
) -> tuple[Show, list[Frame]]:
    """A window with nothing else in it. Returns what was on show when it closed."""
    app = App()
    try:
        app.show(screen := WatchScreen(app, show_of, count, pace))
        try:
            app.run()
        except KeyboardInterrupt:
            if not screen.player.show.is_kept:
                raise
        screen.leave()
    finally:
        app.quit()
    player = screen.player
    if player.failure:
        raise player.failure
    return player.show, player.reel.up_to(player.frame) if player.frame else []


def _draw_tally(ui: Ui, row: Box, tally: dict[str, int]) -> None:
    """As many counters as fit. Every digit has the same room, so that the figures do not jitter."""
    widths: dict[str, float] = {}
    for name, count in tally.items():
        figures = "0" * max(4, len(f"{count:,}"))
        width = 18 + max(ui.width(figures, 21, bold=True), ui.width(name, 13))
        if sum(widths.values()) + width <= row.w:
            widths[name] = width
    row = row.cut_right(sum(widths.values()))
    for name, width in widths.items():
        cell = row.cut_left(width)
        ui.text(cell.cut_bottom(16), name, "muted", size=13, align="right")
        ui.text(cell, f"{tally[name]:,}", size=21, bold=True, align="right")


def title_bar(ui: Ui, box: Box, back: Callable[[], object], label: str = "Back") -> Box:
    """Cut a bar off the top of a screen, with a way back, and return the rest of the bar."""
    bar = box.cut_top(52)
    ui.fill(bar, "surface")
    ui.rule(bar.move(0, bar.h - 1))
    row = bar.inset(12, 9)
    button(ui, row.cut_left(72, 12), label, back)
    return row


class WatchScreen(Screen):
    """`show_of` makes the show of each of `count` instances, by its index."""

    def __init__(
        self, app: App, show_of: Callable[[int], Show], count: int = 1, pace: int = USUAL_PACE
    ) -> None:
        super().__init__(app)
        self._show_of, self._count, self._index = show_of, count, 0
        self.player = Player(show_of(0), partial(app.mailbox.post, self._changed), pace)
        self._told: Player | None = None
        self._picture: Picture | None = None
        self._drawn: tuple[object, pygame.Surface] | None = None
        self._as_text, self._scroll = False, Scroll("Answer")

    def key(self, event: pygame.Event) -> bool:
        player = self.player
        actions: dict[int, Callable[[], object]] = {
            pygame.K_SPACE: self._toggle,
            pygame.K_RIGHT: player.step,
            pygame.K_UP: player.faster,
            pygame.K_DOWN: player.slower,
            pygame.K_PAGEUP: partial(self._turn, -1),
            pygame.K_PAGEDOWN: partial(self._turn, 1),
        }
        if action := actions.get(event.key):
            action()
        return action is not None

    def typed(self, text: str) -> None:
        player = self.player
        actions: dict[str, Callable[[], object]] = {
            "+": player.faster,
            "=": player.faster,
            "-": player.slower,
            "f": partial(player.set_pace, 0),
            "r": self._restart,
            "n": partial(self._turn, 1),
            "t": self._change_theme,
        }
        if action := actions.get(text.lower()):
            action()

    def back(self) -> None:
        if self._is_alone:
            self.app.running = False
        else:
            super().back()

    def closed(self) -> None:
        self.player.stop()

    def leave(self) -> None:
        self.player.leave()
        self._changed()

    @property
    def _is_alone(self) -> bool:
        return self.app.screens[0] is self

    def _changed(self) -> None:
        player = self.player
        if player.frame and player.frame.ending and player is not self._told:
            self._told = player
            player.show.tell()

    def _toggle(self) -> None:
        show = self.player.show
        is_stopped = self.player.is_over and show.cancelled.is_set()
        if is_stopped and isinstance(show, SolverShow) and (sequel := show.sequel()):
            self._go_on(sequel)
        elif self.player.is_over:
            self.player.paused = False
            self._restart()
        else:
            self.player.toggle()

    def _restart(self) -> None:
        self._play(self.player.show.again())

    def _go_on(self, sequel: Show) -> None:
        self.player.paused = False
        self._play(sequel)

    def _play(self, show: Show) -> None:
        self.player, self._as_text = self.player.replaced_by(show), False

    def _turn(self, by: int) -> None:
        if 0 <= self._index + by < self._count:
            self._index += by
            self.player = self.player.replaced_by(self._show_of(self._index))

    def _change_theme(self) -> None:
        chosen = self.app.preferences
        chosen.theme = "dark" if chosen.theme == "light" else "light"
        chosen.save()

    # Drawing

    def draw(self, ui: Ui, box: Box) -> None:
        player, frame = self.player, self.player.frame
        self._draw_bar(
            ui, title_bar(ui, box, self.back, "Close" if self._is_alone else "Back"), frame
        )
        self._draw_controls(ui, box.cut_bottom(64), frame)
        box = box.inset(16, 12)
        if player.failure:
            notice(ui, box, wording.sentence(str(player.failure)))
        elif frame is None:
            notice(ui, box, "Getting ready. A solver's first use may compile code or build tables.")
        else:
            self._draw_words(ui, box.cut_bottom(58, 6), frame)
            if self._as_text and frame.ending and frame.ending.text:
                self._draw_answer(ui, box, frame.ending.text)
            else:
                self._draw_scene(ui, box, frame.scene)
        if not (player.is_over or player.paused):
            ui.redraw_in(_TALLY_SECONDS)

    def _draw_bar(self, ui: Ui, row: Box, frame: Frame | None) -> None:
        player = self.player

        def save() -> None:
            assert frame is not None
            frames = player.reel.up_to(frame)
            self.app.show(SaveGif(self.app, player.show.title, frames, player.pace))

        button(ui, row.cut_right(96, 8), "Save GIF", save if frame else None)
        if frame and isinstance(show := player.show, SolverShow):
            self._draw_answer_buttons(ui, row, show)
        if frame and frame.ending and frame.ending.text:
            forms, pick = {"Picture": False, "Text": True}, partial(setattr, self, "_as_text")
            segmented(ui, row.cut_right(140, 8), "Form", forms, self._as_text, pick)
        if self._count > 1:
            less = partial(self._turn, -1) if self._index else None
            more = partial(self._turn, 1) if self._index + 1 < self._count else None
            which = f"{self._index + 1:,} of {self._count:,}"
            stepper(ui, row.cut_right(ui.width(which) + 84, 8), "Instance", which, less, more)
        ui.text(row, player.show.title, size=17, bold=True)

    def _draw_answer_buttons(self, ui: Ui, row: Box, show: SolverShow) -> None:
        if not self.player.is_over:
            stop = None if show.cancelled.is_set() else self.player.finish
            button(ui, row.cut_right(72, 8), "Stop", stop)
            return
        if show.has_answer and suffixes(show.problem):
            button(
                ui,
                row.cut_right(116, 8),
                "Save answer",
                lambda: self.app.show(SaveAnswer(self.app, show)),
            )
        if sequel := show.sequel():
            button(ui, row.cut_right(72, 8), "Go on", partial(self._go_on, sequel))

    def _draw_controls(self, ui: Ui, bar: Box, frame: Frame | None) -> None:
        ui.fill(bar, "surface")
        ui.rule(bar)
        player, row = self.player, bar.inset(12, 12)
        is_still = player.paused or player.is_over
        icon, label = ("play", "Play") if is_still else ("pause", "Pause")
        icon_button(ui, row.cut_left(44, 6), "first", "Restart", self._restart, "plain")
        icon_button(ui, row.cut_left(56, 6), icon, label, self._toggle, "primary")
        step = None if player.is_over else player.step
        icon_button(ui, row.cut_left(44, 14), "right", "Step", step, "plain")
        speed = row.cut_left(150, 12)
        ui.text(speed.cut_bottom(16), pace_in_words(player.pace), "muted", size=13, align="centre")
        at = min(range(len(PACES)), key=lambda index: abs(PACES[index] - player.pace))
        slider(ui, speed, "Speed", at, 0, len(PACES) - 1, lambda to: player.set_pace(PACES[to]))
        _draw_tally(ui, row, {"steps": frame.steps if frame else 0, **player.show.counters()})

    def _draw_words(self, ui: Ui, box: Box, frame: Frame) -> None:
        caption, ending = frame.scene.caption, frame.ending
        size = ui.size_to_fit(box, ending.verdict if ending else caption, 22, 13)
        if ending:
            line = box.cut_top(32)
            ui.text(line, ending.verdict, ending.tone, size=size, bold=True, align="centre")
            ui.text(box, caption, "muted", size=17, align="centre")
        else:
            ui.text(box, caption, size=size, align="centre")

    def _draw_scene(self, ui: Ui, box: Box, scene: Scene) -> None:
        room = ui.px(box).size
        wanted = scene, room, ui.theme
        if self._drawn is None or self._drawn[0] != wanted:
            self._picture = Picture(drawable(scene), room, ui.theme, self._picture)
            self._drawn = wanted, pygame.Surface(self._picture.size)
            self._picture.draw(self._drawn[1])
        ui.image(box, self._drawn[1])

    def _draw_answer(self, ui: Ui, box: Box, text: str) -> None:
        ui.panel(box)
        for line, row in self._scroll.rows(ui, box.inset(20, 12), text.splitlines(), _LINE):
            ui.text(row, line[:300], size=17, mono=True)
