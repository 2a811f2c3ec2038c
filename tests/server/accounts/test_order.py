import pytest
from twisted.internet.defer import Deferred

from tests.server.rig import A_WIN, play
from tests.server.tournaments.hall import Hall, earlier_name_wins

REQUESTS = {
    **{t: {"name": "bob"} for t in ("mute", "kick", "ban", "remove", "promote", "reset", "tokens")},
    "rename": {"name": "bob", "to": "rob"},
    "revoke": {"name": "bob", "token": "0"},
    "accounts": {},
    "issue": {"invitees": []},
    "halt": {"match": "m"},
    "void": {"match": "m"},
}


def found(client, **filters):
    return [each["players"] for each in client.ask("history", **filters)["matches"]]


def ladder(client):
    return [each["name"] for each in client.ask("ratings", game="tictactoe")["ratings"]]


def test_only_an_operator_may_and_the_right_can_be_lent(rig, boss, ann, bob):
    assert {ann.refused(t, **fields) for t, fields in REQUESTS.items()} == {"forbidden"}
    boss.ask("promote", name="ann")
    assert ann.closed
    assert not ann.events("dismissed")
    ann = rig.client("ann")
    assert ann.ask("mute", name="bob")["account"]["muted"] == {"until": None, "reason": None}
    boss.ask("promote", name="ann", operator=False)
    assert ann.closed
    assert rig.client("ann").refused("mute", name="bob") == "forbidden"
    assert boss.refused("ban", name="house:random") == "forbidden"
    assert boss.refused("ban", name="nobody") == "not_found"


def test_a_muted_account_cannot_speak_through_the_title_of_a_tournament(boss, ann):
    boss.ask("mute", name="ann")
    terms = {"game": "tictactoe", "clock": [60, 1], "open": True}
    assert ann.refused("organise", name="bob is a cheat", **terms) == "forbidden"
    assert ann.ask("organise", **terms)["tournament"]


def test_a_mute_lasts_its_time_or_until_it_is_lifted_and_is_logged(rig, boss, ann, bob, caplog):
    boss.ask("mute", name="ANN", seconds=10, reason="spam")
    (noted,) = [vars(each) for each in caplog.records if each.name.endswith("audit")]
    wanted = {"action": "mute", "by": "the local operator", "player": "ann", "reason": "spam"}
    assert wanted.items() <= noted.items()
    rig.wait(4)
    refusal = ann.reply(ann.post("chat", text="hi", match=rig.start(ann, bob)))
    assert (refusal["code"], refusal["retry_after"]) == ("forbidden", 6)
    assert refusal["message"].endswith("UTC: spam")
    rig.wait(6)
    ann.ask("chat", text="hi")
    boss.ask("mute", name="ann")
    boss.ask("mute", name="bob")
    boss.ask("mute", name="bob", seconds=0)
    rig.restart()
    assert rig.client("ann").refused("chat", text="hi") == "forbidden"
    rig.client("bob").ask("chat", text="hi")


def test_a_kick_says_why_and_leaves_the_way_back_open(rig, boss, ann, bob):
    match, phone = rig.start(ann, bob), rig.client("ann")
    boss.ask("kick", name="ann", reason="cool off")
    for each in (ann, phone):
        assert each.closed
        assert each.events("dismissed")[0]["message"].endswith(": cool off")
    assert boss.refused("kick", name="ann") == "not_found"
    assert rig.client("ann").state(match)["result"] is None


def test_a_ban_ends_every_part_that_the_account_has_and_keeps_it_out(rig, boss, ann, bob, cat):
    begun, fresh = rig.start(ann, bob, rated=True), rig.start(ann, cat, rated=True)
    play(begun, [ann, bob], "a1 b1")
    own, invited = rig.start(ann), rig.start(bob, seats=["me", "@ann"])
    shared = rig.start(cat, ann, game="pig", options={"seats": 3})
    ann.ask("seek", game="checkers")
    boss.ask("ban", name="ann", seconds=30, reason="abuse")
    assert ann.events("dismissed")[0]["reason"] == "banned"
    result = bob.state(begun)["result"]
    assert (result["scores"], result["reason"]) == ([0, 1], "abandoned")
    ended = [boss.ask("record", match=each)["result"]["reason"] for each in (fresh, own, invited)]
    assert ended == ["aborted"] * 3
    lobby = boss.ask("lobby")
    assert [(m["match"], m["players"]) for m in lobby["matches"]] == [(shared, ["cat", None, None])]
    assert lobby["seeks"] == []
    rig.wait(10)
    again = rig.stranger()
    refusal = again.reply(again.post("hello", v=1, name="ann", token=rig.tokens["ann"]))
    assert (refusal["code"], refusal["retry_after"]) == ("forbidden", 20)
    rig.wait(20)
    assert not rig.client("ann").closed
    boss.ask("ban", name="ann")
    assert ladder(bob) == ["bob"]
    boss.ask("ban", name="ann", seconds=0)
    assert ladder(rig.client("ann")) == ["bob", "ann"]


def test_a_hello_that_a_ban_overtakes_is_refused(rig, boss, ann):
    holders, late, comer = rig.server.holders, Deferred(), rig.stranger()
    ask = holders.ask
    holders.ask = lambda key: ask(key).addCallback(lambda found: late.addCallback(lambda _: found))
    number = comer.post("hello", v=1, name="ann", token=rig.tokens["ann"])
    holders.ask = ask
    boss.ask("ban", name="ann")
    late.callback(None)
    assert comer.reply(number)["code"] == "forbidden"


