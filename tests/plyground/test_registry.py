import pytest

from plyground import BadInput, load_agent, load_game, registry
from tests.harness import install_plugins
from tests.plugins.agents.toys import Die, Heap

TOYS = "tests.plugins.agents.toys"


@pytest.fixture
def install(tmp_path, monkeypatch):
    def install(distribution, **entries):
        install_plugins(tmp_path / distribution, distribution, entries)
        monkeypatch.syspath_prepend(tmp_path / distribution)
        registry._discovered.cache_clear()

    yield install
    registry._discovered.cache_clear()


def test_every_bundled_plugin_loads():
    bundled = [plugin for plugin in registry.plugins() if plugin.distribution == "plyground"]
    assert {plugin.kind for plugin in bundled} == set(registry.KINDS)
    assert {plugin.name: plugin.problem for plugin in bundled if plugin.problem} == {}


def test_an_installed_game_loads_with_its_options(install):
    install("toys", games={"heap": f"{TOYS}:Heap"})
    assert load_game("heap", {"size": 3}) == Heap(size=3)


def test_a_package_cannot_replace_a_bundled_game(install):
    install("aaa", games={"checkers": f"{TOYS}:Heap"})
    assert load_game("checkers").title != "Heap"


def test_of_two_outside_plugins_the_same_one_always_wins(install):
    install("first", games={"toy": f"{TOYS}:Die"})
    install("second", games={"toy": f"{TOYS}:Heap"})
    assert load_game("toy") == Die()
    problems = [plugin.problem for plugin in registry.plugins("game") if plugin.name == "toy"]
    assert problems == [None, "duplicate: first already has a game of this name"]


@pytest.mark.parametrize(
    ("target", "reason"),
    [
        ("no_such_module:Game", "ModuleNotFoundError"),
        (f"{TOYS}:Missing", "AttributeError"),
        (f"{TOYS}:Pile", "not a subclass of plyground.Game"),
        ("plyground:OpenGame", "abstract"),
    ],
)
def test_a_broken_plugin_is_refused_with_the_reason_and_spoils_no_other(install, target, reason):
    install("toys", games={"bad": target, "heap": f"{TOYS}:Heap"})
    with pytest.raises(BadInput, match=f"game 'bad' of toys is broken: .*{reason}"):
        load_game("bad")
    assert {"bad", "heap"} & set(registry.working("game")) == {"heap"}


def test_an_agents_options_are_read_from_its_name():
    agent = load_agent("alphabeta:depth=3,time=.5", Heap())
    assert (agent.depth, agent.time) == (3, 0.5)


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("minmax", "did you mean 'minimax'"),
        ("minimax:dept=3", "did you mean 'depth'"),
        ("minimax:3", "key=value"),
        ("minimax:depth=deep", "'depth' must be a whole number"),
    ],
)
def test_a_mistyped_agent_is_explained(spec, message):
    with pytest.raises(BadInput, match=message):
        load_agent(spec, Heap())
