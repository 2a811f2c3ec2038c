"""Advice from the strongest agent that is installed here."""

import time
from collections.abc import Sequence
from threading import Event

from plyground import Announced, Choice, PlygroundError, Turn, load_game
from plyground.agent import ask
from plyground.notation import rewrites
from plyground.protocol import Played, State
from plyground.registry import usable
from plyground_clients.bot.seat import Load
from plyground_clients.gui.mailbox import Mailbox

_ADVISER = "best:time=1"
#: An adviser that is not ready after this many seconds is compiling, or solving its game.
_SLOW = 2.0


def is_installed(game: str) -> bool:
    """Whether its rules are on this machine, so that a bot can think here."""
    return usable("game", game)


class Hint:
    """It thinks in the background. `choice` is None until it has an answer."""

    def __init__(self, mailbox: Mailbox, load: Load, state: State, moves: Sequence[Played]) -> None:
        self.choice: Choice | None = None
        self.cancelled = Event()
        self.written = ""
        self._asked_at, self._is_prepared = time.monotonic(), False
        history = tuple(Announced(played.seat, played.move) for played in moves)

        def think() -> tuple[Choice, str]:
            assert state.seat is not None
            game = load_game(state.game, state.options)
            turn = Turn(
                game, state.seat, state.view, state.legal, history, cancelled=self.cancelled
            )
            agent = load(_ADVISER, game)
            self._is_prepared = True
            try:
                choice = ask(agent, turn)
            finally:
                agent.close()
            if not rewrites(game):
                return choice, choice.move
            return choice, game.write_move(turn.state, choice.move)

        def fail(error: PlygroundError) -> None:
            if not self.cancelled.is_set():
                self.cancelled.set()
                mailbox.complain(PlygroundError(f"there is no hint: {error}"))

        mailbox.work(think, self._keep, fail)

    @property
    def note(self) -> str:
        """The advice, or why there is none yet."""
        if self.choice:
            return f"Hint: {self.written}"
        if self._is_prepared or time.monotonic() < self._asked_at + _SLOW:
            return "Thinking…"
        return "Preparing hints. The first time, it can take a minute."

    def _keep(self, advice: tuple[Choice, str]) -> None:
        self.choice, self.written = advice
