import csv
import json
import re
import signal
import sys
from collections import Counter
from datetime import datetime

import psutil
import pytest

from plyground import BadInput, Connection
from plyground.address import Local
from plyground.protocol import History, Organise, Pairings, Standings
from plyground_clients.tournament.terms import read_start
from tests.clients.tournament.classroom import SOUND, hand_in, is_gone, misbehaving
from tests.harness import PATIENCE, eventually, json_lines, plyground, refusal

slow = pytest.mark.slow
#: After the trial game and one more, it waits for the test, so that a kill falls mid-pair.
GATED = """
import pathlib, time
here = pathlib.Path(__file__).parent
def choose(turn):
    if len(turn.history) in (2, 3):
        with open(here / "games", "a") as games:
            games.write("x")
        while (here / "games").stat().st_size > 2 and not (here / "go").exists():
            (here / "stuck").touch()
            time.sleep(0.05)
    return turn.legal[0]
"""


def run(*arguments, **options):
    (line,) = json_lines("tournament", *arguments, **options)
    return line


def counts(result, *columns):
    return {row["name"]: tuple(row[column] for column in columns) for row in result["standings"]}


def games_of(server, tournament):
    pairings = server.call(Pairings(tournament)).pairings
    return [server.record(pairing.match) for pairing in pairings]


def id_in(process):
    """The tournament, from the command's advice on resuming it."""
    for line in process.stderr:
        if found := re.search(r"tournament resume (\w+)", line):
            return found[1]
    raise AssertionError("it did not say how to resume")


@pytest.mark.slow
def test_a_folder_is_checked_and_each_fault_has_its_column(server, tmp_path):
    files = {
        "Zoë: final (2).py": SOUND,
        "ann/bot.py": "import tools\ndef choose(turn): return turn.legal[tools.FIRST]",
        "ann/tools.py": "FIRST = int(open('first.txt').read())",
        "ann/first.txt": "0",
        "crasher.py": misbehaving("raise KeyError('oops')"),
        "cheat.py": misbehaving("return 'z9'"),
        "typo.py": "def choose(turn)\n",
    }
    folder, sheet = hand_in(tmp_path / "class", files), tmp_path / "marks.csv"
    flags = ["--house", "random", "--move-time", PATIENCE, "--csv", sheet, "--db", server.db]
    result = run("tictactoe", folder, *flags, "--logs", tmp_path / "logs")
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        rows = {row["name"]: row for row in csv.DictReader(file)}
    assert {name: (row["games"], row["crashes"], row["illegal"]) for name, row in rows.items()} == {
        "random": ("8", "0", "0"),
        "Zoë: final (2)": ("2", "0", "0"),
        "ann": ("2", "0", "0"),
        "crasher": ("2", "1", "0"),
        "cheat": ("2", "0", "1"),
        "typo": ("0", "0", "0"),
    }
    assert [name for name, row in rows.items() if row["left_out"]] == ["typo"]
    assert "SyntaxError" in rows["typo"]["left_out"] and None not in rows["typo"].values()
    (left_out,) = result["left_out"]
    assert left_out["name"] == "typo" and "SyntaxError" in left_out["reason"]
    log = (tmp_path / "logs" / "crasher.log").read_text()
    assert "KeyError: 'oops'" in log and "plyground analyse tictactoe" in log
    assert sum(path.is_file() for path in folder.rglob("*")) == len(files)


@slow
def test_a_bot_that_hangs_as_it_loads_is_left_out(tmp_path):
    folder = hand_in(tmp_path / "class", {"stuck.py": "while True: pass", "empty.py": ""})
    checked = run("tictactoe", folder, "--check", "--load-time", 10)
    assert checked["entrants"] == []
    assert {each["name"]: each["reason"] for each in checked["left_out"]} == {
        "empty": "empty.py must define a function called choose",
        "stuck": "it took more than 10 s to load",
    }


@slow
@pytest.mark.parametrize("limit", [["--move-time", 3], ["--clock", 6]])
def test_a_named_agent_that_hangs_loses_that_game_alone(server, tmp_path, limit):
    deed = "time.sleep(600 if os.path.exists('tried') else open('tried', 'w').close() or 0)"
    hand_in(tmp_path, {"hang.py": misbehaving(deed)})
    flags = [*limit, "--concurrency", 1, "--db", server.db]
    result = run("tictactoe", "hang.py", "rules", *flags, cwd=tmp_path)
    assert counts(result, "games", "timeouts", "crashes") == {
        "hang.py": (2, 1, 0),
        "rules": (2, 0, 0),
    }


