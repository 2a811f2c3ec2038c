"""The view: a window of tiles around the runner, and what moves in it."""

from typing import Any

import msgspec
from msgspec import Struct

from plyground_plugins.games.runner.level import (
    AIR,
    NARROWEST,
    ROWS,
    TILE,
    Enemy,
    Level,
    columns_of,
)
from plyground_plugins.games.runner.physics import Run

#: In columns: the window, and how much of it is behind the runner, away from the level's ends.
WINDOW, _BEHIND = NARROWEST, 8


class Sighted(Struct, frozen=True):
    """An enemy: where it is now, and its beat."""

    id: int
    kind: str
    x: int
    y: int
    beat: tuple[int, int, int, int]
    phase: int

    @property
    def enemy(self) -> Enemy:
        return Enemy(self.id, self.kind, *self.beat, self.phase)


class Sight(Struct, frozen=True):
    #: The column at which the `tiles` begin.
    left: int
    tiles: tuple[str, ...]
    enemies: tuple[Sighted, ...]
    runner: Run
    flag: int
    ticks_left: int
    #: The level's name, by which a client with the plugin plays ahead of the server.
    layout: int | str

    def tile(self, column: int, row: int) -> str:
        """Air, for all that is out of sight."""
        is_seen = 0 <= row < ROWS and 0 <= column - self.left < WINDOW
        return self.tiles[row][column - self.left] if is_seen else AIR

    def surroundings(self) -> Level:
        """A level of only what is in the window, walled in."""
        enemies = tuple(each.enemy for each in self.enemies)
        return Level("", self.tiles, enemies, self.flag, columns_of(self.tiles, enemies, self.left))


def look(level: Level, run: Run) -> dict[str, Any]:
    left = max(0, min(run.x // TILE - _BEHIND, level.width - WINDOW))
    tiles = [row[left : left + WINDOW] for row in level.rows]
    for coin in run.taken:
        if 0 <= (at := coin // ROWS - left) < WINDOW:
            line = tiles[coin % ROWS]
            tiles[coin % ROWS] = line[:at] + AIR + line[at + 1 :]
    enemies = tuple(
        Sighted(each.id, each.kind, *each.place(run.tick), each[2:6], each.phase)
        for each in level.enemies
        if left - 1 <= each.x1 // TILE
        and each.x0 // TILE <= left + WINDOW
        and each.id not in run.beaten
    )
    sight = Sight(left, tuple(tiles), enemies, run, level.flag, level.ticks - run.tick, level.name)
    view: dict[str, Any] = msgspec.to_builtins(sight)
    return view


def read_sight(view: Any) -> Sight:
    return msgspec.convert(view, Sight)
