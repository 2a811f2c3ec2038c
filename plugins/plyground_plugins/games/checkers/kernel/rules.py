"""The rules as native functions, on the bitboards of `board`.

A state is four words: the mover's pieces, the rival's, the kings of both, and

    bit 0: the seat to move    bit 1: whether idle plies are counted    bits 2 up: their count

A move holds its whole path, since a king may take the same pieces by two routes:

    bits 0-5: origin    6-11: target    12-41: the captured pieces    42-59: each jump's direction
"""

from itertools import accumulate
from typing import Any

from numpy import int64, uint64

from plyground.kernel import (
    HASH,
    IDLE,
    MOVES,
    OUTCOME,
    PLAY,
    POLICY,
    QUIET,
    SIDE,
    UNKNOWN,
    Words,
    entry,
    native,
    popcount,
    trailing_zeros,
)
from plyground_plugins.games.checkers.board import BLACK, BOARD, FAR_ROW, SQUARE, Position

WORDS = 4
#: Turning the board round takes each bit to `LAST_BIT - bit`.
LAST_BIT = BOARD.bit_length() - 1
#: Twelve kings have at most 48 steps. Jumps stay within one of four separate lattices of eight
#: squares, and no arrangement of a lattice has more than 17 paths.
MOST_MOVES = 4 * 17

_COUNTING, _IDLE_PLY = 2, 4
_CAPTURED, _ROUTE = 12, 42
#: Black's men use the first two directions, and White's the last two.
_SHIFTS = (4, 5, -4, -5)
_CROWNING = FAR_ROW[0] | FAR_ROW[1]


def words(position: Position, idle: int | None = None) -> tuple[int, int, int, int]:
    own, rival = (position.black, position.white)[:: 1 if position.turn == BLACK else -1]
    count = 0 if idle is None else _COUNTING + idle * _IDLE_PLY
    return own, rival, position.kings, position.turn + count


def spell(state: Words, move: int) -> str:
    jumps = (move >> _CAPTURED & (1 << _ROUTE - _CAPTURED) - 1).bit_count()
    strides = (2 * _SHIFTS[move >> _ROUTE + 2 * jump & 3] for jump in range(jumps))
    bits = accumulate(strides, initial=move & 63) if jumps else (move & 63, move >> 6 & 63)
    return ("x" if jumps else "-").join(str(SQUARE[1 << bit]) for bit in bits)


@native(inline=True)
def unpack(state: Any) -> tuple[int64, int64, int64, int64]:
    """Own pieces, rival pieces, kings and seat. They are signed, to mix with other integers."""
    return int64(state[0]), int64(state[1]), int64(state[2]), int64(state[3]) & 1


@native(inline=True)
def steppers(own: int, rival: int, kings: int, turn: int) -> tuple[int, int, int, int]:
    """The pieces that can step in each direction."""
    down, up = (own, own & kings) if turn == BLACK else (own & kings, own)
    empty = BOARD ^ own ^ rival
    return down & empty >> 4, down & empty >> 5, up & empty << 4, up & empty << 5


@native(inline=True)
def jumpers(own: int, rival: int, kings: int, turn: int) -> int:
    down, up = (own, own & kings) if turn == BLACK else (own & kings, own)
    empty = BOARD ^ own ^ rival
    downward = (rival >> 4 & empty >> 8) | (rival >> 5 & empty >> 10)
    upward = (rival << 4 & empty << 8) | (rival << 5 & empty << 10)
    return (down & downward) | (up & upward)


@native(inline=True)
def _captured(move: int) -> int:
    return move >> _CAPTURED & (1 << _ROUTE - _CAPTURED) - 1


@native(inline=True)
def _onward(own: int, rival: int, kings: int, turn: int, move: int) -> int:
    """The directions in which an unfinished move can jump on, as four bits."""
    origin, at = 1 << (move & 63), 1 << (move >> 6 & 63)
    prey, empty = rival ^ _captured(move), BOARD ^ own ^ rival ^ origin
    ways = int((at & prey >> 4 & empty >> 8) != 0)
    ways |= int((at & prey >> 5 & empty >> 10) != 0) << 1
    ways |= int((at & prey << 4 & empty << 8) != 0) << 2
    ways |= int((at & prey << 5 & empty << 10) != 0) << 3
    return ways if origin & kings else ways & 3 << 2 * turn


@native(inline=True)
def _jump(move: int, way: int) -> int:
    """An unfinished move, one jump longer."""
    shift = (4 + (way & 1)) * (1 - (way & 2))
    taken = 1 << _CAPTURED + (move >> 6 & 63) + shift
    route: int = way << _ROUTE + 2 * popcount(_captured(move))
    return move + (2 * shift << 6) + taken + route


