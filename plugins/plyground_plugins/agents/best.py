"""An opponent for any game, at a strength to suit anyone."""

from contextlib import suppress
from typing import Any, NamedTuple

from plyground import Agent, BadInput, Choice, Game, Thought, Turn, load_agent, option
from plyground_plugins.agents.alphabeta import AlphaBeta
from plyground_plugins.agents.engine import Engine
from plyground_plugins.agents.greedy import Greedy
from plyground_plugins.agents.ismcts import Ismcts
from plyground_plugins.agents.program import NoProgram
from plyground_plugins.agents.search import DEFAULT_TIME
from plyground_plugins.agents.uniform import Uniform


class Level(NamedTuple):
    #: How far to look ahead, or None for as far as the time allows.
    depth: int | None
    #: The share of moves that are played at random.
    slips: float


LEVELS = {
    1: Level(depth=1, slips=0.6),
    2: Level(depth=2, slips=0.45),
    3: Level(depth=2, slips=0.2),
    4: Level(depth=2, slips=0.06),
    5: Level(depth=3, slips=0.03),
    6: Level(depth=4, slips=0.015),
    7: Level(depth=5, slips=0.005),
    8: Level(depth=None, slips=0.0),
}


class Best(Agent):
    """The strongest bundled agent for the game, or a gentler one at a lower level."""

    level: int = option(8, "From 1, which a child can beat, to full strength", least=1, most=8)
    time: float | None = option(None, "Seconds a move", least=0)

    def __post_init__(self) -> None:
        super().__post_init__()
        self._player: Agent | None = None
        self._slips = 0.0

    def prepare(self, game: Game[Any]) -> None:
        self._player_of(game)

    def choose(self, turn: Turn) -> str | Choice:
        player = self._player_of(turn.game)
        if self._slips and len(turn.legal) > 1 and turn.rng.random() < self._slips:
            note = f"a random move, as level {self.level} sometimes plays"
            return Choice(turn.rng.choice(turn.legal), Thought(note=note))
        return player.choose(turn)

    def close(self) -> None:
        if self._player is not None:
            self._player.close()
            self._player = None

    def _player_of(self, game: Game[Any]) -> Agent:
        if self._player is None:
            if spec := game.opponent(self.level):  # the game grades its own levels
                with suppress(NoProgram):  # an outside engine is used only where it is installed
                    self._player, self._slips = load_agent(spec, game), 0.0
            if self._player is None:
                level = LEVELS[self.level]
                self._player, self._slips = _general(game, level.depth), level.slips
            if self.time is not None and hasattr(self._player, "time"):
                self._player.time = self.time
        return self._player


def _general(game: Game[Any], depth: int | None) -> Agent:
    """The strongest agent that a game's traits allow."""
    if depth is None and not Engine.objection(game):
        with suppress(BadInput):  # a kernel may have more moves than the engine can hold
            return load_agent("engine", game)
    if not AlphaBeta.objection(game):
        return AlphaBeta(depth=depth, time=DEFAULT_TIME)
    if game.secret and not Ismcts.objection(game):
        return Ismcts(simulations=depth and 8 * 3**depth, time=DEFAULT_TIME)
    return Uniform() if Greedy.objection(game) else Greedy()
