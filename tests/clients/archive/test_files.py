"""`import`, `export`, `prune` and the filters of `history`, through the real commands."""

import csv
import io
import json
import re
import shlex
from random import Random

import pytest
from PIL import Image

from plyground import Connection, load_game, registry
from plyground.address import Local
from plyground.protocol import Create, Join, Move, Resign, Takeback, Watch
from plyground_clients.archive.gif import MOST_FRAMES
from tests.harness import ServerProcess, install_plugins, json_lines, next_event, plyground, refusal

HOSTILE = ["=1+1;@SUM(A1)", "\x1b]0;x\x07[bold]<script>\x9b\u202e"]


def line(first="ada", second="bob", scores=(1, 0), **more):
    record = {"game": "tictactoe", "version": 1, "players": [{"name": first}, {"name": second}]}
    result = {"result": {"scores": scores, "reason": "recorded"}} if scores else {}
    return json.dumps(record | {"moves": [{"seat": 0, "move": "b2"}]} | result | more) + "\n"


@pytest.fixture
def run(server):
    """A command's output, on the database of a running server."""
    return lambda *words, **how: plyground(*words, "--db", server.db, **how).stdout


@pytest.fixture
def load(server):
    return lambda text: json_lines("import", "-", "--db", server.db, stdin=text)[0]


def play(people, game, moves, rng, **terms):
    """Random moves, after which all but the last seat resign, one by one."""
    seats = ["me", *(f"@{other.name}" for other in people[1:])]
    match = people[0].call(Create(game, seats=seats, **terms)).match
    for other in people[1:]:
        other.call(Join(match))

    def state(who):
        while who.event(0):
            pass
        who.call(Watch(match))
        return next_event(who, where=lambda state: state.match == match)

    for _ in range(moves):
        for who in people:
            if (now := state(who)).legal and not now.result and game != "set":
                who.call(Move(match, now.seq, rng.choice(now.legal), {"é": [rng.random()]}))
    if game == "checkers" and not terms.get("rated"):
        for who in people:
            who.call(Takeback(match))
    for who in people:
        if not state(who).result:
            who.call(Resign(match))
    return match


@pytest.mark.slow
def test_json_lines_of_every_game_survive_another_database_byte_for_byte(
    server, run, load, tmp_path
):
    people, rng = [server.connect(name) for name in ("ada", "bob", "cleo")], Random(1)
    load(line(scores=None))  # undated, and older than the rest
    games = [each.name for each in registry.plugins("game") if each.distribution == "plyground"]
    for game in games:
        play(people[: load_game(game).seats], game, 0 if game == "runner" else 2, rng)
    play(people[:2], "checkers", 3, rng, rated=True, clock=(600, 1))
    play(people, "pig", 2, rng, options={"seats": 3})
    first = run("export")
    assert len(first.splitlines()) == len(games) + 3
    assert all(f'"{key}"' in first for key in ("forfeits", "ratings", "clocks", "é", "key"))
    plyground("import", "-", "--db", tmp_path / "other.db", stdin=first)
    assert plyground("export", "--db", tmp_path / "other.db").stdout == first
    assert load(first)["added"] == 0


@pytest.mark.slow
def test_a_long_file_keeps_its_order_and_twins_and_adds_nothing_twice(run, load):
    text = "".join(line(f"p{number // 2}") for number in range(430)) + "{\n" + line(game="gone")
    report = load(text)
    assert len(set(report["matches"])) == report["added"] == 430
    assert [skip["record"] for skip in report["skipped"]] == [431, 432]
    assert [json.loads(each)["match"] for each in run("export").splitlines()] == report["matches"]
    assert "added nothing, 430 were here already, skipped 2" in run("import", "-", stdin=text)


@pytest.mark.slow
def test_a_record_larger_than_a_frame_goes_in_and_out_and_its_gif_is_bounded(run, load, tmp_path):
    shuffle = [(0, "1-5"), (1, "32-28"), (0, "5-1"), (1, "28-32")] * 80
    moves = [{"seat": seat, "move": move, "thought": "x" * 4000} for seat, move in shuffle]
    terms = {"position": "B:WK32:BK1", "options": {"auto_draw": False}}
    (match,) = load(line(game="checkers", moves=moves, **terms))["matches"]
    assert json.loads(run("export", match, "--json"))["moves"] == [m | {"ms": 0} for m in moves]
    run("export", match, "--out", tmp_path / "long.gif")
    with Image.open(tmp_path / "long.gif") as picture:
        assert picture.n_frames == MOST_FRAMES


def test_the_command_shown_for_an_imported_game_reaches_its_database(run):
    arguments = shlex.split(run("import", "-", stdin=line()).rpartition("plyground review")[2])
    assert "ada plays b2" in plyground("review", *arguments).stdout


def test_each_useless_file_is_named_and_the_others_go_on(server, tmp_path):
    files = {"empty.pdn": b"", "photo.png": b"\x89PNG\0\0\0\1" * 9, "bad.jsonl": b'{"game": 1}'}
    for name, content in (files | {"good.txt": line().encode(), "huge.pdn": b"[Event "}).items():
        (tmp_path / name).write_bytes(content)
    with (tmp_path / "huge.pdn").open("ab") as huge:
        huge.truncate(2**26 + 1)
    names = [*files, "huge.pdn", ".", "good.tx", "good.txt"]
    done = plyground("import", *names, "--db", server.db, cwd=tmp_path, check=False)
    assert (done.returncode, "good.txt: added 1 game" in done.stdout) == (1, True)
    for words in ("is empty", "known format", "nothing could be", "64 MiB", "folder", "you mean"):
        assert words in done.stderr


