"""`review --analyse`, `report` and `explore`, against a real server."""

import signal
import sys

import pytest

from plyground.protocol import Analysis, Annotate, Annotations, Create, Join, Move, Resign, Verdict
from tests.clients.stored import SLIP, imported, record_of
from tests.harness import eventually, json_lines, next_event, plyground, refusal

pytestmark = pytest.mark.slow

SOUND = "b2 a1 c3 a3 a2 c2 b1 b3 c1"


def test_a_blunder_is_marked_with_the_better_line_and_shown_again_unasked():
    (match,) = imported(record_of(SLIP, names=("ada", "[red]bob\x1b[2J")))
    first = json_lines("review", match, "--analyse", "--agent", "alphabeta:depth=9")
    assert [line["verdict"]["mark"] for line in first[1:]] == [None, "blunder", *[None] * 5]
    assert first[2]["verdict"]["line"][0] in ("a1", "a3", "c1", "c3")
    assert [seat["blunders"] for seat in first[-1]["analysis"]["seats"]] == [0, 1]
    assert json_lines("review", match) == first

    shown = plyground("review", match).stdout
    assert "Blunder ??: winning chances 50% to 0%" in shown
    assert "100% |    " + "#" * 24 in shown
    assert "[red]bob" in shown
    assert "\x1b" not in shown


def test_bulk_analysis_skips_what_is_done_and_says_what_it_cannot_do():
    wanted, other, _ = imported(
        record_of(SLIP),
        record_of(SOUND, names=("cy", "di")),
        record_of("rock", game="rps", scores=(1, 0)),
    )
    quick = "--agent", "alphabeta:depth=3"
    assert [each["match"] for each in json_lines("review", *quick, "--player", "ada")] == [wanted]
    rest = plyground("review", *quick)
    assert [line.split()[0] for line in rest.stdout.splitlines()] == [other]
    assert "Analysed 1 of 3; 1 had been already." in rest.stderr
    assert "its players do not take turns" in rest.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c_loses_only_the_game_in_hand(tmp_path, user):
    older, newer = imported(record_of("b2 a1 c3"), record_of("b2 a1"))
    agent = tmp_path / "stuck.py"
    agent.write_text(
        "import time\n"
        "from plyground import Choice, Thought\n"
        "def choose(turn):\n"
        "    if len(turn.history) == 2:\n"
        "        print('stuck', flush=True)\n"
        "        time.sleep(600)\n"
        "    return Choice(turn.legal[0], Thought(score=0))\n"
    )
    running = user("review", "--agent", agent)
    running.sees("stuck")
    running.process.send_signal(signal.SIGINT)
    running.sees("Analysed 1 of 2")
    eventually(lambda: running.process.poll() is not None)
    assert "Traceback" not in running.output
    kept = [json_lines("review", match)[-1]["analysis"] is not None for match in (older, newer)]
    assert kept == [False, True]


def test_a_live_rated_match_is_refused_and_an_onlooker_sees_what_they_cannot_store(host):
    ann, ben = host.connect("ann-a"), host.connect("ben-a")
    match = ann.call(Create("tictactoe", seats=["me", "@ben-a"], rated=True)).match
    ben.call(Join(match))
    ann.call(Move(match, next_event(ann).seq, "b2"))
    asking = "review", match, "--agent", "alphabeta:depth=2", "--server", host.address
    assert "until it is over" in refusal(*asking)

    ben.call(Resign(match))
    seen = plyground(*asking)
    assert "Analysed by alphabeta:depth=2" in seen.stdout
    assert "not stored" in seen.stderr
    assert ann.call(Annotations(match)).analysis is None

    loud = Verdict(ply=1, score=0, best_score=1, line=("\x1b[2J[bold]",), loss=0.5, mark="blunder")
    ann.call(Annotate(match, Analysis("\x1b]0;x\x07", (loud,))))
    shown = plyground("review", match, "--server", host.address).stdout
    shown += plyground("report", "ANN-A", "--server", host.address).stdout
    assert shown.count("[2J[bold]") == 3
    assert f"review {match} --ply 1 --server {host.address}" in shown
    assert "\x1b" not in shown


