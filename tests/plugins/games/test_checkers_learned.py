import subprocess
import sys
from random import Random

import numpy as np
import pytest

from plyground import Playthrough, load_agent
from plyground_plugins.games.checkers import kernel
from plyground_plugins.games.checkers.board import BIT, Position, mask, squares
from plyground_plugins.games.checkers.kernel import features, network, patterns, rules
from plyground_plugins.games.checkers.state import State
from tests.harness import ROOT
from tests.plugins.games.checkers_positions import GAME, played_out, scattered
from tests.plugins.games.lines import legal

LEARNED = "network", "patterns"


def score(evaluation, state):
    native = GAME.kernel()
    return native.call(evaluation.function, native.pack(state), evaluation.weights)


def black_to_move(count):
    rng = Random(1)
    states = (scattered(rng, rng.randint(1, 12), rng.randint(1, 12), 0.2) for _ in range(count))
    return [state for state in states if state.position.turn == 0]


def seen(position):
    black, white, kings = position.black, position.white, position.kings
    replies = GAME.moves(State.at(Position(black, white, kings, 1)), 1)
    threats = mask(int(move.split("x")[0]) for move in replies if "x" in move)
    kinds = black & ~kings, black & kings, white & ~kings, white & kings, threats
    return np.array([*(kind >> bit & 1 for kind in kinds for bit in range(features.BITS)), 1])


def network_in_floats(learned, position):
    activity, weight = 2**network.ACTIVITY_BITS, 2**network.WEIGHT_BITS
    first = np.maximum(seen(position) @ learned["first"] / activity, 0)
    second = np.maximum(first @ learned["second"] / weight + learned["bias"] / activity, 0)
    return network.SCALE * second @ learned["output"] / weight


def patterns_in_floats(learned, position):
    ways = seen(position) @ patterns.DIGITS
    assert (ways >= 0).all()
    assert (ways < np.diff([*patterns.STARTS, patterns.WAYS])).all()
    share = (position.black | position.white).bit_count() / patterns.FULL_BOARD
    return learned["weights"][patterns.STARTS + ways].sum(0) @ [share, 1 - share] / patterns.GRAIN


@pytest.mark.parametrize(
    ("name", "plainly"), [("network", network_in_floats), ("patterns", patterns_in_floats)]
)
def test_the_vector_code_computes_what_plain_arithmetic_does(name, plainly):
    evaluation = GAME.kernel().evaluations[name]()
    written = GAME.kernel().evaluations["positional"]()
    with np.load(kernel.WEIGHTS / f"{name}.npz") as file:
        learned = dict(file)
    for state in black_to_move(600):
        black, white, kings, _ = rules.words(state.position)
        if name == "patterns" and black | white == kings:
            assert score(evaluation, state) == score(written, state)
            continue
        expected = features.baseline(black, white, kings)
        expected += plainly(learned, state.position)
        assert score(evaluation, state) == pytest.approx(expected, abs=3)


@pytest.mark.parametrize("name", LEARNED)
def test_both_colours_are_judged_alike(name):
    def turned(pieces):
        return sum(BIT[33 - square] for square in squares(pieces))

    evaluation = GAME.kernel().evaluations[name]()
    for state in black_to_move(200):
        at = state.position
        mirror = State.at(Position(turned(at.white), turned(at.black), turned(at.kings), 1))
        assert score(evaluation, mirror) == score(evaluation, state)


def test_the_weights_take_at_most_three_megabytes():
    assert 0 < sum(file.stat().st_size for file in kernel.WEIGHTS.iterdir()) <= 3_000_000


@pytest.mark.parametrize("name", LEARNED)
@pytest.mark.parametrize(
    "position",
    ["B:WK28,K32:BK1,K2,K3", "B:WK5,K32:BK13,K14,K15,K16", "B:WK27,K28,K32:BK1,K2,K3,K4,5"],
)
@pytest.mark.slow
def test_a_won_ending_beyond_the_tables_is_won(name, position):
    winner, defender = f"engine:nodes=100000,eval={name}", "engine:nodes=30000"
    assert played_out(position, winner, defender, Random(1))[0] == (1, 0)


def points(first, second, pairs):
    """The first agent's share, from random openings that are played from both sides."""
    agents, rng, total = [load_agent(spec, GAME) for spec in (first, second)], Random(1), 0
    for _ in range(pairs):
        opening = Playthrough(GAME)
        for ply in range(4):
            opening.play(ply % 2, rng.choice(legal(GAME, opening.state)))
        for seat in 0, 1:
            play = Playthrough(GAME, GAME.write_position(opening.state))
            total += play.finish(agents[:: 1 - 2 * seat], rng)[seat]
    return total / (2 * pairs)


@pytest.mark.slow
@pytest.mark.parametrize("name", LEARNED)
def test_a_learned_evaluation_beats_the_written_one(name):
    limits = "engine:nodes=3000,hash=1"
    assert points(f"{limits},eval={name}", f"{limits},eval=positional", pairs=10) >= 0.7


@pytest.mark.slow
@pytest.mark.parametrize("level", range(2, 8))
def test_each_level_beats_the_one_below(level):
    assert points(GAME.opponent(level), GAME.opponent(level - 1), pairs=15) >= 0.65


@pytest.mark.slow
def test_training_makes_weights_that_know_a_man_is_worth_having(tmp_path):
    command = [sys.executable, ROOT / "training/checkers.py", "--scale", "0.002", "--out", tmp_path]
    subprocess.run(command, check=True)
    ahead, behind = map(GAME.read_position, ("B:W23-32:B1-12", "B:W21-32:B1-10"))
    for name, module in ("network", network), ("patterns", patterns):
        with np.load(tmp_path / f"{name}.npz") as learned:
            evaluation = module.evaluation(learned)
        assert score(evaluation, ahead) > 0 > score(evaluation, behind)


@pytest.mark.slow
def test_training_refuses_a_folder_that_cannot_be_made_before_it_begins(tmp_path):
    (tmp_path / "file").touch()
    command = [sys.executable, ROOT / "training/checkers.py", "--scale", "0"]
    done = subprocess.run([*command, "--out", tmp_path / "file"], capture_output=True, text=True)
    assert (done.stdout, "cannot make the folder" in done.stderr) == ("", True)