@pytest.mark.slow
def test_history_filters_and_counts_head_to_head(run, load):
    games = [line(ended=1e9), line("bob", "ada", ended=1.1e9), line(scores=None), line(second="cy")]
    load("".join(games))
    shown = run("history", "--player", "ada", "--opponent", "bob")
    assert "ada against bob: 1 win, 0 draws, 1 loss, 1 other" in shown
    assert all(words in shown for words in ("+ imported", "unfinished", "1:0 recorded"))
    (row,) = csv.DictReader(io.StringIO(run("export", "--until", "2001-09-09", "--format", "csv")))
    assert (row["winner"], row["score_2"], row["imported"]) == ("ada", "0", "yes")


@pytest.mark.slow
def test_imported_text_stays_text(server, run, load):
    moves = [{"seat": 0, "move": "11-15", "thought": {"rule": HOSTILE[1]}}]
    (match,) = load(line(*HOSTILE, game="checkers", moves=moves, tags={"Event": HOSTILE[1]}))[
        "matches"
    ]
    sheet, text = run("export", "--format", "csv"), run("export", "--format", "text")
    for shown in sheet, text, run("history"), run("review", match), run("export"):
        assert "[bold]<script>" in shown
        assert not re.search("[\x1b\x07\x9b]", shown)
    assert "'=1+1;'@SUM(A1)" in sheet
    assert "Event: " in text
    assert "wins, as recorded." in text


@pytest.mark.slow
def test_a_failed_export_leaves_the_old_file(server, load, tmp_path):
    moves = [{"seat": 0, "move": "f5"}]
    load(line(game="othello", moves=moves) + line(game="othello", moves=[]))
    (folder := tmp_path / "out").mkdir()
    (old := folder / "games.txt").write_text("precious")
    assert "jsonl" in refusal("export", "--format", "transcript", "--out", old, "--db", server.db)
    assert "database" in refusal("export", "--out", server.db, "--db", server.db)
    assert [path.read_text() for path in folder.iterdir()] == ["precious"]


@pytest.mark.slow
def test_a_match_whose_plugin_is_gone_still_exports(tmp_path):
    games = {"dash": "tests.clients.terminal.oddities:Dash"}
    env = install_plugins(tmp_path / "site", "oddities", {"games": games})
    with ServerProcess(tmp_path / "old.db", env=env) as old:
        match = play([old.connect("ada")], "dash", 1, Random(1))
    with Connection(Local(old.db)):
        assert json.loads(plyground("export", match, "--db", old.db).stdout)["moves"]
        assert ",dash,ada," in plyground("export", match, "--format", "csv", "--db", old.db).stdout


@pytest.mark.slow
def test_prune_deletes_only_unrated_matches_and_only_when_told(server, run, load):
    rated = play([server.connect("ada"), server.connect("bob")], "rps", 1, Random(1), rated=True)
    load(line(ended=1e9) + line())
    assert "--all" in refusal("prune", "--unrated", "--yes", "--db", server.db)
    assert "empty" in refusal("prune", "--player", "", "--yes", "--db", server.db)
    assert "2 unrated matches" in refusal("prune", "--all", "--db", server.db)
    assert "Would delete 1 " in run("prune", "--until", "2001", "--dry-run", "--yes")
    assert run("prune", "--all", "--yes") == "Deleted 2 matches.\n"
    assert [each["match"] for each in json_lines("history", "--db", server.db)] == [rated]


@pytest.mark.parametrize("big", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_the_public_checkers_files_import_as_expected(server, data, big):
    with (data / "checkers" / "expected.csv").open() as file:
        expected = list(csv.DictReader(file))
    paths = [p for p in (data / "checkers" / "english").iterdir() if is_big(p) == big]
    reports = json_lines("import", *paths, "--db", server.db)
    plies = stored_plies(server)
    for path, report in zip(paths, reports, strict=True):
        rows = [row for row in expected if row["file"] == path.name]
        good = [int(row["plies_replayed"]) for row in rows if row["status"] == "ok"]
        bad = [int(row["record"]) for row in rows if row["status"] != "ok"]
        assert [plies[match] for match in report["matches"]] == good
        assert [skip["record"] for skip in report["skipped"]] == bad


@pytest.mark.parametrize("big", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_the_public_othello_files_import_whole(server, data, big):
    counts = {"WTH_1977.wtb": 12, "WTH_1977.pgn": 12, "ggs_2003.ggf": 8, "fforum-1-19.obf": 19}
    if big:
        counts = {"WTH_1980.wtb": 160, "WTH_1984.wtb": 587, "WTH_2021.wtb": 320}
        counts |= {"WTH_1980.pgn": 160, "WTHOR-1981.pgn": 153}
        counts |= {"fforum-40-59.obf": 20, "fforum-60-79.obf": 20}
    reports = json_lines("import", *counts, "--db", server.db, cwd=data / "othello")
    assert {each["file"]: len(each["matches"]) for each in reports} == counts
    assert not any(each["skipped"] for each in reports)


def is_big(path):
    return path.stat().st_size > 20_000


def stored_plies(server):
    listed = json_lines("history", "--limit", 10_000, "--db", server.db)
    return {each["match"]: each["plies"] for each in listed}


@pytest.mark.parametrize(("game", "move"), [("othello", "f5"), ("checkers", "11-15")])
@pytest.mark.slow
def test_exported_boards_say_which_format_can_be_imported(server, run, load, game, move):
    load(line(game=game, moves=[{"seat": 0, "move": move}]))
    boards = run("export", "--format", "text")
    done = plyground("import", "-", "--db", server.db, stdin=boards, check=False)
    assert done.returncode == 1
    assert "these are exported boards" in " ".join(done.stderr.split())
