"""Plays a real-time solo game at its own pace, however slow the line to the server is.

The game runs here, ahead of the server. One batch of moves is on its way at a time, and the ticks
that pass meanwhile make up the next, so the lead settles at one or two round trips. This module
does no I/O and reads no clock. In each frame, a client does this:

    for state in states_that_have_arrived:
        pacer.hear(state)
    for _ in range(pacer.due(time.monotonic())):
        pacer.play(move_for(scene.actions, keys_held))
    if batch := pacer.outgoing():
        connection.send(batch)
    scene = game.scene(pacer.view, pacer.legal)
"""

from collections.abc import Collection, Iterable, Sequence
from random import Random
from typing import Any

from plyground import Action, Game
from plyground.protocol import Move, State

#: Seconds of play that the server may be behind. Beyond that, the game waits for it.
LONGEST_LEAD = 2.0
#: Ticks that one late frame makes up. A longer stall is a pause, not a leap into the next gap.
MOST_CAUGHT_UP = 4


class Pacer:
    def __init__(self, game: Game[Any], first: State) -> None:
        if game.tick is None or game.seats != 1 or game.secret:
            raise ValueError(f"{game.title} is not a real-time solo game without secrets")
        self._game, self._tick = game, game.tick
        self._most_ahead = max(1, round(LONGEST_LEAD / game.tick))
        self._next_tick: float | None = None
        #: The newest state from the server.
        self.confirmed = first
        #: The game's state once the backlog has been played.
        self.predicted = game.sample(first.view, Random(0))
        #: Moves that were played here and are not yet confirmed, oldest first.
        self.backlog: list[str] = []
        #: The head of the backlog, as it was sent.
        self._batch: Move | None = None

    @property
    def view(self) -> Any:
        return self._game.view(self.predicted, 0)

    @property
    def legal(self) -> Sequence[str]:
        """Empty at the end, and while only the server can tell what chance does next."""
        may_move = self.confirmed.result is None and self._game.movers(self.predicted) == (0,)
        return self._game.moves(self.predicted, 0) if may_move else ()

    @property
    def next_tick(self) -> float:
        """When the next tick falls, by the clock that `due` is given."""
        return self._next_tick or 0.0

    def due(self, now: float) -> int:
        """How many ticks to play now. The first call starts the pace."""
        if self._next_tick is None:
            self._next_tick = now
        passed = max(0, int((now - self._next_tick) // self._tick) + 1)
        self._next_tick += passed * self._tick
        room = self._most_ahead - len(self.backlog) if self.legal else 0
        return min(passed, MOST_CAUGHT_UP, room)

    def play(self, move: str | None) -> None:
        """Play one tick. A move that is not legal, as after the end, is left out."""
        if move is not None and move in self.legal:
            self.predicted = self._game.play(self.predicted, 0, move)
            self.backlog.append(move)

    def outgoing(self) -> Move | None:
        """The request to send now, if there is one. Send it again if the line breaks."""
        if self._batch is not None or not self.backlog:
            return None
        move, *then = self.backlog
        self._batch = Move(self.confirmed.match, self.confirmed.seq, move, then=tuple(then))
        return self._batch

    def hear(self, state: State) -> None:
        """Take the server's word for the past, and play what it has not yet seen on top."""
        before = self.confirmed
        if state.match != before.match or state.seq <= before.seq:
            return
        self.confirmed = state
        if state.result or state.ply < before.ply:  # over, or taken back
            self._restart([])
        elif state.ply > before.ply:  # a batch is committed whole, or not at all
            self._restart(self.backlog[1 + len(self._batch.then) :] if self._batch else [])

    def refused(self, batch: Move) -> None:
        """Go back to the confirmed state, as the moves after a refused batch were built on it."""
        if batch == self._batch:
            self._restart([])

    def _restart(self, unseen: Iterable[str]) -> None:
        self._batch, self.backlog = None, []
        if self.confirmed.view is not None:  # a match whose plugin has failed has no view
            self.predicted = self._game.sample(self.confirmed.view, Random(0))
        for move in unseen:
            self.play(move)


def move_for(actions: Iterable[Action], held: Collection[str]) -> str | None:
    """The move that uses the most of the keys held and no others: with none, the idle one."""
    fitting = [action for action in actions if all(key in held for key in action.keys)]
    return max(fitting, key=lambda action: len(action.keys)).move if fitting else None
