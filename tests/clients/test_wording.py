import pytest

from plyground.protocol import RatingChange, Result
from plyground_clients import wording


@pytest.mark.parametrize(
    ("ms", "shown"),
    [(-5, "0:00.0"), (9_999, "0:09.9"), (10_000, "0:10"), (245_900, "4:05"), (3723e3, "1:02:03")],
)
def test_a_clock_never_shows_more_time_than_is_left(ms, shown):
    assert wording.clock(ms) == shown


@pytest.mark.parametrize(
    ("scores", "reason", "sentence"),
    [
        ((0, 1), "timeout", "bo wins on time."),
        ((3, 5), "timeout", "bo wins, 5 to 3, as time runs out."),
        ((0.5, 0.5), "agreement", "Draw by agreement."),
        ((24, 40), "rules", "bo wins, 40 to 24."),
        ((1, 0, 1), "rules", "ada and cy win."),
        ((0, 0), "aborted", "The match was aborted."),
        ((12,), "rules", "ada finishes with score 12."),
    ],
)
def test_a_result_is_a_sentence(scores, reason, sentence):
    assert wording.outcome(["ada", "bo", "cy"], Result(scores, reason)) == sentence


def test_a_rating_change_adds_up_as_shown():
    result = Result((1,), "rules", ratings=(RatingChange(1500.4, 1510.6),))
    assert wording.rating_changes(["ada"], result) == ["ada: 1500 -> 1511 (+11)"]


def test_control_codes_go_and_other_scripts_stay():
    assert wording.clean("Zoë\n李\x1b[2J\x9b\u202e") == "Zoë 李\ufffd[2J\ufffd\ufffd"


@pytest.mark.parametrize(
    ("scores", "fault", "words"),
    [
        ((0, 1), "crash", "b wins by forfeit: a crashed."),
        ((1, 0), "illegal", "a wins by forfeit: b moved illegally."),
        ((0, 0, 1), "timeout", "c wins by forfeit: a bot took too long."),
        ((7,), "crash", "a crashed, with score 7."),
        ((0, 1), None, "b wins by resignation."),
    ],
)
def test_a_bot_that_fails_is_not_said_to_have_resigned(scores, fault, words):
    result = Result(scores, "resign", fault)
    assert wording.outcome("abc"[: len(scores)], result) == words
    assert wording.ending(result) == (fault or "resign")
