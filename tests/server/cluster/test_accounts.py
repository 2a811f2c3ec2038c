"""What the operator does on one node holds on all."""

import pytest

from tests.server.rig import A_WIN, play


@pytest.fixture
def boss(east):
    return east.client(operator=east.server.operator_token)


def test_a_mute_a_kick_and_a_ban_reach_another_node(farm, west, boss, ann, bob):
    match = farm.start(bob, ann)
    play(match, [bob, ann], "a1 b1")
    boss.ask("mute", name="bob")
    assert bob.refused("chat", text="hi") == bob.refused("chat", text="hi", match=match)
    boss.ask("kick", name="bob")
    farm.settle()
    assert (bob.closed, bob.events("dismissed")[0]["reason"]) == (True, "kicked")
    bob = west.client("bob")
    boss.ask("ban", name="bob")
    assert [each["reason"] for each in bob.events("dismissed")] == ["banned"]
    assert ann.state(match)["result"]["scores"] == [0, 1]


def test_a_renaming_an_abort_and_a_voiding_reach_another_node(farm, west, boss, ann, bob):
    done, live = farm.start(bob, ann, rated=True), farm.start(bob, ann)
    play(done, [bob, ann], A_WIN)
    bob.ask("replay", match=done, ply=5)
    boss.ask("rename", name="bob", to="rob")
    rob = west.client("bob")
    boss.ask("halt", match=live)
    assert ann.state(live)["players"] == ["rob", "ann"]
    assert rob.state(live)["result"]["reason"] == "aborted"
    boss.ask("void", match=done)
    assert rob.ask("replay", match=done, ply=5)["state"]["result"]["reason"] == "void"
    assert west.server.board.named("rob").skills == {}
