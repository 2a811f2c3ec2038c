import json
import os
import re
import shlex
import signal
import sqlite3
import sys
from contextlib import closing

import pytest

from plyground._common.strength import sequential_test
from plyground.protocol import Lobby
from plyground_clients.bot.pace import games_at_once
from tests.harness import PATIENCE, json_lines, plyground, refusal

pytestmark = pytest.mark.slow

FICKLE = """
def choose(turn):
    if turn.game.title == "Heap" and len(turn.history) < 2:
        return turn.rng.choice(turn.legal)
    raise RuntimeError(turn.rng.random(), turn.game, turn.seat, turn.view, list(turn.history))
"""


@pytest.fixture
def summary(shared):
    def run(*arguments):
        (line,) = json_lines("match", *arguments, "--db", shared.db)
        return line

    return run


@pytest.fixture(autouse=True)
def one_user(shared, monkeypatch):
    """With the same saved tokens, each run finds its accounts again."""
    monkeypatch.setenv("PLYGROUND_HOME", str(shared.db.parent))


def test_seats_rotate_and_wins_are_counted_by_agent(shared, summary):
    counted = summary("tictactoe", "random", "rules", "--games", 8, "--seed", 1)
    assert counted["games"] == len(counted["matches"]) == 8
    assert counted["wins"] == [0, 8 - counted["draws"]]
    assert counted["draws"] < 8
    me = shared.connect()
    starters = [me.record(match).players[0] for match in counted["matches"]]
    assert starters == counted["players"] * 4


def test_a_seed_repeats_the_dice_and_the_choices(shared, summary):
    me = shared.connect()

    def games(seed):
        matches = summary("die", "random", "random", "--games", 12, "--seed", seed)["matches"]
        return [tuple(played.move for played in me.record(match).moves) for match in matches]

    first = games(1)
    assert len(set(first)) > 2
    assert games(1) == first
    assert games(2) != first


def test_each_opening_is_played_from_both_sides(shared, summary, tmp_path):
    file = tmp_path / "openings.txt"
    file.write_text("a1 b1\r\nX../.O./...\r\n", encoding="utf-16")
    counted = summary("tictactoe", "rules", "random", "--openings", file, "--concurrency", 3)
    records = list(map(shared.connect().record, counted["matches"]))
    assert [record.players[0] for record in records] == counted["players"] * 2
    assert [[each.move for each in r.moves[:2]] for r in records[:2]] == [["a1", "b1"]] * 2
    assert [record.position for record in records] == [None] * 2 + ["X../.O./..."] * 2
    assert (counted["pairs"], counted["score"]) == (
        2,
        (counted["wins"][0] + counted["draws"] / 2) / 4,
    )


def test_seeded_games_are_the_same_at_any_concurrency(shared, summary):
    me, terms = shared.connect(), ["--games", 8, "--random-openings", 2, "--seed", 3]

    def games(at_once):
        counted = summary("tictactoe", "random", "random", *terms, "--concurrency", at_once)
        return [tuple(each.move for each in me.record(match).moves) for match in counted["matches"]]

    alone = games(1)
    assert games(4) == alone
    openings = [moves[:2] for moves in alone]
    assert openings[::2] == openings[1::2] and len(set(openings)) == 4


def test_a_clean_sweep_gives_a_least_difference(shared, summary, tmp_path):
    (script := tmp_path / "broken.py").write_text("def choose(turn): return 'z9'")
    counted = summary("tictactoe", "rules", script, "--games", 4)
    assert (counted["score"], counted["elo"], counted["elo_interval"][1]) == (1, None, None)
    shown = plyground("match", "tictactoe", "rules", script, "--games", 4, "--db", shared.db).stdout
    assert f"Elo difference: at least {counted['elo_interval'][0]:+.0f}," in shown


def test_the_command_shown_for_the_last_match_reaches_its_server(shared):
    shown = plyground("match", "tictactoe", "rules", "rules", "--server", shared.address).stdout
    arguments = shlex.split(shown.rpartition("To see the last one: plyground ")[2])
    assert re.search(r"9/9: rules(-\d)? plays", plyground(*arguments).stdout)


def test_a_second_run_adds_no_account_and_can_be_rated(shared, summary):
    def accounts():
        with closing(sqlite3.connect(shared.db)) as database:
            return database.execute("SELECT count(*) FROM accounts").fetchone()

    summary("tictactoe", "random", "rules")
    before = accounts()
    (match,) = summary("tictactoe", "random", "rules", "--rated")["matches"]
    assert accounts() == before
    assert shared.connect().record(match).result.ratings


def test_the_number_of_agents_sets_the_seats(summary):
    assert sum(summary("heap", "random", "random", "random", "--games", 3)["wins"]) == 3
    solo = summary("heap", "random", "--games", 2)
    assert (solo["mean_scores"], solo["draws"]) == ([1], 0)


def test_no_save_leaves_nothing_behind(tmp_path):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    folders = dict.fromkeys(("PLYGROUND_HOME", "TMPDIR", "TEMP"), str(scratch))
    arguments = ["tictactoe", "rules", "rules", "--games", 2, "--no-save"]
    shown = plyground("match", *arguments, env={**os.environ, **folders}).stdout
    assert "2/2  rules-2" in shown
    assert "2 played, 2 drawn" in shown
    assert list(scratch.iterdir()) == []


