import logging

import pytest
from twisted.internet.defer import Deferred

from plyground_server import passwords
from plyground_server.limits.peers import Peer
from plyground_server.storage import credentials

SECRET = "crème brûlée"


@pytest.fixture(autouse=True)
def cheap_hashes(monkeypatch):
    from argon2 import PasswordHasher

    monkeypatch.setattr(passwords, "_hasher", lambda: PasswordHasher(1, 8, 1))


def at(rig, host):
    client = rig.stranger()
    client.conversation.peer = Peer(host, host)
    return client


def attempt(rig, password, name="ann", host="192.0.2.1", **fields):
    client = at(rig, host)
    return client.reply(client.post("hello", v=1, name=name, password=password, **fields))


def test_a_password_gives_another_machine_a_token_of_its_own(rig, ann):
    ann.ask("password", password=SECRET)
    token = attempt(rig, "cre\u0300me bru\u0302le\u0301e", "ANN", device="lab")["token"]
    assert token != rig.tokens["ann"]
    lab = rig.stranger()
    assert lab.ask("hello", v=1, name="ann", token=token)["name"] == "ann"
    listed = lab.ask("tokens")
    assert [(t["label"], t["current"]) for t in listed["tokens"]] == [(None, False), ("lab", True)]
    assert listed["password"]


def test_a_password_claims_no_name_and_opens_no_account_without_one(rig, ann):
    assert attempt(rig, SECRET)["code"] == "auth"
    assert attempt(rig, SECRET * 2, "nobody", token=SECRET * 2)["code"] == "auth"
    assert attempt(rig, SECRET, None)["code"] == "auth"
    assert ann.refused("password", password="short") == "bad_request"
    assert rig.client().refused("password", password=SECRET) == "forbidden"
    ann.ask("password", password=SECRET)
    ann.ask("password")
    assert attempt(rig, SECRET)["code"] == "auth"


def test_no_secret_is_stored_or_logged(rig, ann, boss, caplog):
    caplog.set_level(logging.DEBUG, "plyground_server")
    ann.ask("password", password=SECRET)
    stored = str(rig.rows("SELECT * FROM accounts"))
    attempt(rig, "a wrong guess")
    secrets = [SECRET, "a wrong guess", attempt(rig, SECRET)["token"], rig.tokens["ann"]]
    stored += str(rig.rows("SELECT * FROM tokens"))
    secrets.append(boss.ask("reset", name="ann")["token"])
    logged = str([vars(record) for record in caplog.records])
    assert "$argon2id$" in stored
    assert "wrong_password" in logged
    assert [each for each in secrets if each in stored + logged] == []


def test_guessing_is_slowed_for_just_as_long_as_is_said(rig, ann):
    ann.ask("password", password=SECRET)
    assert [attempt(rig, "guess")["code"] for _ in range(5)] == ["auth"] * 5
    refusal = attempt(rig, SECRET)
    assert (refusal["code"], refusal["retry_after"]) == ("rate_limited", 60)
    assert attempt(rig, SECRET, host="192.0.2.2")["t"] == "ok"
    rig.wait(59.875)
    assert attempt(rig, SECRET)["code"] == "rate_limited"
    rig.wait(0.125)
    assert [attempt(rig, SECRET)["t"] for _ in range(3)] == ["ok"] * 3


def test_many_addresses_are_slowed_together_but_cannot_keep_a_token_out(rig, ann):
    ann.ask("password", password=SECRET)
    codes = [attempt(rig, "guess", host=f"192.0.2.{n}")["code"] for n in range(21)]
    assert codes == ["auth"] * 20 + ["rate_limited"]
    token = rig.tokens["ann"]
    assert attempt(rig, token, token=token)["t"] == "ok"


def test_one_address_cannot_try_a_password_on_every_name(rig):
    codes = [attempt(rig, "guess", f"name{n}")["code"] for n in range(121)]
    assert codes == ["auth"] * 120 + ["rate_limited"]


def test_only_two_hashes_run_at_once_and_the_queue_is_bounded(rig, ann, bob, monkeypatch):
    monkeypatch.setattr(passwords, "_WAITING", 3)
    ann.ask("password", password=SECRET)
    running = []
    rig.server.passwords.aside = lambda work: running.append((Deferred(), work)) or running[-1][0]
    waiting = [at(rig, f"192.0.2.{n}") for n in range(5)]
    numbers = [each.post("hello", v=1, name="ann", password=SECRET) for each in waiting]
    assert len(running) == 2
    assert attempt(rig, SECRET)["retry_after"] > 0
    bob.ask("history")
    for done, work in running:  # the list grows as each makes room for the next
        done.callback(work())
    assert [each.reply(n)["t"] for each, n in zip(waiting, numbers, strict=True)] == ["ok"] * 5


def test_a_reset_overtakes_a_password_that_is_being_checked_or_set(rig, ann, boss):
    ann.ask("password", password=SECRET)
    running = []
    rig.server.passwords.aside = lambda work: running.append((Deferred(), work)) or running[-1][0]
    thief = rig.stranger()
    number = thief.post("hello", v=1, name="ann", password=SECRET)
    ann.post("password", password="the thief's own")
    boss.ask("reset", name="ann")
    for done, work in running:
        done.callback(work())
    assert thief.reply(number)["code"] == "auth"
    listed = boss.ask("tokens", name="ann")
    assert ([each["label"] for each in listed["tokens"]], listed["password"]) == (["reset"], False)


def test_revoking_a_token_sends_away_its_connections_and_no_others(rig, ann):
    (only,) = ann.ask("tokens")["tokens"]
    assert ann.refused("revoke", token=only["id"]) == "forbidden"
    ann.ask("password", password=SECRET)
    phone = rig.stranger()
    phone.ask("hello", v=1, name="ann", password=SECRET)
    assert rig.client("bob").refused("revoke", token=only["id"]) == "not_found"
    phone.ask("revoke", token=only["id"])
    assert (ann.closed, phone.closed) == (True, False)
    assert ann.inbox[-1]["reason"] == "revoked"
    assert rig.stranger().refused("hello", v=1, name="ann", token=rig.tokens["ann"]) == "auth"
    phone.ask("revoke", token=phone.ask("tokens")["tokens"][0]["id"])
    assert [message["t"] for message in phone.inbox[-2:]] == ["ok", "dismissed"]


def test_the_oldest_token_makes_way_for_one_too_many(rig, ann, monkeypatch):
    monkeypatch.setattr(credentials, "MOST_TOKENS", 3)
    ann.ask("password", password=SECRET)
    for device in "abc":
        assert not ann.closed
        attempt(rig, SECRET, device=device)
    assert ann.closed
    labels = rig.rows("SELECT label FROM tokens ORDER BY created")
    assert [label for (label,) in labels] == ["a", "b", "c"]
