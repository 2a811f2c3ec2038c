import csv

import msgspec

from plyground._common import standings
from plyground.protocol import Scoreboard
from tests.server.tournaments.hall import Hall, earlier_name_wins


def by_results(results):
    """A judge from text such as `ab cd c=a`: a beats b, c beats d, and c draws with a."""
    known = {}
    for result in results.split():
        taken = 0.5 if "=" in result else 1
        known[result[0], result[-1]], known[result[-1], result[0]] = taken, 1 - taken
    return lambda *names: known[names]


def test_a_tournament_is_in_its_first_round_before_any_game_begins(rig):
    hall = Hall(rig, "ab", begin=False)
    hall.leave("a")
    hall.ask("begin")
    board = msgspec.convert(hall.board, Scoreboard)
    assert standings.progress(board.tournament) == "Round 1 of 1, 0 of 1 games played"


def test_a_tie_goes_to_whoever_won_the_direct_game(rig):
    hall = Hall(rig, "abcd")
    hall.finish(by_results("ba ac ad bc db cd"))
    assert hall.column("score") == {"b": 2, "a": 2, "c": 1, "d": 1}
    assert hall.column("rank") == {"b": 1, "a": 2, "c": 3, "d": 4}


def test_then_to_whoever_beat_the_stronger_opponents(rig):
    hall = Hall(rig, "abcd")
    hall.finish(by_results("a=b bc b=d ad a=c cd"))
    ties = hall.column("tiebreaks")
    assert ties["b"] == {"direct": 0.5, "sonneborn_berger": 2.75, "wins": 1}
    assert ties["a"] == {"direct": 0.5, "sonneborn_berger": 2.25, "wins": 1}
    assert hall.about["winners"] == ["b"]


def test_those_whom_nothing_parts_share_a_rank(rig):
    hall = Hall(rig, "abcd")
    hall.finish(by_results("ab bc ca ad bd cd"))
    assert hall.column("rank") == {"a": 1, "b": 1, "c": 1, "d": 4}


def test_buchholz_counts_a_bye_as_a_game_against_oneself(rig):
    hall = Hall(rig, "abc", system="swiss", rounds=2)
    hall.finish(earlier_name_wins)  # a beats b and then c; c and then b rest
    assert hall.column("score") == {"a": 2, "b": 1, "c": 1}
    assert [each["buchholz"] for each in hall.column("tiebreaks").values()] == [2, 3, 3]


def test_the_dilemma_goes_by_total_payoff_and_not_by_wins(rig):
    hall = Hall(rig, ["hawk", "kind", "mild"], game="dilemma", options={"rounds": 5})

    def choose(name, legal):
        states = hall.players[name].events("state")
        wronged = any("defect" in pair for pair in states[-1]["view"]["history"])
        return "defect" if name == "hawk" or wronged else "cooperate"

    hall.finish(choose=choose)
    assert hall.column("wins") == {"hawk": 2, "kind": 0, "mild": 0}
    assert hall.column("score") == {"kind": 19, "mild": 19, "hawk": 18}
    assert hall.about["winners"] == ["kind", "mild"]


def test_where_totals_count_an_opponents_crash_is_worth_ones_own_mean(rig):
    hall = Hall(rig, "abc", game="dilemma", options={"rounds": 2})
    while games := hall.live:
        if "c" in games[0]["players"]:
            hall.players["c"].ask("resign", match=games[0]["match"], fault="crash")
        else:
            hall.play_out(games[0], lambda name, legal: "cooperate")
    assert hall.column("score") == {"a": 12, "b": 12, "c": 0}


def test_the_table_the_cross_table_and_the_csv_agree(rig):
    hall = Hall(rig, ["=a()", "b", "c"], pairs=True)
    hall.finish(lambda first, second: 0.5 if "=a()" not in (first, second) else int(first < second))
    board = msgspec.convert(hall.board, Scoreboard)
    table = standings.table(board)
    assert table.headings[:7] == ["#", "Name", "Points", "Games", "Won", "Drawn", "Lost"]
    assert [row[:7] for row in table.rows] == [
        ["1", "=a()", "4", "4", "4", "0", "0"],
        ["2", "b", "1", "4", "0", "2", "2"],
        ["2", "c", "1", "4", "0", "2", "2"],
    ]
    assert table.rows[0][-2].startswith("+∞ (")
    assert [row[2:] for row in standings.cross_table(board).rows] == [
        ["·", "2", "2"],
        ["0", "·", "1"],
        ["0", "1", "·"],
    ]
    first, second, _ = csv.DictReader(standings.csv_lines(board))
    assert (first["name"], first["score"], first["vs b"], first["crashes"]) == (
        "'=a()",
        "4",
        "2",
        "0",
    )
    assert float(second["elo"]) == -190.8
    assert standings.progress(board.tournament) == "Won by =a()"
