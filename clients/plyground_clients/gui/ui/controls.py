"""The parts of a frame that answer the mouse and the keyboard, and which of them has the focus."""

import math
import time
from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import pygame

from plyground_clients.gui.ui.box import Box
from plyground_clients.gui.ui.canvas import Canvas

ARROWS = {
    pygame.K_LEFT: (-1, 0),
    pygame.K_RIGHT: (1, 0),
    pygame.K_UP: (0, -1),
    pygame.K_DOWN: (0, 1),
}
ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)


class Pointer(NamedTuple):
    """The mouse, in points. `drag` and `release` go to whichever control had the `press`."""

    phase: Literal["press", "drag", "release"]
    x: float
    y: float
    button: int


@dataclass(eq=False)
class Control:
    """Something to click or type at, until the next frame. Tests find it by its `label`."""

    label: str
    box: Box
    #: For a click, Enter or Space.
    on_click: Callable[[], object] | None = None
    #: For a KEYDOWN while it has the focus. It returns whether it used the key.
    on_key: Callable[[pygame.Event], bool] | None = None
    on_text: Callable[[str], object] | None = None
    on_pointer: Callable[[Pointer], object] | None = None
    on_wheel: Callable[[float], object] | None = None
    focusable: bool = True
    #: What it is known by from frame to frame, if its label may change.
    key: Hashable = None
    #: Tab stops once in each group, and arrows move within it.
    group: Hashable = None
    hovered: bool = field(default=False, init=False)
    pressed: bool = field(default=False, init=False)
    focused: bool = field(default=False, init=False)
    #: The part of `box` that is not scrolled out of sight.
    shown: Box = field(init=False)


