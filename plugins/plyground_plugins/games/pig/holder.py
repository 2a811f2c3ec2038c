"""The classic rule of thumb for Pig."""

from typing import Any

from plyground import Agent, Choice, Game, Thought, Turn, option
from plyground_plugins.games.pig.game import Pig
from plyground_plugins.games.pig.table import GOAL, HOLD, ROLL


class Holder(Agent):
    """Plays Pig by rolling until a fixed number of points is at stake."""

    at: int = option(20, "The stake at which to hold", least=1, most=GOAL)

    @classmethod
    def objection(cls, game: Game[Any]) -> str | None:
        return None if isinstance(game, Pig) else "it knows only Pig"

    def choose(self, turn: Turn) -> Choice:
        if ROLL not in turn.legal:
            return Choice(HOLD, Thought(rule="hold to win"))
        return Choice(
            ROLL if turn.state.stake < self.at else HOLD, Thought(rule=f"hold at {self.at}")
        )