@native("i8(i8, i8)", inline=True)
def _step(origin: int, shift: int) -> int:
    return origin | origin + shift << 6


@native("i8(CPointer(u8), i8, i8, i8)", inline=True)
def _add_steps(out: Any, count: int, pieces: int, shift: int) -> int:
    while pieces:
        out[count] = _step(trailing_zeros(pieces), shift)
        count += 1
        pieces &= pieces - 1
    return count


@entry(MOVES)
def moves(state: Any, out: Any) -> Any:
    own, rival, kings, turn = unpack(state)
    pieces = jumpers(own, rival, kings, turn)
    if not pieces:
        a, b, c, d = steppers(own, rival, kings, turn)
        downward = _add_steps(out, _add_steps(out, 0, a, 4), b, 5)
        return _add_steps(out, _add_steps(out, downward, c, -4), d, -5)
    # `out` is its own work list: each path grows where it lies, and its branches go on the end.
    count = _add_steps(out, 0, pieces, 0)
    done = 0
    while done < count:
        move = int64(out[done])
        ways = _onward(own, rival, kings, turn, move)
        if ways:
            out[done] = _jump(move, trailing_zeros(ways))
            while ways := ways & ways - 1:
                out[count] = _jump(move, trailing_zeros(ways))
                count += 1
        else:
            if done and popcount(_captured(move)) > popcount(_captured(int64(out[0]))):
                out[0], out[done] = out[done], out[0]
            done += 1
    return count


@entry(PLAY)
def play(state: Any, code: int, child: Any) -> None:
    own, rival, kings, _ = unpack(state)
    move, rest = int64(code), int64(state[3])
    origin, target, captured = 1 << (move & 63), 1 << (move >> 6 & 63), _captured(move)
    crowned = origin & kings != 0
    child[0] = rival ^ captured
    child[1] = own ^ origin ^ target
    child[2] = kings & ~captured ^ (origin ^ target if crowned else target & _CROWNING)
    child[3] = (rest + 2 * (rest & _COUNTING) if crowned & (captured == 0) else rest & 3) ^ 1


@entry(SIDE)
def side(state: Any) -> int64:
    return int64(state[3]) & 1


@entry(OUTCOME)
def outcome(state: Any) -> int:
    return -1


@entry(QUIET)
def quiet(state: Any, move: int) -> Any:
    return int64(move) >> _CAPTURED == 0


@entry(IDLE)
def idle(state: Any) -> int64:
    return int64(state[3]) >> 2


@native(inline=True)
def _mix(bits: uint64) -> uint64:
    bits *= uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> uint64(32)) * uint64(0xD6E8FEB86659FD93)
    return bits ^ bits >> uint64(32)


@entry(HASH)
def hash_(state: Any) -> Any:
    own, rival, kings, turn = unpack(state)
    # A position has 106 bits: 64 go into the first round, and the others into the second.
    return _mix(_mix(uint64(own | kings << 35)) ^ uint64(rival | turn << 35 | kings >> 29 << 36))


@native(inline=True)
def _nth(bits: int, index: int) -> Any:
    for _ in range(index):
        bits &= bits - 1
    return trailing_zeros(bits)


@native(inline=True)
def _any_of(bits: int, random: int) -> Any:
    """One of the set bits, chosen by the lowest 16 of `random`."""
    return _nth(bits, (random & 0xFFFF) * popcount(bits) >> 16)


@native(inline=True)
def _any_jump(own: int, rival: int, kings: int, turn: int, random: int) -> Any:
    move = _step(_any_of(jumpers(own, rival, kings, turn), random), 0)
    ways = _onward(own, rival, kings, turn, move)
    while ways:
        random >>= 5
        move = _jump(move, _any_of(ways, random))
        ways = _onward(own, rival, kings, turn, move)
    return move


@entry(POLICY)
def policy(state: Any, bits: int) -> Any:
    own, rival, kings, turn = unpack(state)
    random = int64(bits)
    if jumpers(own, rival, kings, turn):
        return _any_jump(own, rival, kings, turn, random)
    a, b, c, d = steppers(own, rival, kings, turn)
    # Pieces that can step one way fit in the 31 bits of a board less its last row.
    down, up = a | b << 32, c >> 4 | d >> 4 << 32
    downs = popcount(down)
    total = downs + popcount(up)
    if not total:
        return UNKNOWN
    index = (random & 0xFFFF) * total >> 16
    upward = int(index >= downs)
    bit = _nth(up if upward else down, index - upward * downs)
    return _step((bit & 31) + 4 * upward, (4 + (bit >> 5)) * (1 - 2 * upward))
