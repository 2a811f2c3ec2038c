"""Checks a kernel's exact results: each must follow from those one move later."""

from collections.abc import Iterator
from typing import Any

from numpy.typing import NDArray

from plyground.kernel import UNKNOWN, Alarm, Kernel, Solution, Words
from plyground.testing.report import require

#: A position is solved only if that is expected to take no longer.
_CHEAP_SECONDS = 0.003
#: Stands for a win at once, so that sooner wins and later losses rank higher.
_WON = 1 << 32


def check_probe(kernel: Kernel, tables: NDArray[Any], state: Words) -> None:
    if (found := kernel.call(kernel.probe, state, tables)) == UNKNOWN:
        return
    worths = []
    for _, child, sign in _children(kernel, state):
        if not kernel.legal(child):
            outcome = kernel.call(kernel.outcome, child)
            worth = _WON * ((outcome > 0) - (outcome < 0))
        elif (plies := kernel.call(kernel.probe, child, tables)) == UNKNOWN:
            return
        else:
            worth = _worth(plies)
        worths.append(sign * (worth - (worth > 0) + (worth < 0)))
    best = max(worths)
    due = _WON - best if best > 0 else -1 - _WON - best if best < 0 else 0
    require(found == due, f"probe gives {found}, but the positions after each move make it {due}")


def check_solve(kernel: Kernel, state: Words) -> None:
    if kernel.solve is None or kernel.solve_seconds(state) > _CHEAP_SECONDS:
        return
    found = _solve(kernel, state)
    worths = {
        move: sign * _solve(kernel, child).outcome for move, child, sign in _children(kernel, state)
    }
    due = max(worths.values())
    require(
        found.outcome == due,
        f"solve gives {found.outcome}, but the positions after each move make it {due}",
    )
    require(found.line and worths.get(found.line[0]) == due, "solve does not give the best move")
    for move in found.line:
        require(move in kernel.legal(state), "solve gives a line with a move that is not legal")
        state = kernel.after(state, move)


def _worth(probed: int) -> int:
    return _WON - probed if probed > 0 else -1 - probed - _WON if probed < 0 else 0


def _solve(kernel: Kernel, state: Words) -> Solution:
    assert kernel.solve is not None
    if not (moves := kernel.legal(state)):
        return Solution(kernel.call(kernel.outcome, state), (), 0)
    with Alarm() as alarm:
        solution, _ = kernel.solve(state, Solution(0, moves[:1], 0), alarm, 1)
    require(solution is not None, "solve gives up, though its alarm did not ring")
    assert solution is not None
    return solution


def _children(kernel: Kernel, state: Words) -> Iterator[tuple[int, Words, int]]:
    """Each move, the state after it, and -1 if the other seat moves there, or else 1."""
    side = kernel.call(kernel.side, state)
    for move in kernel.legal(state):
        child = kernel.after(state, move)
        yield move, child, 1 if kernel.call(kernel.side, child) == side else -1
