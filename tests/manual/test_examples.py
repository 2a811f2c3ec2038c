"""The manual's Python, TOML and JSON."""

import json
import re
import sys
import tomllib
from random import Random

import pytest

from plyground import Playthrough, ask, load_agent, load_game
from plyground.testing import check_agent
from plyground_server.operating.configuration import read_settings
from tests.harness import ROOT
from tests.manual.reading import PAGES, blocks, tokens

#: Pages whose Python needs a project or a server, or has results to check.
ELSEWHERE = {
    "constraints": "plyground/test_constraints.py",
    "kernels": "plyground/testing/test_kernel_guide.py",
    "python": "plyground/test_public_api.py",
    "writing-a-plugin": "plyground/testing/test_guide.py",
}


def test_no_block_escapes_by_the_name_of_its_language():
    used = {token.info for page in PAGES for token in tokens(page) if token.type == "fence"}
    assert used <= {"console", "csv", "ini", "js", "json", "python", "sh", "text", "toml"}
    for page, test in ELSEWHERE.items():
        assert f"docs/{page}.md" in (ROOT / "tests" / test).read_text(encoding="utf-8")


@pytest.mark.parametrize("page", sorted(dict(blocks("python")).keys() - ELSEWHERE))
def test_the_python_runs(page, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    for code in (code for name, code in blocks("python") if name == page):
        if named := re.match(r"# (\w+\.py)", code):
            (tmp_path / named[1]).write_text(code, encoding="utf-8")
        exec(code, defined := {"__name__": __name__})
        if "choose" in defined:
            check_agent(str(tmp_path / named[1]), load_game("tictactoe"))


@pytest.mark.parametrize(("page", "text"), blocks("toml"), ids=[p for p, _ in blocks("toml")])
def test_the_toml_is_a_servers_settings(page, text, tmp_path):
    (tmp_path / "settings.toml").write_text(text, encoding="utf-8")
    settings, given = read_settings(tmp_path / "settings.toml"), tomllib.loads(text)
    assert all(
        getattr(settings, key) != getattr(read_settings(None), key) for key in given if given[key]
    )


def test_every_json_block_has_a_test_below():
    assert [page for page, _ in blocks("json")] == ["bridges", *["games"] * 4]


VIEWS = [
    ("tictactoe", "c1 b2"),
    ("othello", "d3"),
    ("rps", "rock paper scissors"),
    ("leduc", "Qh Ks bet fold Jh Qs check check Kh bet"),
]


@pytest.mark.parametrize("number", range(len(VIEWS)))
def test_a_view_is_what_seat_0_sees_after_some_moves(number):
    name, moves = VIEWS[number]
    match = Playthrough(game := load_game(name))
    for move in moves.split():
        match.play(match.movers[0], move)
    _, shown = blocks("json", "games")[number]
    assert json.loads(shown) == json.loads(json.dumps(game.view(match.state, 0)))


def test_the_line_for_exec_is_what_a_program_is_sent(tmp_path):
    program = tmp_path / "echo.py"
    program.write_text("open(__file__ + '.json', 'w').write(input()); print('a1')")
    match = Playthrough(game := load_game("tictactoe"))
    match.play(0, "b2")
    agent = load_agent(f"exec:cmd={sys.executable} {program}", game)
    try:
        ask(agent, match.turn(1, Random(0)))
    finally:
        agent.close()
    sent = json.loads((tmp_path / "echo.py.json").read_text())
    shown = json.loads(blocks("json", "bridges")[0][1])
    assert sent.keys() == shown.keys()
    assert {key for key in sent if sent[key] != shown[key]} <= {"time_left", "increment", "seed"}
