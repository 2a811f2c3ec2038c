"""Uses the real window as a person would, without a display.

with Driver(server.address, "ada") as ada:
    ada.click("Tic-tac-toe")
    ada.click("Play")
    ada.until(lambda: isinstance(ada.screen, MatchScreen))

pygame has one event queue, so a process can drive one window at a time.
"""

import os
import time

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["PLYGROUND_LAN"] = "127.0.0.1:27474"

import pygame

from plyground.address import locate
from plyground_clients.gui.app import App
from plyground_clients.gui.main import begin
from plyground_clients.lineup import Wishes
from tests.harness import PATIENCE


class Driver:
    """`wishes` are the flags of `play`, as in `Driver(address, game="pig", opponents=["random"])`.

    With no `server` it uses the embedded one. Positions are in points, like a control's `box`.
    """

    def __init__(self, server=None, name=None, *, size=(1280, 800), theme=None, **wishes):
        self.app = App(size)
        self.app.preferences.theme = theme or self.app.preferences.theme
        wishes.setdefault("names", [name] if name else [])
        begin(self.app, locate(server), Wishes(**wishes))
        self.settle()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.app.quit()

    # Looking

    @property
    def screen(self):
        """The screen or dialog on top."""
        return self.app.screens[-1]

    @property
    def text(self):
        """All the words in the window."""
        return " ".join(self.app.ui.texts)

    def control(self, label):
        """The first control that has this label now, or None."""
        return next((each for each in self.app.ui.controls if each.label == label), None)

    def find(self, label):
        return self.until(lambda: self.control(label), f"no control {label!r}")

    def see(self, words):
        self.until(lambda: words in self.text, f"no text {words!r}")

    def until(self, condition, complaint="the condition never came true", patience=PATIENCE):
        """Run the window until a condition holds, and return its value."""
        deadline = time.monotonic() + patience
        while not (value := condition()):
            assert time.monotonic() < deadline, f"{complaint}; the window says: {self.text}"
            self.app.step()
        self.app.draw()
        return condition() or value

    def settle(self):
        self.app.step()
        self.app.draw()

    def screenshot(self, path):
        self.app.draw()
        pygame.image.save(self.app.window.surface, path)

    # Acting

    def click(self, target, button=pygame.BUTTON_LEFT):
        """Click a position, or the control with a label, waiting for it and scrolling to it."""
        at = self._reach(target) if isinstance(target, str) else target
        self.drag(at, at, button)

    def drag(self, start, end, button=pygame.BUTTON_LEFT):
        self.hover(start)
        self.post(pygame.MOUSEBUTTONDOWN, pos=self._pixel(start), button=button)
        if end != start:
            self.hover(end)
        self.post(pygame.MOUSEBUTTONUP, pos=self._pixel(end), button=button)

    def hover(self, at):
        self.post(pygame.MOUSEMOTION, pos=self._pixel(at), rel=(0, 0), buttons=(0, 0, 0))

    def wheel(self, notches):
        self.post(pygame.MOUSEWHEEL, x=0, y=notches, precise_y=float(notches))

    def press(self, *names, mod=0):
        """Press and release keys, named as pygame names them: `tab`, `return`, `left`, `a`."""
        for name in names:
            self.key_down(name, mod)
            self.key_up(name, mod)

    def key_down(self, name, mod=0):
        text = "" if mod & pygame.KMOD_CTRL else {"space": " "}.get(name, name * (len(name) == 1))
        self.post(pygame.KEYDOWN, key=pygame.key.key_code(name), mod=mod, unicode=text)
        if text:
            self.type(text)

    def key_up(self, name, mod=0):
        self.post(pygame.KEYUP, key=pygame.key.key_code(name), mod=mod)

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)

    def fill(self, label, text):
        """Replace what a text field holds."""
        self.click(label)
        self.press("a", mod=pygame.KMOD_CTRL)
        self.press("backspace")
        self.type(text)

    def resize(self, size):
        self.app.window.native.size = size
        self.settle()

    def post(self, kind, **details):
        pygame.event.post(pygame.Event(kind, details))
        self.app.mailbox.post(lambda: None)  # or the step would wait for news first
        self.settle()

    def _reach(self, label):
        for _ in range(100):
            control = self.find(label)
            if control.shown.h >= min(control.box.h - 1, 20):
                return control.shown.center
            x = control.box.centerx
            views = [c for c in self.app.ui.controls if c.on_wheel and c.box.x < x < c.box.right]
            self.hover(views[-1].box.center)
            self.wheel(-1 if control.box.centery > views[-1].box.centery else 1)
        raise AssertionError(f"{label!r} cannot be scrolled into sight")

    def _pixel(self, at):
        return tuple(round(length * self.app.ui.scale) for length in at)
