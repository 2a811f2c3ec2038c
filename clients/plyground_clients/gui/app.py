"""The window's loop: input and news in, and a frame out whenever something has changed."""

import sys
import time
from collections.abc import Callable, Hashable

import pygame

from plyground import PlygroundError
from plyground.address import Address, Local
from plyground.protocol import GameInfo
from plyground_clients import wording
from plyground_clients.accounts.login import log_in
from plyground_clients.gui.link import Link, News
from plyground_clients.gui.mailbox import Failed, Mailbox
from plyground_clients.gui.preferences import Preferences
from plyground_clients.gui.screen import Dialog, Screen
from plyground_clients.gui.session import Session
from plyground_clients.gui.ui import Box, Ui
from plyground_clients.gui.window import Window

FRAME = 1 / 60
#: `pygame.event.wait` wakes a thousand times a second. We wait on the mailbox instead, and look
#: for input this often: while the user is busy, and once they have been still for a second.
_BUSY_POLL, _IDLE_POLL = 0.004, 0.025
_MOUSE = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_DIALOG_MARGIN = 24
_FOOT = 44
_GOODBYE = 10.0
#: A bot that searches in Python keeps the interpreter this long each time the window lets go of it.
_SWITCH = 0.0003


class App:
    """Screens use `show`, `close`, `toast`, `link`, `game`, `mailbox.work` and `preferences`."""

    def __init__(self, size: tuple[int, int] | None = None) -> None:
        sys.setswitchinterval(_SWITCH)
        self.window, self.ui = Window(size), Ui()
        self.preferences = Preferences.load()
        self.mailbox = Mailbox(self.complain)
        #: Our dealings with the server, once we are signed in.
        self.session: Session | None = None
        #: The server of this computer's database.
        self.home: Address = Local.parse(None)
        #: Stands for the attempt to sign in that is under way. Set it to None to give that up.
        self.signing_in: object | None = None
        #: Draws an invitation, in a strip that every screen leaves free while there is one.
        self.draw_invitation: Callable[[Ui, Box], object] = lambda ui, box: None
        #: Called after any news and after signing in, whichever screen is up.
        self.heed: Callable[[], object] = lambda: None
        #: The stack of screens and dialogs, the top one last.
        self.screens: list[Screen] = []
        self.running = True
        self._focus_of: dict[Screen, Hashable] = {}
        self._starting: set[object] = set()
        self._toast = ("", 0.0)
        self._dirty = True
        self._last_input = 0.0

    @property
    def link(self) -> Link:
        """The user's own connection."""
        assert self.session is not None
        return self.session.link

    def game(self, name: str) -> GameInfo:
        """What the server says of a game. One that it does not have raises `BadInput`."""
        assert self.session is not None
        return self.session.game(name)

    def sign_in(
        self,
        address: Address,
        name: str | None,
        then: Callable[[], object],
        failed: Failed,
        password: str | None = None,
    ) -> None:
        """Move to another server or name. Until that succeeds, we stay where we are."""
        attempt = self.signing_in = object()
        if isinstance(address, Local):
            self._starting.add(attempt)

        def arrive(session: Session) -> None:
            self._starting.discard(attempt)
            if self.signing_in is not attempt:
                session.close()
                return
            if self.session:
                self.session.close()
            self.session, self.signing_in = session, None
            if not session.is_local:
                self.preferences.visited(
                    str(address), session.link.name if name or password else ""
                )
            session.recall_company()
            then()
            self.heed()

        def fail(error: PlygroundError) -> None:
            self._starting.discard(attempt)
            if self.signing_in is attempt:
                self.signing_in = None
                failed(error)

        def connect() -> Session:
            known = log_in(address, name, password) if password else name
            return Session(self.mailbox, address, known, self.hear)

        self.mailbox.work(connect, arrive, fail)

    # Screens

    def turn_to(self, page: Screen) -> None:
        """Replace the screen at the bottom of the stack."""
        before, self.screens[0], self._dirty = self.screens[0], page, True
        self._focus_of.pop(before, None)
        before.closed()

    def show(self, screen: Screen) -> None:
        """Put a screen or a dialog on top."""
        if self.screens:
            self._focus_of[self.screens[-1]] = self.ui.focus
        self.screens.append(screen)
        self.ui.focus, self._dirty = None, True

    def close(self, screen: Screen) -> None:
        """Take a screen away, if it is still there."""
        if screen not in self.screens:
            return
        was_on_top = screen is self.screens[-1]
        self.screens.remove(screen)
        self._focus_of.pop(screen, None)
        if was_on_top and self.screens:
            self.ui.focus = self._focus_of.get(self.screens[-1])
        self._dirty = True
        screen.closed()

    def return_to_page(self) -> None:
        """Close all but the screen at the bottom of the stack."""
        for screen in self.screens[:0:-1]:
            self.close(screen)

    def toast(self, text: str) -> None:
        """Say something for a few seconds, at the foot of the window."""
        self._toast, self._dirty = (text, time.monotonic() + 3 + len(text) / 25), True

    def complain(self, error: PlygroundError) -> None:
        self.toast(wording.sentence(str(error)))

    def hear(self, link: Link, news: News) -> None:
        for screen in self.screens[:]:
            screen.hear(link, news)
        self.heed()

    # The loop

    def run(self) -> None:
        while self.running:
            self.step()

    def step(self) -> None:
        """Draw if a frame is due, wait a moment for news, and handle what has come."""
        if time.monotonic() >= self._next_frame():
            self.draw()
        now = time.monotonic()
        poll = _BUSY_POLL if now - self._last_input < 1 else _IDLE_POLL
        if self.mailbox.deliver(min(poll, max(0, self._next_frame() - now))):
            self._dirty = True
        for event in pygame.event.get():
            self._handle(event)

    def quit(self) -> None:
        for screen in self.screens[::-1]:
            self.close(screen)
        if self.session:
            self.session.close()
        self.window.close()
        # A server that we have started waits long for its first client, but not after its last.
        self.signing_in, deadline = None, time.monotonic() + _GOODBYE
        while self._starting and time.monotonic() < deadline:
            self.mailbox.deliver(0.1)

    def _next_frame(self) -> float:
        return max(self.ui.now + FRAME, 0 if self._dirty else self.ui.due)

    def _handle(self, event: pygame.Event) -> None:
        is_act = event.type in (pygame.KEYDOWN, pygame.TEXTINPUT, pygame.MOUSEBUTTONDOWN)
        if is_act and (self._dirty or self.ui.due <= self.ui.now):
            self.draw()  # it must meet the controls as the last event left them
        self._dirty, self._last_input = True, time.monotonic()
        ui, top = self.ui, self.screens[-1]
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.running = False
        elif event.type in _MOUSE:
            unit = self.window.density / ui.scale
            ui.point(event, event.pos[0] * unit, event.pos[1] * unit)
        elif event.type == pygame.MOUSEWHEEL:
            ui.wheel(event.precise_y)
        elif event.type == pygame.WINDOWLEAVE:
            ui.mouse = -1, -1
        elif event.type == pygame.DROPFILE:
            top.dropped(event.file)
        elif event.type == pygame.TEXTINPUT:
            (ui.focused.on_text if ui.focused and ui.focused.on_text else top.typed)(event.text)
        elif event.type in (pygame.KEYUP, pygame.WINDOWFOCUSLOST):
            top.key_up(event)
        elif event.type == pygame.KEYDOWN and not (ui.press(event) or top.key(event)):
            if event.key == pygame.K_ESCAPE:
                top.back()
            else:
                ui.navigate(event)

    # Drawing

    def draw(self) -> None:
        ui, surface = self.ui, self.window.clear()
        self._dirty = False
        ui.begin(surface, self.window.scale(self.preferences.zoom), self.preferences.theme)
        surface.fill(ui.rgb("background"))
        whole = ui.visible
        self._draw_banner(whole)
        foot = whole.cut_bottom(_FOOT) if self.session and self.session.invitations else None
        base = max(i for i, screen in enumerate(self.screens) if not isinstance(screen, Dialog))
        *covered, top = self.screens[base:]
        focus, mouse = ui.focus, ui.mouse
        for screen in covered:
            ui.focus, ui.mouse = screen, (-1, -1)  # a key that no control has
            self._draw_screen(screen, whole)
            ui.forget_controls()
        ui.focus, ui.mouse = focus, mouse
        self._draw_screen(top, whole)
        if foot:
            self.draw_invitation(ui, foot)
        self._draw_toast(whole)
        ui.end()
        self.window.native.flip()

    def _draw_screen(self, screen: Screen, whole: Box) -> None:
        if isinstance(screen, Dialog):
            self.ui.dim()
            width, height = (length + 2 * _DIALOG_MARGIN for length in screen.size(self.ui))
            panel = whole.inset(16).centred(width, height)
            self.ui.panel(panel, 12)
            screen.draw(self.ui, panel.inset(_DIALOG_MARGIN))
        else:
            screen.draw(self.ui, whole.copy())

    def _draw_banner(self, whole: Box) -> None:
        if self.session and (trouble := self.session.trouble):
            strip = whole.cut_top(28)
            self.ui.fill(strip, self.ui.mix("surface", "warn", 0.3))
            self.ui.text(strip.inset(12, 0), trouble, size=13, bold=True, align="centre")

    def _draw_toast(self, whole: Box) -> None:
        ui, (text, until) = self.ui, self._toast
        if ui.now < until:
            width = min(ui.width(text) + 2, 560)
            height = min(ui.height(text, width), 120)
            words = Box(whole.centerx - width / 2, whole.bottom - 32 - height, width, height)
            ui.fill(words.inset(-16, -10), "ink", 8)
            ui.paragraph(words, text, "background")
            ui.redraw_in(until - ui.now)
