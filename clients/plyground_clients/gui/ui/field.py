"""A line of text that can be edited."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import pygame

from plyground_clients.gui.ui import lettering
from plyground_clients.gui.ui.box import Box
from plyground_clients.gui.ui.controls import ENTER, Control, Pointer, Ui
from plyground_clients.wording import clean

_COMMAND = pygame.KMOD_CTRL | pygame.KMOD_META
#: Keys that a field leaves to the screen. It keeps all others, or typing would fire shortcuts.
_PASSED_ON = (pygame.K_TAB, pygame.K_ESCAPE, pygame.K_UP, pygame.K_DOWN)


class TextField:
    """Focus it with `ui.set_focus(field)`. `on_submit` is called for Enter."""

    def __init__(
        self,
        label: str,
        text: str = "",
        *,
        hint: str = "",
        longest: int = 200,
        secret: bool = False,
        on_submit: Callable[[], object] | None = None,
    ) -> None:
        self.label, self._hint, self._longest, self._on_submit = label, hint, longest, on_submit
        self._shift, self._secret = 0.0, secret
        self.text = text

    @property
    def text(self) -> str:
        return self._text

    @text.setter
    def text(self, text: str) -> None:
        self._text = clean(text)
        #: The selection lies between these two.
        self._caret = self._anchor = len(self._text)

    @property
    def _shown(self) -> str:
        return "•" * len(self._text) if self._secret else self._text

    def draw(self, ui: Ui, box: Box) -> None:
        inner = box.inset(10, 0)
        point = partial(self._point, ui, inner)
        control = Control(self.label, box, None, self._key, self._insert, point, key=self)
        focused = ui.add(control).focused
        ui.fill(box, "surface" if ui.theme == "light" else "background", 6)
        ui.outline(box, "accent" if focused else "line", 6, 2 if focused else 1)

        def x_of(index: int) -> float:
            return lettering.width(ui.face(), self._shown[:index]) / ui.scale

        caret, whole = x_of(self._caret), ui.width(self._shown)
        self._shift = max(0, min(self._shift, caret, whole - inner.w), caret - inner.w)
        line = Box(inner.x - self._shift, box.y, max(whole + 1, inner.w), box.h)
        with ui.clipped(inner.inset(-2, 0)):
            if focused:
                start, end = sorted((caret, x_of(self._anchor)))
                mark = Box(line.x + start, box.centery - 9, max(1, end - start), 18)
                ui.fill(mark, "ink" if start == end else ui.mix("surface", "accent", 0.3))
            ui.text(line, self._shown or self._hint, "ink" if self._text else "muted")

    def _point(self, ui: Ui, inner: Box, pointer: Pointer) -> None:
        reach = (pointer.x - inner.x + self._shift + 3) * ui.scale
        self._go(lettering.fitting(ui.face(), self._shown, reach), pointer.phase != "press")

    def _go(self, index: int, selecting: bool) -> None:
        self._caret = min(max(index, 0), len(self._text))
        if not selecting:
            self._anchor = self._caret

    def _insert(self, typed: str) -> None:
        start, end = sorted((self._caret, self._anchor))
        typed = clean(typed[: max(0, self._longest - len(self._text) + end - start)])
        self._text = self._text[:start] + typed + self._text[end:]
        self._go(start + len(typed), False)

    def _key(self, event: pygame.Event) -> bool:
        command, shift = bool(event.mod & _COMMAND), bool(event.mod & pygame.KMOD_SHIFT)
        back, on = self._neighbours(by_word=command)
        targets = {
            pygame.K_LEFT: back,
            pygame.K_RIGHT: on,
            pygame.K_HOME: 0,
            pygame.K_END: len(self._text),
        }
        if event.key in targets:
            self._go(targets[event.key], shift)
        elif event.key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            if self._caret == self._anchor:
                self._go(back if event.key == pygame.K_BACKSPACE else on, True)
            self._insert("")
        elif event.key in ENTER:
            if self._on_submit is None:
                return False
            self._on_submit()
        elif command:
            with suppress(pygame.error):  # there may be no clipboard
                self._command(event.key)
        return event.key not in _PASSED_ON

    def _neighbours(self, by_word: bool) -> tuple[int, int]:
        if not by_word:
            return self._caret - 1, self._caret + 1
        before, after = self._text[: self._caret], self._text[self._caret :]
        rest = after.lstrip().partition(" ")[2]
        return before.rstrip().rfind(" ") + 1, len(self._text) - len(rest)

    def _command(self, key: int) -> None:
        start, end = sorted((self._caret, self._anchor))
        if key == pygame.K_a:
            self._anchor, self._caret = 0, len(self._text)
        elif key == pygame.K_v:
            self._insert(pygame.scrap.get_text().strip())
        elif key in (pygame.K_c, pygame.K_x) and start < end and not self._secret:
            pygame.scrap.put_text(self._text[start:end])
            if key == pygame.K_x:
                self._insert("")
