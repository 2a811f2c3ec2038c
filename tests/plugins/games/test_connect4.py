"""The example's kernel under `engine`. `tests/installing` tries it as an installed plugin."""

from importlib import import_module
from random import Random

import pytest

from plyground import WIN, Playthrough, ask, load_agent
from tests.harness import ROOT

pytestmark = pytest.mark.slow


@pytest.fixture
def game(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "examples/connect4/src")
    return import_module("plyground_connect4.game").ConnectFour()


def thought(game, agent, position):
    play = Playthrough(game, position)
    return ask(load_agent(agent, game), play.turn(play.movers[0], Random(1))).thought


@pytest.mark.parametrize("name", ["Test_L3_R1", "Test_L2_R1", "Test_L2_R2"])
def test_the_engine_proves_the_published_result(game, data, name):
    lines = (data / "connect4" / f"{name}.txt").read_text().splitlines()
    for position, score in map(str.split, Random(1).sample(lines, 30)):
        found = thought(game, "engine:nodes=50000000", position)
        assert found.exact, position
        assert (found.score > 0, found.score < 0) == (int(score) > 0, int(score) < 0), position


def test_a_probe_needs_no_tables(game):
    """Red makes an open three, which only the probe can tell at this depth."""
    assert thought(game, "engine:depth=1", "4455").score == WIN - 3
    assert not thought(game, "engine:depth=1,exact=false", "4455").exact


def test_best_plays_a_game_with_a_kernel_by_the_engine(game):
    """With no time, a search stops after one ply, and only the engine has the probe."""
    assert thought(game, "best:time=0", "4455").score == WIN - 3
