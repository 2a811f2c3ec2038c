from random import Random

import pytest

from plyground import BadInput, Playthrough, load_agent, load_game
from plyground.testing import check_game


def test_a_race_keeps_the_contract():
    check_game(load_game("sliding", {"seats": 3, "size": 3}), playouts=3, plies=8)


@pytest.mark.parametrize("size", [3, 4, 5])
def test_a_row_at_a_time_solves_any_shuffle(size):
    game = load_game("sliding", {"size": size})
    for seed in range(3):
        match = Playthrough(game)
        assert match.finish([load_agent("best:level=1", game)], Random(seed)) == [size * size - 1]
        assert game.won(match.state)


@pytest.mark.slow
def test_the_strongest_player_takes_the_shortest_way():
    game = load_game("sliding", {"size": 3})
    match = Playthrough(game, "8 6 7 / 2 5 4 / 3 0 1")
    match.finish([load_agent("best", game)], Random(1))
    assert len(match.steps) == 31  # the most that any tray of this size needs


@pytest.mark.parametrize(
    ("position", "fault"),
    [("1 2 3 4 5 6 7 8 0", "already"), ("2 1 3 4 5 6 7 8 0", "no moves"), ("1 2 0 3", "9 numbers")],
)
def test_a_position_must_be_a_puzzle_that_can_be_solved(position, fault):
    with pytest.raises(BadInput, match=fault):
        load_game("sliding", {"size": 3}).read_position(position)


def test_a_view_names_its_viewer_and_a_spectator_is_shown_the_first_tray():
    game = load_game("sliding", {"seats": 2, "size": 3})
    state = game.play(game.read_position("1 2 3 4 0 6 7 5 8"), 0, "5")
    first, second, spectator = (game.view(state, seat) for seat in (0, 1, None))
    assert (first["seat"], second["seat"], spectator["seat"]) == (0, 1, None)
    assert game.scene(spectator, ()) == game.scene(first, ()) != game.scene(second, ())
