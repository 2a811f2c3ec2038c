"""Holds a kernel's playouts and priors to its own `moves`, `play` and `outcome`."""

from random import Random

import numpy as np

from plyground.kernel import UNKNOWN, Kernel, Rave, Words
from plyground.testing.report import require

_CODES = 4096
#: Buffers have this many words to spare, so that an overrun is reported instead of crashing.
SPARE = 4096
#: Playouts are slow to follow, so they are checked at about one position in this many.
_SELDOM = 8


def check_rave(kernel: Kernel, rave: Rave, words: Words, moves: list[int], rng: Random) -> None:
    require(max(moves, default=0) < _CODES, f"with rave, every move's code must be below {_CODES}")
    require(not moves or rave.passing in moves, "with rave, passing must always be legal")
    out = np.zeros(max(3 * kernel.most_moves, rave.longest) + SPARE, dtype=np.uint64)
    rated = out[: 3 * kernel.call(rave.priors, words, out)].reshape(-1, 3).tolist()
    require(sorted(move for move, _, _ in rated) == sorted(moves), "priors must list every move")
    for move, playouts, wins in rated:
        require(0 < playouts >= wins, f"priors gives {move:#x} {wins} wins in {playouts} playouts")
    if moves and rng.randrange(_SELDOM):
        return
    _check_playout(kernel, rave, words, out, rng)
    if moves:
        unsettled = out[: kernel.call(rave.unsettled, words, rng.getrandbits(64), out)].tolist()
        others = {*moves} - {rave.passing}
        require({*unsettled} <= others, "unsettled gives a pass, or a move that is not legal")


def _check_playout(kernel: Kernel, rave: Rave, words: Words, out: Words, rng: Random) -> None:
    out[:] = 0
    claimed = kernel.call(rave.playout, words, rng.getrandbits(64), out)
    written, seat = out[: rave.longest + 1].tolist(), kernel.call(kernel.side, words)
    require(UNKNOWN in written, f"playout must write UNKNOWN after {rave.longest} moves at most")
    line = written[: written.index(UNKNOWN)]
    for ply, move in enumerate(line):
        require(move in kernel.legal(words), f"move {ply + 1} of a playout, {move:#x}, is illegal")
        require(kernel.call(kernel.side, words) == (seat + ply) % 2, "seats must take turns")
        words = kernel.after(words, move)
    if kernel.legal(words):  # it was cut short, and has guessed
        return
    outcome = kernel.call(kernel.outcome, words)
    outcome *= 1 if kernel.call(kernel.side, words) == seat else -1
    require(claimed == outcome, f"playout gives {claimed}, but its moves lead to {outcome}")
