import random

import pytest

from benchmarks.support.simulated import ladder, rank_correlation, season
from plyground_server.ratings import Skill, rate
from tests.server.rig import A_WIN, play


def test_a_win_between_newcomers_moves_both_from_1500(rig, ann):
    bot = rig.client("bot", bot=True, agent="minimax:depth=2")
    match = rig.start(ann, bot, rated=True)
    play(match, [ann, bot], A_WIN)
    top, bottom = ann.ask("ratings", game="tictactoe")["ratings"]
    assert (top["name"], top["games"], top["provisional"], top["bot"]) == ("ann", 1, True, False)
    assert top["rating"] - 1500 == pytest.approx(1500 - bottom["rating"])
    assert top["rating"] > 1600
    assert bottom["bot"]
    assert ann.state(match)["result"]["ratings"][0] == {"before": 1500, "after": top["rating"]}
    assert ann.ask("history")["matches"][0]["seats"][1]["agent"] == "minimax:depth=2"
    assert ann.ask("ratings", game="checkers")["ratings"] == []


def test_one_players_games_end_together_and_the_ledger_still_sums(rig, ann):
    rivals = [rig.client(f"rival{index}") for index in range(150)]
    matches = [rig.start(ann, rival, rated=True) for rival in rivals]
    for index, (rival, match) in enumerate(zip(rivals, matches, strict=True)):
        (rival if index % 3 else ann).post("resign", match=match)
    rig.settle()
    entries = ann.ask("ledger", player="ann", game="tictactoe")["entries"][::-1]
    (standing,) = [r for r in ann.ask("ratings", game="tictactoe")["ratings"] if r["name"] == "ann"]
    assert [entry["match"] for entry in entries] == matches
    assert [e["before"] for e in entries] == [1500] + [e["after"] for e in entries[:-1]]
    assert (standing["rating"], standing["games"]) == (entries[-1]["after"], 150)
    assert not standing["provisional"]


def test_a_draw_brings_ratings_closer():
    strong, weak = rate([Skill(1800, 100), Skill(1400, 100)], [0.5, 0.5])
    assert 1400 < weak.rating < strong.rating < 1800


def test_only_the_order_of_scores_counts():
    skills = [Skill()] * 3
    first, last, middle = rated = rate(skills, [100, -7, 0])
    assert rated == rate(skills, [3, 1, 2])
    assert first.rating > middle.rating > last.rating


def test_the_scale_is_elos():
    """A player who scores 76% settles about 200 points above the other."""
    rng, pair, gaps = random.Random(1), [Skill(), Skill()], []
    for _ in range(3000):
        pair = rate(pair, [1, 0] if rng.random() < 0.76 else [0, 1])
        gaps.append(pair[0].rating - pair[1].rating)
    assert sum(gaps) / len(gaps) == pytest.approx(200, abs=35)


@pytest.mark.parametrize("seed", range(3))
def test_100_games_each_put_50_players_in_order(seed):
    rng = random.Random(seed)
    strengths = [rng.gauss(1500, 200) for _ in range(50)]
    assert rank_correlation(strengths, ladder(50, season(rng, strengths, 100))) >= 0.95
