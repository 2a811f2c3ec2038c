from collections import Counter
from random import Random

import pytest

from plyground import Agent, BadInput, Playthrough, load_agent, load_game
from plyground.testing import check_agent
from plyground_plugins.agents.cfr import Cfr
from plyground_plugins.agents.cfr.audit import audit
from plyground_plugins.agents.cfr.tree import tree_of
from plyground_plugins.games.poker import Kuhn
from tests.harness import json_lines, plyground, refusal
from tests.plugins.agents.toys import Heap, Lottery, Pennies
from tests.plugins.agents.turns import turn_after


class Penalty(Pennies):
    """The first seat wins 3 when heads match and 1 when tails do, of 3 chips in all."""

    def scores(self, state):
        won = {("heads", "heads"): 3, ("tails", "tails"): 1}.get(state, 0)
        return [won, 3 - won]

    def infoset(self, view):
        return ()


class Generous(Penalty):
    def scores(self, state):
        return [state.count("heads")] * 2


class Forgetful(Kuhn):
    def infoset(self, view):
        return view["hand"]["cards"][view["seat"]]


class Bully(Agent):
    def choose(self, turn):
        return turn.legal[-1]


def measured(agent, game, samples=None):
    player = load_agent(agent, game) if isinstance(agent, str) else agent
    return audit(player, tree_of(game.episode()), Random(0), samples)


def mix(game, moves):
    thought = Cfr().choose(turn_after(game, moves)).thought
    return {candidate.move: candidate.probability for candidate in thought.candidates}


@pytest.mark.parametrize(
    ("name", "value", "infosets"), [("kuhn", -1 / 18, 12), ("leduc", -0.0856, 936)]
)
def test_it_finds_the_published_value_of_a_hand(name, value, infosets):
    found = measured("cfr", load_game(name))
    assert found.exploitability <= 0.0001
    assert found.value == pytest.approx(value, abs=0.0001)
    assert (found.infosets, found.sampled) == (infosets, 0)


@pytest.mark.parametrize("moves", ["K J check", "Q K bet fold J K check"])
def test_it_bluffs_a_third_of_its_jacks_from_either_seat(moves):
    game = load_game("kuhn")
    assert mix(game, moves)["bet"] == pytest.approx(1 / 3, abs=0.01)
    played = Counter(Cfr().choose(turn_after(game, moves, seed)).move for seed in range(600))
    assert played["bet"] / 600 == pytest.approx(1 / 3, abs=0.06)


def test_its_thought_prices_each_move():
    thought = Cfr().choose(turn_after(load_game("kuhn"), "J K bet")).thought
    assert {c.move: c.score for c in thought.candidates} == pytest.approx({"call": 2, "fold": -1})


def test_it_solves_a_simultaneous_game_whose_scores_have_a_constant_sum():
    assert mix(Penalty(), "")["heads"] == pytest.approx(1 / 4, abs=0.01)
    assert measured("cfr", Penalty()).value == pytest.approx(3 / 4, abs=0.001)
    reply = Cfr().choose(turn_after(Penalty(), "tails"))
    assert reply.thought.score == pytest.approx(3 - 3 / 4, abs=0.01)


def test_it_solves_lopsided_rock_paper_scissors():
    game = load_game("rps", {"rounds": 1, "payoffs": [[0, -1, 2], [1, 0, -1], [-2, 1, 0]]})
    assert mix(game, "") == pytest.approx({"rock": 0.25, "paper": 0.5, "scissors": 0.25}, abs=0.01)


def test_it_solves_a_game_that_has_no_infoset():
    assert mix(Heap(size=3), "")["2"] > 0.99  # and takes the last one too
    assert measured("cfr", Heap()).exploitability <= 0.0001


@pytest.mark.parametrize(
    "game", [load_game("leduc"), load_game("rps", {"rounds": 2}), Heap()], ids=repr
)
def test_it_keeps_the_contract(game):
    check_agent("cfr", game)


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        (Heap(seats=3), "two seats"),
        (Heap(size=25), "up to 100,000 states"),
        (load_game("checkers"), "up to 100,000 states"),
        (Lottery(), "odds"),
        (Pennies(), "infoset"),
        (Generous(), "zero-sum"),
        (Forgetful(), "perfect recall"),
    ],
    ids=repr,
)
@pytest.mark.slow
def test_it_says_why_it_cannot_play(game, reason):
    with pytest.raises(BadInput, match=reason):
        load_agent("cfr", game)


def test_a_huge_game_is_refused_after_a_few_moves():
    played = []

    class Counted(Heap):
        def play(self, state, seat, move):
            played.append(move)
            return super().play(state, seat, move)

    assert Cfr.objection(Counted(size=1000))
    assert len(played) < 100


def test_a_best_response_punishes_an_agent_that_shows_no_mix():
    # Against one who always bets and calls: 2 with a king, 0 with a queen, and -1 with a jack.
    found = measured(Bully(), load_game("kuhn"), samples=1)
    assert (found.exploitability, found.sampled) == (pytest.approx(1 / 3), 12)


def test_sampling_approaches_the_exact_figure():
    found = measured("random", load_game("kuhn"), samples=2000)
    assert found.exploitability == pytest.approx(11 / 24, abs=0.02)


@pytest.mark.parametrize("name", ["kuhn", "leduc"])
def test_each_level_is_harder_to_exploit_than_the_last(name):
    found = [measured(f"best:level={n}", load_game(name)).exploitability for n in range(1, 9)]
    assert found == sorted(set(found), reverse=True)


def test_it_wins_a_long_match_against_random_play():
    game = load_game("leduc", {"hands": 500})
    assert Playthrough(game).finish([Cfr(), load_agent("random", game)], Random(1))[0] > 100


def test_the_command_reports_any_agent():
    (line,) = json_lines("exploitability", "kuhn", "--agent", "cfr:iterations=1", "-o", "hands=3")
    assert (line["exploitability"], line["value"]) == pytest.approx((11 / 24, 1 / 8))
    assert "sampled" in plyground("exploitability", "kuhn", "--agent", "random").stdout
    assert "cannot be measured in Checkers" in refusal("exploitability", "checkers")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["kuhn", "leduc"])
@pytest.mark.parametrize("iterations", [1, 20])
def test_exploitability_agrees_with_open_spiel(name, iterations):
    """After one iteration, the average policy is uniform."""
    pyspiel = pytest.importorskip("pyspiel")
    peer = pyspiel.load_game(f"{name}_poker")
    solver = pyspiel.CFRPlusSolver(peer)
    for _ in range(iterations):
        solver.evaluate_and_update_policy()
    found = measured(f"cfr:iterations={iterations}", load_game(name))
    assert found.exploitability == pytest.approx(
        pyspiel.exploitability(peer, solver.average_policy())
    )
