"""One person's line to one match. What they send while it is down goes out when it is back."""

import time
from collections import deque
from typing import Any

from plyground import Connection, Disconnected, Refused
from plyground.protocol import Committed, Move, Request, State
from plyground_clients.terminal import narration


class Seat:
    """A player's place at a match, or a spectator's."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.online = True
        self.state: State | None = None
        #: The moves that this person has not been shown yet, as their seat may know them.
        self.news: list[str] = []
        self._arrived = 0.0
        self._outbox: deque[Request[Any]] = deque()
        self._committed = 0

    @property
    def settled(self) -> bool:
        """Whether the state shows the effect of all that was sent."""
        return not self._outbox and self.state is not None and self.state.seq >= self._committed

    @property
    def moving(self) -> bool:
        """Whether a move is on its way, so that another would answer the same position."""
        is_behind = self.state is not None and self.state.seq < self._committed
        return is_behind or any(isinstance(request, Move) for request in self._outbox)

    @property
    def can_play_again(self) -> bool:
        """Whether this is a player of a finished match, at a table that did fill."""
        state = self.state
        if state and state.tournament:
            return False
        return bool(state and state.result and state.seat is not None and all(state.players))

    @property
    def elapsed(self) -> float:
        """Seconds since the state arrived."""
        return time.monotonic() - self._arrived

    def update(self, state: State) -> None:
        if self.state is None or state.seq >= self.state.seq:
            self.news += narration.moves_between(self.state, state)
            self.state, self._arrived = state, time.monotonic()

    def send(self, request: Request[Any]) -> None:
        self._outbox.append(request)
        self.flush()

    def flush(self) -> None:
        """Send what is waiting. A refusal is raised, and voids the requests made after it."""
        while self._outbox:
            try:
                reply = self.connection.call(self._outbox[0])
            except Disconnected:
                return  # a move cites its `seq`, so sending it again cannot double it
            except Refused:
                self._outbox.clear()
                raise
            self._outbox.popleft()
            if isinstance(reply, Committed):
                self._committed = max(self._committed, reply.seq)
