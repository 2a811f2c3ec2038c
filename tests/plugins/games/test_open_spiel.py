"""Pig, Othello and poker, move for move beside OpenSpiel's."""

from random import Random

import pytest

from plyground import CHANCE, load_game

pytestmark = pytest.mark.slow


@pytest.fixture
def pyspiel():
    return pytest.importorskip("pyspiel")


def lockstep(game, peer, name_of, rng):
    """Each state of a random game with the peer's, once their movers, moves and odds agree."""
    ours, theirs = game.start(), peer.new_initial_state()
    while not theirs.is_terminal():
        yield ours, theirs
        seat = CHANCE if theirs.is_chance_node() else theirs.current_player()
        assert game.movers(ours) == (seat,)
        actions = {name_of(theirs, action): action for action in theirs.legal_actions()}
        if seat == CHANCE:
            odds = {name_of(theirs, action): p for action, p in theirs.chance_outcomes()}
            assert game.odds(ours) == pytest.approx(odds)
        else:
            assert sorted(game.moves(ours, seat)) == sorted(actions)
        move = rng.choice(list(actions))
        ours = game.play(ours, seat, move)
        theirs.apply_action(actions[move])
    assert game.movers(ours) == ()
    assert leaders(game.scores(ours)) == leaders(theirs.returns())
    yield ours, theirs


def leaders(scores):
    return [score == max(scores) for score in scores]


@pytest.mark.parametrize("seats", range(2, 7))
def test_pig_agrees_with_open_spiel(pyspiel, seats):
    game = load_game("pig", {"seats": seats})
    peer = pyspiel.load_game("pig", {"players": seats, "horizon": game.move_limit})

    def name_of(state, action):
        return str(action + 1) if state.is_chance_node() else ("roll", "hold")[action]

    for seed in range(40):
        for ours, theirs in lockstep(game, peer, name_of, Random(seed)):
            banked = " ".join(map(str, ours.banked))
            assert str(theirs).startswith(f"Scores: {banked}, Turn total: {ours.stake}\n")


def test_othello_agrees_with_open_spiel(pyspiel):
    game, peer, passes = load_game("othello"), pyspiel.load_game("othello"), 0
    for seed in range(200):
        for ours, theirs in lockstep(game, peer, pyspiel.State.action_to_string, Random(seed)):
            rows = [line.split()[1:9] for line in str(theirs).splitlines() if line[0].isdigit()]
            view = game.view(ours, None)
            assert view["board"] == "".join(map("".join, rows)).upper()
            passes += view["last"] == "pass"
    assert passes


@pytest.mark.parametrize("name", ["kuhn", "leduc"])
def test_poker_agrees_with_open_spiel(pyspiel, name):
    game, peer = load_game(name, {"hands": 1}), pyspiel.load_game(f"{name}_poker")

    def name_of(state, action):
        if state.is_chance_node():
            return game.limits.deck[action]
        called = state.action_to_string(action)
        if name == "kuhn":
            facing = 1 in state.history()[2:]
            return {"Pass": ("check", "fold"), "Bet": ("bet", "call")}[called][facing]
        facing = 0 in state.legal_actions()  # only then may one fold
        pairs = {"Fold": (None, "fold"), "Call": ("check", "call"), "Raise": ("bet", "raise")}
        return pairs[called][facing]

    for seed in range(3000):
        *_, (ours, theirs) = lockstep(game, peer, name_of, Random(seed))
        assert list(game.scores(ours)) == theirs.returns()
