"""The rules of Pig."""

from collections.abc import Mapping, Sequence
from typing import Any

from plyground import CHANCE, OpenGame, Scene, option
from plyground_plugins.games.pig import drawing
from plyground_plugins.games.pig.estimate import chance_to_win
from plyground_plugins.games.pig.table import FACES, GOAL, HOLD, ROLL, Table

_ODDS = dict.fromkeys(FACES, 1 / 6)
#: The stakes at which the gentler levels hold. On average, 20 gains the most.
_HOLD_AT = {1: 2, 2: 5, 3: 7, 4: 10, 5: 14, 6: 20}


class Pig(OpenGame[Table]):
    """Roll the die as often as you dare, then hold to bank what you rolled.

    A one loses the points of that turn and passes the die on. The first to bank 100 wins.
    """

    seats: int = option(2, "Number of players", least=2, most=6)

    def start(self) -> Table:
        return Table(banked=(0,) * self.seats)

    def movers(self, state: Table) -> tuple[int, ...]:
        if state.over:
            return ()
        return (CHANCE,) if state.rolling else (state.turn,)

    def moves(self, state: Table, seat: int) -> Sequence[str]:
        return (HOLD,) if state.banked[seat] + state.stake >= GOAL else (ROLL, HOLD)

    def odds(self, state: Table) -> Mapping[str, float]:
        return _ODDS

    def play(self, state: Table, seat: int, move: str) -> Table:
        if seat == CHANCE:
            return state.rolled(int(move))
        return state._replace(rolling=True) if move == ROLL else state.held()

    def forfeit(self, state: Table, seat: int) -> Table | None:
        if self.seats == 2:
            return None
        table = state.passed() if seat == state.turn else state
        return table._replace(out=(*state.out, seat))

    def scores(self, state: Table) -> Sequence[float]:
        """Banked points. Leavers score below zero, and the first to leave scores least."""
        scores = list(state.banked)
        for place, seat in enumerate(reversed(state.out), start=1):
            scores[seat] = -place
        return scores

    def evaluate(self, state: Table, seat: int) -> float:
        """The chance of winning, stretched over the whole scale so that averages of it are fair."""
        return 10_000 * (2 * chance_to_win(state, seat) - 1)

    def winning_chance(self, score: float) -> float:
        return (1 + score / 10_000) / 2

    def opponent(self, level: int) -> str:
        if level in _HOLD_AT:
            return f"holder:at={_HOLD_AT[level]}"
        if level == 7:
            return "expectimax:depth=3"
        return "optimal" if self.seats == 2 else "expectimax:time=0.2"

    def text(self, view: Any, legal: Sequence[str]) -> str:
        return drawing.text(self.sample(view), self.sides)

    def scene(self, view: Any, legal: Sequence[str]) -> Scene:
        return drawing.scene(self.sample(view), self.sides, legal)
