"""The rules of Runner."""

from collections.abc import Sequence
from random import Random
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from plyground import CHANCE, Action, OpenGame, Scene, option
from plyground_plugins.games.runner import drawing
from plyground_plugins.games.runner.level import (
    NARROWEST,
    ROWS,
    TICKS_A_SECOND,
    TILE,
    WIDEST,
    Level,
)
from plyground_plugins.games.runner.physics import MOVES, Run, step
from plyground_plugins.games.runner.reading import read_level, unpacked
from plyground_plugins.games.runner.seeded import LOWEST, START_COLUMN, seeded_level
from plyground_plugins.games.runner.sight import look, read_sight

_LEVELS = 999_999
_KEYS = {"left": "left", "right": "right", "sprint": "shift", "jump": "space", "shoot": "x"}
_LEGAL = tuple(MOVES)
_ACTIONS = {
    move: Action(move, keys=tuple(_KEYS[word] for word in move.split("+") if word in _KEYS))
    for move in MOVES
}
_COVER = """
........oo..........
.............w......
......====..........
..................F.
.@..............####
####...%..b.....####
####..########..####
####..########..####
"""


class State(NamedTuple):
    #: None until chance has drawn it.
    level: Level | None
    run: Run


def _standing(column: int, row: int) -> Run:
    return Run(column * TILE + TILE // 2, (row + 1) * TILE)


class Runner(OpenGame[State]):
    """Reach the flag before time runs out. Left and Right run, Shift sprints, X shoots, and Space
    jumps: hold it to jump higher.

    A gap, thorns or an enemy's touch ends the run. Shoot any enemy, or land on a beetle or a wasp,
    but never on a hedgehog.

    You score 1 for each tile that you have come and 24 for each coin. At the flag, each second to
    spare adds 24. A level's number gives everyone the same level, with a score table of its own.
    """

    seats = 1
    tick = 1 / TICKS_A_SECOND
    level: Literal["easy", "medium", "hard"] = option("medium", "How hard the obstacles are")
    number: int = option(0, "The level's number, or 0 for one by chance", least=0, most=_LEVELS)
    length: int = option(160, "Tiles in the level", least=NARROWEST, most=WIDEST)

    def start(self) -> State:
        return State(None, _standing(START_COLUMN, ROWS - LOWEST - 1))

    def movers(self, state: State) -> tuple[int, ...]:
        if state.run.end:
            return ()
        return (CHANCE,) if state.level is None else (0,)

    def moves(self, state: State, seat: int) -> Sequence[str]:
        return _LEGAL

    def roll(self, state: State, rng: Random) -> str:
        return f"level {self.number or rng.randint(1, _LEVELS)}"

    def play(self, state: State, seat: int, move: str) -> State:
        if state.level is None:
            return State(self._level(int(move.removeprefix("level "))), state.run)
        run = step(state.level, state.run, MOVES[move])
        if run.tick >= state.level.ticks and not run.end:
            run = replace(run, end="time")
        return State(state.level, run)

    def scores(self, state: State) -> Sequence[float]:
        level, run = state
        spare = level.ticks - run.tick if level and self.won(state) else 0
        return [run.x // TILE + TICKS_A_SECOND * len(run.taken) + spare]

    def won(self, state: State) -> bool:
        return state.run.end == "flag"

    def forfeit(self, state: State, seat: int) -> State:
        return State(state.level, replace(state.run, end="resigned"))

    def view(self, state: State, seat: int | None) -> Any:
        return {} if state.level is None else look(state.level, state.run)

    def sample(self, view: Any, rng: Random | None = None) -> State:
        if not view:
            return self.start()
        sight = read_sight(view)
        return State(self._level(sight.layout), sight.runner)

    def evaluate(self, state: State, seat: int) -> float:
        return state.run.x / TILE + len(state.run.taken)

    def opponent(self, level: int) -> str:
        if level < 6:
            return "always-jump" if level < 3 else "reflex"
        return "astar" if level == 8 else "astar:sprint=false"

    def read_position(self, text: str) -> State:
        level, column, row = read_level(text)
        return State(level, _standing(column, row))

    def text(self, view: Any, legal: Sequence[str]) -> str:
        return drawing.text(read_sight(view)) if view else "Get ready"

    def scene(self, view: Any, legal: Sequence[str]) -> Scene:
        if not view:
            return drawing.empty_scene()
        return drawing.scene(read_sight(view), tuple(_ACTIONS[move] for move in legal))

    def cover(self) -> Scene:
        state = self.read_position(_COVER)
        for move in ["right"] * 9 + ["right+jump"] * 7:
            state = self.play(state, 0, move)
        return drawing.cover(read_sight(self.view(state, 0)))

    def _level(self, name: int | str) -> Level:
        if isinstance(name, str):
            return unpacked(name)
        return seeded_level(name, self.level, self.length)
