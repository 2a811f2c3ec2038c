"""A board that keeps its chains, liberties and patterns up to date as stones are played."""

import math
from typing import Any

from numba import int64

from plyground.kernel import native
from plyground_plugins.games.go.kernel.layout import (
    BLACK,
    BORDER,
    BOTH,
    EMPTY,
    PASS,
    WHITE,
    at,
    colours,
    on_board,
    situation,
)

#: The liberties of chain 0, to which all that is not a stone belongs. They never run short.
_PLENTY = 1 << 24


@on_board(1, inline=True)
def sides(b: Any, point: int) -> Any:
    return point - b.stride, point + 1, point + b.stride, point - 1


@on_board(1, inline=True)
def corners(b: Any, point: int) -> Any:
    return point - b.stride + 1, point + b.stride + 1, point + b.stride - 1, point - b.stride - 1


@native((int64, int64), inline=True)
def pair(total: int, squares: int) -> Any:
    """The two points with this sum, and this sum of squares."""
    gap = int(math.sqrt(2 * squares - total * total))
    return (total - gap) >> 1, (total + gap) >> 1


@on_board(1, inline=True)
def chains_beside(b: Any, point: int) -> Any:
    """Four chains, with 0 in place of any that has come already."""
    north, east = at(b, point - b.stride).chain, at(b, point + 1).chain
    south, west = at(b, point + b.stride).chain, at(b, point - 1).chain
    return (
        int64(north),
        east * (east != north),
        south * ((south != north) & (south != east)),
        west * ((west != north) & (west != east) & (west != south)),
    )


@native(inline=True)
def _count_liberty(chain: Any, point: int, change: int) -> None:
    chain.liberties += change
    chain.sum += change * point
    chain.squares += change * point * point


@on_board(2, inline=True)
def _paint(b: Any, point: int, colour: int) -> None:
    """Fill or empty a point, and tell the chains, the patterns and the list of vacancies."""
    here, stride = at(b, point), b.stride
    change, here.colour = here.colour ^ colour, colour
    at(b, point + stride).pattern ^= change
    at(b, point - 1).pattern ^= change << 2
    at(b, point - stride).pattern ^= change << 4
    at(b, point + 1).pattern ^= change << 6
    at(b, point + stride - 1).pattern ^= change << 8
    at(b, point - stride - 1).pattern ^= change << 10
    at(b, point - stride + 1).pattern ^= change << 12
    at(b, point + stride + 1).pattern ^= change << 14
    b.balance += (BOTH - 2 * change) * (-1 if colour == EMPTY else 1)
    for chain in chains_beside(b, point):
        _count_liberty(at(b, chain), point, 1 if colour == EMPTY else -1)
    if colour == EMPTY:
        at(b, b.vacancies).vacancy, here.place, here.chain = point, b.vacancies, 0
        b.vacancies += 1
    else:
        b.vacancies -= 1
        moved = at(b, b.vacancies).vacancy
        at(b, here.place).vacancy, at(b, moved).place = moved, here.place


@on_board(2, inline=True)
def _join(b: Any, stone: int, head: int) -> None:
    """Add one stone to a chain, with those of its liberties that are new to it."""
    chain, stride = at(b, head), b.stride
    for side in sides(b, stone):
        new = at(b, side).colour == EMPTY
        near = side if new else stone  # a point of the border has no four neighbours to look at
        new &= (at(b, near - stride).chain != head) & (at(b, near + stride).chain != head)
        new &= (at(b, near - 1).chain != head) & (at(b, near + 1).chain != head)
        _count_liberty(chain, side, int(new))
    at(b, stone).chain, at(b, stone).next = head, chain.next
    chain.next = stone
    chain.stones += 1


@on_board(2, inline=True)
def _add(b: Any, point: int, colour: int) -> None:
    """Put down a stone, and merge it and the smaller chains beside it into the largest."""
    here, head, near = at(b, point), point, chains_beside(b, point)
    _paint(b, point, colour)
    here.next, here.stones, here.liberties, here.sum, here.squares = point, 0, 0, 0, 0
    for chain in near:
        if (at(b, chain).colour == colour) & (at(b, chain).stones > at(b, head).stones):
            head = chain
    _join(b, point, head)
    for chain in near:
        if (at(b, chain).colour == colour) & (chain != head):
            stone = chain
            for _ in range(at(b, chain).stones):
                following = at(b, stone).next
                _join(b, stone, head)
                stone = following


@on_board(1, inline=True)
def _note_atari(b: Any, head: int) -> None:
    chain = at(b, head)
    new = (chain.liberties == 1) & (chain.listed == 0)
    at(b, b.ataris).atari = head
    chain.listed |= new
    b.ataris += new


@on_board(1)
def play(b: Any, move: int) -> None:
    """Make a legal move."""
    colour, taken = b.mover, 0
    b.mover, b.previous, b.last, b.ko = BOTH - colour, b.last, move, 0
    b.passes = b.passes + 1 if move == PASS else 0
    if move == PASS:
        return
    _add(b, move, colour)
    for head in chains_beside(b, move):
        if (at(b, head).liberties < 2) & (at(b, head).colour != colour):
            _note_atari(b, head)
            for _ in range(at(b, head).stones if at(b, head).liberties == 0 else 0):
                _paint(b, head, EMPTY)
                b.ko, head, taken = head, at(b, head).next, taken + 1
    own = at(b, at(b, move).chain)
    if (taken != 1) | (own.stones != 1) | (own.liberties != 1):
        b.ko = 0
    _note_atari(b, at(b, move).chain)


@native()
def load(b: Any, state: Any) -> None:
    """Set up a board from an encoded state."""
    now, on = situation(state), colours(state)
    b.stride, b.points, b.mover, b.passes = now.stride, now.points, now.mover, now.passes
    b.ko, b.last, b.previous, b.komi = now.ko, now.last, now.previous, now.komi
    b.vacancies = b.ataris = b.balance = 0
    for point in range(b.points):
        here = at(b, point)
        here.colour, here.chain, here.listed, pattern = BORDER, 0, 0, 0
        if on[point] != BORDER:
            for near in corners(b, point)[::-1]:
                pattern = pattern << 2 | BORDER * (on[near] == BORDER)
            for near in sides(b, point)[::-1]:
                pattern = pattern << 2 | BORDER * (on[near] == BORDER)
            here.colour, here.pattern = EMPTY, pattern
            at(b, b.vacancies).vacancy, here.place = point, b.vacancies
            b.vacancies += 1
    at(b, 0).liberties, at(b, 0).stones = _PLENTY, 0
    for point in range(b.points):
        if on[point] == BLACK or on[point] == WHITE:
            _add(b, point, on[point])
    for point in range(b.points):
        _note_atari(b, at(b, point).chain)
