import psutil
import pytest

from plyground import BadInput, Connection, Refused
from plyground.address import Local
from plyground.protocol import Create, Games, History, Move, Rematch, State
from plyground_server.operating.configuration import read_settings
from tests.harness import ServerProcess, eventually, next_event

SETTINGS = """
house_idle = 0.5
house = [
    {name = "ada", agent = "rules", games = ["tictactoe"]},
    {name = "broken", agent = "minimax:nonsense=1"},
]
"""


@pytest.fixture
def server(tmp_path):
    with ServerProcess(tmp_path / "server.db", SETTINGS) as running:
        yield running


def bots(server):
    return psutil.Process(server.process.pid).children()


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def my_turn(connection, match):
    return next_event(connection, State, lambda s: s.match == match and (s.legal or s.result))


def finish(connection, state):
    while not state.result:
        connection.call(Move(state.match, state.seq, state.legal[0]))
        state = my_turn(connection, state.match)
    return state


def test_a_house_bot_starts_on_demand_is_shared_and_stops_when_idle(server):
    ann, bob = server.connect("ann"), server.connect("bob")
    house = {game.name: game.house for game in ann.call(Games()).games}
    assert (house["tictactoe"], house["othello"]) == (["ada", "broken"], ["broken"])
    assert bots(server) == []
    terms = Create("tictactoe", seats=["house:ada", "me"], rated=True)
    turns = [my_turn(each, each.call(terms).match) for each in (ann, bob)]
    assert len(bots(server)) == 1
    ends = [finish(each, turn) for each, turn in zip((ann, bob), turns, strict=True)]
    assert [end.result.scores for end in ends] == [(1, 0), (1, 0)]
    assert ann.call(History()).matches[0].seats[0].agent == "rules"
    eventually(lambda: not bots(server))
    ann.call(Rematch(ends[0].match))
    again = finish(ann, next_event(ann, State, lambda state: state.legal))
    assert again.players == ("ann", "house:ada")


@pytest.mark.slow
def test_a_house_bot_that_dies_or_loses_its_server_is_started_again(server):
    ann = server.connect("ann")
    match = ann.call(Create("tictactoe", seats=["house:ada", "me"])).match
    state = my_turn(ann, match)
    bots(server)[0].kill()
    ann.call(Move(match, state.seq, state.legal[0]))
    my_turn(ann, match)
    (orphan,) = bots(server)
    server.restart()
    eventually(lambda: has_ended(orphan))
    ann = server.connect("ann")
    assert finish(ann, my_turn(ann, match)).result.reason == "rules"


@pytest.mark.slow
def test_a_house_bot_that_cannot_start_closes_the_table(server):
    ann = server.connect("ann")
    match = ann.call(Create("othello", seats=["me", "house:broken"])).match
    assert "out of order" in my_turn(ann, match).result.detail
    assert "nonsense" in server.log.read_text()
    with pytest.raises(Refused, match="house bot"):
        ann.call(Create("othello", seats=["me", "house:ada"]))


def test_an_embedded_server_is_shared_and_leaves_after_its_last_client(tmp_path):
    local = Local(tmp_path / "games.db")
    with Connection(local) as first, Connection(local) as second:
        process = psutil.Process(local.notice().pid)
        assert first.operator and second.operator
        assert local.beside("server").stat().st_mode & 0o077 == 0
        my_turn(first, first.call(Create("tictactoe", seats=["house:random", "me"])).match)
        family = [process, *process.children()]
    assert len(family) == 2
    eventually(lambda: all(map(has_ended, family)))
    assert local.notice() is None


@pytest.mark.parametrize(
    ("bots", "words"),
    [
        ('{name = "a", agent = "randon"}', "did you mean 'random'"),
        ('{name = "a", agent = "./nowhere.py"}', "no file"),
        ('{name = "a", agent = "random", games = ["chekers"]}', "did you mean 'checkers'"),
        ('{name = "a", agnet = "random"}', "`agnet`"),
        ('{name = "", agent = "random"}', "name of its own"),
        ('{name = "a", agent = "random"}, {name = "A", agent = "best"}', "name of its own"),
    ],
)
def test_a_mistake_in_the_list_of_house_bots_is_named_at_the_start(tmp_path, bots, words):
    (tmp_path / "settings.toml").write_text(f"house = [{bots}]")
    with pytest.raises(BadInput, match=words):
        read_settings(tmp_path / "settings.toml")
