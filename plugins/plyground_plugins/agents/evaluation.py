"""What a state is worth to a seat: known once the game is over, estimated until then."""

import inspect
import math
from collections.abc import Callable
from typing import Any, SupportsFloat

from plyground import WIN, Agent, BadInput, Game, option
from plyground._bundled import load_function

Evaluation = Callable[[Any, int], float]

#: No estimate reaches this, so a score beyond it is a forced win or loss.
DECISIVE = WIN / 2


class Evaluating(Agent):
    """An agent whose user may choose how it judges unfinished states."""

    eval: str | Evaluation | None = option(
        None, "One of the game's evaluations, or a Python file with evaluate(state, seat)"
    )

    def prepare(self, game: Game[Any]) -> None:
        self.evaluation(game)  # a bad name should fail before the match, not during it

    def evaluation(self, game: Game[Any]) -> Evaluation:
        if self.eval is None:
            return game.evaluate
        if callable(self.eval):
            return _checked(self.eval)
        if self.eval.endswith(".py"):
            return _checked(load_function(self.eval, "evaluate"))
        named = game.evaluations()
        if self.eval not in named:
            choices = " or ".join(filter(None, [", ".join(named), "a file such as ./myeval.py"]))
            raise BadInput(f"{game.title} has no evaluation {self.eval!r}; use {choices}")
        return named[self.eval]


def outcome(game: Game[Any], state: Any, seat: int, distance: int) -> float:
    """The worth of a finished game that lies `distance` moves ahead.

    A near win beats a far one, so a winner makes progress and a loser holds out.
    """
    rivals = list(game.scores(state))
    own = rivals.pop(seat)
    if not rivals or game.for_points:
        return own
    if own == max(rivals):
        return 0.0
    return WIN - distance if own > max(rivals) else distance - WIN


def _checked(evaluate: Evaluation) -> Evaluation:
    """Guard a user's function, whose mistakes would otherwise surface deep inside a search."""
    try:
        inspect.signature(evaluate).bind("state", "seat")
    except TypeError as error:
        raise BadInput(f"an evaluation must take (state, seat): {error}") from None
    ceiling = DECISIVE - 1

    def checked(state: Any, seat: int) -> float:
        value: object = evaluate(state, seat)
        if not isinstance(value, SupportsFloat) or math.isnan(value):
            raise BadInput(f"an evaluation must return a number, not {value!r}")
        return max(-ceiling, min(float(value), ceiling))

    return checked
