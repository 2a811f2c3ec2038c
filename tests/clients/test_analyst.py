"""How moves are scored and marked."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from plyground import BadInput, Played, Result, load_game
from plyground.protocol import RecordPage, Verdict
from plyground.registry import working
from plyground_clients.analysis.analyst import Analyst, Cancelled, can_analyse
from plyground_clients.analysis.retrace import position_after
from plyground_clients.terminal.marks import graph
from tests.clients.stored import SLIP, record_of

ENGINE = "engine:nodes=20000,hash=1"


def page(moves, game="tictactoe", position=None):
    record = record_of(moves, game, position=position)
    return RecordPage(
        match="m",
        game=game,
        version=record.version,
        options={},
        position=position,
        started=0.0,
        players=("ada", "bob"),
        seats=record.players,
        clock=None,
        rated=False,
        moves=list(record.moves),
        forfeits=[],
        next=None,
        result=Result((0, 0), "recorded"),
        key_hash=None,
        key=None,
    )


def verdicts(record, agent=None):
    with closing(Analyst(agent)) as analyst:
        return analyst.analyse(record).verdicts


@pytest.mark.slow
def test_a_man_given_away_is_a_blunder_and_the_forced_capture_is_not_marked():
    record = page("9-14 21-17 14x21", "checkers")
    _, gift, capture = found = verdicts(record, ENGINE)
    assert gift.mark in ("mistake", "blunder")
    assert gift.line[0] != "21-17"
    assert len(gift.line) > 1
    assert (capture.mark, capture.loss, capture.line[0]) == (None, 0, "14x21")
    assert verdicts(record, ENGINE) == found


def test_moves_that_symmetry_makes_equal_are_not_marked():
    for move in ("d3", "c4", "f5", "e6"):
        (verdict,) = verdicts(page(move, "othello"), ENGINE)
        assert verdict.mark is None


def test_a_slower_win_is_no_mistake():
    *_, dawdle = verdicts(page("b2 b1 a1 a2 a3"), "alphabeta:time=60")
    assert dawdle.line[0] == "c3"
    assert (dawdle.mark, dawdle.chance) == (None, 1)


def test_a_game_of_dice_is_judged_by_its_odds():
    found = verdicts(page("roll 6 roll 6 hold hold", "pig"))
    assert [each.ply for each in found] == [1, 3, 5, 6]
    assert (found[0].loss, found[-1].line[0]) == (0, "roll")
    assert 0 < found[-1].loss < 0.2


def test_a_position_that_cannot_arise_reaches_no_agent():
    record = replace(page("", "checkers"), position="B:W17-32:B1-16")
    assert not can_analyse(record)
    with pytest.raises(BadInput, match="from this position cannot be analysed"):
        verdicts(record, "no-such-agent")


def test_an_illegal_move_in_a_record_is_not_played():
    record = replace(page("b2"), moves=[Played(0, "b2"), Played(1, "b2")])
    with pytest.raises(BadInput, match="move 2, 'b2', is not legal"):
        verdicts(record, "alphabeta:depth=1")


def test_an_agent_that_gives_no_score_is_refused():
    with pytest.raises(BadInput, match="no score"):
        verdicts(page(SLIP), "random")


def test_a_cancelled_analysis_gives_no_half_searched_verdicts():
    with closing(Analyst("alphabeta:depth=2")) as analyst, pytest.raises(Cancelled):
        analyst.analyse(page(SLIP), lambda done, _: done == 3 and analyst.cancelled.set())


@pytest.mark.parametrize("name", working("game"))
def test_winning_chances_rise_with_the_score_and_are_even_at_nought(name):
    chances = [load_game(name).winning_chance(score) for score in (-10_000, -0.5, 0, 0.5, 10_000)]
    assert 0 <= chances[0] < chances[1] < chances[2] == 0.5 < chances[3] < chances[4] <= 1


def test_the_position_after_some_moves_is_the_one_that_they_lead_to():
    record = page("11-15 23-19", "checkers")
    written = [position_after(record, ply) for ply in range(3)]
    assert [(text[0], "15" in text, "19" in text) for text in written] == [
        ("B", False, False),
        ("W", True, False),
        ("B", True, True),
    ]


def test_the_graph_of_a_long_game_fits_a_terminal_and_keeps_its_blunder():
    points = [
        (Verdict(ply=ply, score=0, best_score=0, line=("m",)), ply / 500) for ply in range(1, 501)
    ]
    points[250] = (
        Verdict(ply=251, score=0, best_score=0, line=("m",), loss=0.4, mark="blunder"),
        0.5,
    )
    lines = graph(points)
    assert max(map(len, lines)) <= 80
    assert lines[-2].count("B") == 1


def test_the_better_line_is_given_as_people_write_it():
    record = page("h1h2", "chess", "k7/8/1K6/8/8/8/8/7R w - - 0 1")
    (verdict,) = verdicts(record, "alphabeta:depth=1")
    assert (verdict.line, verdict.shown) == (("h1h8",), ("Rh8#",))
