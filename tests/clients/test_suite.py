import pytest

from plyground import BadInput, load_game
from plyground_clients.analysis.suite import read_suite
from tests.harness import json_lines, plyground, refusal

SUITE = """# X wins at c1 in each, though the second line says otherwise
XX./OO./...; c1:+999999; c2:0;
XX./OO./...; C2:5; c1:-1
a1 a2 b1 b2; bm c1
a1 a2 b1 b2
"""


def test_each_position_is_marked_and_the_marks_are_added_up(tmp_path):
    (file := tmp_path / "suite.txt").write_text(SUITE)
    command = "analyse", "tictactoe", "--suite", file, "--agent", "alphabeta:depth=2"
    *answers, total = json_lines(*command)
    assert [
        (each["line"], each["move"], each["found"], each["score_right"]) for each in answers
    ] == [
        (2, "c1", True, True),
        (3, "c1", False, False),
        (4, "c1", True, None),
        (5, "c1", None, None),
    ]
    assert total["nodes"] == sum(each["nodes"] for each in answers) > 0
    assert (total["positions"], total["found"], total["score_right"]) == (4, 2, 1)
    shown = plyground(*command).stdout
    assert shown.count("wrong move, wrong score") == 1
    assert "best move in 2 of 3; right score in 1 of 2" in shown


def test_the_published_endgames_are_read_with_their_ties(data):
    text = (data / "othello" / "fforum-40-59.obf").read_text()
    suite = read_suite(load_game("othello"), text)
    assert (len(suite), suite[0].best, suite[0].scores["a2"]) == (20, ("a2",), 38)
    assert suite[3].best == ("g3", "c7")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\nf5; a1:+2", "line 2: 'a1' is not a legal move"),
        ("f5; d6:lots", "line 1: write a move and its score"),
        ("XXO; d6", "neither a position"),
        ("", "no positions"),
    ],
)
def test_a_bad_line_is_named(text, message):
    with pytest.raises(BadInput, match=message):
        read_suite(load_game("othello"), text)


def test_a_suite_brings_its_own_positions():
    assert "leave out" in refusal("analyse", "othello", "--suite", "x.obf", "--moves", "f5")
