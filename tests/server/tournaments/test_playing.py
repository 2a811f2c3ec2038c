from collections import Counter

import pytest

from tests.server.tournaments.hall import Hall, earlier_name_wins


def test_a_round_robin_of_pairs_gives_everyone_both_seats_against_everyone(rig):
    hall = Hall(rig, "cabed", pairs=True, rated=True)
    assert hall.about["planned"] == 20
    hall.finish(earlier_name_wins)
    assert hall.column("score") == {"a": 8, "b": 6, "c": 4, "d": 2, "e": 0}
    assert len({tuple(each["players"]) for each in hall.pairings}) == 20
    assert (hall.about["winners"], hall.about["reason"]) == (["a"], "complete")
    ladder = hall.host.ask("ratings", game="tictactoe")["ratings"]
    assert {each["games"] for each in ladder} == {8}


def test_a_gauntlet_sets_the_challenger_against_each_of_the_rest(rig):
    hall = Hall(rig, "abc", system="gauntlet", entrants=["me"], rounds=2, rest=0)
    hall.players["host"] = hall.host
    hall.finish(earlier_name_wins)
    assert hall.column("games") == {"a": 2, "b": 2, "c": 2, "host": 6}


def test_a_swiss_finds_the_best_and_shares_out_the_byes(rig):
    hall = Hall(rig, "gfedcba", system="swiss")
    hall.finish(earlier_name_wins)
    assert (hall.about["rounds"], hall.about["played"], hall.about["winners"]) == (3, 9, ["a"])
    assert sorted(hall.column("byes").values()) == [0, 0, 0, 0, 1, 1, 1]
    assert sum(hall.column("score").values()) == 12
    tables = Counter(frozenset(each["players"]) for each in hall.pairings)
    assert set(tables.values()) == {1}


@pytest.mark.parametrize(
    ("names", "terms", "at_once"),
    [
        ("abcdef", {}, 3),
        ("abcdef", {"concurrency": 2}, 2),
        ("ab", {"rounds": 9, "per_bot": 4}, 4),
        ("ab", {"rounds": 9, "per_bot": 4, "bot": False}, 1),
    ],
)
def test_no_more_games_run_at_once_than_allowed(rig, names, terms, at_once):
    assert len(Hall(rig, names, **terms).live) == at_once


def test_people_get_a_rest_between_games(rig):
    hall = Hall(rig, "ab", bot=False, pairs=True)
    hall.decide(hall.live[0], 1)
    rig.wait(9)
    assert hall.live == []
    rig.wait(2)
    assert hall.live[0]["players"] == ["b", "a"]


def test_both_games_of_a_pair_start_from_the_rounds_opening(rig):
    openings = ["B:W21,22:B1,2", "W:W23,24:B3,4"]
    hall = Hall(rig, "ab", game="checkers", pairs=True, rounds=3, per_bot=6, openings=openings)
    positions = [hall.players["a"].state(each["match"])["position"] for each in hall.live]
    assert positions == [openings[index] for index in (0, 0, 1, 1, 0, 0)]


def test_a_game_can_be_neither_aborted_nor_taken_back_nor_replayed(rig):
    hall = Hall(rig, "ab")
    a, match = hall.players["a"], hall.live[0]["match"]
    a.move(match, "b2")
    assert a.refused("abort", match=match) == a.refused("takeback", match=match) == "forbidden"
    a.ask("resign", match=match)
    assert a.refused("rematch", match=match) == "forbidden"


def test_crashes_illegal_moves_and_hangs_are_counted_apart_from_losses(rig):
    hall = Hall(rig, "ab", rounds=6, clock=[100, 0])
    a, b = hall.players.values()
    for fault in "crash", "illegal", "illegal", None:
        b.ask("resign", match=hall.live[0]["match"], fault=fault)
    a.move(hall.live[0]["match"], "b2")
    rig.wait(101)  # never a first move
    b.move(match := hall.live[0]["match"], "b2")
    a.move(match, "a1")
    rig.wait(101)
    loser = hall.board["placings"][1]
    counts = {key: loser[key] for key in ("losses", "crashes", "illegal", "timeouts", "absent")}
    assert counts == {"losses": 1, "crashes": 1, "illegal": 2, "timeouts": 2, "absent": 0}
    assert hall.column("wins") == {"a": 6, "b": 0}


@pytest.mark.parametrize(("bot", "absences"), [(True, 0), (False, 1)])
def test_only_a_bot_may_think_over_its_first_move_for_as_long_as_its_clock(rig, bot, absences):
    hall = Hall(rig, "ab", bot=bot, clock=[600, 0])
    rig.wait(500)
    hall.finish(earlier_name_wins)
    assert sum(hall.column("absent").values()) == absences
    assert hall.column("timeouts") == {"a": 0, "b": 0}


def test_bots_that_are_stopped_before_their_first_moves_lose_nothing(rig):
    hall = Hall(rig, "ab", patience=3600, clock=[7200, 0])
    hall.leave("a")
    hall.leave("b")
    rig.wait(300)
    hall.come_back("a")
    hall.come_back("b")
    hall.finish(lambda *_: 0.5)
    assert hall.column("draws") == {"a": 1, "b": 1}


