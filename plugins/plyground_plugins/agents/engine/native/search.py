"""Principal-variation search. Numba cannot compile mutual recursion, so it is one function."""

import math
from typing import Any

import numpy as np

from plyground._bundled.native import calls, prefetch
from plyground.kernel import UNKNOWN, native
from plyground_plugins.agents.engine.native import ordering, table
from plyground_plugins.agents.engine.native.context import (
    INFINITY,
    MAX_PLY,
    SEARCH,
    WON,
    final_score,
    moves_at,
    priorities_at,
    state_at,
)
from plyground_plugins.agents.engine.native.horizon import known_score, must_stop, quiesce
from plyground_plugins.agents.engine.native.ordering import PUT_OFF, SHARING_DEPTH
from plyground_plugins.agents.engine.native.table import LOWER, NO_MOVE, PROVED, UPPER

#: Plies to take off, by depth and by how many moves came first.
_LATE = np.array(
    [[int(0.5 + math.log(d or 1) * math.log(n or 1) / 1.6) for n in range(32)] for d in range(64)],
    dtype=np.int8,
)


@native(inline=True)
def _settles(data: int, score: int, alpha: int, beta: int) -> Any:
    bound = table.bound_of(data)
    if score >= beta:
        return bound & LOWER != 0
    return bound & UPPER != 0 if score <= alpha else bound == LOWER | UPPER


@native(inline=True)
def _reduction(s: Any, ply: int, depth: int, tried: int, move: Any, principal: bool) -> Any:
    if not s.reductions or depth < 3 or tried < 2:
        return 0
    if s.kernel.quiet and not calls.quiet(s.kernel.quiet, state_at(s, ply), move):
        return 0
    return min(max(_LATE[min(depth, 63), min(tried, 31)] - principal, 0), depth - 2)


@native(inline=True)
def _extend_line(s: Any, ply: int, move: Any) -> None:
    length = s.lengths[ply + 1]
    s.lines[ply, 0], s.lengths[ply] = move, length + 1
    for at in range(length):
        s.lines[ply, at + 1] = s.lines[ply + 1, at]


@native(SEARCH)
def search(s: Any, ply: int, depth: int, alpha: int, beta: int) -> Any:
    """The score for the side to move, or a bound if it lies outside the window.

    At the root, the caller supplies the moves. Once `s.stopped` is set, the result means nothing.
    """
    if depth <= 0 or ply >= MAX_PLY - 1:
        return quiesce(s, ply, 0, alpha, beta)
    if must_stop(s):
        return 0
    kernel, state, child = s.kernel, state_at(s, ply), state_at(s, ply + 1)
    key = calls.hash(kernel.hash, state)
    prefetch(table.bucket_for(s, key))
    s.nodes += 1
    s.lengths[ply], s.keys[s.earlier + ply] = 0, key
    principal, first, count = beta - alpha > 1, 0, s.root_count

    if ply > 0:
        # 1. Is the result known from the rules, the endgame tables or an earlier search?
        known = known_score(s, ply)
        if known != UNKNOWN:
            return known
        data = table.look_up(s, key)
        first, stored, reach = table.move_of(data), table.score_of(data, ply), table.depth_of(data)
        if reach >= depth and not principal and _settles(data, stored, alpha, beta):
            s.guesses += reach != PROVED
            return stored

        # 2. ProbCut: if a shallow search is far outside the window, so would a deep one be.
        if s.probcut and not principal and depth >= 2 and abs(beta) < WON // 2:
            margin, shallow = s.probcut * (8 + depth) // 12, depth // 4 * 2 + depth % 2
            if calls.evaluate(s.evaluate, state, s.weights) >= beta:
                if search(s, ply, shallow, beta + margin - 1, beta + margin) >= beta + margin:
                    s.guesses += 1
                    return beta
            elif search(s, ply, shallow, alpha - margin, alpha - margin + 1) <= alpha - margin:
                s.guesses += 1
                return alpha
            s.keys[s.earlier + ply] = key

        count = calls.moves(kernel.moves, state, moves_at(s, ply))
        if count == 0:
            return final_score(calls.outcome(kernel.outcome, state), ply)

    # 3. Try the moves. The table's goes first, and often spares us from ranking the rest.
    moves, priorities = calls.words_at(moves_at(s, ply)), priorities_at(s, ply)
    side, guesses, floor = calls.side(kernel.side, state), s.guesses, alpha
    full = depth if count == 1 and ply > 0 else depth - 1  # a forced move costs no depth
    best, best_index, tried, ranked = -INFINITY, NO_MOVE, 0, count == 1
    while tried < count and alpha < beta:
        if tried == 0 and (first < count or count == 1):
            index = first if first < count else 0
        else:
            if not ranked:
                ordering.rank(s, ply, depth, side, count)
                ranked = True
                if tried:
                    priorities[first] = 0
            index = ordering.next_index(s, ply, count)
        move = moves[index]

        # 4. With several threads, come back later to a move that another is on (ABDADA).
        shared = s.busy != 0 and tried > 0 and depth >= SHARING_DEPTH
        job = ordering.job_for(key, move, depth)
        if shared:
            if ordering.busy_slot(s, job)[0] == job and priorities[index] != PUT_OFF:
                priorities[index] = PUT_OFF
                continue
            ordering.busy_slot(s, job)[0] = job
        priorities[index] = 0

        # 5. Expect a later move to be worse: test that with a null window and less depth, and
        #    search it properly only if it is not.
        calls.play(kernel.play, state, move, child)
        again, nodes = calls.side(kernel.side, child) == side, s.nodes
        bonus, wide = (s.root_bonus[index], s.wide) if ply == 0 else (0, 0)
        low = (floor if wide else alpha) - bonus
        high = beta - bonus if tried == 0 or wide else low + 1
        reach = full if wide else full - _reduction(s, ply, depth, tried, move, principal)
        while True:
            score = search(s, ply + 1, reach, low if again else -high, high if again else -low)
            score = score if again else -score
            if s.stopped or score <= low:
                break
            if reach < full:
                reach = full
            elif high < beta - bonus and score < beta - bonus:
                high = beta - bonus
            else:
                break
        if shared:
            ordering.busy_slot(s, job)[0] = 0
        if s.stopped:
            return 0
        tried += 1

        # 6. Keep the best, and remember what cut off.
        if ply == 0:
            s.root_scores[index] = score
            s.root_nodes[index] += s.nodes - nodes
        best = max(best, score + bonus)
        if best > alpha:
            alpha, best_index = best, index
            if principal:
                _extend_line(s, ply, move)
            if ply == 0:
                s.root_best, s.root_score = index, score
        if count > 1 and (alpha >= beta or tried < 4):
            ordering.learn(s, side, move, depth * depth * (16 if alpha >= beta else -2))
        if alpha >= beta:
            s.killers[ply] = move

    if ply > 0:
        bound = (LOWER if best > floor else 0) | (UPPER if best < beta else 0)
        reach = PROVED if s.guesses == guesses else depth
        table.store(s, key, ply, reach, best, bound, first if best <= floor else best_index)
    return best
