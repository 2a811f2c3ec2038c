import math

import pytest

from plyground import WIN, Candidate, Thought
from plyground_clients.thoughts import describe, details, format_score

SEARCHED = Thought(
    score=WIN - 7,
    exact=True,
    depth=7,
    nodes=12345,
    seconds=0.251,
    pv=tuple("abcdefg"),
    candidates=(Candidate("a", WIN - 7), Candidate("long", note="loses")),
)


@pytest.mark.parametrize(
    ("score", "text"),
    [
        (1.5, "+1.50"),
        (-0.001, "0.00"),
        (WIN - 3, "win in 3"),
        (4 - WIN, "loss in 4"),
        (math.inf, "win"),
        (math.nan, "unknown"),
    ],
)
def test_scores_read_as_people_say_them(score, text):
    assert format_score(score) == text


def test_a_description_is_one_short_line():
    assert describe(SEARCHED) == (
        "score win in 7 (proved), depth 7, 12,345 nodes, 0.25 s, line a b c d e f ..."
    )


def test_details_leave_nothing_out():
    assert details(SEARCHED) == [
        "score   win in 7 (proved)",
        "search  depth 7, 12,345 nodes, 0.25 s",
        "line    a b c d e f g",
        "moves   a     win in 7",
        "        long  loses",
    ]


def test_a_rule_and_a_mixed_strategy_are_named():
    mix = Candidate("bet", probability=0.75), Candidate("check", probability=0.25)
    assert (
        describe(Thought(rule="bluff", candidates=mix)) == "rule: bluff, odds bet 75% / check 25%"
    )


def test_an_empty_thought_says_nothing_but_a_zero_score_is_said():
    assert (describe(Thought()), details(Thought())) == ("", [])
    assert describe(Thought(score=0)) == "score 0.00"


def test_control_characters_never_reach_the_screen():
    thought = Thought(note="a\x1b[2J\nb", candidates=(Candidate("\x07"),))
    assert all(line.isprintable() for line in [describe(thought), *details(thought)])
