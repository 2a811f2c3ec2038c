import io

import pytest

from plyground import BadInput, Connection, Refused
from plyground.address import Local, Remote
from plyground.protocol import Ban, Games, Invitee, Issue, Reset
from plyground_clients import advice
from plyground_clients.accounts.login import log_in, usual_name
from plyground_clients.commands.account import _secret
from plyground_clients.commands.counter import Counter
from plyground_clients.lineup import Wishes, find_game
from plyground_clients.party import Party, sign_in
from plyground_clients.terminal.visitor import visit
from tests.harness import ServerProcess, plyground, refusal

TOKEN = "the token that was issued"


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    db = tmp_path_factory.mktemp("school") / "class.db"
    with ServerProcess(db, 'registration = "invitation"') as server:
        yield server


@pytest.fixture
def operator(school):
    with Connection(Local(school.db)) as connection:
        yield connection


def enrol(operator, school, name):
    operator.call(Issue([Invitee(name, TOKEN + name)]))
    log_in(address := Remote.parse(school.address), name, TOKEN + name)
    return address


def test_a_stranger_is_told_the_command_that_signs_in(school):
    with pytest.raises(Refused, match=f"account login --name eve --server {school.address}$"):
        visit(Remote.parse(school.address), "eve")


def test_whoever_is_shut_out_hears_why_and_does_not_become_a_guest(operator, school):
    address = enrol(operator, school, "bob")
    operator.call(Ban("bob", "rude"))
    with pytest.raises(Refused, match="banned: rude"):
        visit(address, None)
    operator.call(Ban("bob", seconds=0))
    operator.call(Reset("bob"))
    with pytest.raises(Refused, match="account login --name bob"):
        visit(address, None)
    plyground("account", "logout", "--server", school.address)
    assert usual_name(address) is None


def test_a_house_bot_stands_in_for_an_agent_that_cannot_have_an_account(operator, school):
    address = enrol(operator, school, "ada")

    def connect(name, _):
        return Connection(address, name)

    with sign_in(connect, address, None) as me:
        party, game = Party(address, me, connect, [], None, print), me.call(Games())
        game = find_game("tictactoe", game)
        assert party.table(Wishes(opponents=["best:level=4"]), game).seats == ["me", "house:level4"]
        with pytest.raises(BadInput, match="greedy cannot have an account"):
            party.table(Wishes(me="greedy", opponents=["open"]), game)


def test_others_are_given_the_address_and_not_the_database(school, tmp_path):
    assert str(advice.for_others(Local(school.db))) == school.address
    assert advice.for_others(unserved := Local(tmp_path / "a.db")) == unserved


def test_commands_follow_the_exported_database_and_make_none_by_a_slip(school, monkeypatch):
    monkeypatch.setenv("PLYGROUND_DB", str(school.db))
    assert Counter().address == Local(school.db)
    slip = school.db.with_name("clsas.db")
    assert "no database" in refusal("admin", "add", "cy", "--db", slip)
    assert not slip.exists()


@pytest.mark.parametrize(
    ("server", "warned"),
    [("games.example.org", True), ("tls://games.example.org", False), ("127.0.0.1", False)],
)
def test_a_password_that_others_could_read_is_warned_of(server, warned, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("open sesame\n"))
    assert _secret(Counter(server=server), "Password") == "open sesame"  # it dials nobody
    assert ("without tls://" in capsys.readouterr().err) == warned
