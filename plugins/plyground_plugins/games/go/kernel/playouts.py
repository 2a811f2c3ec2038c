"""Playouts in the manner of MoGo: answer the last move if it calls for that, or play at random."""

from typing import Any

from numba import int64, uint64

from plyground.kernel import PLAYOUT, UNKNOWN, entry, native
from plyground_plugins.games.go.kernel.chains import chains_beside, corners, load, pair, play, sides
from plyground_plugins.games.go.kernel.layout import (
    EMPTY,
    PASS,
    at,
    new_board,
    new_numbers,
    on_board,
)
from plyground_plugins.games.go.kernel.rules import lead, survey
from plyground_plugins.games.go.kernel.shapes import EYE, GOOD_SHAPE, OPEN_SIDES
from plyground_plugins.games.go.kernel.tactics import (
    MANY,
    counter_capture,
    is_laddered,
    is_sacrifice,
    is_safe,
    liberties_after,
    room,
    traits,
    vital_point,
)

#: Playouts know only the simple ko, so they are cut off after this many moves for each point.
MOVES_A_POINT = 3


@on_board(1, inline=True)
def _below(b: Any, bound: int) -> Any:
    """A random number, from the high bits of Knuth's linear congruential generator."""
    b.random = b.random * uint64(6364136223846793005) + uint64(1442695040888963407)
    return int64(b.random >> uint64(32)) * bound >> 32


@on_board(1, inline=True)
def _offer(b: Any, move: int) -> None:
    """Keep one of the moves on offer, each as likely as the next."""
    b.offers += 1
    b.choice = move if _below(b, b.offers) == 0 else b.choice


@native(inline=True)
def _offer_atari_answers(b: Any) -> None:
    """Capture the last stone, or save a chain that it has put in atari."""
    for head in chains_beside(b, b.last):
        chain = at(b, head)
        if chain.liberties == 1 and chain.colour == b.mover:
            capture = counter_capture(b, head)
            if capture:
                _offer(b, capture)
            liberties = room(b, chain.sum, b.mover)
            if liberties == MANY or (
                liberties == 2 and (b.tune & 1 or not is_laddered(b, head, chain.sum))
            ):
                _offer(b, chain.sum)
    chain = at(b, at(b, b.last).chain)
    if chain.liberties == 1 and chain.sum != b.ko:
        _offer(b, chain.sum)


@native(inline=True)
def _offer_liberties(b: Any) -> None:
    """Where the last move leaves a chain two liberties, take one that would gain it more."""
    for head in (int64(at(b, b.last).chain),) + chains_beside(b, b.last):
        chain = at(b, head)
        if chain.liberties == 2:
            for point in pair(chain.sum, chain.squares):
                if room(b, point, chain.colour) == MANY and is_safe(b, point):
                    _offer(b, point)


@on_board(1, inline=True)
def _offer_shapes(b: Any, near: int) -> None:
    for point in sides(b, near) + corners(b, near):
        good = (at(b, point).colour == EMPTY) & (traits(b, point) & GOOD_SHAPE != 0)
        if good and is_safe(b, point):
            _offer(b, point)


@native(inline=True)
def _offer_captures(b: Any) -> None:
    """Anywhere on the board. Chains that are in atari no longer are dropped from the list."""
    for index in range(b.ataris - 1, -1, -1):
        head = at(b, index).atari
        chain = at(b, head)
        if chain.chain != head or chain.liberties != 1:
            b.ataris -= 1
            at(b, index).atari, chain.listed = at(b, b.ataris).atari, 0
        elif chain.colour != b.mover and chain.sum != b.ko:
            _offer(b, chain.sum)


@on_board(1)
def sensible(b: Any, point: int) -> int:
    """A move on an empty point, or a better one in its stead; 0 if it is illegal or foolish."""
    colour, kind = b.mover, traits(b, point)
    if kind & OPEN_SIDES > 1:
        return point
    if kind & EYE * colour or point == b.ko:
        return 0
    liberties, other = liberties_after(b, point, colour)
    if liberties != 1:
        return point if liberties else 0
    if at(b, other).colour != EMPTY:  # it captures
        return point
    if not traits(b, other) & EYE * colour and is_safe(b, other):
        return int(other)
    return point if is_sacrifice(b, point) else 0


@native(inline=True)
def _choose(b: Any) -> Any:
    b.offers = b.choice = 0
    if b.last != PASS:
        if _below(b, 100) < 95:
            _offer_atari_answers(b)
        for side in sides(b, b.last):
            centre = vital_point(b, side) if not b.offers and at(b, side).colour == EMPTY else 0
            if centre:
                return centre
        if not b.offers and _below(b, 100) < (40 if b.tune & 2 else 85):
            _offer_liberties(b)
        if not b.offers and _below(b, 100) < 95:
            _offer_shapes(b, b.last)
            if b.previous != PASS and not b.tune & 4:
                _offer_shapes(b, b.previous)
    if not b.offers:
        _offer_captures(b)
    if b.offers:
        return b.choice
    # Those that will not do are moved to the end, so that every other is as likely as the next.
    for count in range(b.vacancies, 0, -1):
        index = _below(b, count)
        point, last = at(b, index).vacancy, at(b, count - 1).vacancy
        move = sensible(b, point)
        if move:
            return move
        at(b, index).vacancy, at(b, last).place = last, index
        at(b, count - 1).vacancy, at(b, point).place = point, count - 1
    return PASS


@native()
def play_out(b: Any, out: Any, owners: Any) -> int:
    """Play to the end, and write the moves and who owns each point. Return how many moves."""
    count = 0
    while b.passes < 2 and count < MOVES_A_POINT * b.points:
        move = _choose(b)
        play(b, move)
        out[count] = move
        count += 1
    for point in range(b.points):
        owners[point] = at(b, point).colour
    survey(owners, b.stride, b.points)
    return count


@entry(PLAYOUT)
def playout(state: Any, random: Any, out: Any) -> Any:
    b, owners = new_board(), new_numbers()
    load(b, state)
    b.random, colour = random, b.mover
    out[play_out(b, out, owners)] = UNKNOWN
    return lead(owners, b.points, b.komi, colour)
