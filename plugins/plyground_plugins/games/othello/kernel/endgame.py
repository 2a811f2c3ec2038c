"""Plays endings perfectly, by asking again and again whether the margin clears a bar (MTD(f)).

Threads all search the same tree and share what they prove. Each puts off a move that another is
busy with, and so they part ways (ABDADA).
"""

import math
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numba
import numpy as np
from numba import int64, types, uint64
from numpy.typing import NDArray

from plyground._bundled.native import calls
from plyground.kernel import Alarm, Solution, Words, is_set, native, popcount, trailing_zeros
from plyground_plugins.games.othello.kernel import patterns
from plyground_plugins.games.othello.kernel.lanes import placements
from plyground_plugins.games.othello.kernel.last_moves import (
    WORST,
    ceiling,
    last_moves,
    odd_quadrants,
)
from plyground_plugins.games.othello.kernel.lookahead import BEYOND, lookahead
from plyground_plugins.games.othello.kernel.proofs import expect, new_table, recall, record
from plyground_plugins.games.othello.kernel.rules import (
    CORNERS,
    ONE,
    PASS,
    after,
    around,
    margin,
    mix,
)

#: From so many empty squares up, moves are sorted and results are kept in the table...
_SORTED = 7
#: ...the evaluation helps to sort them...
_EVALUATED = 11
#: ...and threads keep out of each other's way.
_SHARED = 12
_BUSY_SLOTS = 4096
_WITHIN_REACH = 30

#: One thread's work. The first five fields are addresses.
_JOB = np.dtype(
    [
        *[(name, np.int64) for name in ("table", "busy", "weights", "alarm", "solved")],
        *[(name, np.int64) for name in ("buckets", "nodes")],
        ("queue", np.int64, (64, 64)),
        ("line", np.int64, (128,)),
    ],
    align=True,
)
_Job = numba.from_dtype(_JOB)
_Pair = types.UniTuple(int64, 2)


@native(inline=True)
def _stopped(job: Any) -> Any:
    return is_set(job.alarm) or is_set(job.solved)


