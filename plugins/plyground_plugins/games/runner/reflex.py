"""Agents that react to the tiles before them, and remember nothing."""

from typing import Any

from plyground import Agent, Choice, Game, Thought, Turn
from plyground_plugins.games.runner.game import Runner
from plyground_plugins.games.runner.level import PLATFORM, ROWS, SOLID, THORNS, TILE
from plyground_plugins.games.runner.physics import FALLING, FIRM, HALF_WIDTH, SHOT_HEIGHT
from plyground_plugins.games.runner.sight import Sight, read_sight


class RunnerAgent(Agent):
    @classmethod
    def objection(cls, game: Game[Any]) -> str | None:
        return None if isinstance(game, Runner) else "it plays only Runner"


class AlwaysJump(RunnerAgent):
    """Runs right and jumps as high and as often as it can, without looking."""

    instant = True

    def choose(self, turn: Turn) -> str:
        run = read_sight(turn.view).runner
        return "right" if run.spent and run.vy >= 0 else "right+jump"


class Reflex(RunnerAgent):
    """Spots gaps, walls and enemies, and follows the first rule that applies."""

    instant = True

    def choose(self, turn: Turn) -> Choice:
        sight = read_sight(turn.view)
        rule, move = (_on_foot if sight.runner.footing == FIRM else _in_the_air)(sight)
        return Choice(move, Thought(rule=rule))


def _on_foot(sight: Sight) -> tuple[str, str]:
    run = sight.runner
    row, jump = run.y // TILE - 1, "right" if run.spent else "right+jump"
    for enemy in sight.enemies:
        if 0 < enemy.x - run.x < 4 * TILE and not _is_walled(sight, enemy.x, row):
            if -8 <= enemy.y - (run.y - SHOT_HEIGHT) <= 36:
                return "enemy ahead: shoot", "right+shoot" if run.facing < 0 else "shoot"
            if enemy.kind == "wasp" and enemy.beat[3] >= run.y:
                return "wasp ahead: wait for it to come down", "idle"
    if _is_walled(sight, run.x + HALF_WIDTH + TILE, row):
        return "wall ahead: jump", jump
    if sight.tile((run.x + HALF_WIDTH + run.vx) // TILE, row) == THORNS:
        return "thorns ahead: jump", jump
    if _landing(sight, run.x + run.vx, run.y) is None:
        return "gap ahead: jump", jump
    return "all clear: run", "right"


def _in_the_air(sight: Sight) -> tuple[str, str]:
    run = sight.runner
    if run.vy < 0:
        return "rising: hold the jump", "right+jump"
    if _can_land(sight, run.vx):
        return "ground ahead: run on", "right"
    if _landing(sight, run.x + run.vx * abs(run.vx) // 4, run.y) is not None:
        return "ground below and none ahead: brake", "left" if run.vx > 0 else "idle"
    return "nothing below: stretch the jump", "right+sprint"


def _is_walled(sight: Sight, x: int, row: int) -> bool:
    """Whether something solid stands between the runner and `x`."""
    columns = range(sight.runner.x // TILE, x // TILE + 1)
    return any(sight.tile(column, row) in SOLID for column in columns)


def _landing(sight: Sight, x: int, y: int) -> int | None:
    """The height of the floor under a point, unless there are thorns on it or there is none."""
    for row in range(-(-y // TILE), ROWS):
        if sight.tile(x // TILE, row) in SOLID + PLATFORM:
            return None if sight.tile(x // TILE, row - 1) in THORNS + SOLID else row * TILE
    return None


def _can_land(sight: Sight, vx: int) -> bool:
    """By the schoolbook's parabola, whether a fall at this speed ends on a floor."""
    run = sight.runner
    x, y, vy = run.x, run.y, run.vy
    while y < ROWS * TILE:
        x, vy = x + vx, vy + FALLING
        if (floor := _landing(sight, x, y)) is not None and y + vy >= floor:
            return True
        y += vy
    return False
