"""Whichever node a client is on, it sees one server."""

import pytest

from plyground_server.storage import serials
from tests.server.rig import A_WIN, play


def listed(client):
    return [each["match"] for each in client.ask("lobby")["matches"]]


def test_players_and_spectators_on_three_nodes_share_a_rated_match(farm, ann, bob):
    cat = farm.add().client("cat", scenes=True)
    match = farm.start(ann, bob, rated=True, clock=[60, 0])
    cat.ask("watch", match=match)
    assert bob.refused("move", match=match, seq=bob.state(match)["seq"], move="a1") == "stale"
    play(match, [ann, bob], A_WIN)
    assert [each.state(match)["result"]["scores"] for each in (ann, bob, cat)] == [[1, 0]] * 3
    assert cat.state(match)["scene"] and not bob.state(match).get("scene")
    assert [state["ply"] for state in bob.events("state")] == [0, 1, 2, 3, 4, 5]
    ladder = {
        each["name"]: each["rating"] for each in cat.ask("ratings", game="tictactoe")["ratings"]
    }
    assert ladder["ann"] > 1500 > ladder["bob"]
    again = bob.ask("create", game="tictactoe")["match"]
    (table,) = cat.ask("lobby")["matches"]
    assert (table["match"], table["seats"][0]["rating"]) == (again, round(ladder["bob"], 1))


def test_a_seat_on_another_node_gets_only_its_own_view(farm, ann, bob, west):
    match = farm.start(ann, bob, game="kuhn")
    here = farm.owner(match).server.rooms[match].match
    assert bob.state(match)["view"] == here.view(1) != here.view(0)
    assert here.opened.key and west.node.mirror.directory.matches[match].opened.key is None


def test_the_lobby_follows_tables_on_every_node_once(farm, ann, bob, west):
    cat = west.client("cat")
    assert listed(cat) == []
    match = ann.ask("create", game="tictactoe")["match"]
    secret = ann.ask("create", game="tictactoe", private=True)["match"]
    assert listed(cat) == listed(bob) == [match]
    assert listed(west.client("ann")) == [secret, match]
    bob.ask("join", match=match)
    play(match, [ann, bob], A_WIN)
    assert [each["status"] for each in cat.events("table")] == ["open", "live", "over"]
    assert listed(cat) == []


def test_a_node_that_joins_later_knows_who_and_what_is_there(farm, ann, bob):
    match = farm.start(ann, bob)
    bob.ask("seek", game="othello")
    north = farm.add()
    cat = north.client("cat")
    assert listed(cat) == [match]
    assert [each["name"] for each in cat.ask("who")["players"]] == ["ann", "bob", "cat"]
    assert [each["game"] for each in cat.ask("lobby")["seeks"]] == ["othello"]
    assert north.client("bob").inbox[0]["live"] == [match]


def test_an_invitation_reaches_another_node_once(ann, bob):
    match = ann.ask("create", game="tictactoe", seats=["me", "@bob"])["match"]
    assert [each["match"] for each in bob.events("invite")] == [match]
    bob.ask("decline", match=match)
    assert [each["status"] for each in ann.events("table")] == ["over"]


def test_presence_and_chat_reach_each_connection_once(farm, ann, bob, east, west):
    ann.ask("lobby")
    match = farm.start(ann, bob)
    bot = west.client("robot", bot=True)
    bob.ask("chat", text="hello all")
    bob.ask("chat", match=match, text="good luck")
    for each in (ann, bob):
        assert [said["text"] for said in each.events("chat")] == ["hello all", "good luck"]
    assert not bot.events("chat")
    bob.leave()
    assert [(e["name"], e["online"]) for e in ann.events("presence")][-2:] == [
        ("robot", True),
        ("bob", False),
    ]


