"""UCT over a kernel."""

import math
from typing import Any, Final

import numba
import numpy as np
from numba import uint64

from plyground._bundled.native import calls
from plyground.kernel import UNKNOWN, is_set, native
from plyground_plugins.agents.mcts.native.nodes import MAX_DEPTH, MAX_VISITS, after, random_bits

MAX_EARLIER: Final = 256
#: A result is the points of seat 0: 2 for a win and 0 for a loss.
_DRAW: Final = 1

NODE = np.dtype(
    [
        ("move", np.uint64),
        ("visits", np.uint32),
        ("points", np.uint32),  # for the seat that made the move
        ("first", np.int32),  # of the children
        ("count", np.int32),  # of the children; 0 for a leaf
    ],
    align=True,
)
CONTEXT = np.dtype(
    [
        ("kernel", calls.ADDRESSES),
        ("exploration", np.float64),
        ("random", np.uint64),
        # Addresses: of the root's state, of room for two more states, and of room for moves.
        *((name, np.int64) for name in ("root", "states", "moves")),
        *((name, np.int64) for name in ("used", "earlier", "horizon")),
        ("keys", np.uint64, MAX_EARLIER + MAX_DEPTH + 1),
        ("path", np.int32, MAX_DEPTH),
        ("movers", np.int32, MAX_DEPTH),
    ],
    align=True,
)
_NODES, _CONTEXT = numba.from_dtype(NODE)[::1], numba.from_dtype(CONTEXT)


@native(inline=True)
def _any_move(s: Any, state: int) -> Any:
    if s.kernel.policy:
        return calls.policy(s.kernel.policy, state, random_bits(s))
    count = calls.moves(s.kernel.moves, state, s.moves)
    return calls.words_at(s.moves)[random_bits(s) % uint64(count)] if count else uint64(UNKNOWN)


@native(inline=True)
def _play_out(s: Any, state: int) -> Any:
    kernel = s.kernel
    for _ in range(s.horizon):
        move = _any_move(s, state)
        if move == uint64(UNKNOWN):
            sign = np.sign(calls.outcome(kernel.outcome, state))
            return _DRAW + (-sign if calls.side(kernel.side, state) else sign)
        if kernel.idle_limit and calls.idle(kernel.idle, state) >= kernel.idle_limit:
            break
        state = after(s, state, move)
    return _DRAW


@native(inline=True)
def _is_drawn(s: Any, state: int, depth: int) -> bool:
    """Whether a line below the root has come back to a position, or has idled too long."""
    kernel, here = s.kernel, s.earlier + depth
    idle, s.keys[here] = calls.idle(kernel.idle, state), calls.hash(kernel.hash, state)
    for before in range(max(here - idle, 0), here):
        if s.keys[before] == s.keys[here]:
            return True
    return bool(0 < kernel.idle_limit <= idle and calls.moves(kernel.moves, state, s.moves))


@native(inline=True)
def _select(s: Any, nodes: Any, parent: Any) -> Any:
    """UCB1: the move that has done best, with a bonus for being seldom tried."""
    weight = 2 * s.exploration * math.sqrt(math.log(max(parent.visits, 1)))
    best, top = 0, -1.0
    for at in range(parent.first, parent.first + parent.count):
        if nodes[at].visits == 0:
            return at
        share = 1.0 / nodes[at].visits
        bound = nodes[at].points * share + weight * math.sqrt(share)
        if bound > top:
            best, top = at, bound
    return best


@native(inline=True)
def _expand(s: Any, nodes: Any, leaf: Any, state: int) -> None:
    if s.used + s.kernel.most_moves > len(nodes):
        return
    leaf.first, leaf.count = s.used, calls.moves(s.kernel.moves, state, s.moves)
    for index in range(leaf.count):
        child = nodes[s.used + index]
        child.move = calls.words_at(s.moves)[index]
        child.visits = child.points = child.first = child.count = 0
    s.used += leaf.count


@native(numba.int64(_CONTEXT, _NODES, numba.int64, numba.int64))
def search(s: Any, nodes: Any, simulations: int, alarm: int) -> int:
    """Run simulations from a root that has its children, and return how many."""
    done = 0
    while done < simulations and nodes[0].visits < MAX_VISITS and not is_set(alarm):
        node, state, depth, drawn = nodes[0], s.root, 0, False
        while node.count and depth < MAX_DEPTH and not drawn:
            at = _select(s, nodes, node)
            s.path[depth], s.movers[depth] = at, calls.side(s.kernel.side, state)
            node, depth = nodes[at], depth + 1
            state = after(s, state, node.move)
            drawn = s.kernel.idle != 0 and _is_drawn(s, state, depth)
            if node.count == 0 and node.visits:  # most leaves are never seen again
                _expand(s, nodes, node, state)
        result = _DRAW if drawn else _play_out(s, state)
        nodes[0].visits += 1
        for step in range(depth):
            node = nodes[s.path[step]]
            node.visits += 1
            node.points += 2 - result if s.movers[step] else result
        done += 1
    return done
