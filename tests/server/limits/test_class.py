"""The default limits, and sixty students behind one address."""

import random
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path

import pytest

import plyground_server.web
from plyground.wire import frame
from tests.harness import PATIENCE
from tests.server.limits.lines import Caller, web_port
from tests.server.web.visitors import Socket, serving

STUDENTS, BOTS_EACH = 60, 3
STATIC = Path(plyground_server.web.__file__).with_name("static")


def browse(server, name, tournament):
    """Come as a guest, fetch every script over six connections, take a name and say hello."""
    lines = [HTTPConnection("127.0.0.1", web_port(server), PATIENCE) for _ in range(6)]
    paths = [f"/static/{path.relative_to(STATIC)}" for path in STATIC.rglob("*.*")]
    for number, path in enumerate(["/", *paths, *[f"/tournament/{tournament}"] * 3]):
        lines[number % 6].request("GET", path)
        response = lines[number % 6].getresponse()
        assert (response.status, bool(response.read())) == (200, True)
    tabs = [Socket(server.pages), Socket(server.pages)]
    for tab, who in zip(tabs, [None, name], strict=True):
        for t, fields in [("hello", {"v": 1, "name": who}), ("games", {}), ("who", {})]:
            assert tab.call(t, **fields)["t"] == "ok"
    assert tabs[1].call("chat", text="hello")["t"] == "ok"
    return lines, tabs


def play_on(bot):
    """Play until the tournament is over, and return how many games that was."""
    games = set()
    while (message := bot.read())["t"] != "tournament" or message["status"] != "over":
        assert message["t"] != "error", message
        if message.get("legal"):
            move = {"t": "move", "id": 1, "match": message["match"], "seq": message["seq"]}
            bot.socket.sendall(frame(move | {"move": random.choice(message["legal"])}))
        elif message.get("result"):
            games.add(message["match"])
    return len(games)


@pytest.mark.slow
def test_a_class_arrives_at_once_and_plays_a_tournament_with_no_refusal(tmp_path):
    with serving(tmp_path, "spare_loopback = false\nweb_ping = 600") as server:
        teacher = Caller(server.port)
        teacher.hello(name="teacher")
        terms = {"game": "tictactoe", "system": "swiss", "rounds": 3, "rated": True}
        tournament = teacher.ask("organise", **terms)["tournament"]
        browsers = [browse(server, f"student {n}", tournament) for n in range(STUDENTS)]
        bots = [Caller(server.port) for _ in range(STUDENTS * BOTS_EACH)]
        for number, bot in enumerate(bots):
            assert bot.hello(name=f"bot {number}", bot=True) == "ok"
            for t in ("enter", "standings"):
                assert bot.ask(t, tournament=tournament)["t"] == "ok"
        assert teacher.ask("begin", tournament=tournament)["t"] == "ok"
        with ThreadPoolExecutor(len(bots)) as pool:
            assert set(pool.map(play_on, bots)) == {3}
        assert all(tabs[1].call("ping")["t"] == "ok" for _, tabs in browsers)
    assert server.log.read_text() == ""
