"""The rules of Runner."""

from collections.abc import Sequence
from random import Random
from typing import Any

from plyground import CHANCE, Action, OpenGame, Scene, option
from plyground_plugins.games.runner import drawing
from plyground_plugins.games.runner.course import lay
from plyground_plugins.games.runner.physics import TILE, Body, step
from plyground_plugins.games.runner.state import TICKS_A_SECOND, State

#: Each move, and the keys that are held for it.
KEYS = {
    "idle": (),
    "left": ("left",),
    "right": ("right",),
    "jump": ("space",),
    "left+jump": ("left", "space"),
    "right+jump": ("right", "space"),
}


class Runner(OpenGame[State]):
    """Run to the flag and jump the gaps, before time runs out.

    You score a point for each tile that you have come and, at the flag, one for each tick to spare.
    """

    seats = 1
    tick = 1 / TICKS_A_SECOND
    length: int = option(120, "Tiles in the course", least=20, most=600)

    def start(self) -> State:
        return State("", Body(2 * TILE + TILE // 2), ticks_left=self.length * TICKS_A_SECOND // 2)

    def movers(self, state: State) -> tuple[int, ...]:
        if not state.course:
            return (CHANCE,)
        return () if state.finished or state.fallen or not state.ticks_left else (0,)

    def moves(self, state: State, seat: int) -> Sequence[str]:
        return tuple(KEYS)

    def roll(self, state: State, rng: Random) -> str:
        return lay(self.length, rng)

    def play(self, state: State, seat: int, move: str) -> State:
        if seat == CHANCE:
            return State(move, state.body, state.ticks_left)
        held = move.split("+")
        body = step(state.course, state.body, ("right" in held) - ("left" in held), "jump" in held)
        return State(state.course, body, state.ticks_left - 1)

    def scores(self, state: State) -> Sequence[float]:
        return [state.tile + (state.ticks_left if state.finished else 0)]

    def won(self, state: State) -> bool:
        return state.finished

    def forfeit(self, state: State, seat: int) -> State:
        """Giving up is giving up the time that is left."""
        return State(state.course, state.body, ticks_left=0)

    def text(self, view: Any, legal: Sequence[str]) -> str:
        return drawing.text(self.sample(view))

    def scene(self, view: Any, legal: Sequence[str]) -> Scene:
        actions = tuple(Action(move, keys=KEYS[move]) for move in legal)
        return drawing.scene(self.sample(view), actions)