def test_a_report_counts_by_side_and_opening_and_fills_in_its_blunders():
    lost, *_ = imported(
        record_of(SLIP, scores=(1, 0)),
        record_of(SOUND, scores=(0.5, 0.5)),
        record_of(SLIP, names=("bob", "cy"), scores=(1, 0)),
        record_of("b2", names=("bob", "cy")),
    )
    (before,) = json_lines("report", "bob", "--plies", 1)
    counts = ("games", "wins", "draws", "losses", "other", "score")
    assert {each["side"]: [each[key] for key in counts] for each in before["sides"]} == {
        "O": [2, 0, 1, 1, 0, 0.25],
        "X": [2, 1, 0, 0, 1, 1.0],
    }
    assert [(each["moves"], each["games"]) for each in before["openings"]] == [(["b2"], 2)] * 2
    assert (before["unanalysed"], before["blunders"]) == (4, [])

    (after,) = json_lines("report", "bob", "--opponent", "ada", "--agent", "alphabeta:depth=7")
    assert (after["games"], after["unanalysed"]) == (2, 0)
    assert [(b["match"], b["ply"], b["move"]) for b in after["blunders"]] == [(lost, 2, "b1")]
    assert "Blunder ??" in plyground(*after["blunders"][0]["command"].split()[1:]).stdout
    assert "2 of these lack analysis" in plyground("report", "bob").stdout


def test_the_explorer_joins_transpositions_and_follows_the_archive(home, monkeypatch):
    monkeypatch.setenv("PLYGROUND_CACHE", str(home / "cache"))

    def explored(*flags):
        lines = json_lines("explore", "tictactoe", "--moves", "a1 b2 c3", *flags)
        return {each["move"]: (each["games"], each["score"]) for each in lines}

    imported(
        record_of("a1 b2 c3 b1", scores=(0.5, 0.5)),
        record_of("c3 b2 a1 b1", names=("cy", "di"), scores=(0, 1)),
        record_of("a1 b2 c3"),
    )
    assert explored() == {"b1": (2, 0.75)}
    imported(record_of("a1 b2 c3 a3", scores=(1, 0)))
    assert explored() == {"b1": (2, 0.75), "a3": (1, 0.0)}
    assert explored("--player", "di") == {"b1": (1, 1.0)}
    plyground("prune", "--player", "di", "--yes")
    assert explored() == {"b1": (1, 0.5), "a3": (1, 0.0)}
    (index,) = (home / "cache" / "explorer").iterdir()
    index.write_bytes(b"not a database" * 100)
    assert explored() == {"b1": (1, 0.5), "a3": (1, 0.0)}


@pytest.mark.parametrize("pasted", ["1. a1 b2 2. c3!", "A1B2C3"])
def test_the_explorer_takes_moves_as_they_are_pasted_from_a_record(pasted):
    imported(record_of("a1 b2 c3 b1"))
    assert [each["move"] for each in json_lines("explore", "tictactoe", "--moves", pasted)] == [
        "b1"
    ]


def test_a_game_counts_once_in_a_position_that_it_repeats():
    start = "B:WK32:BK1"
    imported(record_of("1-5 32-28 5-1 28-32 1-6", game="checkers", position=start))
    lines = json_lines("explore", "checkers", "--position", start)
    assert [(each["move"], each["games"]) for each in lines] == [("1-5", 1)]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("review",), "name a match"),
        (("review", "abc", "--analyse", "--player", "ada"), "not both"),
        (("explore", "kuhn"), "no secrets"),
        (("explore", "tictactoe", "--moves", "b2 b2"), "move 2"),
    ],
)
def test_what_makes_no_sense_gets_one_message(arguments, words):
    assert words in refusal(*arguments)
