"""What is left to do before passing, judged by who ends up with each point in a few playouts."""

from typing import Any

from plyground.kernel import UNSETTLED, entry
from plyground_plugins.games.go.kernel.chains import load, sides
from plyground_plugins.games.go.kernel.layout import (
    BOTH,
    EMPTY,
    at,
    copy,
    merged,
    new_board,
    new_numbers,
)
from plyground_plugins.games.go.kernel.playouts import play_out, sensible, survey_board
from plyground_plugins.games.go.kernel.rules import survey_state

_PLAYOUTS = 64
#: A point is settled once a colour gets it in this many more playouts than the other does.
_SETTLED = 40


@merged
def _forecast(b: Any, moves: Any, prospects: Any) -> None:
    """For each point, the playouts in which the mover got it, less those in which the rival did."""
    trial, owners, colour = new_board(), new_numbers(), b.mover
    for point in range(b.points):
        prospects[point] = 0
    for _ in range(_PLAYOUTS):
        copy(trial, b, b.points)
        trial.passes = 0
        play_out(trial, moves, 2 * b.points)
        survey_board(trial, owners)
        b.random = trial.random
        for point in range(b.points):
            prospects[point] += (owners[point] == colour) - (owners[point] == BOTH - colour)


@entry(UNSETTLED)
def unsettled(state: Any, random: Any, out: Any) -> int:
    """The points in dispute, and those beside the rival's stones that are not surely the rival's.

    Where dead stones cannot be approached at once, any sensible move will do.
    """
    b, prospects, owners, count = new_board(), new_numbers(), new_numbers(), 0
    load(b, state)
    b.random, rival, any_dead = random, BOTH - b.mover, False
    _forecast(b, out, prospects)
    survey_state(state, owners)
    for point in range(b.points):
        any_dead |= at(b, point).colour == rival and prospects[point] > _SETTLED
    for roundabout in range(1 + any_dead):
        for point in range(b.points):
            if at(b, point).colour != EMPTY or prospects[point] < -_SETTLED:
                continue
            urgent = prospects[point] <= _SETTLED and owners[point] != b.mover
            for side in sides(b, point):
                urgent |= at(b, side).colour == rival
            if (urgent or roundabout) and sensible(b, point) == point:
                out[count] = point
                count += 1
        if count:
            break
    return count
