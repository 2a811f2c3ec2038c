"""What happens in one tick. `x` is the middle of a thing, and `y` its feet, counted downwards."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from msgspec import Struct

from plyground_plugins.games.runner.level import ROWS, TILE, Column, Level, cell

HALF_WIDTH, HEIGHT = 14, 40
ENEMY_HALF_WIDTH, ENEMY_HEIGHT = 16, 28
RUN, SPRINT, GRIP = 10, 16, 2
LEAP, BOUNCE, FASTEST_FALL = 26, 20, 32
#: Gravity on the way up with jump held, on the way up without, and on the way down.
SOARING, CUT_SHORT, FALLING = 2, 6, 4
#: The footing of a runner who stands. It lasts so many ticks past an edge, to forgive a late jump.
FIRM = 3
SHOT_SPEED, SHOT_TICKS, SHOT_HEIGHT = 32, 12, 18
#: Thorns fill the lower half of their tile, and spare a runner who only brushes them.
_THORN_HEIGHT, _THORN_REACH = 24, 6


class Keys(NamedTuple):
    #: -1 for left and 1 for right.
    heading: int
    sprint: bool
    jump: bool
    shoot: bool

    @property
    def move(self) -> str:
        names = "left" if self.heading < 0 else "right", "sprint", "jump", "shoot"
        return "+".join(name for name, held in zip(names, self, strict=True) if held) or "idle"


_EITHER = False, True
_EVERY = (Keys(*held[::-1]) for held in product(_EITHER, _EITHER, _EITHER, (0, -1, 1)))
MOVES = {keys.move: keys for keys in _EVERY if keys.heading or not keys.sprint}
IDLE = MOVES["idle"]


class Shot(Struct, frozen=True, gc=False):
    x: int
    y: int
    vx: int
    ticks: int


class Run(Struct, frozen=True, gc=False):
    """All that changes from tick to tick."""

    x: int
    y: int
    vx: int = 0
    vy: int = 0
    facing: int = 1
    footing: int = FIRM
    #: Jump has been held ever since the last leap, so it will not start another.
    spent: bool = False
    tick: int = 0
    shot: Shot | None = None
    #: The ids of the coins that were taken, and of the enemies that were beaten.
    taken: tuple[int, ...] = ()
    beaten: tuple[int, ...] = ()
    #: How it ended: `flag`, `gap`, `thorns`, `time`, `resigned` or the kind of an enemy.
    end: str | None = None


def step(level: Level, run: Run, keys: Keys) -> Run:
    columns, tick = level.columns, run.tick + 1
    heading, sprint, jump, shoot = keys
    facing = heading or run.facing
    x, vx = _across(columns, run, heading * (SPRINT if sprint else RUN))

    leaps = jump and run.footing > 0 and not run.spent
    vy = -LEAP if leaps else run.vy
    vy = min(FASTEST_FALL, vy + (FALLING if vy >= 0 else SOARING if jump else CUT_SHORT))
    one, other = columns[(x - HALF_WIDTH) // TILE], columns[(x + HALF_WIDTH - 1) // TILE]
    y, footing = run.y + vy, 0 if leaps or not run.footing else run.footing - 1
    if vy > 0:
        row = (y - 1) // TILE
        if row >= 0 and run.y <= row * TILE and (one.floor | other.floor) >> row & 1:
            y, vy, footing = row * TILE, 0, FIRM
    elif (row := (y - HEIGHT) // TILE) >= 0 and (one.solid | other.solid) >> row & 1:
        y, vy = (row + 1) * TILE + HEIGHT, 0

    shot, beaten = run.shot, run.beaten
    if shoot and not shot:
        shot = Shot(x, y - SHOT_HEIGHT, facing * SHOT_SPEED, SHOT_TICKS)
    if shot:
        shot, beaten = _fly(columns, shot, beaten, tick)

    end, taken = None, run.taken
    for enemy in columns[x // TILE].enemies:
        if enemy.id not in beaten:
            ex, ey = enemy.place(tick)
            if abs(ex - x) < HALF_WIDTH + ENEMY_HALF_WIDTH and -ENEMY_HEIGHT < y - ey < HEIGHT:
                if y > run.y and run.y <= ey - ENEMY_HEIGHT // 2 and enemy.kind != "hedgehog":
                    beaten, vy, footing = (*beaten, enemy.id), -BOUNCE, 0
                else:
                    end = enemy.kind
    if one.coins or other.coins:
        taken = _collect(columns, x, y, taken)
    if (one.thorns or other.thorns) and _is_pricked(columns, x, y):
        end = "thorns"
    if y - HEIGHT >= ROWS * TILE:
        end = "gap"
    elif x >= level.flag * TILE:
        end = "flag"
    spent = jump and (leaps or run.spent)
    return Run(x, y, vx, vy, facing, footing, spent, tick, shot, taken, beaten, end)


def _across(columns: Sequence[Column], run: Run, wanted: int) -> tuple[int, int]:
    """The new `x` and `vx`, as the speed nears the one wanted and walls allow."""
    vx = run.vx
    vx += GRIP if wanted > vx else -GRIP if wanted < vx else 0
    x = run.x + vx
    ahead = (x + HALF_WIDTH - 1 if vx > 0 else x - HALF_WIDTH) // TILE
    solid = columns[ahead].solid
    if vx and (solid < 0 or solid & _rows(run.y - HEIGHT, run.y)):
        return ahead * TILE - HALF_WIDTH if vx > 0 else (ahead + 1) * TILE + HALF_WIDTH, 0
    return x, vx


def _rows(top: int, bottom: int) -> int:
    """The mask of the rows that lie between two heights."""
    if bottom <= 0:
        return 0
    return (2 << (bottom - 1) // TILE) - (1 << top // TILE if top > 0 else 1)


def _fly(
    columns: Sequence[Column], shot: Shot, beaten: tuple[int, ...], tick: int
) -> tuple[Shot | None, tuple[int, ...]]:
    x, y = shot.x + shot.vx, shot.y
    column = columns[x // TILE]
    if not shot.ticks or column.solid < 0 or column.solid & _rows(y, y + 1):
        return None, beaten
    for enemy in column.enemies:
        ex, ey = enemy.place(tick)
        if enemy.id not in beaten and abs(ex - x) <= TILE // 2 and -8 <= ey - y <= ENEMY_HEIGHT + 8:
            return None, (*beaten, enemy.id)
    return Shot(x, y, shot.vx, shot.ticks - 1), beaten


def _collect(columns: Sequence[Column], x: int, y: int, taken: tuple[int, ...]) -> tuple[int, ...]:
    rows = _rows(y - HEIGHT, y)
    for at in (x - HALF_WIDTH) // TILE, (x + HALF_WIDTH - 1) // TILE:
        if touched := columns[at].coins & rows:
            coins = (cell(at, row) for row in range(ROWS) if touched >> row & 1)
            taken += tuple(coin for coin in coins if coin not in taken)
    return taken


def _is_pricked(columns: Sequence[Column], x: int, y: int) -> bool:
    thorns = columns[(x - _THORN_REACH) // TILE].thorns | columns[(x + _THORN_REACH) // TILE].thorns
    return bool(thorns & _rows(y - HEIGHT, y - _THORN_HEIGHT))
