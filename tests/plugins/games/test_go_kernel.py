from dataclasses import replace
from random import Random

import numpy as np
import pytest

from plyground import Playthrough, ask, load_agent
from plyground.testing import check_agent, check_game
from plyground_plugins.games.go import Go

pytestmark = pytest.mark.slow

GAME, SMALL = Go(), Go(size=7, komi=0.5)


def line_after(game, position=None, moves=""):
    line = Playthrough(game, position)
    for move in moves.split():
        line.play(line.movers[0], move)
    return line


def think(line, simulations=1000, **changes):
    turn = replace(line.turn(line.movers[0], Random(0)), **changes)
    return ask(load_agent(f"mcts:simulations={simulations},memory=8", line.game), turn)


def priors(line):
    kernel, out = line.game.kernel(), np.zeros(3000, np.uint64)
    state = kernel.pack(line.state)
    rated = out[: 3 * kernel.call(kernel.rave.priors, state, out)].reshape(-1, 3).tolist()
    return {kernel.spell(state, move): wins / playouts for move, playouts, wins in rated}


def playout_starts(line, count=100):
    kernel, out, rng = line.game.kernel(), np.zeros(3000, np.uint64), Random(0)
    state, starts = kernel.pack(line.state), []
    for _ in range(count):
        kernel.call(kernel.rave.playout, state, rng.getrandbits(64), out)
        starts.append(kernel.spell(state, int(out[0])))
    return starts


@pytest.mark.parametrize(("size", "playouts"), [(2, 20), (3, 20), (5, 4), (19, 1), (25, 1)])
def test_the_kernel_agrees_with_the_rules_at_any_size(size, playouts):
    check_game(Go(size=size, komi=1), playouts=playouts, plies=None if size < 19 else 6)


def test_the_kernel_agrees_with_the_rules_on_a_crowded_large_board():
    line, rng = Playthrough(game := Go(size=19)), Random(0)
    for ply in range(380):
        line.play(ply % 2, rng.choice(game.moves(line.state, ply % 2)[:-1]))
    check_game(game, playouts=1, position=game.write_position(line.state), plies=40)


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda k: replace(k, unrepeatable=None), "which is not legal"),
        (lambda k: replace(k, rave=replace(k.rave, longest=1)), "write UNKNOWN"),
        (lambda k: replace(k, rave=replace(k.rave, priors=k.moves)), "priors must list"),
        (lambda k: replace(k, rave=replace(k.rave, passing=1)), "passing must always"),
        (lambda k: replace(k, rave=replace(k.rave, playout=k.rave.unsettled)), "write UNKNOWN"),
    ],
)
def test_the_kit_finds_a_fault_in_what_rave_is_given(spoil, complaint):
    class Spoilt(Go):
        def kernel(self):
            return spoil(super().kernel())

        def formats(self):
            return ()

    with pytest.raises(AssertionError, match=complaint):
        check_game(Spoilt(size=2), playouts=8)


def test_playouts_save_a_chain_in_atari_and_take_the_centre_of_a_small_eye_space():
    assert playout_starts(line_after(SMALL, "7/7/3O3/2OX3/7/7/7 O", "D3")).count("E4") > 90
    three = line_after(SMALL, "3OX2/O1OOX2/XXXXX2/7/7/7/7 O", "B6")
    assert playout_starts(three).count("B7") > 90


def test_playouts_neither_fill_an_eye_nor_spoil_a_seki():
    game = Go(size=5)
    assert set(playout_starts(line_after(game, "1X1XX/XXXXX/XXXXX/XXXXX/XXXXX X"))) == {"pass"}
    seki = "1XXXX/OOOO1/OOOOO/OOOOO/OOOOO"
    assert set(playout_starts(line_after(game, f"{seki} X"))) == {"pass"}


def test_priors_read_a_ladder_and_know_what_breaks_it():
    ladder = "9/{}/9/9/9/2O6/1OX6/2OO5/9 X"
    caught, free = (priors(line_after(GAME, ladder.format(row)))["D3"] for row in ("9", "7X1"))
    assert caught < 0.3 and free > 0.6


def test_the_first_move_is_neither_a_pass_nor_on_the_edge():
    choice = think(line_after(GAME))
    assert choice.move[0] in "CDEFG" and choice.move[1] in "34567"
    assert choice.thought.nodes == 1000


def test_it_does_not_take_a_win_from_a_pass_while_the_board_is_open():
    assert think(line_after(Go(komi=0.5), None, "E5 C3 G7 pass")).move != "pass"


@pytest.mark.parametrize("simulations", [12, 1000])
@pytest.mark.parametrize("side", "XO")
def test_it_answers_a_pass_with_a_pass_when_nothing_is_left_whether_it_wins_or_loses(
    side, simulations
):
    settled = "1X1XO1O/XXXXOOO/1X1XO1O/XXXXOOO/1X1XO2/3XO2/3XO2"
    assert think(line_after(SMALL, f"{settled} {side}", "pass"), simulations).move == "pass"


@pytest.mark.parametrize("level", [3, 6])
def test_it_captures_dead_stones_and_then_ends_the_game(level):
    game = Go(size=7, komi=-30)  # so that Black would win even with the stone left standing
    line = line_after(game, "1X1XO1O/XXXXOOO/3XO1O/1O1XOOO/3XO2/3XO2/3XO2 O")
    agent, rng = load_agent(f"best:level={level}", game), Random(0)
    while line.movers:
        seat = line.movers[0]
        line.play(seat, "pass" if seat else ask(agent, line.turn(seat, rng)).move)
    assert game.scores(line.state) == (28, -9) and len(line.steps) <= 14


def test_the_root_keeps_to_superko_and_scores_a_move_that_it_is_given():
    line = line_after(Go(size=2), None, "A1 B2 B1 A2 A1 B1")
    assert [each.move for each in think(line).thought.candidates] == ["pass"]
    corner, centre = (think(line_after(GAME), legal=(move,)).thought for move in ("A1", "E5"))
    assert corner.score < centre.score


def test_a_first_search_of_a_decided_game_claims_no_kept_playouts():
    line = line_after(Go(size=7, komi=30), "1X1XO1O/XXXXOOO/3XO1O/1O1XOOO/3XO2/3XO2/3XO2 O")
    assert think(line, 1000).thought.note is None


def test_the_tree_is_kept_for_the_next_move():
    agent, line = load_agent("mcts:simulations=1000", GAME), Playthrough(GAME)
    for seat, move in enumerate(ask(agent, line.turn(0, Random(0))).thought.pv[:2]):
        line.play(seat, move)
    assert "kept" in ask(agent, line.turn(0, Random(0))).thought.note


@pytest.mark.parametrize("spec", ["mcts:simulations=1", "mcts:simulations=900,memory=1,rave=1"])
def test_it_keeps_the_contract(spec):
    check_agent(spec, Go(size=4), plies=60)


def test_a_higher_level_beats_a_lower():
    for seat in 0, 1:
        agents = [load_agent(f"best:level={5 if each == seat else 1}", GAME) for each in (0, 1)]
        scores = Playthrough(GAME).finish(agents, Random(seat))
        assert scores[seat] > scores[1 - seat]
