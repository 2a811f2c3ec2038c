"""A match's positions, which the server replays, so that no plugin is needed."""

import math
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from plyground import CHANCE, WIN, Thought
from plyground.protocol import RecordPage, Replay, Snapshot, State
from plyground_clients.gui.link import Link
from plyground_clients.gui.mailbox import Failed
from plyground_clients.gui.match.moves import Step, steps

_MOST_KEPT = 400


class Tape:
    """Place 0 is the start, once all is dealt, and place N is after N moves by the seats."""

    def __init__(self, link: Link, record: RecordPage, failed: Failed) -> None:
        self._link, self.record, self._failed = link, record, failed
        self.steps = steps(record.moves)
        self.length = len(self.steps)
        moved = (ply for ply, played in enumerate(record.moves) if played.seat != CHANCE)
        self._plies = [next(moved, len(record.moves)), *(step.ply for step in self.steps)]
        self.has_thoughts = any(step.played.thought is not None for step in self.steps)
        self.scored_seat, self.scores = _scores(self.steps, len(record.players))
        #: Whose view is wanted: at first the user's own, or the first seat's.
        self.seat = record.players.index(link.name) if link.name in record.players else None
        if record.result and self.seat is None:
            self.seat = 0
        #: The place that is wanted, and the one that `state` shows.
        self.at = self.shown_at = 0
        self.state: State | None = None
        self._states: dict[tuple[int, int | None], State] = {}
        self._ready: tuple[int, State] | None = None
        self._asking = False
        self._fetch()

    @property
    def ply(self) -> int:
        return self._plies[self.at]

    @property
    def step(self) -> Step | None:
        """The move that led to the position on show."""
        return self.steps[self.shown_at - 1] if self.shown_at else None

    def index(self, ply: int) -> int:
        return self._plies.index(ply)

    def go(self, at: int) -> None:
        self.at = min(max(at, 0), self.length)
        self._fetch()

    def look_from(self, seat: int) -> None:
        self.seat = seat
        self._fetch()

    def advance(self) -> State | None:
        """The state to show instead of `state`, if there is one."""
        ready, self._ready = self._ready, None
        if ready is None or ready[1] is self.state:
            return None
        self.shown_at, self.state = ready
        return self.state

    def _fetch(self) -> None:
        """One request is under way at a time, so a dragged slider never builds up a queue."""
        if state := self._states.get((self.at, self.seat)):
            self._ready = self.at, state
        wanted = (self.at, min(self.at + 1, self.length))
        missing = [at for at in wanted if (at, self.seat) not in self._states]
        if missing and not self._asking:
            self._asking = True
            request = Replay(self.record.match, self._plies[missing[0]], self.seat)
            take = partial(self._take, missing[0], self.seat, missing[0] == self.at)
            self._link.send(request, take, self._failed, patient=True)

    def _take(self, at: int, seat: int | None, was_wanted: bool, reply: Snapshot) -> None:
        state, self._asking = reply.state, False
        if state.scene:  # nothing can be played here
            state.scene = replace(state.scene, actions=(), flaggable=(), pad=None)
        if len(self._states) >= _MOST_KEPT:
            self._states.clear()
        self._states[at, seat] = state
        if was_wanted:
            self._ready = at, state
        self._fetch()


def _scores(played: Sequence[Step], seats: int) -> tuple[int, list[tuple[int, float]]]:
    """The seat that the graph is for, and its score by place.

    Of two seats, one's gain is the other's loss. Forced results stand just beyond the rest.
    """
    known = [
        (at, step.played.seat, score)
        for at, step in enumerate(played, 1)
        if (score := Thought.read(step.played.thought).score) is not None and not math.isnan(score)
    ]
    seat = 0 if seats == 2 or not known else known[0][1]
    points = [(at, s if by == seat else -s) for at, by, s in known if seats == 2 or by == seat]
    edge = 1.25 * max((abs(score) for _, score in points if abs(score) < WIN / 2), default=0) or 1
    return seat, [(at, min(max(score, -edge), edge)) for at, score in points]
