from random import Random

import msgspec
import pytest

from plyground import CHANCE, BadInput, Choice, Playthrough, load_game
from plyground_plugins.games.runner.physics import HALF_WIDTH, TILE
from tests.plugins.games.pilot import pilot

GAME = load_game("runner")
FLAT, PIT = "#" * 40, "#" * 8 + "___" + "#" * 29


def run(course, moves):
    states = [GAME.play(GAME.start(), CHANCE, course)]
    for move in moves:
        if GAME.movers(states[-1]):
            states.append(GAME.play(states[-1], 0, move))
    return states


@pytest.mark.parametrize("early", [0, 5])
@pytest.mark.parametrize("length", [20, 21, 120, 600])
def test_every_course_can_be_finished_with_a_fifth_of_a_second_to_time_each_leap(length, early):
    game = load_game("runner", {"length": length})
    for seed in range(15):
        state = game.play(game.start(), CHANCE, game.roll(game.start(), Random(seed)))
        assert len(state.course) == length
        assert "_" in state.course
        while game.movers(state):
            state = game.play(state, 0, pilot(state, early))
        assert game.won(state)
        assert game.scores(state)[0] > length


def test_who_never_jumps_falls_into_the_first_gap_and_cannot_climb_out():
    falling = next(at for at, s in enumerate(run(PIT, ["right"] * 99)) if s.body.y < 0)
    end = run(PIT, ["right"] * falling + ["right+jump"] * 99)[-1]
    assert end.fallen
    assert not GAME.won(end)
    assert end.body.x + HALF_WIDTH <= 11 * TILE
    assert GAME.scores(end) == [10]


def test_a_leap_cannot_be_renewed_in_the_air():
    once, held = run(FLAT, ["jump"] + ["idle"] * 17), run(FLAT, ["jump"] * 18)
    assert once == held
    assert max(state.body.y for state in once) > 2 * TILE
    assert once[-1].body == once[0].body


def test_the_runner_stops_when_let_go_and_at_the_left_edge():
    assert run(FLAT, ["right"] * 10 + ["idle"] * 6)[-1].body.vx == 0
    assert run(FLAT, ["left"] * 50)[-1].body.x == HALF_WIDTH


def test_time_runs_out_and_the_quicker_finish_scores_more():
    idle = run(FLAT, ["idle"] * 2000)
    assert (len(idle) - 1, GAME.won(idle[-1])) == (60 * 24, False)
    quick, slow = (run(FLAT, ["idle"] * pause + ["right"] * 200)[-1] for pause in (0, 7))
    assert GAME.scores(quick)[0] - GAME.scores(slow)[0] == 7


def test_a_batch_may_run_past_the_end():
    match, rng = Playthrough(GAME), Random(0)
    match.roll(rng)
    match.follow(match.turn(0, rng), Choice("right", then=("right",) * 500), rng)
    assert match.state.fallen
    assert len(match.steps) < 100


def test_the_view_is_small_and_the_runner_is_always_in_the_picture():
    match = Playthrough(GAME)
    match.roll(Random(3))
    while match.movers:
        match.play(0, pilot(match.state))
        view = GAME.view(match.state, 0)
        assert len(msgspec.msgpack.encode(view)) < 200
        assert GAME.text(view, ()).count("@") == 1


def test_a_wrong_length_is_refused_by_name():
    with pytest.raises(BadInput, match="'length' must be a whole number from 20 to 600"):
        load_game("runner", {"length": 5})


def test_giving_up_scores_the_tile_reached():
    state = run(FLAT, ["right"] * 40)[-1]
    end = GAME.forfeit(state, 0)
    assert (GAME.movers(end), GAME.won(end)) == ((), False)
    assert GAME.scores(end) == [state.tile] == [11]