def test_a_player_who_leaves_one_node_and_returns_to_another_plays_on(farm, ann, bob, east):
    match = farm.start(ann, bob)
    play(match, [ann, bob], "a1 b1 a2")
    bob.leave()
    farm.wait(30)
    bob = east.client("bob")
    farm.wait(45)
    play(match, [bob, ann], "b2 a3")
    assert bob.state(match)["result"]["reason"] == "rules"


def test_seeks_meet_across_nodes_and_the_match_goes_to_a_players_node(farm, ann, bob, west):
    bob.ask("seek", game="tictactoe")
    ann.ask("seek", game="tictactoe")
    ((paired,), (same,)) = ann.events("paired"), bob.events("paired")
    assert paired == same and farm.owner(paired["match"]) is west
    farm.wait(2)
    assert len(farm.rows("SELECT * FROM matches")) == 1
    assert ann.ask("lobby").get("seeks", []) == bob.ask("lobby").get("seeks", []) == []


def test_a_seek_withdrawn_while_the_steward_pairs_it_leaves_the_other_waiting(
    farm, ann, bob, east, west
):
    bob.ask("seek", game="tictactoe")
    ann.post("seek", game="tictactoe")
    bob.post("unseek")
    farm.wait(1)
    assert not ann.events("paired")
    west.client("cat").ask("seek", game="tictactoe")
    assert ann.events("paired") and not bob.events("paired")


@pytest.mark.parametrize("round_", range(3))
def test_offers_of_a_rematch_made_at_once_on_two_nodes_agree(farm, ann, bob, round_):
    match = farm.start(ann, bob)
    play(match, [ann, bob], A_WIN)
    asked = [(each, each.post("rematch", match=match)) for each in (ann, bob)]
    assert [each.reply(number)["t"] for each, number in asked] == ["ok", "ok"]
    sequel = ann.state(match)["rematch"]
    play(sequel, [bob, ann], A_WIN)
    assert ann.state(sequel)["result"]["scores"] == [1, 0]


def test_one_key_sent_to_two_nodes_at_once_opens_one_match(farm):
    anns = [farm.add().client("ann") for _ in range(2)]
    asked = [(each, each.post("create", game="tictactoe", key="k")) for each in anns]
    first, second = (each.reply(number) for each, number in asked)
    assert first["match"] == second["match"]
    assert len(farm.rows("SELECT * FROM matches")) == 1


def test_unwatching_stops_the_states_from_another_node(farm, ann, bob, west):
    match, cat = farm.start(ann, bob), west.client("cat")
    cat.post("watch", match=match)
    cat.ask("unwatch", match=match)
    ann.move(match, "a1")
    assert len(cat.events("state")) == 1


def test_an_unknown_match_is_not_found_on_any_node(ann, bob):
    for name in "abcd":
        assert ann.refused("watch", match=name) == bob.refused("join", match=name) == "not_found"


def test_a_ban_on_one_node_acts_on_all(farm, ann, east, west):
    bob, cat = west.client("bob"), west.client("cat")
    match = farm.start(bob, cat)
    play(match, [bob, cat], "a1 b1")
    closed = []
    bob.close = lambda: closed.append(True)
    east.client(operator=east.server.operator_token).ask("ban", name="bob")
    farm.settle()
    assert closed and bob.events("dismissed")
    assert cat.state(match)["result"]["scores"] == [0, 1]


def test_all_that_a_node_knows_of_another_goes_with_it(farm, ann, bob, east, west):
    match = farm.start(ann, bob)
    east.client("cat").ask("watch", match=match)
    play(match, [ann, bob], A_WIN)
    east.stop()
    farm.wait(1)
    mirror = west.node.mirror
    assert [each.account.name for each in mirror.keys] == ["bob"]
    assert not mirror.directory.matches and not west.server.board.watchers(match)


def test_nodes_pick_serials_that_cannot_meet(farm, east, west):
    assert sorted(slot for (slot,) in farm.rows("SELECT slot FROM nodes")) == [1, 2]
    assert {serials.next_serial() % serials.SLOTS for _ in range(500)} == {2}
