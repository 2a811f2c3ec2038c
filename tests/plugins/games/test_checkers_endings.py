from random import Random

import numpy as np
import pytest

from plyground.kernel import UNKNOWN
from plyground_plugins.games.checkers.kernel import endings, retrograde
from tests.plugins.games.checkers_positions import GAME, played_out, scattered
from tests.plugins.games.lines import legal

PERFECT = "engine:depth=1"


def probe(state):
    kernel = GAME.kernel()
    return kernel.call(kernel.probe, kernel.pack(state), kernel.tables())


def by_looking_ahead(state):
    replies = [probe(GAME.play(state, 0, move)) for move in legal(GAME, state)]
    if losses := [reply for reply in replies if reply < 0]:
        return -max(losses)
    return 0 if 0 in replies else -2 - max(replies, default=-1)


def test_the_tables_hold_as_many_positions_as_the_chinook_project_counted():
    parts = np.split(endings.tables(), endings.STARTS[1:-1])[1:]
    counts = [np.count_nonzero(part != endings.IMPOSSIBLE) for part in parts]
    assert counts == [120, 6_972, 261_224, 7_092_774]


@pytest.mark.slow
def test_the_tables_that_were_stored_are_the_ones_that_the_code_computes():
    assert np.array_equal(retrograde.solve(), endings.tables())


@pytest.mark.parametrize("sides", [(1, 1), (2, 1), (1, 2), (2, 2), (3, 1), (1, 3)])
def test_each_entry_follows_from_the_next_by_the_python_rules(sides):
    rng = Random(1)
    for _ in range(800):
        state = scattered(rng, *sides)
        assert probe(state) == by_looking_ahead(state), GAME.write_position(state)


def test_five_pieces_are_beyond_the_tables():
    assert probe(scattered(Random(1), 3, 2)) == UNKNOWN


@pytest.mark.parametrize(
    "position", ["B:WK32:BK1,K2,K3", "W:WK1:BK29,K30,K4", "B:WK32:BK1,K5", "W:WK5:BK29,K4"]
)
def test_more_kings_beat_one_against_best_defence(position):
    plies = probe(GAME.read_position(position))
    assert played_out(position, PERFECT, PERFECT, Random(1)) == ((1, 0), max(plies, -1 - plies))


@pytest.mark.parametrize("level", [4, 5, 6, 7])
def test_noise_does_not_put_off_a_win_that_is_in_the_tables(level):
    position = "B:WK32:BK1,K5"
    plies = probe(GAME.read_position(position))
    assert played_out(position, f"best:level={level}", PERFECT, Random(1)) == ((1, 0), plies)


def test_the_longest_win_is_finished_within_the_draw_rules():
    assert endings.tables()[endings.tables() != endings.IMPOSSIBLE].max() - 1 == 109
    assert played_out("B:W29,30:B2,15", PERFECT, PERFECT, Random(1)) == ((1, 0), 109)