@slow
def test_a_seed_repeats_the_games_at_any_concurrency(server):
    me = server.connect()

    def games(at_once):
        flags = ["--games", 6, "--random-openings", 2, "--seed", 5, "--concurrency", at_once]
        result = run("tictactoe", "random", "random", *flags, "--db", server.db)
        records = games_of(me, result["tournament"])
        return [(each.position, *(played.move for played in each.moves)) for each in records]

    alone = games(1)
    assert games(3) == alone and len(set(alone)) == 6
    assert sorted(Counter(position for position, *_ in alone).values()) == [2, 2, 2]


@slow
def test_sprt_ends_it_and_the_text_says_so(server):
    flags = ["--sprt", "0,200", "--db", server.db]
    shown = plyground("tournament", "tictactoe", "rules", "random", *flags).stdout
    assert "Decided by the sequential test. Won by rules." in shown
    assert "Elo (95%)" in shown and "LOS" in shown and "H1 accepted" in shown


@slow
def test_a_swiss_among_three_gives_each_a_bye(server):
    flags = ["--system", "swiss", "--rounds", 3, "--no-pairs", "--db", server.db]
    result = run("tictactoe", "random", "random", "rules", *flags)
    assert counts(result, "byes") == {"random": (1,), "random-2": (1,), "rules": (1,)}


@slow
def test_a_folder_in_which_nothing_can_be_entered_starts_no_tournament(tmp_path):
    said = refusal("tournament", "othello", hand_in(tmp_path / "class", {"ann.zip": ""}))
    assert "unpack it" in said and "at least 2 entrants, not 0" in said


def start_gated(launch, tmp_path, *where):
    script = hand_in(tmp_path / "gate", {"gated.py": GATED}) / "gated.py"
    flags = ["--games", 4, "--concurrency", 1, "--move-time", 600, "--json", *where]
    process = launch("tournament", "tictactoe", script, "random", "rules", *flags)
    tournament = id_in(process)
    eventually((tmp_path / "gate" / "stuck").exists)
    return process, tournament


def assert_each_game_counts_once(result, server):
    assert (result["status"], result["played"]) == ("over", 12)
    columns = "games", "crashes", "timeouts", "absent", "other"
    assert set(counts(result, *columns).values()) == {(8, 0, 0, 0, 0)}
    records = games_of(server, result["tournament"])
    assert {record.result.reason for record in records} == {"rules"}
    assert set(Counter(record.players for record in records).values()) == {2}
    stored = server.call(History()).matches
    assert sorted(each.match for each in stored) == sorted(each.match for each in records)


@slow
def test_the_command_restarts_a_local_server_that_is_killed(launch, tmp_path):
    local = Local(tmp_path / "own.db")
    process, _ = start_gated(launch, tmp_path, "--db", local.database)
    for _ in range(2):
        pid = local.notice().pid
        psutil.Process(pid).kill()
        eventually(lambda pid=pid: (notice := local.notice()) and notice.pid != pid)
    (tmp_path / "gate" / "go").touch()
    out, said = process.communicate(timeout=3 * PATIENCE)
    assert "restarting it" in said
    with Connection(local) as me:
        assert_each_game_counts_once(json.loads(out), me)


@slow
def test_the_command_waits_for_a_remote_server_that_is_killed(server, launch, tmp_path):
    process, _ = start_gated(launch, tmp_path, "--server", server.address)
    server.kill()
    (tmp_path / "gate" / "go").touch()  # so that the move is made while nobody can take it
    server.start()
    out, said = process.communicate(timeout=3 * PATIENCE)
    assert "waiting for it" in said
    assert_each_game_counts_once(json.loads(out), server.connect())


@slow
@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
@pytest.mark.parametrize("blow", ["SIGINT", "SIGKILL"])
def test_a_stopped_command_leaves_no_process_and_can_be_resumed(server, launch, tmp_path, blow):
    sheet = tmp_path / "marks.csv"
    process, tournament = start_gated(launch, tmp_path, "--db", server.db, "--csv", sheet)
    assert "another command" in refusal("tournament", "resume", tournament)
    children = psutil.Process(process.pid).children(recursive=True)
    assert len(children) >= 3
    process.send_signal(getattr(signal, blow))
    process.communicate(timeout=PATIENCE)
    eventually(lambda: all(map(is_gone, children)))
    assert not sheet.exists()
    (tmp_path / "gate" / "go").touch()
    assert_each_game_counts_once(run("resume", tournament), server.connect())
    assert len(sheet.read_text("utf-8-sig").splitlines()) == 4


