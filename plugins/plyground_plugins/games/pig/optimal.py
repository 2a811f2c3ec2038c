"""Perfect two-player Pig, by value iteration."""

from functools import cache
from typing import TYPE_CHECKING, Any

from plyground import Agent, Candidate, Choice, Game, Thought, Turn
from plyground_plugins.games.pig.game import Pig
from plyground_plugins.games.pig.table import GOAL, HOLD, ROLL, Table

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_TOLERANCE = 1e-9


@cache
def winning_chances() -> "NDArray[np.float64]":
    """The mover's chance under best play, by [stake, own points, rival's points].

    Two ones in a row bring a position back, so no order of states solves the game in one pass.
    Instead each value is recomputed from the others until none changes.
    """
    import numpy as np

    chance = np.ones((GOAL + 6, GOAL, GOAL))  # stays 1 wherever holding reaches the goal
    while True:
        # The chance, by [own, rival's], of a player who has just handed over the die.
        waiting = 1 - chance[0].T
        for stake in reversed(range(GOAL)):
            short = GOAL - stake
            roll = (waiting[:short] + chance[stake + 2 : stake + 7, :short].sum(axis=0)) / 6
            # Holding nothing never helps, and allowing it would let the values swing for ever.
            chance[stake, :short] = np.maximum(roll, waiting[stake:]) if stake else roll
        if np.abs(1 - chance[0].T - waiting).max() < _TOLERANCE:
            return chance


def prospects(table: Table) -> dict[str, float]:
    """The mover's chance of winning after each legal move."""
    chance, stake = winning_chances(), table.stake
    own, rival = table.banked[table.turn], table.banked[1 - table.turn]
    if own + stake >= GOAL:
        return {HOLD: 1.0}
    roll = (1 - chance[0, rival, own] + chance[stake + 2 : stake + 7, own, rival].sum()) / 6
    return {ROLL: float(roll), HOLD: float(1 - chance[0, rival, own + stake])}


class Optimal(Agent):
    """Plays two-player Pig perfectly, and knows its chance of winning."""

    @classmethod
    def objection(cls, game: Game[Any]) -> str | None:
        return None if isinstance(game, Pig) and game.seats == 2 else "it knows only Pig for two"

    def prepare(self, game: Game[Any]) -> None:
        winning_chances()

    def choose(self, turn: Turn) -> Choice:
        chances = prospects(turn.state)
        ranked = sorted(chances, key=chances.__getitem__, reverse=True)
        thought = Thought(
            candidates=tuple(Candidate(move, note=f"wins {chances[move]:.2%}") for move in ranked),
            note="chance to win: " + ", ".join(f"{move} {chances[move]:.2%}" for move in ranked),
        )
        return Choice(ranked[0], thought)
