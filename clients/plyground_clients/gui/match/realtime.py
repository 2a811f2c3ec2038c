"""A real-time game: played by held keys on a prediction, ahead of the server, or watched."""

import time
from functools import partial
from typing import NamedTuple

from plyground import PlygroundError, Scene, load_game
from plyground.protocol import GameInfo, Move, State
from plyground_clients.gui.board.motion import tween
from plyground_clients.gui.link import Link, News
from plyground_clients.gui.mailbox import Failed
from plyground_clients.pacing import Pacer, move_for


class Glide(NamedTuple):
    """A watcher's picture, on its way from one state to the next."""

    before: Scene
    after: Scene
    ends: float
    seconds: float

    def scene(self, now: float) -> Scene:
        return tween(self.before, self.after, min(1.0, 1 - (self.ends - now) / self.seconds))


class RealTime:
    """It waits for a key before it starts, and again after `pause`."""

    def __init__(self, link: Link, info: GameInfo, state: State, complain: Failed) -> None:
        """Raises `PlygroundError` or `ValueError` if the game cannot be run on this computer."""
        self._game = game = load_game(state.game, state.options)
        if game.version != info.version:
            raise ValueError("the server has another version")
        self._link, self._complain, self.pacer = link, complain, Pacer(game, state)
        self._before = self._after = game.scene(self.pacer.view, self.pacer.legal)
        self._ticked = 0.0
        self._tapped: set[str] = set()  # a tap between two ticks must count too
        self.running = False
        self.keys = list(dict.fromkeys(key for each in self._after.actions for key in each.keys))

    def press(self, key: str) -> None:
        if not self.running:
            self.pacer.due(time.monotonic())  # the ticks of a pause are not made up
        self._tapped.add(key)
        self.running = True

    def pause(self) -> None:
        self.running = False

    def hear(self, news: News) -> None:
        if isinstance(news, State):
            self.pacer.hear(news)
            if not self.pacer.backlog:  # it may hold what only the server could know
                self._after = self._game.scene(self.pacer.view, self.pacer.legal)
            self._send()

    def scene(self, now: float, held: set[str]) -> Scene:
        """Play the ticks that are due, and give the picture for this moment."""
        pacer, tick = self.pacer, self._game.tick or 1.0
        due = pacer.due(now)
        for _ in range(due if self.running else 0):
            pacer.play(move_for(self._after.actions, held | self._tapped))
            self._tapped.clear()
            self._before, self._after = self._after, self._game.scene(pacer.view, pacer.legal)
            self._ticked = pacer.next_tick - tick
        self._send()
        return tween(self._before, self._after, min(1.0, (now - self._ticked) / tick))

    def _send(self) -> None:
        if batch := self.pacer.outgoing():
            self._link.send(batch, failed=partial(self._refused, batch), patient=True)

    def _refused(self, batch: Move, error: PlygroundError) -> None:
        self.pacer.refused(batch)
        self._before = self._after = self._game.scene(self.pacer.view, self.pacer.legal)
        self.pause()
        if not self.pacer.confirmed.result:
            self._complain(error)
