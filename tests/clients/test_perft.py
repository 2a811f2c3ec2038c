import signal
import subprocess
import sys

import pytest

from plyground import BadInput, load_game
from plyground_clients.analysis.perft import by_kernel, count_by_move, count_leaves
from tests.harness import PATIENCE, json_lines, plyground, refusal
from tests.plugins.agents.toys import Die, Heap, Lottery, Pennies

PUBLISHED = {
    "checkers": [1, 7, 49, 302, 1469, 7361, 36768, 179740, 845931],
    "othello": [1, 4, 12, 56, 244, 1396, 8200, 55092, 390216],
}


@pytest.mark.parametrize("name", PUBLISHED)
@pytest.mark.parametrize(
    "depths", [range(7), pytest.param([7, 8], marks=pytest.mark.slow)], ids=["shallow", "deep"]
)
def test_counts_are_the_published_ones(name, depths):
    game = load_game(name)
    for depth in depths:
        assert count_leaves(game, game.start(), depth) == PUBLISHED[name][depth]


@pytest.mark.parametrize(("game", "leaves"), [(Heap(size=3), 3), (Die(), 6), (Pennies(), 8)])
def test_a_finished_game_is_one_leaf(game, leaves):
    assert count_leaves(game, game.start(), 9) == leaves


def test_first_moves_name_their_seat_where_several_may_move():
    counts = dict(count_by_move(Pennies(), Pennies().start(), 2))
    assert counts == {"0:heads": 2, "0:tails": 2, "1:heads": 2, "1:tails": 2}


def test_chance_that_is_not_listed_cannot_be_counted():
    with pytest.raises(BadInput, match="does not list its chance moves"):
        count_leaves(Lottery(), (), 1)


def test_divide_splits_the_total_by_first_move():
    (found,) = json_lines("perft", "othello", 3, "--divide")
    assert (found["nodes"], found["moves"]) == (56, {"c4": 14, "d3": 14, "e6": 14, "f5": 14})
    assert found["seconds"] > 0


def test_it_counts_from_a_position():
    done = plyground("perft", "checkers", 5, "--position", "B:W18:B14", "-o", "auto_draw=false")
    assert done.stdout.startswith("depth 5: 1 node in ")


def test_a_depth_out_of_range_is_refused():
    assert "DEPTH" in refusal("perft", "checkers", 1000)


@pytest.mark.parametrize(
    ("name", "depth", "leaves"),
    [
        ("checkers", 10, 18391564),
        ("othello", 9, 3005288),
        ("othello", 11, 212258800),
    ],
)
@pytest.mark.slow
def test_a_large_count_uses_the_kernel(name, depth, leaves):
    (found,) = json_lines("perft", name, depth)
    assert (found["nodes"], found["kernel"]) == (leaves, True)


@pytest.mark.parametrize(("depth", "flags"), [(5, []), (7, ["--no-kernel"])])
@pytest.mark.slow
def test_a_small_count_or_a_flag_keeps_to_the_rules(depth, flags):
    (found,) = json_lines("perft", "checkers", depth, *flags)
    assert (found["nodes"], found["kernel"]) == (PUBLISHED["checkers"][depth], False)


def test_the_kernel_counts_as_the_rules_do_where_repetition_ends_lines():
    counts = []
    for auto_draw in True, False:
        game = load_game("checkers", {"auto_draw": auto_draw})
        state = game.read_position("B:WK32:BK1")
        counts.append(count_leaves(game, state, 9, by_kernel(game)))
        assert counts[-1] == count_leaves(game, state, 9)
    assert counts[0] < counts[1]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c_stops_a_native_count():
    script = """
import os, signal, threading
from plyground_clients.analysis.native import perft as native
from plyground_clients.commands.perft import perft
count = native.count_natively
def interrupted(*arguments):
    threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
    return count(*arguments)
native.count_natively = interrupted
perft("othello", 30, kernel=True)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=3 * PATIENCE)
    assert done.returncode == -signal.SIGINT, done.stderr


def test_a_kernel_that_is_not_there_cannot_be_asked_for():
    assert "has no kernel" in refusal("perft", "pig", 2, "--kernel")
