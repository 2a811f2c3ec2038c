"""`--watch`, `--gif` and `--compare`, as they are typed."""

import json
import os
import subprocess
from contextlib import closing

import pytest
from PIL import Image

from plyground import load_problem
from plyground_clients.watching.reel import MOST_FRAMES
from tests.clients.terminal.user import User
from tests.harness import PATIENCE, PLYGROUND, json_lines, plyground, refusal

TREE = ("analyse", "tree", "--position", "[[3,12,8],[2,4,6],[14,5,2]]")


def test_piped_output_is_a_plain_line_for_each_step_and_then_the_answer(env):
    text = plyground(*TREE, "--agent", "alphabeta", "--watch", env=env).stdout
    assert "\x1b" not in text
    assert text.index("α = 3 ≥ β = 2: prune c2 and c3") < text.index("✗4") < text.index("plays a1")


def test_with_json_the_steps_keep_off_standard_output(env):
    done = plyground("solve", "count", "2 3", "--watch", "--json", env=env)
    assert [json.loads(line)["count"] for line in done.stdout.splitlines()] == [2, 3]
    assert "try n: 3" in done.stderr


@pytest.mark.slow
def test_a_typed_tree_is_searched_alike_watched_or_not(env):
    for flags in ([], ["--watch"]):
        (row,) = json_lines(*TREE, *flags, env=env)
        assert (row["move"], row["score"], row["nodes"]) == ("a1", 3, 11)


@pytest.mark.slow
def test_a_long_trace_gives_a_small_gif_and_a_short_log(env, tmp_path):
    gif = tmp_path / "long.gif"
    text = plyground("solve", "count", 300_000, "--watch", "--gif", gif, env=env).stdout
    assert 1000 < len(text.splitlines()) < 1400
    with Image.open(gif) as animation:
        assert MOST_FRAMES // 2 < animation.n_frames <= MOST_FRAMES
    assert gif.stat().st_size < 5_000_000


@pytest.mark.slow
def test_a_gif_has_a_frame_for_each_step_and_the_other_instances_are_solved(env, tmp_path):
    gif = tmp_path / "short.gif"
    rows = json_lines("solve", "count", "3 9", "--gif", gif, "--pace", 250, env=env)
    assert [(row["instance"], row["count"]) for row in rows] == [(1, 3), (2, 9)]
    with Image.open(gif) as animation:
        assert (animation.n_frames, animation.info["duration"]) == (4, 250)


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
def test_keys_work_the_terminal(env, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", env["PYTHONPATH"])
    monkeypatch.delenv("NO_COLOR", raising=False)
    with closing(User("solve", "count", 500, "--terminal", "--pace", 60_000, tty=True)) as user:
        user.sees("step 0 · 60 s a step")
        os.write(user._keys, b"\x1b[C")
        user.sees("\x1b[1;32mtry n: 1")  # in green
        user.sees("step 1 · nodes 1 · paused")
        os.write(user._keys, b"r")
        user.sees("step 0 · paused")
        os.write(user._keys, b"f ")
        user.sees("counted to 500")
        user.leaves()


def test_compare_tabulates_each_strategy_within_its_time(env):
    text = plyground("solve", "count", "4 7", "--compare", env=env).stdout
    assert [line.split()[:-1] for line in text.splitlines()] == [
        ["Solver", "Result", "Nodes", "Backtracks"],
        ["tally", "2", "solved", "11", "0"],
        ["tally:stride=2", "1", "solved,", "1", "with", "none", "2", "0"],
    ]
    flags = "--solver", "tally:stride=3", "--solver", "tally", "--time", 0.2
    rows = json_lines("solve", "count", f"{10**15} 2", *flags, env=env)
    assert [(row["solver"], row["instance"], row["status"]) for row in rows] == [
        ("tally:stride=3", 1, "none"),
        ("tally:stride=3", 2, "none"),
        ("tally", 1, "gave up"),
    ]


@pytest.mark.slow
def test_a_result_is_printed_without_waiting_for_the_next(env):
    command = [*PLYGROUND, "solve", "count", f"1 {10**15}", "--json", "--time", str(PATIENCE)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=env) as process:
        try:
            assert json.loads(process.stdout.readline())["count"] == 1
            assert process.poll() is None
        finally:
            process.kill()


@pytest.mark.slow
def test_bad_flags_are_refused_before_any_work(env, tmp_path):
    count = "solve", "count", 10**15
    for arguments, message in [
        ([*count, "--compare", "--watch"], "watch one solver at a time"),
        ([*count, "--solver", "tally", "--solver", "taly"], "did you mean 'tally'"),
        ([*count, "--gif", tmp_path / "no" / "a.gif"], "a folder that exists"),
        ([*count, "--gif", tmp_path / ("a" * 300)], "cannot write"),
        ([*TREE, "--agent", "best", "--watch"], "you can watch alphabeta, expectimax, minimax or"),
        ([*TREE, "--agent", "mcts:simulations=x", "--watch"], "must be a whole number"),
    ]:
        assert message in refusal(*arguments, env=env)


@pytest.mark.slow
def test_a_last_picture_that_the_answer_repeats_is_printed_once():
    puzzle = load_problem("sudoku").example
    text = plyground("solve", "sudoku", puzzle, "--solver", "backtracking", "--terminal").stdout
    assert text.count("\n9 |") == 1
