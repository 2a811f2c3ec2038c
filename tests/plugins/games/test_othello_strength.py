"""Othello's learned evaluation, its training and its levels, as the engine plays them."""

import os
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from plyground import Playthrough, ask, load_agent
from plyground_plugins.games.othello import Othello
from plyground_plugins.games.othello.kernel import patterns
from tests.harness import ROOT

GAME = Othello()


def share(agent: str, other: str, games: int) -> float:
    """The first agent's score, with colours swapped after each game."""
    agents, points = [load_agent(spec, GAME) for spec in (agent, other)], 0.0
    for seed in range(games):
        seat = seed % 2
        discs = Playthrough(GAME).finish(agents[::-1] if seat else agents, Random(seed))[seat]
        points += (discs > 32) + (discs == 32) / 2
    return points / games


def test_the_learned_evaluation_beats_a_deeper_search_of_the_hand_written_one() -> None:
    rest = "noise=1,exact=false,hash=1"
    assert share(f"engine:depth=2,{rest}", f"engine:depth=4,eval=weighted,{rest}", 12) > 0.8


def test_the_shipped_weights_fit_in_three_megabytes() -> None:
    assert patterns.SHIPPED.stat().st_size < 3_000_000


@pytest.mark.parametrize("level", range(1, 9))
def test_every_level_finds_a_move(level: int) -> None:
    turn = Playthrough(GAME).turn(0, Random(1))
    assert ask(load_agent(f"best:level={level},time=0.02", GAME), turn).move in turn.legal


@pytest.mark.slow
@pytest.mark.parametrize("level", range(2, 8))
def test_a_level_beats_the_one_below(level: int) -> None:
    assert share(GAME.opponent(level), GAME.opponent(level - 1), 40) >= 0.65


@pytest.mark.slow
def test_training_repeats_itself_and_learns_that_a_corner_is_good(tmp_path: Path) -> None:
    files = tmp_path / "first.npz", tmp_path / "second.npz"
    for out in files:
        command = [sys.executable, ROOT / "training/othello.py", "--scale", "0.005", "--out", out]
        subprocess.run(command, check=True, capture_output=True)
    weights, again = map(patterns.load, files)
    assert (weights == again).all()

    kernel, middle = GAME.kernel(), "-" * 16 + "-XOXOXO--OXOXOX-" * 2 + "-" * 15
    held, lost = (kernel.pack(GAME.read_position(f"{corner}{middle} X")) for corner in "XO")
    gain = kernel.call(patterns.evaluate, held, weights)
    assert gain > kernel.call(patterns.evaluate, lost, weights) + 300


@pytest.mark.slow
def test_the_kernel_is_right_without_special_instructions_and_from_its_cache(
    tmp_path: Path,
) -> None:
    plain = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": "", "PLYGROUND_CACHE": tmp_path}
    tests = Path(__file__).with_name("test_othello_kernel.py")
    for is_first in True, False:
        run = subprocess.run(
            [sys.executable, "-m", "pytest", "-qs", tests],
            env={**os.environ, **plain},
            capture_output=True,
            text=True,
        )
        assert run.returncode == 0, run.stdout
        assert ("Compiling" in run.stderr) == is_first
