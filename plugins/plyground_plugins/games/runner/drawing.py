"""Runner as text and as a scene. Both are drawn from the window of tiles alone."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from plyground import Action, Disc, Line, Rect, Scene, Shape, Sprite, Text
from plyground_plugins.games.runner.art import ART, GRASS
from plyground_plugins.games.runner.level import (
    AIR,
    COIN,
    CYCLE,
    ENEMIES,
    FLAG,
    GROUND,
    PLATFORM,
    ROWS,
    START,
    THORNS,
    TICKS_A_SECOND,
    TILE,
    WALL,
    find,
)
from plyground_plugins.games.runner.physics import FIRM, HEIGHT, Run
from plyground_plugins.games.runner.sight import WINDOW, Sight

#: The picture is narrower than the window, so that nothing is seen to come and go.
_WIDTH, _HEIGHT, _LEAD = 20 * TILE, ROWS * TILE, 13 * TILE // 2
_SPRITES = {WALL: "wall", PLATFORM: "platform", THORNS: "thorns", FLAG: "flag"}
_MARKS = {kind: mark for mark, kind in ENEMIES.items()}
_ENDINGS = {
    "flag": "At the flag!",
    "gap": "Fell into a gap",
    "thorns": "Caught in the thorns",
    "time": "Out of time",
    "resigned": "Gave up",
    **{kind: f"Caught by a {kind}" for kind in ENEMIES.values()},
}
#: Stars have the colour of the light theme's sky, so they come out only in the dark one.
_STARS = tuple(
    Disc(40 + 97 * n, 70 + n * n * 53 % 170, 2, fill="#cfe6f5", id=f"*{n}") for n in range(9)
)
_SKY: tuple[Shape, ...] = (
    Rect(0, 0, _WIDTH, _HEIGHT, fill="sky", id="sky"),
    *_STARS,
    Disc(790, 130, 34, fill="#fff0b3", id="sun"),
)


def text(sight: Sight) -> str:
    """Three characters to a tile, so that one is a tick at a sprint."""
    run, wide = sight.runner, {COIN: " o ", FLAG: " F ", AIR: "   "}
    rows = [list("".join(wide.get(mark, 3 * mark) for mark in line)) for line in sight.tiles]
    things = [(each.x, each.y - 1, _MARKS[each.kind]) for each in sight.enemies]
    things += [(run.shot.x, run.shot.y, "-")] if run.shot else []
    for x, y, mark in *things, (run.x, run.y - HEIGHT // 2, START):
        if 0 <= (at := 3 * x // TILE - 3 * sight.left) < 3 * WINDOW:
            rows[max(0, min(y // TILE, ROWS - 1))][at] = mark
    facts = [
        _title(sight),
        f"tile {run.x // TILE} of {sight.flag}",
        f"coins {len(run.taken)}",
        f"{sight.ticks_left / TICKS_A_SECOND:.1f} s left",
    ]
    heading = ", ".join(facts) + (f". {_ENDINGS[run.end]}" if run.end else "")
    return "\n".join([heading, *("".join(row).rstrip() for row in rows)])


def scene(sight: Sight, actions: tuple[Action, ...]) -> Scene:
    left = sight.left * TILE
    camera = max(left, min(sight.runner.x - _LEAD, left + WINDOW * TILE - _WIDTH))
    shapes = (*_world(sight, camera), *_panel(sight))
    return Scene(_WIDTH, _HEIGHT, shapes, actions=actions, art=_art(shapes), origin=(camera, 0))


def empty_scene() -> Scene:
    return Scene(_WIDTH, _HEIGHT, _SKY)


def cover(sight: Sight) -> Scene:
    """The first columns of a level, without the panel."""
    shapes = tuple(_world(sight, 0))
    return Scene(_HEIGHT, _HEIGHT, shapes, art=_art(shapes))


def _art(shapes: tuple[Shape, ...]) -> dict[str, Any]:
    return {shape.art: ART[shape.art] for shape in shapes if isinstance(shape, Sprite)}


def _world(sight: Sight, camera: int) -> Iterator[Shape]:
    yield from _SKY
    yield from _distance(camera)
    yield from _ground(sight, camera)
    sprites = _SPRITES | {COIN: f"coin{sight.runner.tick // 4 % 4}"}
    for mark, art in sprites.items():
        for column, row in find(sight.tiles, mark):
            if -2 * TILE < (x := (sight.left + column) * TILE - camera) < _WIDTH + TILE:
                yield Sprite(x + TILE // 2, (row + 1) * TILE, art)
    yield from _creatures(sight, camera)


def _distance(camera: int) -> Iterator[Shape]:
    """The further off a thing is, the more slowly it goes by."""
    for art, slowness, apart, y, spread, opacity in (
        ("peak", 8, 430, _HEIGHT, 90, 0.4),
        ("cloud", 5, 370, 120, 110, 0.45),
        ("pine", 2, 210, _HEIGHT, 50, 0.45),
    ):
        drift = camera // slowness
        for n in range(drift // apart, (drift + _WIDTH) // apart + 2):
            x = n * apart - n * n * 37 % (apart // 3) - drift
            yield Sprite(x, y + n * n * 61 % spread, art, opacity=opacity, id=f"{art}{n}")


def _ground(sight: Sight, camera: int) -> Iterator[Shape]:
    """Columns that are alike make one block, of a width that any renderer can keep whole."""
    outlines = [re.sub(f"[^{GROUND}]", AIR, "".join(c)) for c in zip(*sight.tiles, strict=True)]
    grass: list[Shape] = []
    for (outline, _), alike in groupby(
        range(sight.left, sight.left + WINDOW), lambda at: (outlines[at - sight.left], at // 16)
    ):
        columns = list(alike)
        x, width = columns[0] * TILE - camera, len(columns) * TILE
        for block in re.finditer(f"{GROUND}+", outline):
            top = block.start() * TILE
            yield Rect(x, top, width + 1, len(block[0]) * TILE, fill="board-dark")
            grass.append(Rect(x - 3, top, width + 7, 13, 4, fill=GRASS))
            for at in columns:
                middle = at * TILE + TILE // 2 - camera
                if at % 3 == 0 and len(block[0]) > 1:
                    yield Sprite(middle, top + TILE + at * 7 % 24, "pebbles")
                if at % 5 == 1 and sight.tile(at, block.start() - 1) == AIR:
                    yield Sprite(middle, top, "flower")
    yield from grass


def _creatures(sight: Sight, camera: int) -> Iterator[Shape]:
    run = sight.runner
    for each in sight.enemies:
        is_leftward = each.kind == "wasp" or (run.tick + each.phase) % CYCLE >= CYCLE // 2
        art = f"{each.kind}{run.tick // 3 % 2}{'<' * is_leftward}"
        yield Sprite(each.x - camera, each.y, art, id=f"enemy{each.id}")
    if shot := run.shot:
        yield Sprite(shot.x - camera, shot.y, "shot", id=f"shot{run.tick + shot.ticks}")
    yield Sprite(run.x - camera, run.y, _pose(run) + "<" * (run.facing < 0), id="runner")


def _pose(run: Run) -> str:
    if run.end in ("thorns", *_MARKS):
        return "fox-hurt"
    if run.footing < FIRM:
        return "fox-leaping"
    return f"fox{run.x // 32 % 2}" if run.vx else "fox"


def _panel(sight: Sight) -> Iterator[Shape]:
    run, seconds = sight.runner, -(-sight.ticks_left // TICKS_A_SECOND)
    come = 380 + 300 * min(run.x, sight.flag * TILE) // (sight.flag * TILE)
    yield Rect(12, 10, _WIDTH - 24, 36, 18, fill="surface", opacity=0.8, id="panel")
    yield Text(32, 28, _title(sight), 18, align="left", bold=True, id="title")
    yield Line(((380, 28), (680, 28)), "line", 6, id="way")
    yield Disc(come, 28, 7, fill="seat1", id="come")
    yield Disc(770, 28, 9, fill="gold", id="coin")
    yield Text(786, 28, str(len(run.taken)), 18, align="left", bold=True, id="coins")
    ink = "bad" if seconds <= 10 else "ink"
    yield Text(_WIDTH - 32, 28, f"{seconds} s", 18, ink, align="right", bold=True, id="time")
    if run.end:
        yield Rect(300, 84, 360, 60, 30, fill="surface", opacity=0.9, id="banner")
        ink = "good" if run.end == "flag" else "ink"
        yield Text(_WIDTH // 2, 114, _ENDINGS[run.end], 26, ink, bold=True, id="ending")


def _title(sight: Sight) -> str:
    return f"Level {sight.layout}" if isinstance(sight.layout, int) else "Own level"
