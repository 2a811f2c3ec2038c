"""Search with rapid action value estimates (Gelly and Silver, 2011).

A move is credited with every playout in which its seat made it later on: all moves as first, or
AMAF. That says a little about many moves at once, and gives way to a move's own results.
"""

import math
from typing import Any, Final

import numba
import numpy as np
from numba import int64, uint64

from plyground._bundled.native import calls
from plyground.kernel import UNKNOWN, is_set, native
from plyground_plugins.agents.mcts.native.nodes import MAX_DEPTH, MAX_VISITS, after, random_bits

CODES: Final = 4096
#: This much of a result goes by its margin, so that a game that is decided is still played well.
_MARGIN: Final = 0.03
#: A move that comes at once counts this much more for AMAF, and the last one this much less.
_HASTE: Final = 0.35
#: A leaf is given its children after this many playouts.
_RIPE: Final = 2
_NEVER: Final = 1 << 30

NODE = np.dtype(
    [
        ("move", np.uint32),
        ("visits", np.uint32),
        ("points", np.float64),  # for the seat that made the move: 2 for a win
        ("first", np.int32),  # of the children
        ("count", np.int32),  # of the children; 0 for a leaf
        ("prior_visits", np.float32),
        ("prior_points", np.float32),
        ("amaf_visits", np.float64),
        ("amaf_points", np.float64),
    ],
    align=True,
)
CONTEXT = np.dtype(
    [
        ("kernel", calls.ADDRESSES),
        *((name, np.float64) for name in ("exploration", "equivalence")),
        ("random", np.uint64),
        # Addresses: of two functions, the root's state, two more states, and room for moves.
        *((name, np.int64) for name in ("playout", "priors", "root", "states", "moves")),
        *((name, np.int64) for name in ("used", "passing")),
        ("barred", np.uint8, CODES),  # at the root
        ("first_made", np.int32, CODES),  # twice the ply, plus the seat
        ("path", np.int32, MAX_DEPTH + 1),
        ("movers", np.int32, MAX_DEPTH),
    ],
    align=True,
)
_NODES, _CONTEXT = numba.from_dtype(NODE)[::1], numba.from_dtype(CONTEXT)


@native(inline=True)
def _select(s: Any, nodes: Any, parent: Any, is_root: bool) -> Any:
    """The best blend of a move's own results and its AMAF, by the rule of least squared error."""
    bonus = 2 * s.exploration * math.sqrt(math.log(max(parent.visits, 1)))
    best, top, fading = 0, -np.inf, 1 / s.equivalence
    for at in range(parent.first, parent.first + parent.count):
        node = nodes[uint64(at)]
        visits, trust = node.visits + node.prior_visits, 1 + node.amaf_visits * fading
        points = node.amaf_points + (node.points + node.prior_points) * trust
        value = points / (node.amaf_visits + visits * trust)
        if bonus:
            value += bonus / math.sqrt(visits)
        if value > top and not (is_root and s.barred[node.move]):
            best, top = at, value
    return best


@native(numba.void(_CONTEXT, _NODES, int64, int64))
def expand(s: Any, nodes: Any, at: int, state: int) -> None:
    if s.used + s.kernel.most_moves > len(nodes):
        return
    leaf, words = nodes[at], calls.words_at(s.moves)
    leaf.first, leaf.count = s.used, calls.priors(s.priors, state, s.moves)
    for index in range(leaf.count):
        child = nodes[s.used + index]
        child.move = words[3 * index]
        child.prior_visits, child.prior_points = words[3 * index + 1], 2 * words[3 * index + 2]
        child.visits = child.points = child.amaf_visits = child.amaf_points = 0
        child.first = child.count = 0
    s.used += leaf.count


@native(inline=True)
def _learn(s: Any, nodes: Any, depth: int, seat: int, result: float) -> None:
    """Credit a line of the tree, and the playout after it that `seat` began, with seat 0's points.

    Going backwards, the last note of a move is that of the first time that it was made.
    """
    moves, made, length = calls.words_at(s.moves), s.first_made, 0
    while moves[length] != uint64(UNKNOWN):
        length += 1
    for index in range(length - 1, -1, -1):
        made[moves[index]] = 2 * (depth + index) + (seat + index) % 2
    for ply in range(depth - 1, -1, -1):
        parent, node, mover = nodes[s.path[ply]], nodes[s.path[ply + 1]], s.movers[ply]
        points = 2 - result if mover else result
        node.visits += 1
        node.points += points
        made[node.move], made[s.passing] = 2 * ply + mover, _NEVER
        slope = _HASTE / (depth + length - ply)
        for at in range(parent.first, parent.first + parent.count):
            child = nodes[uint64(at)]
            when = made[child.move]
            is_own = (when != _NEVER) & (when & 1 == mover)
            weight = is_own * (1 + _HASTE - (when - 2 * ply) * slope)
            child.amaf_visits += weight
            child.amaf_points += weight * points
    nodes[0].visits += 1
    for index in range(length):
        made[moves[index]] = _NEVER
    for ply in range(depth):
        made[nodes[s.path[ply + 1]].move] = _NEVER


@native(int64(_CONTEXT, _NODES, int64, int64))
def search(s: Any, nodes: Any, simulations: int, alarm: int) -> int:
    """Run simulations from a root that has a child that is not barred, and return how many."""
    done, s.first_made[:] = 0, _NEVER
    while done < simulations and nodes[0].visits < MAX_VISITS and not is_set(alarm):
        node, state, depth = nodes[0], s.root, 0
        while node.count and depth < MAX_DEPTH:
            at = _select(s, nodes, node, depth == 0)
            s.path[depth + 1], s.movers[depth] = at, calls.side(s.kernel.side, state)
            node, depth = nodes[at], depth + 1
            state = after(s, state, node.move)
            if node.count == 0 and node.visits >= _RIPE:
                expand(s, nodes, at, state)
        seat = calls.side(s.kernel.side, state)
        lead = calls.playout(s.playout, state, random_bits(s), s.moves) * (1 - 2 * seat)
        result = 1 + (1 - _MARGIN) * np.sign(lead) + _MARGIN * lead / (abs(lead) + 20)
        _learn(s, nodes, depth, seat, result)
        done += 1
    return done
