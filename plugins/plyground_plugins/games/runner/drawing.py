"""Runner as text and as a scene: a window that follows the runner."""

import re
from collections.abc import Iterator

from plyground import Action, Disc, Line, Polygon, Rect, Scene, Shape, Text
from plyground_plugins.games.runner.physics import GAP, GROUND, HALF_WIDTH, TILE
from plyground_plugins.games.runner.state import TICKS_A_SECOND, State

#: In tiles: the window, how far into it the runner is kept, and the ground's depth from the top.
_WIDTH, _HEIGHT, _LEAD, _HORIZON = 18, 9, 5, 6.5


def text(state: State) -> str:
    """Four characters to a tile, so that one is a tick at full speed."""
    first = int(_camera(state))
    tiles = state.course[first : first + _WIDTH].replace(GAP, " ")
    rows = [[" "] * 4 * _WIDTH for _ in range(4)]
    rows.append([mark for mark in tiles.ljust(_WIDTH) for _ in range(4)])
    if 0 <= (pole := 4 * (state.flag - first)) < 4 * _WIDTH:
        rows[2][pole], rows[3][pole] = "P", "|"
    rows[min(4, 3 - state.body.y // TILE)][4 * state.body.x // TILE - 4 * first] = "@"
    return "\n".join([_caption(state), *("".join(row).rstrip() for row in rows)])


def scene(state: State, actions: tuple[Action, ...]) -> Scene:
    shapes = (
        Rect(0, 0, _WIDTH, _HEIGHT, fill="sky"),
        *_clouds(_camera(state)),
        *_course(state, _camera(state)),
        *_runner(state, _camera(state)),
        Text(0.4, 0.6, _caption(state), 0.42, align="left"),
    )
    return Scene(_WIDTH, _HEIGHT, shapes, actions=actions)


def _camera(state: State) -> float:
    return max(0, min(state.body.x / TILE - _LEAD, len(state.course) - _WIDTH))


def _clouds(camera: float) -> Iterator[Shape]:
    """They drift by more slowly than the ground, and show the pace where that has no gap."""
    drift = camera / 3
    for cloud in range(int(drift / 5) - 1, int((drift + _WIDTH) / 5) + 1):
        x, y, length = 5 * cloud + 1 - drift, 1.4 + 0.7 * (cloud * 2 % 3), 2 + cloud % 2
        if -length < x < _WIDTH:
            yield Rect(x, y, length, 0.5, 0.25, fill="white", opacity=0.35, id=f"cloud{cloud}")


def _course(state: State, camera: float) -> Iterator[Shape]:
    for stretch in re.finditer(f"{GROUND}+", state.course):
        left, right = max(0, stretch.start() - camera), min(_WIDTH, stretch.end() - camera)
        if left < right:
            for depth, fill in (_HEIGHT - _HORIZON, "board-dark"), (0.3, "felt"):
                name = f"{fill}{stretch.start()}"
                yield Rect(left, _HORIZON, right - left, depth, fill=fill, id=name)
    if 0 < (x := state.flag - camera) < _WIDTH - 1:
        top = _HORIZON - 2.6
        yield Polygon(((x, top), (x + 1, top + 0.4), (x, top + 0.8)), fill="gold", id="flag")
        yield Line(((x, top), (x, _HORIZON)), "ink", 0.08, id="pole")


def _runner(state: State, camera: float) -> Iterator[Shape]:
    body, half = state.body, HALF_WIDTH / TILE
    x, feet = body.x / TILE - camera, _HORIZON - body.y / TILE
    if feet < _HEIGHT:
        yield Rect(x - half, feet - 0.9, 2 * half, 0.9, 0.2, fill="seat1", id="runner")
        for eye in (-0.1, 0.1):
            yield Disc(x + eye + body.vx / 120, feet - 0.63, 0.06, fill="black", id=f"eye{eye}")


def _caption(state: State) -> str:
    if not state.course:
        return "Get ready"
    time = f"{state.ticks_left / TICKS_A_SECOND:.1f} s"
    if state.finished:
        return f"At the flag, with {time} to spare"
    place = f"tile {state.tile} of {state.flag}"
    return f"Fell at {place}" if state.fallen else f"At {place}, {time} left"