def test_a_renamed_account_keeps_its_history_ratings_matches_and_token(rig, boss, ann, bob):
    first = rig.start(ann, bob, rated=True)
    play(first, [ann, bob], A_WIN)
    ann.ask("resign", match=rig.start(ann, bob, private=True))
    live = rig.start(ann, bob, rated=True)
    bob.ask("replay", match=first, ply=1)
    assert boss.refused("rename", name="ann", to="BOB") == "forbidden"
    assert boss.refused("rename", name="ann", to="house:ann") == "bad_request"
    boss.ask("rename", name="ann", to="zoe")
    assert ann.closed
    zoe = rig.client("ann")
    assert zoe.name == "zoe"
    play(live, [zoe, bob], A_WIN)
    assert bob.state(live)["players"] == ["zoe", "bob"]
    for name in ("zoe", "ann"):
        assert found(zoe, player=name) == found(zoe, player="bob") == [["zoe", "bob"]] * 3
        assert len(found(zoe, player=name, opponent="bob", result="win")) == 2
        assert len(found(zoe, player="bob", opponent=name, result="win")) == 1
        assert len(bob.ask("ledger", player=name, game="tictactoe")["entries"]) == 2
    assert bob.ask("record", match=first)["players"] == ["zoe", "bob"]
    assert bob.ask("replay", match=first, ply=1)["state"]["players"] == ["zoe", "bob"]
    assert ladder(bob) == ["zoe", "bob"]
    assert boss.ask("prune", player="zoe")["removed"] == 1
    assert len(found(boss, player="zoe")) == len(found(boss)) == 2


def test_an_old_name_cannot_be_claimed_and_brings_no_history_if_it_is_given(rig, boss, ann, bob):
    ann.ask("resign", match=rig.start(ann, bob))
    boss.ask("rename", name="ann", to="zoe")
    assert rig.stranger().refused("hello", v=1, name="Ann") == "auth"
    rig.client("cat")
    boss.ask("rename", name="cat", to="ann")
    heir = rig.client("cat")
    assert found(bob, player="ann") == []
    heir.ask("resign", match=rig.start(bob, heir))
    assert found(bob, player="ann") == [["bob", "ann"]]
    assert found(bob, player="zoe") == [["zoe", "bob"]]
    assert rig.client("ann").name == "zoe"


def test_a_removed_account_leaves_only_its_matches_under_another_name(rig, boss, ann, bob):
    match = rig.start(ann, bob, rated=True)
    play(match, [ann, bob], A_WIN)
    before = bob.ask("ledger", player="bob", game="tictactoe")["entries"]
    name = boss.ask("remove", name="ann")["account"]["name"]
    assert ann.events("dismissed")[0]["reason"] == "removed"
    assert rig.stranger().refused("hello", v=1, name="ann", token=rig.tokens["ann"]) == "auth"
    assert found(bob, player="ann") == []
    assert found(bob) == found(bob, player=name) == [[name, "bob"]]
    assert bob.ask("record", match=match)["players"] == [name, "bob"]
    assert ladder(bob) == ["bob"]
    assert bob.ask("ledger", player="bob", game="tictactoe")["entries"] == before
    assert boss.refused("reset", name=name) == "not_found"
    assert bob.refused("create", game="tictactoe", seats=["me", f"@{name}"]) == "not_found"


@pytest.mark.parametrize("restart", [False, True])
def test_a_tournament_follows_a_renaming_and_a_removal(rig, boss, restart):
    hall = Hall(rig, ["ann", "bob", "cat"], begin=False)
    boss.ask("rename", name="ann", to="amy")
    boss.ask("remove", name="cat")
    del hall.players["cat"], hall.players["ann"]
    rig.tokens["amy"] = rig.tokens["ann"]
    hall.come_back("amy")
    if restart:
        hall.restart()
        boss = rig.client(operator=rig.server.operator_token)
    assert hall.about["entrants"] == ["amy", "bob"]
    hall.ask("begin")
    hall.finish(earlier_name_wins)
    rig.wait(1)
    boss.ask("rename", name="amy", to="zoe")
    (line,) = boss.ask("tournaments")["tournaments"]
    assert line == hall.about
    assert (line["entrants"], line["winners"]) == (["zoe", "bob"], ["zoe"])


def test_the_operator_aborts_a_match_until_it_has_a_result(rig, boss, ann, bob):
    match, done = rig.start(ann, bob, rated=True), rig.start(ann, bob)
    play(match, [ann, bob], "a1 b1 a2")
    seq = boss.ask("halt", match=match, reason="wrong clock")["seq"]
    assert boss.ask("halt", match=match)["seq"] == seq == ann.state(match)["seq"]
    assert ann.state(match)["result"]["detail"] == "by the operator: wrong clock"
    assert ladder(ann) == []
    ann.ask("resign", match=done)
    assert boss.refused("halt", match=done) == "over"


def test_accounts_are_listed_by_page(rig, boss, ann, bob, cat):
    bob.leave()
    rig.client("100%")
    first = boss.ask("accounts", limit=3)
    assert [(a["name"], a["online"]) for a in first["accounts"]] == [
        ("100%", True),
        ("ann", True),
        ("bob", False),
    ]
    assert boss.ask("accounts", after=first["next"])["accounts"][0]["name"] == "cat"
    assert [a["name"] for a in boss.ask("accounts", containing="%")["accounts"]] == ["100%"]
    assert boss.ask("accounts", containing="guest-")["accounts"] == []
    assert len(boss.ask("accounts", containing="guest-", guests=True)["accounts"]) == 1