class Ui(Canvas):
    """A canvas that remembers its controls, and hands input to those of the last frame."""

    def __init__(self) -> None:
        super().__init__()
        self.controls: list[Control] = []
        self.mouse = (-1.0, -1.0)
        #: The key of the control that has the focus.
        self.focus: Hashable = None
        #: Whether the keyboard was used last, so that the focus is worth showing.
        self.keyboard = False
        #: Whether the focus has moved since the last frame, and should be scrolled into sight.
        self.refocused = False
        #: When this frame began, and when the next is wanted, by `time.monotonic`.
        self.now, self.due = time.monotonic(), math.inf
        self._held: tuple[Hashable, int] | None = None
        self._hovered: Hashable = None
        self._labels: Counter[str] = Counter()

    def begin(self, surface: pygame.Surface, scale: float, theme: str) -> None:
        under = self._under_mouse()
        self._hovered = under.key if under else None
        self.surface, self.scale, self.theme = surface, scale, theme
        self.now, self.due, self.texts = time.monotonic(), math.inf, []
        self.forget_controls()

    def end(self) -> None:
        self.refocused = False
        under = self._under_mouse()
        if (under.key if under else None) != self._hovered:
            self.redraw_in(0)

    def redraw_in(self, seconds: float) -> None:
        """Ask for another frame: 0 while something moves, or the time until a clock changes."""
        self.due = min(self.due, self.now + seconds)

    def forget_controls(self) -> None:
        """Put all that is drawn so far out of reach, as under a dialog."""
        self.controls = []
        self._labels.clear()

    def add(self, control: Control) -> Control:
        """Make a control part of this frame, and fill in whether it is hovered and so on."""
        if control.key is None:
            control.key = control.label, self._labels[control.label]
            self._labels[control.label] += 1
        control.box = control.box.copy()
        control.shown = control.box.clip(self.visible)
        control.hovered = control.key == self._hovered
        control.pressed = self._held is not None and self._held[0] == control.key
        control.focused = control.key == self.focus
        self.controls.append(control)
        return control

    def ring(self, control: Control, radius: float = 6, margin: float = 3) -> None:
        """Show that a control has the focus, if it has and the keyboard is in use."""
        if control.focused and self.keyboard:
            self.outline(control.box.inset(-margin), "accent", radius + margin, 2)

    def set_focus(self, key: Hashable) -> None:
        """Focus a control by its key, or else the first with this label."""
        self.focus, self.refocused = (key, 0) if isinstance(key, str) else key, True

    @property
    def focused(self) -> Control | None:
        return self._find(self.focus)

    # Input

    def point(self, event: pygame.Event, x: float, y: float) -> None:
        """Handle a mouse button or movement."""
        self.mouse = x, y
        under, held = self._under_mouse(), self._find(self._held[0]) if self._held else None
        if event.type == pygame.MOUSEMOTION:
            if self._held and held and held.on_pointer:
                held.on_pointer(Pointer("drag", x, y, self._held[1]))
        elif event.button > pygame.BUTTON_RIGHT:
            pass  # the wheel, which has events of its own
        elif event.type == pygame.MOUSEBUTTONDOWN:
            self.keyboard = False
            self.focus = under.key if under and under.focusable else None
            self._held = (under.key, event.button) if under else None
            if under and under.on_pointer:
                under.on_pointer(Pointer("press", x, y, event.button))
        else:
            self._held = None
            if held and held.on_pointer:
                held.on_pointer(Pointer("release", x, y, event.button))
            if held and held is under and held.on_click and event.button == pygame.BUTTON_LEFT:
                held.on_click()

    def wheel(self, notches: float) -> None:
        for control in reversed(self.controls):
            if control.on_wheel and control.shown.collidepoint(self.mouse):
                control.on_wheel(notches)
                return

    def press(self, event: pygame.Event) -> bool:
        """Offer a key to the focused control, and tell whether it was used."""
        if (control := self.focused) is None:
            return False
        if control.on_key and control.on_key(event):
            return True
        if control.on_click and event.key in (*ENTER, pygame.K_SPACE):
            self.keyboard = True
            control.on_click()
            return True
        return False

    def navigate(self, event: pygame.Event) -> None:
        """Move the focus for Tab or an arrow."""
        stops, here = [each for each in self.controls if each.focusable], self.focused
        if not stops or not (event.key == pygame.K_TAB or event.key in ARROWS):
            return
        self.keyboard = True
        if event.key == pygame.K_TAB or here is None or not here.focusable:
            order = stops[::-1] if event.mod & pygame.KMOD_SHIFT else stops
            self.focus, self.refocused = _next(order, here).key, True
        elif nearest := _nearest(stops, here, ARROWS[event.key]):
            self.focus, self.refocused = nearest.key, True

    def _find(self, key: Hashable) -> Control | None:
        return next((control for control in self.controls if control.key == key), None)

    def _under_mouse(self) -> Control | None:
        for control in reversed(self.controls):
            if (control.on_click or control.on_pointer) and control.shown.collidepoint(self.mouse):
                return control
        return None


def _next(order: list[Control], here: Control | None) -> Control:
    if here not in order:
        return order[0]
    after = order[order.index(here) + 1 :] + order
    return next((each for each in after if here.group is None or each.group != here.group), here)


def _nearest(stops: list[Control], here: Control, way: tuple[int, int]) -> Control | None:
    """The closest control that lies that way, favouring its own group and those straight ahead."""

    def cost(other: Control) -> tuple[bool, float] | None:
        a, b = here.box, other.box
        across = max(b.left - a.right, a.left - b.right), max(b.top - a.bottom, a.top - b.bottom)
        ahead, aside = across if way[0] else across[::-1]
        offset = pygame.Vector2(b.center) - a.center
        if ahead < -1 or offset.dot(way) <= 0:
            return None
        is_kin = here.group is not None and other.group == here.group and aside < 0
        return not is_kin, ahead + 4 * max(0, aside) + offset.length() / 100

    costs = {each: found for each in stops if (found := cost(each))}
    return min(costs, key=costs.__getitem__, default=None)