@native(inline=True)
def _promise(job: Any, theirs: Any, mine: Any, empties: int) -> Any:
    """How soon to try the move that led here. One that leaves few replies is soonest proven."""
    replies = placements(theirs, mine)
    mobility = popcount(replies) + popcount(replies & CORNERS)
    if empties < _EVALUATED:
        return -100 * mobility - 20 * popcount(around(mine) & ~(theirs | mine))
    weights = patterns.weights_at(job.weights)
    depth = min((empties - _EVALUATED) // 3, 4)  # any deeper, and an alarm would be kept waiting
    if depth:
        return -200 * mobility - lookahead(theirs, mine, depth, -BEYOND, BEYOND, weights)[0]
    return -200 * mobility - patterns.estimate(theirs, mine, weights)


@native(inline=True)
def _enqueue(job: Any, own: Any, rival: Any, legal: Any, empties: int) -> int:
    """Sort the moves into this depth's queue, each in the low byte of its rank, and count them."""
    queue, count = job.queue, 0
    odd = odd_quadrants(~(own | rival))
    while legal:
        square = trailing_zeros(legal)
        legal &= legal - ONE
        theirs, mine = after(own, rival, square)
        if empties > _SORTED:
            expect(job, mix(theirs, mine))
        promise = _promise(job, theirs, mine, empties) + 50 * int64(odd >> uint64(square) & ONE)
        rank = promise << 8 | square
        at = count
        while at and queue[empties, at - 1] < rank:
            queue[empties, at] = queue[empties, at - 1]
            at -= 1
        queue[empties, at] = rank
        count += 1
    return count


@native(inline=True)
def _known_cut(job: Any, own: Any, rival: Any, legal: Any, bar: int) -> Any:
    """A move that the table already shows to clear the bar, with its bound."""
    while legal:
        square = trailing_zeros(legal)
        legal &= legal - ONE
        theirs, mine = after(own, rival, square)
        least = -recall(job, mix(theirs, mine))[1]
        if least > bar:
            return least, square
    return WORST, PASS


@native(_Pair(_Job, uint64, uint64, int64, int64))
def _prove(job: Any, own: Any, rival: Any, bar: int, empties: int) -> Any:
    """A bound as `last_moves` gives it, and the move that clears the bar, if one does.

    Once the job is stopped the result means nothing, and nothing more is recorded.
    """
    job.nodes += 1
    most = ceiling(own, rival, bar, empties)
    if most < bar:
        return most, PASS
    legal = placements(own, rival)
    if not legal:
        if not placements(rival, own):
            return margin(own, rival), PASS
        return -_prove(job, rival, own, -bar, empties)[0], PASS

    key = mix(own, rival)
    least, most, first = recall(job, key)
    if least > bar or most < bar:
        return least if least > bar else most, first
    if empties >= _EVALUATED:
        best, move = _known_cut(job, own, rival, legal, bar)
        if best > bar:
            return best, move

    # The move that was best before goes first, and may save us from sorting the others.
    queue, busy = job.queue, calls.words_at(job.busy)
    unsorted, count = legal, 0
    if not legal & legal - ONE:
        first = trailing_zeros(legal)
    if first != PASS:
        queue[empties, 0], count = first, 1
        unsorted ^= ONE << uint64(first)
    best, move, at, put_off = WORST, first, 0, uint64(0)
    while best < bar and (at < count or unsorted or put_off):
        if at == count and unsorted:
            at, count = 0, _enqueue(job, own, rival, unsorted, empties)
            unsorted = uint64(0)
        may_wait = at < count and best > WORST
        if at < count:
            square, at = queue[empties, at] & 255, at + 1
        else:
            square, put_off = trailing_zeros(put_off), put_off & put_off - ONE
        theirs, mine = after(own, rival, square)

        if empties <= _SORTED:
            score, nodes = last_moves(theirs, mine, -bar, empties - 1)
            job.nodes += nodes
        elif empties < _SHARED:
            score = _prove(job, theirs, mine, -bar, empties - 1)[0]
        else:
            child = mix(theirs, mine)
            slot = child % uint64(_BUSY_SLOTS)
            if may_wait and busy[slot] == child:
                put_off |= ONE << uint64(square)
                continue
            busy[slot] = child
            score = _prove(job, theirs, mine, -bar, empties - 1)[0]
            busy[slot] = 0
            if _stopped(job):
                return WORST, PASS
            proven, limit, proof = recall(job, key)  # another thread may have got there first
            if proven > bar or limit < bar:
                return proven if proven > bar else limit, proof
        if -score > best:
            best, move = -score, square

    if best > bar:
        record(job, key, empties, best, most, move)
    else:
        record(job, key, empties, least, best, move if least == WORST else first)
    return best, move


@native(_Pair(_Job, uint64, uint64, int64))
def exact(job: Any, own: Any, rival: Any, guess: int) -> Any:
    """The margin with perfect play and a move that gets it. A close guess makes it quicker."""
    empties = popcount(~(own | rival))
    least, most, best = WORST, 64, PASS
    bar = min(max(guess | 1, -63), 63)
    while least < most and not _stopped(job):
        bound, move = _prove(job, own, rival, bar, empties)
        if bound > bar:
            least, best, bar = bound, move, bound + 1
        else:
            most, bar = bound, bound - 1
    return least, best


@native(_Pair(_Job, uint64, uint64, int64, int64))
def _play_out(job: Any, own: Any, rival: Any, guess: int, first: int) -> Any:
    """Write the perfect line into the job. Gives the margin and the line's length, 0 if stopped."""
    if first != PASS and placements(own, rival) >> uint64(first) & ONE:
        record(job, mix(own, rival), popcount(~(own | rival)), WORST, 64, first)
    result, move = exact(job, own, rival, guess)
    score, length = result, 0
    while not _stopped(job) and placements(own, rival) | placements(rival, own):
        job.line[length] = move
        length += 1
        own, rival = (rival, own) if move == PASS else after(own, rival, move)
        score = -score
        move = _prove(job, own, rival, score - 1, popcount(~(own | rival)))[1]
    return result, length


class Solver:
    """The memory that the jobs of one solution share."""

    def __init__(self, weights: NDArray[np.int16], bits: int, alarm: Alarm, threads: int) -> None:
        table, busy = new_table(bits), np.zeros(_BUSY_SLOTS, dtype=np.uint64)
        self.solved = Alarm()
        self._kept = table, busy, weights, alarm  # the jobs hold only their addresses
        self.jobs = np.zeros(threads, dtype=_JOB)
        self.jobs["table"], self.jobs["buckets"] = table.ctypes.data, 1 << bits
        self.jobs["busy"], self.jobs["weights"] = busy.ctypes.data, weights.ctypes.data
        self.jobs["alarm"], self.jobs["solved"] = alarm.address, self.solved.address


def _empties(state: Words) -> int:
    return 64 - int(state[0] | state[1]).bit_count()


def solve(state: Words, hint: Solution, alarm: Alarm, threads: int) -> tuple[Solution | None, int]:
    empties = _empties(state)
    solver = Solver(patterns.load(), min(max(empties - 3, 8), 22), alarm, threads)
    first = hint.line[0] if hint.line else PASS

    def work(job: Any) -> Solution | None:
        outcome, length = _play_out(job, state[0], state[1], hint.outcome, first)
        solver.solved.ring()
        return Solution(outcome, job["line"][:length].tolist(), empties) if length else None

    with ThreadPoolExecutor(threads) as pool:
        helpers = pool.map(work, solver.jobs[1:])
        found = [each for each in (work(solver.jobs[0]), *helpers) if each]
    longest = max(found, key=lambda solution: len(solution.line), default=None)
    return longest, int(solver.jobs["nodes"].sum())


def solve_seconds(state: Words) -> float:
    """Enough for about nine positions in ten. Half of them need less than half of it."""
    empties = _empties(state)
    return 0.002 * 2.2 ** (empties - 14) if empties <= _WITHIN_REACH else math.inf
