import pytest
from plyground_connect4.game import ConnectFour

from plyground import BadInput, Playthrough
from plyground.testing import check_game

GAME = ConnectFour()
A_DRAW = "121212212121343434434343565656656565777777"


def test_the_rules_keep_the_contract_and_the_kernel_agrees():
    check_game(GAME, playouts=30)
    check_game(GAME, position=A_DRAW[:36])


@pytest.mark.parametrize(
    ("played", "scores"),
    [
        ("1212121", [1, 0]),
        ("71122334", [0, 1]),
        ("12233434474", [1, 0]),
        ("76655454414", [1, 0]),
        (A_DRAW, [0, 0]),
    ],
)
def test_four_in_any_line_wins_and_a_full_board_is_a_draw(played, scores):
    state = GAME.read_position(played)
    assert (GAME.movers(state), GAME.scores(state)) == ((), scores)


@pytest.mark.parametrize("played", ["8", "4x", "1111111", "12121212"])
def test_an_impossible_position_is_refused(played):
    with pytest.raises(BadInput, match=f"move {len(played)} "):
        Playthrough(GAME, played)