@slow
def test_a_person_a_remote_bot_and_the_house_meet_on_a_server(server, launch):
    where = ["--server", server.address]
    made = run("tictactoe", "--house", "random", "--title", "Friday cup", *where)
    key, me = made["tournament"], server.connect()
    assert (made["status"], made["open"], made["entrants"]) == ("open", True, ["house:random"])
    for verb, entered in (("enter", True), ("withdraw", False)):
        assert ("bob" in run(verb, key, "--name", "bob", *where)["entrants"]) == entered

    bot = launch("bot", "--tournament", key, "--agent", "rules", "--json", *where)
    person = launch("tournament", "play", key, "--name", "ada", *where)
    follower = launch("tournament", "follow", key, *where)
    eventually(lambda: len(me.call(Standings(key)).standings.placings) == 3)
    assert "only the organiser" in refusal("tournament", "start", key, "--name", "bob", *where)
    plyground("tournament", "start", key, *where)

    seen, _ = person.communicate("resign\nresign\n", timeout=3 * PATIENCE)
    assert seen.count("Friday cup. Round") == 2 and "Play again" not in seen
    assert len(bot.communicate(timeout=PATIENCE)[0].splitlines()) == 2
    assert "Friday cup" in follower.communicate(timeout=PATIENCE)[0]
    assert [each.returncode for each in (person, bot, follower)] == [0, 0, 0]
    sheet = plyground("tournament", "show", key, "--csv", "-", *where).stdout
    *_, last = csv.DictReader(sheet.splitlines())
    assert (last["name"], last["losses"], last["crashes"]) == ("ada", "2", "0")
    assert [each["status"] for each in json_lines("tournament", "list", *where)] == ["over"]


@slow
def test_a_waiting_bot_takes_up_an_invitation_and_a_cancelled_one_goes_home(server, launch):
    where, me = ["--server", server.address], server.connect("host")
    launch("bot", "tictactoe", "--agent", "rules", "--accept", *where).stderr.readline()
    key = me.call(Organise("tictactoe", entrants=["@rules"])).tournament
    entrant = launch("bot", "tictactoe", "--agent", "random", "--tournament", key, *where)
    eventually(lambda: len(me.call(Standings(key)).standings.tournament.entrants) == 2)
    assert run("cancel", key, "--name", "host", *where)["reason"] == "stopped"
    assert entrant.wait(PATIENCE) == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["othello", "random", "rules"], "cannot play Othello"),
        (["othello", "no/such/"], "there is no folder"),
        (["show", "x", "--rounds", 2], "unknown flag '--rounds'"),
        (["shwo", "x"], "did you mean 'show'"),
        (["othello", "random", "random", "--csv", "no/such.csv"], "no such folder"),
        *(
            pytest.param(*case, marks=slow)
            for case in [
                (["othello", "random"], "at least 2 entrants"),
                (["othello", "random", "--house", 9], "from 1 to 8"),
                (["othello", "random", "--system", "swis"], "did you mean 'swiss'"),
                (["othello", "random", "--sprt", "0,5"], "two entrants"),
                (["resume", "nothing"], "was run from here"),
            ]
        ),
    ],
)
def test_bad_input_is_refused(arguments, message):
    assert message in refusal("tournament", *arguments)


def test_a_start_is_a_wait_a_time_of_day_or_a_date():
    now = datetime(2030, 1, 10, 12)
    for text, start in [
        ("+90m", datetime(2030, 1, 10, 13, 30)),
        ("18:30", datetime(2030, 1, 10, 18, 30)),
        ("9:00", datetime(2030, 1, 11, 9)),
        ("2030-02-01 08:15", datetime(2030, 2, 1, 8, 15)),
    ]:
        assert read_start(text, now) == start.timestamp()
    for text in ("soon", "25:00", "10", "2020-01-01"):
        with pytest.raises(BadInput, match="--starts"):
            read_start(text, now)
