"""Playouts in the manner of MoGo: answer the last move if it calls for that, or play at random."""

from typing import Any

from numba import int64, uint64

from plyground.kernel import PLAYOUT, UNKNOWN, entry, native
from plyground_plugins.games.go.kernel.chains import chains_beside, corners, load, pair, play, sides
from plyground_plugins.games.go.kernel.layout import (
    BOTH,
    EMPTY,
    PASS,
    at,
    merged,
    new_board,
    new_numbers,
    on_board,
)
from plyground_plugins.games.go.kernel.rules import lead, survey
from plyground_plugins.games.go.kernel.shapes import EYE, GOOD_SHAPE, NOOK, OPEN_SIDES, TRAITS
from plyground_plugins.games.go.kernel.tactics import (
    MANY,
    counter_capture,
    is_sacrifice,
    is_safe,
    liberties_after,
    room,
    traits,
    vital_point,
)

#: Playouts know only the simple ko, so they are cut off after this many moves for each point.
MOVES_A_POINT = 3
#: A lead of this many stones, and an eighth of the board more, is hardly ever lost.
_MERCY = 8


@on_board(1, inline=True)
def _below(b: Any, bound: int) -> Any:
    """A random number, from the high bits of Knuth's linear congruential generator."""
    b.random = b.random * uint64(6364136223846793005) + uint64(1442695040888963407)
    return int64(b.random >> uint64(32)) * bound >> 32


@on_board(1, inline=True)
def _traits_if_empty(b: Any, point: int) -> Any:
    empty = at(b, point).colour == EMPTY
    return TRAITS[uint64(at(b, point).pattern * empty)] * empty


@on_board(2, inline=True)
def _offer(b: Any, move: int, wanted: int) -> None:
    """Add a move to those on offer, if it is wanted. A branch here would often be mispredicted."""
    at(b, b.offers).offer = move
    b.offers += wanted


@native(inline=True)
def _offer_atari_answers(b: Any) -> None:
    """Capture the last stone, or save a chain that it has put in atari."""
    for head in chains_beside(b, b.last):
        chain = at(b, head)
        if (chain.liberties == 1) & (chain.colour == b.mover):
            capture, liberties = counter_capture(b, head), room(b, chain.sum, b.mover)
            _offer(b, capture, capture != 0)
            _offer(b, chain.sum, liberties > 1)
    chain = at(b, at(b, b.last).chain)
    _offer(b, chain.sum, (chain.liberties == 1) & (chain.sum != b.ko))


@native(inline=True)
def _offer_vital_points(b: Any) -> None:
    for side in sides(b, b.last):
        if _traits_if_empty(b, side) & NOOK * (BOTH - b.mover):
            centre = vital_point(b, side)
            _offer(b, centre, centre != 0)


@on_board(1, inline=True)
def _offer_shapes(b: Any, near: int) -> None:
    for point in sides(b, near):
        _offer(b, point, _traits_if_empty(b, point) & GOOD_SHAPE != 0)
    for point in corners(b, near):
        _offer(b, point, _traits_if_empty(b, point) & GOOD_SHAPE != 0)


@native(inline=True)
def _offer_captures(b: Any) -> None:
    """Anywhere on the board. Chains that are in atari no longer are dropped from the list."""
    kept = 0
    for index in range(b.ataris):
        head = at(b, index).atari
        chain = at(b, head)
        still = (chain.chain == head) & (chain.liberties == 1)
        at(b, kept).atari, chain.listed = head, still
        kept += still
        _offer(b, chain.sum, still & (chain.colour != b.mover) & (chain.sum != b.ko))
    b.ataris = kept


@native(inline=True)
def _take(b: Any) -> Any:
    """Withdraw one of the offers, at random."""
    index = _below(b, b.offers)
    taken = at(b, index).offer
    b.offers -= 1
    at(b, index).offer = at(b, b.offers).offer
    return taken


@merged
def _contest_liberties(b: Any) -> Any:
    """Where the last move leaves a chain two liberties, one that would gain it more; or 0."""
    last = at(b, b.last).chain
    _offer(b, last, at(b, last).liberties == 2)
    for head in chains_beside(b, b.last):
        _offer(b, head, (at(b, head).liberties == 2) & (head != last))
    while b.offers:
        chain = at(b, _take(b))
        move = pair(chain.sum, chain.squares)[0]
        move = chain.sum - move if _below(b, 2) else move
        for _ in range(2):
            gains = room(b, move, chain.colour) == MANY
            if gains and (chain.colour == b.mover or is_safe(b, move)):
                b.offers = 0
                return move
            move = chain.sum - move
    return 0


@on_board(1, inline=True)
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


@merged
def _answer(b: Any) -> Any:
    """A reply to the last move, or 0. Each kind is sometimes overlooked, as none is infallible."""
    if _below(b, 100) < 97:
        _offer_atari_answers(b)
    if not b.offers:
        _offer_vital_points(b)
    if b.offers:
        return _take(b)
    move = _contest_liberties(b) if _below(b, 100) < 70 else 0
    if move or _below(b, 100) >= 97:
        return move
    _offer_shapes(b, b.last)
    if b.previous != PASS:
        _offer_shapes(b, b.previous)
    while b.offers:
        move = _take(b)
        if is_safe(b, move):
            return move
    return 0


@merged
def _choose(b: Any) -> Any:
    b.offers = 0
    move = _answer(b) if b.last != PASS else 0
    if move:
        return move
    _offer_captures(b)
    if b.offers:
        return _take(b)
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
def play_out(b: Any, out: Any, mercy: int) -> int:
    """Play on, write the moves, and say how many.

    It stops early once captures have left a colour `mercy` stones ahead.
    """
    count, before = 0, b.balance
    while b.passes < 2 and count < MOVES_A_POINT * b.points:
        move = _choose(b)
        play(b, move)
        out[count] = move
        count += 1
        if (abs(2 * b.balance - b.komi) > 2 * mercy) & (2 * abs(b.balance - before) > mercy):
            break
    return count


@native()
def survey_board(b: Any, owners: Any) -> None:
    for point in range(b.points):
        owners[point] = at(b, point).colour
    survey(owners, b.stride, b.points)


@entry(PLAYOUT)
def playout(state: Any, random: Any, out: Any) -> Any:
    b, owners = new_board(), new_numbers()
    load(b, state)
    b.random, colour = random, b.mover
    out[play_out(b, out, _MERCY + b.points // 8)] = UNKNOWN
    survey_board(b, owners)
    return lead(owners, b.points, b.komi, colour)
