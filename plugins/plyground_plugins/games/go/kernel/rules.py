"""The rules on an encoded state. They know the simple ko, and leave superko to the Python rules."""

from typing import Any, Final

from numba import int64, uint64

from plyground.kernel import HASH, MOVES, OUTCOME, PLAY, SIDE, entry, native
from plyground_plugins.games.go.kernel.chains import load
from plyground_plugins.games.go.kernel.layout import (
    BLACK,
    BORDER,
    BOTH,
    EMPTY,
    HEAD_WORDS,
    PASS,
    WHITE,
    at,
    colours,
    new_board,
    new_numbers,
    situation,
)
from plyground_plugins.games.go.kernel.tactics import room

#: Marks a point that a flood has reached.
_SEEN: Final = 4


@native(inline=True)
def _words(state: Any) -> Any:
    return HEAD_WORDS + (situation(state).points + 7) // 8


@native((int64, int64), inline=True)
def _sides(point: int, stride: int) -> Any:
    return point - stride, point + 1, point + stride, point - 1


@entry(MOVES)
def moves(state: Any, out: Any) -> int:
    b, count = new_board(), 0
    load(b, state)
    if b.passes == 2:
        return 0
    for point in range(b.points):
        if at(b, point).colour == EMPTY and room(b, point, b.mover):
            out[count] = point
            count += 1
    out[count] = PASS
    return count + 1


@native()
def _capture(state: Any, stone: int) -> int:
    """Take away a stone's chain if it has no liberty, and say how many stones that was."""
    now, on, found = situation(state), colours(state), new_numbers()
    colour, count, done, free = on[stone], 1, 0, False
    found[0], on[stone] = stone, _SEEN
    while done < count and not free:
        for side in _sides(found[done], now.stride):
            free |= on[side] == EMPTY
            if on[side] == colour:
                found[count], on[side] = side, _SEEN
                count += 1
        done += 1
    for index in range(count):
        on[found[index]] = colour if free else EMPTY
    return 0 if free else count


@entry(PLAY)
def play(state: Any, move: Any, child: Any) -> None:
    """A flood is quicker for one move than setting up a board of chains."""
    for word in range(_words(state)):
        child[word] = state[word]
    now, on = situation(child), colours(child)
    colour, rival = now.mover, BOTH - now.mover
    now.mover, now.previous, now.last, now.ko = rival, now.last, move, 0
    now.passes = now.passes + 1 if now.last == PASS else 0
    if now.last == PASS:
        return
    on[now.last], taken, ko, hemmed_in = colour, 0, 0, True
    for side in _sides(now.last, now.stride):
        hemmed_in &= on[side] == rival or on[side] == BORDER
    for side in _sides(now.last, now.stride):
        count = _capture(child, side) if on[side] == rival else 0
        if count:
            taken, ko = taken + count, side
    now.ko = ko if taken == 1 and hemmed_in else 0


@entry(SIDE)
def side(state: Any) -> Any:
    return situation(state).mover - BLACK


@native()
def survey(owners: Any, stride: int, points: int) -> None:
    """Give each empty point the colour that surrounds it, or `BOTH` if there is no one colour."""
    region = new_numbers()
    for start in range(points):
        if owners[start] == EMPTY:
            region[0], owners[start], count, done, reached = start, _SEEN, 1, 0, 0
            while done < count:
                point, done = region[done], done + 1
                for side in _sides(point, stride):
                    if owners[side] == EMPTY:
                        region[count], owners[side] = side, _SEEN
                        count += 1
                    elif owners[side] < BORDER:
                        reached |= owners[side]
            for index in range(count):
                owners[region[index]] = reached or BOTH


@native()
def survey_state(state: Any, owners: Any) -> None:
    now = situation(state)
    for point in range(now.points):
        owners[point] = colours(state)[point]
    survey(owners, now.stride, now.points)


@native()
def lead(owners: Any, points: int, komi: int, colour: int) -> int:
    """By how many half points a colour is ahead, as far as an outcome can say."""
    halves = -komi
    for point in range(points):
        halves += 2 * (owners[point] == BLACK) - 2 * (owners[point] == WHITE)
    return max(-1000, min(halves if colour == BLACK else -halves, 1000))


@entry(OUTCOME)
def outcome(state: Any) -> Any:
    now, owners = situation(state), new_numbers()
    survey_state(state, owners)
    return lead(owners, now.points, now.komi, now.mover)


@entry(HASH)
def key(state: Any) -> Any:
    now = situation(state)
    bits = uint64(now.ko << 4 | now.passes << 2 | now.mover)
    for word in range(HEAD_WORDS, _words(state)):
        bits *= uint64(0x9E3779B97F4A7C15)
        bits = (bits ^ bits >> uint64(32) ^ state[word]) * uint64(0xBF58476D1CE4E5B9)
        bits ^= bits >> uint64(29)
    return bits
