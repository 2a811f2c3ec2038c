"""Questions about liberties, which playouts and priors both ask of a board."""

from typing import Any, Final

from numba import int64

from plyground_plugins.games.go.kernel.chains import chains_beside, pair, play, sides
from plyground_plugins.games.go.kernel.layout import BOTH, EMPTY, at, copy, new_board, on_board
from plyground_plugins.games.go.kernel.shapes import OPEN_SIDES, TRAITS

#: Liberties are counted no further than this.
MANY: Final = 3
#: No larger sacrifice can leave a group with one eye.
_LARGEST_NAKADE = 6


@on_board(1, inline=True)
def traits(b: Any, point: int) -> Any:
    return int64(TRAITS[at(b, point).pattern])


@on_board(2)
def liberties_after(b: Any, point: int, colour: int) -> Any:
    """How many liberties a stone's chain would have, up to `MANY`, and one of them.

    Only suicide gives 0. A capture counts for no more than two of the points that it clears.
    """
    first = second = 0
    for side in sides(b, point):
        there, one, other = at(b, side), 0, 0
        chain = at(b, there.chain)
        if there.colour == EMPTY:
            one = side
        elif there.colour == colour:
            if chain.liberties > MANY:
                return MANY, first
            if chain.liberties == MANY:
                one, other = pair(chain.sum - point, chain.squares - point * point)
            else:
                one = chain.sum - point
        elif chain.liberties == 1:
            one, other = side, there.next
        for liberty in one, other:
            if (liberty != 0) & (liberty != first) & (liberty != second):
                if second:
                    return MANY, first
                first, second = liberty, first
    return int(first != 0) + int(second != 0), first


@on_board(2, inline=True)
def room(b: Any, point: int, colour: int) -> Any:
    """The liberties that a move would leave its chain with; 0 if it is not legal."""
    if traits(b, point) & OPEN_SIDES >= MANY:
        return MANY
    return 0 if point == b.ko else liberties_after(b, point, colour)[0]


@on_board(1, inline=True)
def is_safe(b: Any, point: int) -> Any:
    """Whether the mover may play on an empty point, and would not then be in atari."""
    return traits(b, point) & OPEN_SIDES > 1 or room(b, point, b.mover) > 1


@on_board(1)
def counter_capture(b: Any, head: int) -> int:
    """A move that saves one of the mover's chains by capturing a neighbour, or 0."""
    stone, best = head, 0
    for _ in range(at(b, head).stones):
        for side in sides(b, stone):
            chain = at(b, at(b, side).chain)
            takes = (chain.liberties == 1) & (chain.colour != b.mover) & (chain.sum != b.ko)
            if takes and chain.stones > at(b, best).stones:
                best = at(b, side).chain
        stone = at(b, stone).next
    return at(b, best).sum if best else 0


@on_board(2)
def _ways_on(b: Any, liberty: int, colour: int) -> int:
    """How promising one of a chain's two liberties is: most of all if friends are waiting there."""
    empty = traits(b, liberty) & OPEN_SIDES
    return MANY + 1 if empty < 2 and room(b, liberty, colour) == MANY else int(empty)


@on_board(2)
def is_laddered(board: Any, stone: int, move: int) -> bool:
    """Whether a chain dies in a ladder after a move, be that its escape or an atari on it.

    The attacker always blocks the roomier way out, so there is only one line to read.
    """
    b, colour = new_board(), at(board, stone).colour
    copy(b, board, board.points)
    for _ in range(b.points):
        play(b, move)
        head = at(b, stone).chain
        chain = at(b, head)
        if b.mover == colour:
            if chain.liberties > 1 or counter_capture(b, head):
                return False
            move = chain.sum
            liberties = room(b, move, colour)
            if liberties != 2:
                return bool(liberties < 2)
        elif chain.liberties != 2:
            return bool(chain.liberties < 2)
        else:
            move, other = pair(chain.sum, chain.squares)
            here, there = _ways_on(b, move, colour), _ways_on(b, other, colour)
            if there > here or (there == here and not is_safe(b, move)):
                move = other
            if not room(b, move, BOTH - colour):
                return False
    return False


@on_board(1)
def is_sacrifice(b: Any, point: int) -> bool:
    """Whether a move into atari may be worth its stones: their shape would leave just one eye."""
    colour, stones, hub = b.mover, 1, 0
    for side in sides(b, point):
        hub += at(b, side).colour == colour
    links = hub
    for head in chains_beside(b, point):
        stone, count = head, at(b, head).stones * (at(b, head).colour == colour)
        stones += count
        if stones > _LARGEST_NAKADE:
            return False
        for _ in range(count):
            friends = 0
            for side in sides(b, stone):
                friends += (at(b, side).colour == colour) | (side == point)
            stone, links, hub = at(b, stone).next, links + friends, max(hub, friends)
    has_square = links >= 2 * stones
    return bool(hub + has_square >= stones - 1)


@on_board(1)
def vital_point(b: Any, point: int) -> int:
    """The centre of a small eye space of the rival's that an empty point is in, or 0.

    That is three to five points, of which one touches all the others.
    """
    centre, arms = point, 0
    if traits(b, point) & OPEN_SIDES == 1:
        for side in sides(b, point):
            centre = side if at(b, side).colour == EMPTY else centre
    for side in sides(b, centre):
        if at(b, side).colour == b.mover:
            return 0
        if at(b, side).colour == EMPTY:
            if traits(b, side) & OPEN_SIDES != 1:
                return 0
            for wall in sides(b, side):
                if at(b, wall).colour == b.mover:
                    return 0
            arms += 1
    return centre if arms > 1 else 0
