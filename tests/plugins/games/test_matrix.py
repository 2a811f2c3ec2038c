from random import Random

import pytest

from plyground import BadInput, Playthrough, load_agent, load_game
from plyground.testing import check_agent, check_game
from plyground_plugins.games.matrix import Dilemma, RockPaperScissors


def answers(spec, rival, game=None, seat=0):
    """An agent's moves against a list of moves, all written as first letters."""
    game = game or Dilemma(rounds=len(rival))
    match, agent, moves = Playthrough(game), load_agent(spec, game), ""
    for letter in rival:
        match.play(1 - seat, next(move for move in game.choices if move[0] == letter))
        match.play(seat, move := agent.choose(match.turn(seat, Random(0))).move)
        moves += move[0]
    return moves


def mix(game):
    thought = load_agent("nash", game).choose(Playthrough(game).turn(0, Random(0))).thought
    return {candidate.move: candidate.probability for candidate in thought.candidates}


def test_scores_are_the_totals_of_the_payoffs():
    game = Dilemma(rounds=4)
    agents = [load_agent(name, game) for name in ("always-defect", "tit-for-tat")]
    assert Playthrough(game).finish(agents, Random(0)) == [8, 3]


@pytest.mark.parametrize(
    ("winner", "loser"), [("rock", "scissors"), ("scissors", "paper"), ("paper", "rock")]
)
def test_each_sign_beats_the_next_whoever_commits_first(winner, loser):
    game = RockPaperScissors(rounds=1)
    end = game.play(game.play(game.start(), 0, winner), 1, loser)
    assert end == game.play(game.play(game.start(), 1, loser), 0, winner)
    assert (game.movers(end), game.scores(end)) == ((), [1, -1])


def test_equal_totals_of_decimal_payoffs_tie():
    game = Dilemma(rounds=3, payoffs=((0, 0.1), (0.1, 0.2)))
    state = game.start()._replace(history=(("cooperate", "defect"), ("defect", "defect")))
    assert game.scores(state) == [0.3, 0.3]


@pytest.mark.parametrize("viewer", [1, None])
def test_a_commitment_is_hidden_until_both_have_moved(viewer):
    game = RockPaperScissors()
    start = game.start()
    rock, paper = (game.play(start, 0, move) for move in ("rock", "paper"))
    assert game.view(rock, viewer) == game.view(paper, viewer)
    assert game.announce(start, 0, "rock", viewer) is None
    assert game.view(rock, 0)["choice"] == "rock"
    assert game.view(game.play(rock, 1, "paper"), viewer)["history"] == (("rock", "paper"),)


@pytest.mark.parametrize(
    "payoffs", [[[1, 2]], [[1, 2], [3]], [[1, 2], [3, "x"]], [[1, 2], [3, float("nan")]], 3]
)
def test_wrong_payoffs_are_told_what_is_allowed(payoffs):
    allowed = "a list of 2, each a list of 2, each a number from -1000 to 1000"
    with pytest.raises(BadInput, match=f"'payoffs' must be {allowed}"):
        load_game("dilemma", {"payoffs": payoffs})


def test_other_options_keep_the_contract():
    check_game(Dilemma(rounds=1, payoffs=((-0.5, -1000), (0, 1e-7))))


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        ("always-cooperate", "cccccc"),
        ("always-defect", "dddddd"),
        ("tit-for-tat", "ccdcdd"),
        ("grudger", "ccdddd"),
        ("pavlov", "ccddcd"),
        ("nash", "dddddd"),
    ],
)
def test_each_strategy_answers_as_its_name_says(spec, expected, seat):
    assert answers(spec, "cdcddc", seat=seat) == expected


def test_pavlov_is_content_with_cooperation_however_great_the_temptation():
    assert answers("pavlov", "ccc", Dilemma(payoffs=((3, 0), (100, 1)))) == "ccc"


def test_nash_plays_and_shows_the_mix_that_the_payoffs_call_for():
    chicken = Dilemma(rounds=400, payoffs=((0, -1), (1, -10)))
    assert mix(chicken) == {"cooperate": 0.9, "defect": 0.1}
    match, agent, rng = Playthrough(chicken), load_agent("nash", chicken), Random(0)
    moves = [agent.choose(match.turn(0, rng)).move for _ in range(400)]
    assert 20 < moves.count("defect") < 60
    lopsided = RockPaperScissors(payoffs=((0, -1, 2), (1, 0, -1), (-2, 1, 0)))
    assert mix(lopsided) == {"rock": 0.25, "paper": 0.5, "scissors": 0.25}


def test_nash_hunts_the_stag():
    assert mix(Dilemma(payoffs=((4, 0), (3, 2))))["cooperate"] == 1


def test_a_prisoner_refuses_other_games():
    with pytest.raises(BadInput, match="only the prisoner's dilemma"):
        load_agent("grudger", RockPaperScissors())


@pytest.mark.parametrize("name", ["dilemma", "rps"])
@pytest.mark.parametrize("level", range(1, 9))
def test_every_level_plays(name, level):
    check_agent(f"best:level={level}", load_game(name))