def test_a_bot_that_leaves_before_its_first_move_is_absent(rig):
    hall = Hall(rig, "ab", clock=[7200, 0])
    hall.leave("a")
    rig.wait(62)
    assert hall.column("absent") == {"a": 1, "b": 0}


def test_a_latecomers_games_wait_while_there_are_others_to_play(rig):
    hall = Hall(rig, "abcd", begin=False, patience=5, clock=[600, 0])
    hall.leave("a")
    hall.ask("begin")
    rig.wait(20)
    hall.come_back("a")
    hall.finish(earlier_name_wins)
    assert hall.column("wins")["a"] == 3


def test_no_shows_lose_by_walkover_and_no_rating_moves(rig):
    hall = Hall(rig, "abc", begin=False, patience=5, rated=True)
    hall.leave("a")
    hall.leave("b")
    hall.ask("begin")
    rig.wait(4)
    assert hall.about["played"] == 0
    rig.wait(2)
    assert hall.column("score") == {"c": 2, "a": 0, "b": 0}
    assert hall.column("absent") == {"c": 0, "a": 2, "b": 2}
    assert hall.about["status"] == "over"
    assert hall.host.ask("ratings", game="tictactoe")["ratings"] == []


def test_with_nobody_there_the_tournament_waits(rig):
    hall = Hall(rig, "abc", patience=5, clock=[3600, 0], rounds=2)
    hall.decide(hall.live[0], 1)
    rig.restart()
    rig.wait(30)
    hall.restart()
    hall.finish(earlier_name_wins)
    assert set(hall.column("absent").values()) == set(hall.column("other").values()) == {0}


def test_a_game_that_both_have_left_does_not_hold_up_the_rest(rig):
    hall = Hall(rig, "ab", patience=5, clock=[3600, 0])
    hall.leave("a")
    hall.leave("b")
    rig.wait(7)
    assert hall.about["status"] == "over"
    assert hall.column("score") == {"a": 0, "b": 0}


def test_a_swiss_leaves_out_those_who_have_gone_home(rig):
    hall = Hall(rig, "abcde", system="swiss", rounds=4, patience=2, begin=False)
    hall.leave("a")
    hall.ask("begin")
    hall.finish(earlier_name_wins)
    assert [each["round"] for each in hall.pairings if "a" in each["players"]] == [1]


def test_after_a_withdrawal_the_game_in_progress_counts_and_the_rest_are_awarded(rig):
    hall = Hall(rig, "abcd")
    hall.ask("withdraw", "a")
    hall.finish(earlier_name_wins)
    (a,) = (each for each in hall.board["placings"] if each["withdrawn"])
    assert (a["player"]["name"], a["wins"], a["absent"]) == ("a", 1, 2)
    assert sum(hall.column("score").values()) == 6


def test_stopping_lets_the_games_in_progress_finish(rig):
    hall = Hall(rig, "abcd", rounds=5)
    hall.ask("stop")
    assert hall.about["status"] == "live"
    hall.finish(earlier_name_wins)
    assert (hall.about["reason"], hall.about["played"], hall.about["planned"]) == ("stopped", 2, 2)
    assert len(hall.pairings) == 2


@pytest.mark.parametrize(("first", "decision"), [("a", "H1"), ("b", "H0")])
def test_a_sequential_test_stops_the_tournament_once_it_is_decided(rig, first, decision):
    names = [first, *({"a", "b"} - {first})]
    hall = Hall(rig, names, sprt=[0, 200], rounds=100, entrants=[f"@{name}" for name in names])
    hall.finish(earlier_name_wins)
    assert (hall.board["sprt"]["decision"], hall.about["reason"]) == (decision, "sprt")
    assert hall.about["played"] < 30 and hall.about["played"] % 2 == 0
    strength = hall.column("strength")["a"]
    assert strength["elo"] is None and strength["los"] > 0.95


@pytest.mark.parametrize(
    ("terms", "names", "games"),
    [
        ({"game": "set", "options": {"seats": 3}, "clock": [5, 0]}, "abcd", 4),
        ({"game": "set", "options": {"seats": 3}, "clock": [5, 0], "system": "swiss"}, "abcd", 2),
        ({"game": "minesweeper", "rounds": 2}, "abc", 6),
        ({"game": "kuhn", "options": {"hands": 2}, "pairs": True}, "ab", 2),
    ],
)
def test_games_of_any_number_of_seats_can_be_played(rig, terms, names, games):
    hall = Hall(rig, names, **terms)
    if terms["game"] == "set":
        rig.wait(25)
    else:
        hall.finish()
    assert (hall.about["status"], hall.about["played"]) == ("over", games)


def test_a_house_bot_is_seated_without_being_online(rig, ann):
    name = ann.ask("organise", game="tictactoe", entrants=["me", "house:random"])["tournament"]
    ann.ask("begin", tournament=name)
    assert ann.events("state")[-1]["seats"][1]["agent"] == "random"
