"""A game from another distribution, installed beside our wheel, works in every part."""

import subprocess
from contextlib import suppress

import pytest

from plyground import Refused
from plyground.protocol import Create, Move
from tests.browser.conftest import browser  # noqa: F401
from tests.browser.tables import alternate, play, seated, turn
from tests.harness import PATIENCE, ROOT, eventually
from tests.installing.environments import build_wheel

pytestmark = pytest.mark.slow

EXAMPLE = ROOT / "examples/connect4"
#: Red fills the first column.
A_WIN = "1 2 1 2 1 2 1"
IN_THE_WINDOW = """
import sys

import plyground_clients
from plyground.theme import THEMES
from tests.clients.gui.driver import Driver
from tests.clients.gui.hands import move, my_turn

assert plyground_clients.__file__.startswith(sys.prefix)
with Driver(sys.argv[1], "ada", theme="light", game="connect4", opponents=["random"]) as window:
    move(window, "4")
    my_turn(window)
    window.see("Connect Four")
    window.hover((0, 0))  # or the column is tinted
    board = window.screen.stage.board
    (left, _), (x, y) = board.where("3"), board.where("4")
    lowest = round(x), round(y + 2.5 * (x - left))

    def colour():
        window.app.draw()
        return "#%02x%02x%02x" % tuple(window.app.window.surface.get_at(lowest))[:3]

    window.until(lambda: colour() == THEMES["light"]["red"], "no red disc was drawn")
    window.screenshot("window.png")
"""


@pytest.fixture(scope="module")
def installed(new_environment, wheel, tmp_path_factory):
    return new_environment().install(wheel, build_wheel(EXAMPLE, tmp_path_factory.mktemp("game")))


@pytest.fixture(scope="module")
def site(installed):
    with installed.server("web_port = 0\n") as running:
        yield running
    assert "Traceback" not in running.log.read_text()


def test_it_is_listed_with_its_distribution(installed):
    (row,) = (row for row in installed.json_lines("plugins") if row["name"] == "connect4")
    assert (row["distribution"], row["problem"]) == ("plyground-connect4", None)


def test_a_bot_plays_a_rated_match_over_the_network(installed, site):
    person = site.connect("bea")
    command = ["bot", "connect4", "--agent", "greedy", "--accept", "--games", "1"]
    command = [installed.bin / "plyground", *command, "--server", site.address]
    with subprocess.Popen(command, env=installed.variables, cwd=installed.work) as bot:
        try:
            match = eventually(lambda: _invite(person, "greedy"))
            while not (state := turn(person, match)).result:
                person.call(Move(match, state.seq, state.legal[0]))
            assert bot.wait(PATIENCE) == 0
        finally:
            bot.kill()
    assert state.result.reason == "rules"
    ladder = installed.json_lines("ratings", "connect4", "--server", site.address)
    assert {row["name"] for row in ladder} == {"bea", "greedy"}


def _invite(person, name):
    with suppress(Refused):  # until the bot has arrived
        return person.call(Create("connect4", seats=["me", f"@{name}"], rated=True)).match


def test_the_window_draws_it_and_takes_a_click(installed, site):
    installed.drive_window(IN_THE_WINDOW, site.address)


def test_the_page_draws_it_and_takes_clicks(browser, installed, site):  # noqa: F811
    from tests.browser.visitor import Visitor, expect

    account = {"name": "cy", "token": "c" * 32}
    red, yellow = site.connect(**account), site.connect("dee")
    match = seated("connect4", red, yellow)
    visitor = Visitor(browser, site.pages, account).enter(match)
    for number, column in enumerate(A_WIN.split()):
        play(yellow, match, column) if number % 2 else visitor.move(column)
    visitor.sees("You won")
    expect(visitor.page.locator("#board .picture circle")).to_have_count(42 + 7)
    visitor.page.screenshot(path=installed.work / "page.png")
    assert visitor.errors == []


def test_a_tournament_is_won_by_the_engine(installed, site):
    agents = "random", "greedy", "engine:depth=8"
    (report,) = installed.json_lines("tournament", "connect4", *agents, "--server", site.address)
    assert (report["played"], report["winners"]) == (report["planned"], ["engine:depth=8"])


def test_a_review_marks_the_move_that_lost(installed, site):
    red, yellow = site.connect("eve"), site.connect("fay")
    match = seated("connect4", red, yellow)
    alternate(red, yellow, match, A_WIN)
    review = "review", match, "--analyse", "--server", site.address
    shown = installed.plyground(*review).stdout
    assert "R Y . . . . ." in shown
    assert "2??" in shown


def test_its_own_tests_pass(installed):
    installed.install("pytest").run("pytest", "-p", "no:cacheprovider", EXAMPLE / "tests")
