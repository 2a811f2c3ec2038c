"""From a wish to a match on the screen."""

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from plyground import PlygroundError
from plyground.protocol import Abort, GameInfo, Join
from plyground_clients import wording
from plyground_clients.gui.app import App
from plyground_clients.gui.link import Link, News, ignore
from plyground_clients.gui.mailbox import Failed
from plyground_clients.gui.screen import Dialog, Screen
from plyground_clients.gui.sitting import Sitting
from plyground_clients.gui.ui import Box, Ui, button
from plyground_clients.lineup import HUMAN, Wishes, is_agent

WAIT_SIZE = (360, 124)
#: A table that fills within this many seconds was never worth calling a wait.
_MOMENT = 0.5
#: A bot that is not ready after this many seconds is compiling, or solving its game.
_SLOW_BOT = 2.0


def start(app: App, wishes: Wishes, game: GameInfo, failed: Failed | None = None) -> None:
    """Open a table whose every seat `wishes` names, and go to it."""
    assert app.session is not None
    invited = [player[1:] for player in wishes.opponents if player.startswith("@")]
    has_bots = any(map(is_agent, [wishes.me, *wishes.opponents]))
    usher = Usher(app, failed, is_host=True, invited=invited, has_bots=has_bots)

    def seated(sitting: Sitting) -> None:
        if wishes.me != HUMAN:
            turned = replace(wishes, side=None, first=wishes.first is False)
            sitting.again = partial(start, app, turned, game)
        usher.seat(sitting)

    app.show(usher)
    app.session.open_table(wishes, game, seated, usher.fail)


def enter(app: App, match: str, *, join: bool = False, failed: Failed | None = None) -> None:
    """Go to a match that exists: to watch it, to play on or, with `join`, to take a seat."""
    session, usher = app.session, Usher(app, failed, is_host=join)
    assert session is not None
    usher.match = match
    app.show(usher)
    if join:
        app.link.send(
            Join(match), lambda _: session.enter(match, usher.seat, usher.fail), usher.fail
        )
    else:
        session.enter(match, usher.seat, usher.fail)


def follow_rematch(app: App, sitting: Sitting, match: str) -> None:
    """Go on to the match that a finished one names as its `rematch`."""
    assert app.session is not None
    usher = Usher(app, None, is_host=False)
    app.show(usher)
    usher.seat(app.session.follow_rematch(sitting, match))


def review(app: App, match: str) -> None:
    from plyground_clients.gui.review.screen import ReviewScreen

    app.show(ReviewScreen(app, match))


class Usher(Dialog):
    """Waits until a match has started, and then shows it. Leaving first gives up the table."""

    def __init__(
        self,
        app: App,
        failed: Failed | None,
        is_host: bool,
        invited: Sequence[str] = (),
        has_bots: bool = False,
    ) -> None:
        super().__init__(app)
        self._failed, self._is_host = failed or app.complain, is_host
        #: The match that is waited for, if it existed before.
        self.match: str | None = None
        self._sitting: Sitting | None = None
        self._invited, self._has_bots = invited, has_bots
        self._opened_at, self._seated_at = time.monotonic(), 0.0
        self._left = False

    def seat(self, sitting: Sitting) -> None:
        self._sitting, self._seated_at = sitting, time.monotonic()
        if self._left:
            self._give_up(sitting)
        else:
            self._check()

    def fail(self, error: PlygroundError) -> None:
        if not self._left:
            self.app.close(self)
            self._failed(error)

    def hear(self, link: Link, news: News) -> None:
        self._check()

    def size(self, ui: Ui) -> tuple[float, float]:
        return WAIT_SIZE

    def draw(self, ui: Ui, box: Box) -> None:
        title, text = "Setting up the match…", ""
        if self._sitting and ui.now < self._seated_at + _MOMENT:
            ui.redraw_in(_MOMENT)
        elif self._sitting:
            title, text = "Waiting for players…", "The match starts when every seat is taken."
            if self.app.session and self.app.session.shared:
                text = (
                    f"Friends can connect to {self.app.session.shared[0]}, and join in the lobby."
                )
            elif self.app.session and self.app.session.is_local:
                text = "Others on the network can come only while you host a game."
            if self._invited:
                text = f"The invitation to {wording.series(self._invited)} is sent."
        elif self._has_bots:
            waited = ui.now - self._opened_at
            ui.redraw_in(1 - waited % 1)
            if waited >= _SLOW_BOT:
                title = f"Preparing the bot… {int(waited)} s"
                text = "The first time, it is built for this computer, which can take a minute. "
                text += "No clock is running."
        draw_wait(ui, box, title, text, self)

    def closed(self) -> None:
        self._left = True
        if self._sitting:
            self._give_up(self._sitting)

    def _give_up(self, sitting: Sitting) -> None:
        assert self.app.session is not None
        if self._is_host:
            self.app.link.send(Abort(sitting.match), failed=ignore)
        self.app.session.leave(sitting)

    def _check(self) -> None:
        sitting = self._sitting
        state = sitting.state if sitting else None
        if sitting and state and state.result and not all(state.players):
            detail = f": {state.result.detail}" if state.result.detail else ""
            self.fail(PlygroundError(f"the table was closed{detail}"))
        elif sitting and sitting.started:
            self._sitting = None
            _show_match(self.app, sitting)


def draw_wait(ui: Ui, box: Box, title: str, text: str, screen: Screen) -> None:
    """What a dialog shows while there is nothing to do but wait or cancel."""
    ui.text(box.cut_top(24, 8), title, size=18, bold=True, align="centre")
    button(ui, box.cut_bottom(36, 8).centred(110), "Cancel", screen.back)
    ui.paragraph(box, text, "muted", align="centre")


def _show_match(app: App, sitting: Sitting) -> None:
    """Show a match in place of everything but the page that it was started from."""
    from plyground_clients.gui.match.screen import MatchScreen

    app.return_to_page()
    sitting.attended = True
    app.show(MatchScreen(app, sitting))
