"""Plyground works once installed: from a wheel or git, with extras or none, on each Python.

The four installations cover every pair of those choices. Each compiles for itself, so each Python
runs just one native engine.
"""

import re
import shutil
import sys
from pathlib import Path
from urllib.request import urlopen

import pytest

from tests.harness import PATIENCE, ROOT
from tests.installing import pythons
from tests.installing.environments import run

pytestmark = pytest.mark.slow

OLDEST, NEWEST = pythons.VERSIONS
IN_THE_WINDOW = """
from tests.clients.gui.driver import Driver
from tests.clients.gui.hands import move, my_turn

with Driver(game="tictactoe", opponents=["random"], first=True) as window:
    move(window, "b2")
    my_turn(window)
    window.see("Tic-tac-toe")
"""
POINTS = "x,y\n0,0\n0,1\n1,0\n9,9\n9,8\n8,9\n"
#: For each extra, a command that needs it, and some of what it then prints.
USES = {
    "chess": (["perft", "chess", 2], "400"),
    "vision": (["solve", "set", "sample"], "12 cards and 3 sets"),
    "data": (["solve", "kmeans", "points.csv", "-o", "k=2"], "Cluster 1, 3 (50%)"),
}


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git URL for the checkout as it stands, committed or not."""
    folder = tmp_path_factory.mktemp("repository")
    run("git", "init", "--bare", folder)
    settings = "user.name=test", "user.email=test@example.org", "commit.gpgsign=false"
    git = ["git", "--git-dir", folder, "--work-tree", ROOT]
    git += [word for setting in settings for word in ("-c", setting)]
    run(*git, "add", ".", cwd=ROOT)
    run(*git, "commit", "--no-verify", "--message", "All", cwd=ROOT)
    return f"git+{folder.as_uri()}"


@pytest.fixture(scope="module")
def installation(new_environment, wheel, repository):
    """Makes an installation when it is first asked for."""
    made = {}

    def get(source, version, extras=""):
        if (key := (source, version, extras)) not in made:
            python = pythons.find(version) or pytest.skip(f"Python {version} is not installed")
            url = {"wheel": wheel.as_uri(), "git": repository}[source]
            made[key] = new_environment(python).install(f"plyground{extras} @ {url}")
            assert made[key].run("python", "-V").stdout.startswith(f"Python {version}.")
            (made[key].work / "points.csv").write_text(POINTS)
        return made[key]

    return get


BARE = ("wheel", OLDEST), ("git", NEWEST)
FULL = ("git", OLDEST, "[all]"), ("wheel", NEWEST, "[all]")


def fetch(url):
    with urlopen(url, timeout=PATIENCE) as reply:
        return reply.read().decode()


@pytest.mark.parametrize("way", BARE + FULL, ids="-".join)
def test_it_serves_plays_reviews_and_solves(installation, way):
    installed = installation(*way)
    with installed.server("web_port = 0\n") as server:
        at = "--server", server.address
        play = "play", "tictactoe", "--vs", "house:random", "--name", "ada", *at
        assert "by resignation" in installed.plyground(*play, stdin="b2\nresign\n").stdout
        (match,) = (row["match"] for row in installed.json_lines("history", *at))
        assert installed.json_lines("review", match, *at)[1]["move"] == "b2"
        page = fetch(f"{server.pages}match/{match}")
        assert match in fetch(f"{server.pages}history")
        files = re.findall(r'(?:src|href)="/(static/[^"]+)"', page)
        assert files
        assert all(fetch(server.pages + name) for name in files)
    assert not server.log.read_text()
    installed.drive_window(IN_THE_WINDOW)
    (solved,) = installed.json_lines("solve", "queens", 6, "--solver", "backtracking")
    assert solved["status"] == "solved"


@pytest.mark.parametrize(("way", "game"), [(BARE[0], "checkers"), (BARE[1], "othello")])
def test_the_engine_finds_its_weights(installation, way, game):
    (thought,) = installation(*way).json_lines("analyse", game, "--agent", "engine:depth=4")[-1:]
    assert thought["depth"] == 4


@pytest.mark.parametrize("way", FULL, ids="-".join)
def test_all_brings_every_extra(installation, way):
    installed = installation(*way)
    for command, words in USES.values():
        assert words in installed.plyground(*command).stdout
    assert_has_cluster(installed)


def assert_has_cluster(installed):
    modules = "plyground_server.cluster.bus, plyground_server.storage.postgres"
    installed.run("python", "-c", f"import {modules}")


def follow_advice(installed, extra, command):
    """Be refused in one line, and type what that line says."""
    done = installed.plyground(*command, check=False)
    (line,) = (done.stdout + done.stderr).splitlines()
    typed = line.partition(f"needs the {extra} extra: ")[2]
    assert done.returncode
    assert typed, line
    assert "plyground" not in typed.rpartition(" install ")[2].partition(" --python ")[0]
    run("sh", "-c", typed, cwd=installed.work, env=installed.variables)
    return typed


def test_the_advice_for_each_extra_works_with_uv_and_no_pip(new_environment, repository, tmp_path):
    installed = new_environment().install(repository)
    (installed.work / "points.csv").write_text(POINTS)
    (tmp_path / "uv").symlink_to(Path(sys.executable).with_name("uv"))
    installed.variables["PATH"] += f":{tmp_path}"
    for extra, (command, words) in USES.items():
        assert follow_advice(installed, extra, command).startswith("uv pip install")
        assert words in installed.plyground(*command).stdout
    follow_advice(installed, "cluster", ["serve", "--db", f"postgresql:///club?host={tmp_path}"])
    assert_has_cluster(installed)


def test_the_advice_works_with_no_installer_at_hand_and_the_wheel_gone(
    new_environment, wheel, tmp_path
):
    installed = new_environment().install(copy := shutil.copy(wheel, tmp_path))
    Path(copy).unlink()
    folders = installed.variables["PATH"].split(":")[1:]  # its own is not activated
    installed.variables["PATH"] = ":".join(f for f in folders if not shutil.which("uv", path=f))
    command, words = USES["chess"]
    assert "-m pip install" in follow_advice(installed, "chess", command)
    assert words in installed.plyground(*command).stdout
