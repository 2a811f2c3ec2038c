"""Sends one person's moves, each once the one before it is answered."""

from collections import deque
from collections.abc import Callable

from plyground import PlygroundError, Refused
from plyground.protocol import Committed, Move, State
from plyground_clients.gui.link import Link

_REFUSALS = {
    "stale": "Too late: the position had changed.",
    "over": "Too late: the match is over.",
    "illegal": "That move is not legal here.",
}


class Hand:
    """A move cites its state, so it can be sent until it is answered without counting twice."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._waiting: deque[tuple[str, State, Callable[[str], object]]] = deque()
        #: Of the state that the latest move led to. A move that is typed ahead answers that.
        self._seq = 0

    def is_answered(self, state: State) -> bool:
        """Whether a state shows every move that has been played."""
        return not self._waiting and state.seq >= self._seq

    def play(self, move: str, state: State, refused: Callable[[str], object]) -> None:
        self._waiting.append((move, state, refused))
        if len(self._waiting) == 1:
            self._send()

    def _send(self) -> None:
        move, state, _ = self._waiting[0]
        # Only writing means the same in a later state. A second click elsewhere must be stale.
        seq = max(state.seq, self._seq) if state.scene and state.scene.pad else state.seq
        request = Move(state.match, seq, move)
        self._link.send(request, self._answered, self._failed, patient=True)

    def _answered(self, reply: Committed) -> None:
        self._seq = reply.seq
        self._waiting.popleft()
        if self._waiting:
            self._send()

    def _failed(self, error: PlygroundError) -> None:
        refused, code = self._waiting[0][2], error.code if isinstance(error, Refused) else ""
        self._waiting.clear()
        refused(_REFUSALS.get(code) or f"The move was not played: {error}.")
