"""Where search ends: at a known result, or in a quiet position that can be evaluated."""

from typing import Any

from plyground._bundled.native import calls
from plyground.kernel import UNKNOWN, is_set, native
from plyground_plugins.agents.engine.native.context import (
    INFINITY,
    MAX_PLY,
    SEARCH,
    final_score,
    moves_at,
    state_at,
)


@native(inline=True)
def must_stop(s: Any) -> Any:
    if s.nodes >= s.node_limit or is_set(s.alarm) or is_set(s.halt):
        s.stopped = 1
    return s.stopped


@native(inline=True)
def estimate(s: Any, state: int) -> Any:
    s.guesses += 1
    return calls.evaluate(s.evaluate, state, s.weights)


@native(inline=True)
def known_score(s: Any, ply: int) -> Any:
    """The score by the rules of drawing or from the endgame tables, or `UNKNOWN`."""
    kernel, state = s.kernel, state_at(s, ply)
    if kernel.idle and _is_drawn(s, ply, calls.idle(kernel.idle, state)):
        s.guesses += 1  # it depends on the path, so it proves nothing about the position
        return 0
    if s.tables:
        plies = calls.probe(kernel.probe, state, s.tables)
        if plies != UNKNOWN:
            return final_score(min(max(plies, -1), 1), ply + max(plies, -1 - plies))
    return UNKNOWN


@native(inline=True)
def _is_drawn(s: Any, ply: int, idle: int) -> bool:
    """One repetition will do: what is best the first time round is best the second."""
    kernel, state, here = s.kernel, state_at(s, ply), s.earlier + ply
    if 0 < kernel.idle_limit <= idle:
        return bool(calls.moves(kernel.moves, state, moves_at(s, ply)))
    if idle >= 2:
        key = calls.hash(kernel.hash, state)
        for before in range(here - 2, max(here - idle, 0) - 1, -1):
            if s.keys[before] == key:
                return True
    return False


@native(SEARCH)
def quiesce(s: Any, ply: int, depth: int, alpha: int, beta: int) -> Any:
    """Follow captures until none is left. A side may stop only if it has a quiet move."""
    kernel, state = s.kernel, state_at(s, ply)
    s.nodes += 1
    s.lengths[ply], s.keys[s.earlier + ply] = 0, 0
    known = known_score(s, ply)
    if known != UNKNOWN:
        return known
    count = calls.moves(kernel.moves, state, moves_at(s, ply))
    if count == 0:
        return final_score(calls.outcome(kernel.outcome, state), ply)
    if not kernel.quiet or ply >= MAX_PLY - 1:
        return estimate(s, state)

    moves, loud = calls.words_at(moves_at(s, ply)), 0
    for index in range(count):
        if not calls.quiet(kernel.quiet, state, moves[index]):
            moves[loud] = moves[index]
            loud += 1
    best = estimate(s, state) if loud < count else -INFINITY
    for index in range(loud):
        alpha, child = max(alpha, best), state_at(s, ply + 1)
        if alpha >= beta:
            break
        calls.play(kernel.play, state, moves[index], child)
        if calls.side(kernel.side, child) == calls.side(kernel.side, state):
            best = max(best, quiesce(s, ply + 1, depth, alpha, beta))
        else:
            best = max(best, -quiesce(s, ply + 1, depth, -beta, -alpha))
    return best
