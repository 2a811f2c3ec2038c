"""Lays out courses: a character for each tile, from left to right."""

from random import Random

from plyground_plugins.games.runner.physics import GAP, GROUND

#: Tiles of level ground at each end.
RUN_UP = 8
#: A leap at full speed clears four tiles, and any stretch is long enough to land and leap again.
_GAPS, _STRETCHES = (2, 3), (4, 9)


def lay(length: int, rng: Random) -> str:
    """A course that can be finished."""
    course = GROUND * RUN_UP
    while len(course) + max(_GAPS) + RUN_UP <= length:
        course += GAP * rng.randint(*_GAPS) + GROUND * rng.randint(*_STRETCHES)
    return course.ljust(length, GROUND)[:length]
