import logging
from collections import Counter
from random import Random

import pytest

from tests.server.tournaments.hall import Hall, earlier_name_wins


def test_a_restart_between_the_games_of_a_pair_plays_only_the_second(rig):
    hall = Hall(rig, "ab", pairs=True, bot=False)
    hall.decide(hall.live[0], 1)
    hall.restart()
    hall.finish(earlier_name_wins)
    assert [each["players"] for each in hall.pairings] == [["a", "b"], ["b", "a"]]
    assert len(rig.rows("SELECT * FROM matches")) == 2


def test_standings_outlive_a_restart_and_the_pruning_of_their_matches(rig):
    hall = Hall(rig, "abcde", system="swiss")
    hall.finish(earlier_name_wins)
    rig.wait(1)
    assert not rig.server.circuit.directors
    before = hall.board
    assert rig.client(operator=rig.server.operator_token).ask("prune")["removed"] == 6
    hall.restart()
    assert hall.board == before
    assert hall.host.ask("tournaments")["tournaments"] == [before["tournament"]]


@pytest.mark.parametrize("why", ["is not installed", "needs version 1 of the rules"])
def test_a_tournament_whose_rules_are_gone_says_so_and_waits_for_their_return(rig, why):
    hall = Hall(rig, "abc")
    rules = rig.games.pop("tictactoe")
    if "version" in why:
        rig.games["tictactoe"] = type("Revised", (rules,), {"version": 2})
    hall.restart()
    rig.wait(5)
    (listed,) = hall.host.ask("tournaments")["tournaments"]
    assert listed == hall.about and listed["status"] == "live" and why in listed["held"]
    assert hall.refused("enter") == "forbidden" and why in hall.host.complaint
    rig.games["tictactoe"] = rules
    hall.restart()
    assert hall.about["held"] is None
    hall.finish(earlier_name_wins)
    assert hall.column("score") == {"a": 2, "b": 1, "c": 0}


def test_a_tournament_on_hold_can_be_stopped_and_keeps_its_results(rig):
    hall = Hall(rig, "abc")
    hall.decide(hall.live[0], 1)
    rig.wait(1)
    scores, rules = hall.column("score"), rig.games.pop("tictactoe")
    hall.restart()
    hall.ask("stop")
    for _ in "without the rules", "with them":
        rig.wait(1)
        assert (hall.about["status"], hall.about["held"]) == ("over", None)
        assert hall.column("score") == scores
        rig.games["tictactoe"] = rules
        hall.restart()


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 6))]
)
def test_each_game_counts_once_through_crashes_and_a_failing_disk(make_rig, caplog, seed):
    rig, rng, system = make_rig(), Random(seed), ["swiss", "round-robin"][seed % 2]
    hall = Hall(rig, "abcde", system=system, pairs=True, rated=True, per_bot=2, clock=[3600, 0])
    for _ in range(5000):
        dice = rng.random()
        if dice < 0.02:
            hall.restart()  # whatever was waiting for the disk is lost
        elif dice < 0.05:
            rig.store.broken = True
            rig.wait(0.5)
            rig.store.broken = False
        elif dice < 0.15:
            rig.wait(0.25)
        elif dice < 0.5:
            rig.store.step()  # a commit, with nothing yet done about it
        else:
            player = hall.players[rng.choice("abcde")]
            states = {state["match"]: state for state in player.events("state")}
            for state in filter(lambda state: state["legal"], states.values()):
                move = rng.choice(state["legal"])
                player.post("move", match=state["match"], seq=state["seq"], move=move)
        if not rig.server.circuit.directors:
            break

    errors = [r.exc_info[1] for r in caplog.records if r.levelno >= logging.ERROR]
    assert [error for error in errors if not isinstance(error, OSError)] == []
    games = [each for each in hall.pairings if each["reason"] != "bye"]
    history = hall.host.ask("history")["matches"]
    assert hall.about["status"] == "over"
    assert len(games) == len(rig.rows("SELECT * FROM matches")) == (20 if seed % 2 else 12)
    assert {each["match"] for each in games} == {each["match"] for each in history}
    points = Counter(hall.column("byes"))
    for match in history:
        points.update(dict(zip(match["players"], match["result"]["scores"], strict=True)))
    assert hall.column("score") == dict(points)