@pytest.mark.parametrize(
    ("game", "flag"),
    [
        (["heap", "-o", "size=9"], "--moves"),
        (["tictactoe", "--position", "X../.O./..."], "--position"),
        (["lottery", "--clock", "600"], "--turn"),
    ],
)
def test_the_command_shown_for_a_failure_repeats_it(shared, tmp_path, game, flag):
    script = tmp_path / "it's fickle.py"
    script.write_text(FICKLE)
    done = plyground("match", *game, script, "random", "--seed", 1, "--db", shared.db, "--json")
    counted = json.loads(done.stdout)
    assert (counted["wins"], counted["forfeits"]) == ([0, 1], [1, 0])
    *_, error, _, command = done.stderr.splitlines()
    assert error.startswith("RuntimeError")
    program, *arguments = shlex.split(command)
    assert (program, flag in arguments) == ("plyground", True)
    assert error in plyground(*arguments, check=False).stderr


def test_giving_up_is_no_forfeit(summary, tmp_path):
    script = tmp_path / "meek.py"
    script.write_text("import plyground\ndef choose(turn): raise plyground.Resignation")
    counted = summary("tictactoe", script, "random")
    assert (counted["wins"], counted["forfeits"]) == ([0, 1], [0, 0])


def test_only_the_side_whose_time_ran_out_forfeits_a_draw(summary, tmp_path):
    script = tmp_path / "late.py"
    script.write_text(
        "def choose(turn):\n    if turn.history: turn.cancelled.wait()\n    return turn.legal[0]\n"
    )
    lone_king = "7k/8/8/8/8/8/8/KQ6 w - - 0 1"
    counted = summary("chess", script, "random", "--position", lone_king, "--clock", 5)
    assert (counted["draws"], counted["forfeits"]) == (1, [1, 0])


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_ctrl_c_leaves_no_live_match(shared, launch, tmp_path):
    script = tmp_path / "stuck.py"
    script.write_text(
        "import sys\n"
        "def choose(turn):\n"
        "    if len(turn.history) > 2:\n"
        "        print('stuck', file=sys.stderr)\n"
        "        turn.cancelled.wait()\n"
        "    return turn.legal[0]\n"
    )
    process = launch("match", "othello", script, "random", "--db", shared.db)
    assert process.stderr.readline() == "stuck\n"
    me = shared.connect()

    def live():
        return [table for table in me.call(Lobby()).matches if "stuck.py" in table.players]

    assert len(live()) == 1
    process.send_signal(signal.SIGINT)
    assert process.wait(PATIENCE) == 130
    assert live() == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["othello", "random"], "Othello takes 2 agents"),
        (["othello", "random", "rules"], "cannot play Othello"),
        (["othello", "random", "random", "--clock", "soon"], "such as 60+1"),
        (["othello", "random", "random", "--openings", "none.txt"], "no file 'none.txt'"),
        (["othello", "random", "random", "--random-openings", 2, "--games", 3], "multiple of 2"),
        (["pig", "random", "random", "--random-openings", 2], "Pig has chance"),
        (["othello", "random", "random", "--sprt", "5"], "such as 0,10"),
        (["othello", "random", "random", "--sprt", "5,nan"], "lower Elo first"),
        (["pig", "random", "random", "random", "--sprt", "0,5"], "two agents"),
    ],
)
def test_bad_input_is_refused(arguments, message):
    assert message in refusal("match", *arguments)


@pytest.mark.parametrize(
    ("agents", "decision"), [(["rules", "random"], "H1"), (["random", "rules"], "H0")]
)
def test_sprt_stops_at_the_pair_that_decides_it(shared, summary, agents, decision):
    counted = summary("tictactoe", *agents, "--sprt", "0,200", "--seed", 1, "--concurrency", 1)
    records = list(map(shared.connect().record, counted["matches"]))
    leads = [
        record.result.scores[number % 2] - record.result.scores[1 - number % 2]
        for number, record in enumerate(records)
    ]
    points = [(lead > 0) + (lead == 0) / 2 for lead in leads]
    results = [(one + other) / 2 for one, other in zip(points[::2], points[1::2], strict=True)]
    assert sequential_test(results[:-1], 0, 200).decision is None
    assert counted["sprt"] == {"elo0": 0, "elo1": 200, **sequential_test(results, 0, 200)._asdict()}
    assert counted["sprt"]["decision"] == decision
    assert (counted["los"] > 0.5) == (decision == "H1")


def test_games_under_way_at_the_decision_are_played_out(summary):
    counted = summary("tictactoe", "rules", "random", "--sprt", "0,200", "--concurrency", 6)
    assert counted["sprt"]["decision"] == "H1"
    assert (counted["forfeits"], counted["aborted"]) == ([0, 0], 0)


def test_only_many_games_between_instant_agents_overlap_unasked():
    instant, thoughtful = [1e-5] * 59 + [0.02], [1e-5] * 40 + [0.02] * 20
    assert games_at_once(1000, instant) == 32
    assert games_at_once(1000, instant, share_of_clock=0.4) == 2
    assert games_at_once(1000, thoughtful) == games_at_once(10, instant) == 1
