"""How the runner moves in one tick. Whole numbers only, so that every machine agrees.

Lengths are in 48ths of a tile. `x` is the runner's middle, and `y` the height of its feet.
"""

from msgspec import Struct

TILE = 48
HALF_WIDTH = 14
TOP_SPEED, GRIP = 12, 2
LEAP, GRAVITY = 28, 3
GROUND, GAP = "#", "_"


class Body(Struct, frozen=True):
    x: int
    y: int = 0
    vx: int = 0
    vy: int = 0


def step(course: str, body: Body, heading: int, jump: bool) -> Body:
    """`heading` is -1 for left, 1 for right, or 0 to slow down."""
    vx = body.vx + max(-GRIP, min(GRIP, heading * TOP_SPEED - body.vx))
    x = max(HALF_WIDTH, body.x + vx)
    if body.y < 0 and over_ground(course, x):  # against the wall of a gap
        x = body.x
    vy = (LEAP if jump and is_standing(course, body) else body.vy) - GRAVITY
    y = body.y + vy
    if y <= 0 and over_ground(course, x):
        y = vy = 0
    return Body(x, y, x - body.x, vy)


def is_standing(course: str, body: Body) -> bool:
    return body.y == 0 and over_ground(course, body.x)


def over_ground(course: str, x: int) -> bool:
    return GROUND in course[(x - HALF_WIDTH) // TILE : (x + HALF_WIDTH - 1) // TILE + 1]
