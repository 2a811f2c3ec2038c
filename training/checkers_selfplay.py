"""The engine plays itself at checkers, and each quiet position is labelled with what followed.

Searches are so short that Python would cost more than they do, so whole games run natively.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from plyground._bundled.native import calls
from plyground.kernel import Evaluation, popcount
from plyground_plugins.agents.engine.native.context import (
    INFINITY,
    MARGIN,
    WON,
    moves_at,
    state_at,
)
from plyground_plugins.agents.engine.native.search import search
from plyground_plugins.agents.engine.searcher import Searcher
from plyground_plugins.games.checkers import Checkers
from plyground_plugins.games.checkers.kernel.endings import PIECES
from plyground_plugins.games.checkers.kernel.features import baseline
from plyground_plugins.games.checkers.kernel.network import SCALE
from plyground_plugins.games.checkers.kernel.rules import jumpers, unpack

#: `value` runs from -1 to 1 for the side to move, and a score stands for tanh(score / SCALE).
EXAMPLE = np.dtype(
    [
        *((name, np.int64) for name in ("own", "rival", "kings")),
        ("turn", np.int8),
        ("baseline", np.int16),
        ("value", np.float32),
    ],
    align=True,
)
Examples = NDArray[np.void]

#: A win is worth this much less for each ply that it takes, which teaches the winner to get on.
DISCOUNT = 0.995
#: The λ of TD(λ): how far a label trusts the rest of the game over the search's own score.
TRACE = 0.85
#: Games begin with random moves. Most that are lopsided by then are dropped.
RANDOM_PLIES, LOPSIDED, LOPSIDED_KEPT = (2, 14), 80, 0.15
#: The chance of a random move later, which shows what a mistake costs.
SLIP = 0.02
#: A level game is called drawn after this many idle plies.
LEVEL, PATIENCE = 25, 10
#: Endings would outnumber middle games, so with this few pieces a game may stop at any ply.
FEW, STOP = 10, 0.04
LONGEST = 400

#: Not `native`, whose cache would miss a change to the engine.
compiled: Callable[[Callable[..., Any]], Any] = njit


def self_play(evaluation: Evaluation, count: int, nodes: int, seed: int) -> Examples:
    game = Checkers()
    kernel = game.kernel()
    plain = replace(evaluation, probcut=0, reductions=True, sort_depth=4)
    searcher = Searcher(kernel, plain, megabytes=1)
    start = kernel.pack(game.start())
    searcher.search(start, depth=1)  # which leaves its context ready for use
    examples = np.zeros(count + LONGEST, EXAMPLE)
    _fill(searcher._threads[0].context, start, examples, count, nodes, seed)
    return examples[:count]


@compiled
def think(s: Any, state: Any, nodes: int) -> Any:
    """A score and a move, from the first depth that takes so many nodes. 0 is no move."""
    root, moves = calls.words_at(state_at(s, 0)), calls.words_at(moves_at(s, 0))
    for word in range(len(state)):
        root[word] = state[word]
    s.root_count = calls.moves(s.kernel.moves, state_at(s, 0), moves_at(s, 0))
    s.nodes, s.age = 0, s.age % 255 + 1
    score, move = -WON - MARGIN, np.int64(0)
    for depth in range(1, 30 if s.root_count else 0):
        score = search(s, 0, np.int64(depth), np.int64(-INFINITY), np.int64(INFINITY))
        moves[0], moves[s.root_best] = moves[s.root_best], moves[0]
        move = np.int64(moves[0])
        if s.nodes >= (nodes if s.root_count > 1 else nodes // 4) or abs(score) >= WON:
            break
    return score, move


@compiled
def advance(s: Any, state: Any, move: int) -> None:
    """Play a move in place, and tell the search which positions might now be repeated."""
    kernel, at = s.kernel, state.ctypes.data
    s.keys[s.earlier] = calls.hash(kernel.hash, at)
    calls.play(kernel.play, at, np.uint64(move), at)
    s.earlier = calls.idle(kernel.idle, at)


@compiled
def _any_move(s: Any, state: Any) -> Any:
    return np.int64(calls.policy(s.kernel.policy, state.ctypes.data, np.random.randint(2**62)))


@compiled
def _open(s: Any, state: Any, nodes: int) -> bool:
    """Play an opening, and say whether the game is worth going on with."""
    s.earlier = 0
    for _ in range(np.random.randint(*RANDOM_PLIES)):
        if not calls.moves(s.kernel.moves, state.ctypes.data, moves_at(s, 0)):
            return False
        advance(s, state, _any_move(s, state))
    return abs(think(s, state, nodes)[0]) < LOPSIDED or np.random.random() < LOPSIDED_KEPT


@compiled
def _value(score: int) -> Any:
    if abs(score) < WON:
        return np.tanh(score / SCALE)
    return np.sign(score) * DISCOUNT ** (WON + MARGIN - abs(score))


@compiled
def _play(s: Any, state: Any, nodes: int, states: Any, values: Any, trusted: Any) -> int:
    """Record a game as far as is useful, and return its length."""
    for ply in range(LONGEST):
        score, move = think(s, state, nodes)
        states[ply], values[ply], trusted[ply] = state, _value(score), True
        pieces = popcount(state[0] | state[1])
        if not move or pieces <= PIECES or (pieces <= FEW and np.random.random() < STOP):
            break
        if s.earlier >= (PATIENCE if abs(score) < LEVEL else s.kernel.idle_limit - 1):
            values[ply] = 0
            break
        if np.random.random() < SLIP:
            best, move = move, _any_move(s, state)
            trusted[ply] = move == best
        advance(s, state, move)
    return ply + 1


@compiled
def _fill(s: Any, start: Any, examples: Any, count: int, nodes: int, seed: int) -> None:
    np.random.seed(seed)
    states = np.zeros((LONGEST, len(start)), np.uint64)
    values, trusted = np.zeros(LONGEST), np.zeros(LONGEST, np.bool_)
    filled = 0
    while filled < count:
        state = start.copy()
        s.history[:] = 0
        if not _open(s, state, nodes):
            continue
        length = _play(s, state, nodes, states, values, trusted)
        for ply in range(length - 2, -1, -1):
            if trusted[ply]:
                values[ply] += TRACE * (-DISCOUNT * values[ply + 1] - values[ply])
            own, rival, kings, turn = unpack(states[ply])
            if not jumpers(own, rival, kings, turn):
                example = examples[filled]
                example.own, example.rival, example.kings, example.turn = own, rival, kings, turn
                example.baseline, example.value = baseline(own, rival, kings), values[ply]
                filled += 1
