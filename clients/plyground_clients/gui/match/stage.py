"""The board as a part of a screen, the tray under it, and the columns to either side."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pygame
from msgspec.structs import replace
from pygame import Vector2

from plyground import Action, Scene, Text
from plyground.protocol import State
from plyground.scene import text_scene
from plyground_clients.gui.app import App
from plyground_clients.gui.board.board import ARROW_KEYS, Board, key_name
from plyground_clients.gui.ui import Box, Control, Pointer, Ui, button, icon_button
from plyground_clients.gui.ui.widgets import Style

_GAP, _TRAY = 16, 44
_LEAST_WIDTH, _LEAST_HEIGHT = 440, 540
#: A scene grows until its finest print is this large. Beyond that it would only look coarse.
_LARGEST_PRINT = 21
#: The share of its size that the board keeps, if a third column is to be worth having.
_WORTH_IT = 0.84


class Columns(NamedTuple):
    #: A column to the left of the board, where there is room for one.
    aside: Box | None
    board: Box
    tray: Box
    side: Box


def scene_of(state: State) -> Scene:
    if state.scene and state.result and state.result.reason != "rules":
        return replace(state.scene, caption="")  # the rules think that play goes on
    return state.scene or text_scene("The server could not draw this game.", state.legal)


def heading(
    app: App, box: Box, title: str, detail: str, back: Callable[[], object], stage: "Stage"
) -> None:
    """Cuts the bar off the top of `box`."""
    ui, bar, preferences = app.ui, box.cut_top(52).inset(10, 8), app.preferences

    def toggle_sound() -> None:
        preferences.sound = not preferences.sound
        preferences.save()

    icon_button(ui, bar.cut_left(36, 6), "left", "Back", back)
    icon = "sound" if preferences.sound else "mute"
    tools = bar.cut_right(76, 8)
    if stage.scene.turned_for:
        icon_button(ui, tools.copy().cut_left(36), "flip", "Flip the board", stage.flip)
    icon_button(ui, tools.cut_right(36), icon, "Sound", toggle_sound)
    bar.cut_left(ui.text(bar, title, size=18, bold=True), 14)
    ui.text(bar, detail, "muted", size=13)


def aside_panel(ui: Ui, box: Box, title: str) -> Box:
    """Draw a panel of the column to the left, and return the room under its title."""
    ui.panel(box)
    rest = box.inset(8)
    ui.text(rest.cut_top(24, 2).inset(6, 0), title, bold=True)
    return rest


class Stage:
    """A `Board` in the toolkit. `on_key` may take a key before the board does."""

    def __init__(
        self,
        on_key: Callable[[pygame.Event], bool],
        on_move: Callable[[str], None] = lambda move: None,
    ) -> None:
        self.board, self._on_key = Board(on_move), on_key
        #: The seat that the board faces, unless it is `flipped`.
        self.seat: int | None = None
        self.flipped = False
        self.held: set[str] = set()
        self._page = 0
        self._finest = math.inf

    @property
    def scene(self) -> Scene:
        return self.board.entry.scene

    def flip(self) -> None:
        self.flipped = not self.flipped

    def columns(self, box: Box, wants_aside: bool) -> Columns:
        """The board as large as suits it, with its columns close beside it."""
        scene = self.scene
        sizes = (shape.size for shape in scene.shapes if isinstance(shape, Text) and shape.size > 0)
        self._finest = min(self._finest, min(sizes, default=math.inf))
        widest = _LARGEST_PRINT * scene.width / self._finest or math.inf
        box, aspect = box.inset(_GAP, 0), scene.width / scene.height
        box.cut_bottom(12)
        side = min(300, max(244, 0.22 * box.w))
        room = box.w - side - _GAP
        full = min(room, (box.h - _TRAY - 8) * aspect, max(widest, _LEAST_WIDTH))
        squeezed = min(full, room - side - _GAP)
        has_aside = wants_aside and squeezed >= _WORTH_IT * full
        width = squeezed if has_aside else max(full, min(_LEAST_WIDTH, room))
        height = min(width / aspect + _TRAY + 8, box.h)
        rest = box.centred(width + (side + _GAP) * (1 + has_aside), max(height, _LEAST_HEIGHT))
        aside, right = rest.cut_left(side, _GAP) if has_aside else None, rest.cut_right(side, _GAP)
        middle = rest.centred(height=height)
        tray = middle.cut_bottom(_TRAY, 8)
        return Columns(aside, middle, tray, right)

    def key(self, event: pygame.Event) -> bool:
        """Offer a key to the board. One that is held down moves the cursor, and nothing else."""
        name = key_name(event.key)
        if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_ALT | pygame.KMOD_META):
            return False
        if name in self.held and name not in ARROW_KEYS:
            return name not in ("tab", "escape")
        self.held.add(name)
        return self.board.key(name, self.held)

    def key_up(self, event: pygame.Event) -> None:
        self.held -= {key_name(event.key)} if event.type == pygame.KEYUP else self.held

    def draw(self, ui: Ui, box: Box) -> None:
        board, is_turned = self.board, (self.seat in self.scene.turned_for) != self.flipped
        board.arrange(ui.px(box), ui.theme, is_turned)
        point = partial(self._point, ui.scale)
        control = ui.add(Control("Board", box, on_key=self._on_key, on_pointer=point, key=self))
        board.hover(Vector2(ui.mouse) * ui.scale)
        moving = board.moving
        board.draw(ui.surface, control.focused)
        if not (board.entry.cursor or board.writer.chosen):
            ui.ring(control, margin=4)
        if moving:
            ui.redraw_in(0)

    def tray(self, ui: Ui, box: Box, hinted: str | None = None) -> None:
        """A button for each move that needs no more clicks, a page at a time, or the caption."""
        choices = self.board.entry.choices
        if not choices:
            caption, shapes = self.scene.caption, self.scene.shapes
            if not any(isinstance(shape, Text) and shape.text == caption for shape in shapes):
                ui.text(box, caption, "muted", size=15, align="centre")
            return
        width = min(box.w - 88, max(88, *(_width(ui, action) for action in choices[:200])))
        fit = max(1, int((box.w + 8) // (width + 8)))
        if len(choices) > fit:
            fit = max(1, int((box.w - 80) // (width + 8)))
            pages = -(-len(choices) // fit)
            self._page %= pages
            icon_button(ui, box.cut_left(36, 8), "left", "Earlier moves", partial(self._turn, -1))
            icon_button(ui, box.cut_right(36, 8), "right", "More moves", partial(self._turn, 1))
            choices = choices[self._page * fit :][:fit]
        row = box.centred(
            len(choices) * (min(max(width, 132), box.w / len(choices) - 8) + 8) - 8, 40
        )
        for action, cell in zip(choices, row.columns(len(choices), 8), strict=True):
            self._choice(ui, cell, action, action.move == hinted)

    def _choice(self, ui: Ui, box: Box, action: Action, hinted: bool) -> None:
        enter = None if self.board.waiting else partial(self.board.enter, action.move)
        style: Style = "primary" if hinted else "plain"
        button(ui, box, action.label or action.move, enter, style, key=("move", action.move))
        if len(action.keys) == 1 and len(action.keys[0]) == 1:
            corner = Box(box.right - 18, box.y + 2, 14, 14)
            ink = "surface" if hinted else "muted"
            ui.text(corner, action.keys[0].upper(), ink, size=10, align="centre")

    def _turn(self, by: int) -> None:
        self._page += by

    def _point(self, scale: float, pointer: Pointer) -> None:
        pixel = Vector2(pointer.x, pointer.y) * scale
        if pointer.phase == "press":
            self.board.press(pixel, pointer.button)
        elif pointer.phase == "drag":
            self.board.drag(pixel)
        else:
            self.board.release(pixel)


def _width(ui: Ui, action: Action) -> float:
    return ui.width(action.label or action.move, bold=True) + 28
