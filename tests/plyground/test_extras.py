"""Everything stays calm where an extra is not installed."""

import os

import pytest

from plyground import BadInput, Refused, needs_extra
from plyground.protocol import Create, Games
from tests.harness import ServerProcess, plyground, refusal

ADVICE = 'pip install "chess<3,>=1.11"'
EYES = """Name: good-eyes
Requires-Dist: head
Requires-Dist: nerve; python_version >= '3'
Requires-Dist: lens[wide]>=2; extra == 'sight'
Requires-Dist: iris; python_version >= '3' and extra == 'sight'
Requires-Dist: monocle; python_version < '3' and extra == 'sight'
Requires-Dist: Good_Eyes[all,sight]; extra == 'all'
Requires-Dist: lids; extra == 'all'
"""


@pytest.fixture
def bare(tmp_path):
    """An environment in which python-chess cannot be imported."""
    (tmp_path / "sitecustomize.py").write_text("import sys\nsys.modules['chess'] = None\n")
    return {**os.environ, "PYTHONPATH": str(tmp_path)}


@pytest.mark.parametrize(
    ("extra", "distribution", "ending"),
    [
        ("sight", "good-eyes", 'pip install "lens[wide]>=2" "iris"'),
        ("all", "good-eyes", 'pip install "lens[wide]>=2" "iris" "lids"'),
        ("smell", "good-eyes", "this needs the smell extra of good-eyes"),
        ("sight", "no-such-eyes", "this needs the sight extra of no-such-eyes"),
    ],
)
def test_the_advice_names_the_libraries_and_never_has_their_owner_looked_up(
    extra, distribution, ending, tmp_path, monkeypatch
):
    (tmp_path / "good_eyes-1.dist-info").mkdir()
    (tmp_path / "good_eyes-1.dist-info/METADATA").write_text(EYES)
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(BadInput) as raised, needs_extra(extra, distribution):
        import no_such_library  # noqa: F401
    assert str(raised.value).endswith(ending)


def test_asking_for_the_game_gives_one_line(bare):
    (line,) = refusal("perft", "chess", 1, env=bare).splitlines()
    assert ADVICE in line


@pytest.mark.slow
def test_the_list_of_plugins_shows_no_fault(bare):
    done = plyground("plugins", env=bare)
    assert ADVICE in done.stdout
    assert "NOT LOADED" not in done.stdout + done.stderr


@pytest.mark.slow
def test_a_server_starts_quietly_and_says_what_it_lacks(bare, tmp_path):
    games = tmp_path / "games.pgn"
    games.write_text('[White "a"]\n1. e4 e5 2. Nf3 *\n')
    with ServerProcess(tmp_path / "db", env=bare) as server:
        ada = server.connect("ada")
        assert "chess" not in [game.name for game in ada.call(Games()).games]
        with pytest.raises(Refused, match="the server's chess needs the chess extra"):
            ada.call(Create("chess"))
        (line,) = refusal("play", "chess", "--terminal", "--server", server.address).splitlines()
        done = plyground("import", games, "--db", server.db, env=bare, check=False)
    assert ADVICE in line
    assert ADVICE in done.stdout + done.stderr
    assert not server.log.read_text()
