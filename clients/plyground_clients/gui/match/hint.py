"""Advice from the strongest agent that is installed here."""

from collections.abc import Sequence
from threading import Event

from plyground import Announced, Choice, PlygroundError, Turn, load_agent, load_game
from plyground.agent import ask
from plyground.protocol import Played, State
from plyground.registry import plugins
from plyground_clients.gui.mailbox import Mailbox

_ADVISER = "best:time=1"


def is_installed(game: str) -> bool:
    return any(plugin.name == game for plugin in plugins("game"))


class Hint:
    """It thinks on a thread of its own. `choice` is None until it has an answer."""

    def __init__(self, mailbox: Mailbox, state: State, moves: Sequence[Played]) -> None:
        self.choice: Choice | None = None
        self.cancelled = Event()
        history = tuple(Announced(played.seat, played.move) for played in moves)

        def think() -> Choice:
            assert state.seat is not None
            game = load_game(state.game, state.options)
            turn = Turn(
                game, state.seat, state.view, state.legal, history, cancelled=self.cancelled
            )
            agent = load_agent(_ADVISER, game)
            try:
                return ask(agent, turn)
            finally:
                agent.close()

        def fail(error: PlygroundError) -> None:
            if not self.cancelled.is_set():
                self.cancelled.set()
                mailbox.complain(PlygroundError(f"there is no hint: {error}"))

        mailbox.work(think, self._keep, fail)

    def _keep(self, choice: Choice) -> None:
        self.choice = choice
