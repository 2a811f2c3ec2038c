import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from plyground import load_game
from plyground.kernel import Evaluation, Solution
from plyground.testing import check_game
from tests.harness import ROOT
from tests.plyground.native import faults, heap

#: Kings that stay apart for long enough to repeat themselves, or to idle.
KINGS = "B:WK32:BK1"


def spoilt(game, **changes):
    kernel = replace(game.kernel(), **changes)
    return type("Spoilt", (type(game),), {"kernel": lambda self: kernel})(**game.options)


def test_a_sound_kernel_passes_with_draws_tables_and_a_solver():
    check_game(heap.NativeHeap(size=9))
    check_game(spoilt(load_game("checkers"), probe=None, tables=None), position=KINGS)


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"words": 2}, "encode gives 3 words"),
        ({"most_moves": 1}, "more than most_moves"),
        ({"moves": faults.only_one}, r"leaves out \['2'\]"),
        ({"moves": faults.always_two}, "includes '2', which is not legal"),
        ({"spell": lambda state, move: "1"}, "spelt alike"),
        ({"play": faults.lazy_play}, r"play of '1' gives 0x8 \(unwritten\)"),
        ({"side": faults.zero}, "side gives 0, but seat 1"),
        ({"outcome": faults.one}, "outcome gives 1"),
        ({"hash": faults.only_side}, "another side to move, or other moves"),
        ({"hash": faults.constant}, "the same as after another move"),
        ({"quiet": faults.seven}, "quiet gives 7"),
        ({"policy": faults.endless}, "not UNKNOWN"),
        ({"evaluations": {}}, "at least one evaluation"),
        ({"evaluations": {"wild": lambda: Evaluation(heap.weight, np.array([10**7]))}}, "'wild'"),
        ({"tables": heap.tables}, "tables needs probe"),
        ({"probe": heap.probe, "tables": lambda: heap.tables() + 1}, "probe gives"),
        ({"solve": lambda *_: (Solution(-1, [1], 1), 1)}, "solve gives -1"),
        ({"solve": lambda *_: (Solution(1, [1], 1), 1)}, "not give the best move"),
    ],
)
def test_a_fault_is_found_and_named(changes, complaint):
    bare = {"probe": None, "tables": None, "solve": None}
    with pytest.raises(AssertionError, match=f"the kernel of .*{complaint}"):
        check_game(spoilt(heap.NativeHeap(size=9), **bare | changes))


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"idle": None, "idle_limit": 0}, "the game is over, but it has moves"),
        ({"idle": faults.zero}, "came up longer ago"),
        ({"idle": faults.one}, "idle goes from 1 to 1"),
        ({"idle_limit": 3}, "goes on after 3 idle plies"),
        ({"earlier": lambda state: ()}, "earlier must give"),
    ],
)
@pytest.mark.slow
def test_a_fault_in_the_rules_of_drawing_is_found(changes, complaint):
    game = spoilt(load_game("checkers"), probe=None, tables=None, **changes)
    with pytest.raises(AssertionError, match=complaint):
        check_game(game, position=KINGS)


def test_a_game_without_a_kernel_is_checked_without_numba():
    program = (
        "import sys, plyground, plyground.testing as kit\n"
        "kit.check_game(plyground.load_game('tictactoe'), playouts=1)\n"
        "sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT).returncode == 0
