import runpy
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from plyground.protocol import Ratings
from tests.harness import PATIENCE, ROOT, json_lines


def test_the_raw_bot_plays_a_rated_match(shared):
    play = runpy.run_path(str(ROOT / "examples" / "raw_bot.py"))["play"]
    names = ["raw-1", "raw-2"]
    with ThreadPoolExecutor() as pool:
        games = [pool.submit(play, "127.0.0.1", shared.port, name, name * 8) for name in names]
        results = [game.result(PATIENCE) for game in games]
    assert [result["reason"] for result in results] == ["rules", "rules"]
    ladder = shared.connect().call(Ratings("tictactoe")).ratings
    assert [(row.games, row.bot) for row in ladder if row.name in names] == [(1, True)] * 2


def test_two_copies_of_the_raw_bot_meet_where_they_are_sent(shared):
    def run(name):
        line = [sys.executable, ROOT / "examples" / "raw_bot.py", "127.0.0.1", str(shared.port)]
        return subprocess.check_output([*line, name], text=True, timeout=PATIENCE)

    with ThreadPoolExecutor() as pool:
        assert all("scores" in said for said in pool.map(run, ["raw-3", "raw-4"]))


def test_mybot_beats_random_at_othello(shared):
    agents = [ROOT / "examples" / "mybot.py", "random"]
    (summary,) = json_lines(
        "match", "othello", *agents, "--games", 4, "--seed", 1, "--db", shared.db
    )
    assert summary["wins"][0] > summary["wins"][1]
    assert summary["forfeits"] == [0, 0]
