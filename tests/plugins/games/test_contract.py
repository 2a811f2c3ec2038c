import pytest

from plyground import load_game
from plyground.registry import plugins
from plyground.testing import check_agent, check_game

GAMES = sorted({plugin.name for plugin in plugins("game")})
#: Go's kernel takes long to compile. Its own tests check the rules without it.
EACH = [pytest.param(name, marks=[pytest.mark.slow] * (name == "go")) for name in GAMES]
#: For each game that random play does not finish, the moves after which to stop.
PLIES = {
    "sliding": 20,
    "sudoku": 4,
    "chess": 30,
    "runner": 40,
}


@pytest.mark.parametrize("name", EACH)
def test_every_installed_game_keeps_the_contract(name):
    check_game(load_game(name), plies=PLIES.get(name))


@pytest.mark.parametrize("name", EACH)
def test_every_installed_game_has_rules_to_show_and_an_opponent(name):
    game = load_game(name)
    assert game.rules
    check_agent("best:level=1", game, plies=40)
