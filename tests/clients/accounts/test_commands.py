import csv
import os
import stat
import subprocess

import pytest

from plyground import Connection, Dropped, Refused, Resumed
from plyground.address import Local
from plyground.protocol import Ban, Create, Join, Password, Rename, Resign, Tokens, Who
from tests.harness import (
    PATIENCE,
    PLYGROUND,
    ServerProcess,
    json_lines,
    next_event,
    plyground,
    refusal,
)


def test_a_connection_signs_in_by_password_follows_a_renaming_and_obeys_a_ban(
    server, home, monkeypatch
):
    server.connect("ann").call(Password("open sesame"))
    monkeypatch.setenv("PLYGROUND_HOME", str(home / "laptop"))
    with pytest.raises(Refused, match="is taken"):
        server.connect("ann")
    server.connect("ann", password="open sesame")
    laptop = server.connect("ann", reconnect=True)
    assert [token.current for token in laptop.call(Tokens()).tokens] == [False, True]
    (file,) = (home / "laptop/tokens").glob("*.json")
    assert "sesame" not in file.read_text()
    assert os.name == "nt" or stat.S_IMODE(file.stat().st_mode) == 0o600
    with Connection(Local.parse(str(server.db))) as boss:
        boss.call(Rename("ann", to="zoe"))
        next_event(laptop, Resumed)
        assert laptop.name == server.connect("zoe").name == "zoe"
        boss.call(Ban("zoe", "cheating"))
    assert next_event(laptop, Dropped) == Dropped("this account is banned: cheating", final=True)


@pytest.mark.slow
def test_a_term_on_a_server_by_invitation(tmp_path):
    def machine(name):
        return {"env": {**os.environ, "PLYGROUND_HOME": str(tmp_path / name)}}

    with ServerProcess(tmp_path / "class.db", 'registration = "invitation"') as server:
        here, there = ("--db", server.db), ("--server", server.address)
        (roster := tmp_path / "class.csv").write_text("Name;Email\nada;a@x\nBo Li;b@x\n")
        assert "2 new" in plyground("admin", "invite", roster, *here).stdout
        first = (out := tmp_path / "class-tokens.csv").read_text(encoding="utf-8-sig")
        assert {each["status"] for each in json_lines("admin", "invite", roster, *here)} == {"kept"}
        assert out.read_text(encoding="utf-8-sig") == first
        ada, bo = csv.DictReader(first.splitlines())
        assert (ada["Email"], bo["name"]) == ("a@x", "Bo Li")

        assert "by invitation" in refusal("history", *there, **machine("ada"))
        assert "--name" in refusal("bot", "pig", "--agent", "random", *there, **machine("ada"))
        plyground("account", "login", *there, stdin=ada["token"], **machine("ada"))
        plyground("account", "password", *there, stdin="open sesame\n", **machine("ada"))
        login = "account", "login", *there, "--name", "ada"
        assert "not the password" in refusal(*login, stdin="open barley\n", **machine("lab"))
        plyground(*login, stdin="open sesame\n", **machine("lab"))
        assert len(json_lines("account", "tokens", *there, **machine("lab"))) == 2
        plyground("account", "logout", *there, **machine("lab"))
        assert len(json_lines("admin", "tokens", "ada", *here)) == 1

        assert "only the operator" in refusal("admin", "list", *there, **machine("ada"))
        plyground("admin", "promote", "ada", *here)
        one, two = (server.connect(each["name"], token=each["token"]) for each in (ada, bo))
        match = one.call(Create("tictactoe", rated=True)).match
        two.call(Join(match))
        two.call(Resign(match))
        assert "--yes" in refusal("admin", "void", match, *there, **machine("ada"))
        plyground("admin", "void", match, "--yes", "--reason", "a test", *there, **machine("ada"))
        assert "void" in plyground("history", *there, **machine("ada")).stdout
        assert "is void (a test)" in plyground("review", match, *here).stdout
        plyground("review", match, "--verify", *here)
        one.call(Create("tictactoe", seats=["me", "house:random"]))
        next_event(one, where=lambda state: "house:random" in state.players)

        two.close()
        command = [*PLYGROUND, "bot", "tictactoe", "--agent", "random", "--name", "Bo Li", *there]
        env = {**os.environ, "PLYGROUND_TOKEN": bo["token"]}
        with subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True) as bot:
            try:
                assert "Bo Li is on" in bot.stderr.readline()
                plyground("admin", "kick", "Bo Li", "--reason", "bedtime", *here)
                assert "sent you away: bedtime" in bot.communicate(timeout=PATIENCE)[1]
            finally:
                bot.kill()
        assert "Bo Li" not in [each.name for each in one.call(Who()).players]
        assert "--for" in refusal("admin", "ban", "Bo Li", "--for", "soon", *here)
        plyground("admin", "ban", "Bo Li", "--for", "2h", *here)
        assert "banned until" in refusal(*command[len(PLYGROUND) :], env=env)
    logged = server.log.read_text()
    assert '"action":"ban","by":"the local operator","player":"Bo Li"' in logged
    assert not any(secret in logged for secret in (ada["token"], bo["token"], "sesame", "barley"))
