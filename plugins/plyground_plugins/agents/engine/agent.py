"""The `engine` agent. It imports Numba only once it is prepared for a game."""

from typing import TYPE_CHECKING, Any

from plyground import Agent, Choice, Game, Turn, option
from plyground._bundled import quirks
from plyground_plugins.agents.search import MAX_DEPTH

if TYPE_CHECKING:
    from plyground_plugins.agents.engine.player import Player


class Engine(Agent):
    """Alpha-beta search at native speed, for any game with a kernel."""

    time: float | None = option(None, "Seconds a move; 1 if nothing else limits it", least=0)
    depth: int | None = option(None, "Plies to search", least=1, most=MAX_DEPTH)
    nodes: int | None = option(None, "Positions to search", least=1)
    threads: int = option(1, "Threads to search on", least=1, most=64)
    eval: str | None = option(None, "One of the kernel's evaluations; by default its first")
    noise: float = option(
        0.0, "A random head start for each move, in the game's unit", least=0, most=1000
    )
    hash: int = option(16, "Megabytes for the transposition table", least=1, most=8192)
    probcut: float | None = option(None, "ProbCut's margin; 0 turns it off", least=0, most=1000)
    reductions: bool | None = option(None, "Whether late moves are searched less deeply")
    exact: bool = option(True, "Whether to use endgame tables and solvers")

    def __post_init__(self) -> None:
        super().__post_init__()
        self._player: Player | None = None

    @classmethod
    def objection(cls, game: Game[Any]) -> str | None:
        if not quirks(game).suits_engine:
            return "alpha-beta is no use without a good evaluation; try mcts"
        return None if game.supplies("kernel") else "it needs a game with a kernel"

    def prepare(self, game: Game[Any]) -> None:
        self._player_for(game)

    def choose(self, turn: Turn) -> Choice:
        return self._player_for(turn.game).choose(turn)

    def close(self) -> None:
        if self._player:
            self._player.close()
        self._player = None

    def _player_for(self, game: Game[Any]) -> "Player":
        from plyground_plugins.agents.engine.player import Player

        if self._player is None or self._player.game != game:
            self.close()
            self._player = Player(self, game)
        return self._player
