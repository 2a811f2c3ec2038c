import csv
import os
import stat

import pytest

from plyground import BadInput, Disconnected
from plyground.protocol import Issued, Roll
from plyground_clients.accounts import invitations
from plyground_clients.accounts.roster import Person, read_roster

NAMES = ["Zoë Ng", "Li Wei"]


def names(tmp_path, content, column=None):
    path = tmp_path / "class.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return [person.name for person in read_roster(path, column)]


@pytest.mark.parametrize(
    "content",
    [
        "Zoë Ng\n\n Li\u00a0 Wei \n",
        "\ufeffName,E-mail\r\nZoë Ng,z@x\r\n,\r\nLi Wei,l@x\r\n",
        "sep=;\nid;Full name\n1;Zoe\u0308 Ng\n2;Li Wei".encode("utf-16"),
        "Students\n\nEmail\tUser name\tName\nz@x\tZoë Ng\tz\nl@x\tLi Wei\tl\n".encode("cp1252"),
        'Last name,First name,Notes\nNg,Zoë,"one,\ntwo"\nWei,Li\n',
        "```csv\nname\nZoë Ng\nLi Wei\n```\n",
        "Name;Surname\nZoë;Ng\nLi;Wei\n",
        "# term 1\nname,id\nZoë Ng,1\nname,id\nLi Wei,2\nLi Wei,2\n# the end\n",
    ],
)
def test_a_roster_is_read_however_it_was_saved(tmp_path, content):
    assert names(tmp_path, content) == NAMES


def test_a_name_can_be_typed_on_any_keyboard(tmp_path):
    assert names(tmp_path, "Pat O\u2019Brien\u200b\n") == ["Pat O'Brien"]


def test_the_column_can_be_named(tmp_path):
    assert names(tmp_path, "Nr;Élève\n1;Zoë Ng\n2;Li Wei\n", "élève") == NAMES


@pytest.mark.parametrize(
    ("content", "column", "complaint"),
    [
        ("", None, "no names"),
        ("name\n", None, "no names"),
        ("Zoë Ng,z@x\nLi Wei,l@x\n", None, "--column"),
        ("name,id\nLi Wei,1\nli wei,2\n", None, "lines 2 and 3"),
        ("name,id\nLi Wei,1\n,2\n", None, "line 3 has no name"),
        ("name,id\nWei, Li,1\n", None, "line 2 has more cells"),
        ("pupil,id\nLi Wei,1\n", "pupl", "did you mean 'pupil'"),
        (b"PK\x03\x04\0\0", None, "save it as CSV"),
    ],
)
def test_a_doubtful_roster_is_refused_with_the_cause(tmp_path, content, column, complaint):
    with pytest.raises(BadInput, match=complaint):
        names(tmp_path, content, column)


class Registrar:
    """Answers `issue` as a server does, and can lose its reply."""

    def __init__(self):
        self.tokens, self.answers = {}, True

    def __call__(self, request):
        issued = []
        for each in request.invitees:
            status = "kept" if each.name in self.tokens else "new"
            is_right = self.tokens.setdefault(each.name, each.token) == each.token
            issued.append(Issued(status) if is_right else Issued("taken", "it is taken"))
        if not self.answers:
            raise Disconnected("the line broke")
        return Roll(issued, None)


def saved(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["name"].lstrip("'"): row["token"] for row in csv.DictReader(file)}


def test_no_issued_token_is_lost_to_a_broken_line_or_a_failed_write(tmp_path, monkeypatch):
    people, out = [Person("ann", {}), Person("=cmd()", {"note": "@x"})], tmp_path / "tokens.csv"
    server, fsync = Registrar(), os.fsync

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(BadInput, match="No space"):
        invitations.invite(people, out, server)
    assert server.tokens == {}
    monkeypatch.setattr(os, "fsync", fsync)
    server.answers = False
    with pytest.raises(Disconnected):
        invitations.invite(people, out, server)
    assert saved(out) == server.tokens
    server.answers = True
    done = invitations.invite([people[1], Person("bob", {})], out, server)
    assert [status for _, status, _ in done] == ["kept", "new"]
    assert saved(out) == server.tokens
    assert "'=cmd()" in out.read_text()
    assert os.name == "nt" or stat.S_IMODE(out.stat().st_mode) == 0o600


def test_a_token_for_another_server_or_another_file_is_not_overwritten(tmp_path):
    out, first, second = tmp_path / "tokens.csv", Registrar(), Registrar()
    second.tokens = {"ann": "hers", "bob": "his"}
    invitations.invite([Person("ann", {})], out, first)
    invitations.invite([Person("ann", {}), Person("bob", {})], out, second)
    assert saved(out) == {**first.tokens, "bob": ""}
    out.write_text("name,mark\nann,7\n")
    with pytest.raises(BadInput, match="not a file of tokens"):
        invitations.invite([Person("ann", {})], out, first)
    assert out.read_text() == "name,mark\nann,7\n"


def test_a_second_run_on_one_file_is_refused_until_the_first_has_ended(tmp_path):
    out, server = tmp_path / "tokens.csv", Registrar()

    def interrupt(request):
        with pytest.raises(BadInput, match="another `admin invite`"):
            invitations.invite([Person("bob", {})], out, server)
        return server(request)

    invitations.invite([Person("ann", {})], out, interrupt)
    invitations.invite([Person("bob", {})], out, server)
    assert saved(out) == server.tokens
    assert list(server.tokens) == ["ann", "bob"]
