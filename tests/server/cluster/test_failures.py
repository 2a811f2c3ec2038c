"""Nodes that die, freeze or lose letters, and a bus or a database that goes away."""

from twisted.internet import defer

from tests.server.rig import A_WIN, play


def moves_stored(client, match):
    return [each["move"] for each in client.ask("record", match=match)["moves"]]


def post_move(client, match, move):
    return client.post("move", match=match, seq=client.state(match)["seq"], move=move)


def test_a_dead_nodes_match_is_adopted_with_its_clocks_and_spectators(farm, ann, bob, east, west):
    match, cat = farm.start(ann, bob, clock=[60, 0]), west.client("cat")
    cat.ask("watch", match=match)
    ann.move(match, "a1")
    east.kill()
    waiting = post_move(bob, match, "b1")
    farm.wait(2)
    assert [each["match"] for each in cat.ask("lobby")["matches"]] == [match]
    farm.wait(4)
    assert farm.owner(match) is west and bob.reply(waiting)["t"] == "ok"
    ann = west.client("ann")
    assert min(ann.state(match)["clocks"]) > 59_000
    play(match, [ann, bob], "a2 b2 a3")
    assert cat.state(match)["result"]["scores"] == [1, 0]


def test_a_node_that_stops_in_good_order_is_succeeded_at_once(farm, ann, bob, east, west):
    match = farm.start(ann, bob)
    east.stop()
    farm.wait(0.625)
    assert farm.owner(match) is west and west.node.relay.is_steward


def test_a_move_whose_reply_died_with_its_node_is_answered_and_counts_once(farm, ann, bob, east):
    match = farm.start(ann, bob)
    ann.move(match, "a1")
    east.mute = True
    waiting = post_move(bob, match, "b1")
    farm.settle()
    east.kill()
    farm.wait(6)
    assert bob.reply(waiting)["t"] == "ok" and moves_stored(bob, match) == ["a1", "b1"]


def test_an_ending_that_died_with_its_node_still_reaches_the_players(farm, ann, bob, east):
    match = farm.start(ann, bob)
    bob.ask("lobby")
    play(match, [ann, bob], "a1 b1 a2 b2")
    east.mute = True
    ann.move(match, "a3")
    east.kill()
    assert bob.state(match)["result"] is None
    farm.wait(6)
    assert bob.state(match)["result"]["scores"] == [1, 0]
    assert bob.events("table")[-1]["status"] == "over" and not bob.ask("lobby")["matches"]


def test_what_cannot_be_repeated_is_refused_as_doubtful(farm, ann, bob, east):
    match = farm.start(ann, bob)
    east.kill()
    waiting = bob.post("chat", match=match, text="hello")
    farm.wait(6)
    assert "may or may not" in bob.reply(waiting)["message"]


def test_a_frozen_node_cannot_write_to_what_it_lost_and_joins_again(farm, ann, bob, east, west):
    match = farm.start(ann, bob, clock=[60, 0])
    stale = post_move(ann, match, "c3")  # judged and ready to be written
    east.freeze()
    farm.wait(6)
    assert farm.owner(match) is west
    east.wake()
    assert ann.reply(stale)["code"] == "unavailable" and moves_stored(bob, match) == []
    farm.wait(2)
    assert farm.owner(match) is west and not east.node.relay.is_steward
    play(match, [ann, bob], A_WIN)
    assert moves_stored(ann, match) == A_WIN.split()
    assert farm.owner(farm.start(ann, bob)) is east


def test_a_node_that_wakes_shows_nothing_stale(farm, ann, bob, east, west):
    match, cat = farm.start(ann, bob), east.client("cat")
    east.freeze()
    farm.wait(6)
    west.client("ann").move(match, "a1")
    east.wake()
    assert cat.refused("watch", match=match) == "unavailable"
    farm.wait(2)
    assert ann.state(match)["ply"] == 1


def test_a_short_freeze_costs_nothing(farm, ann, bob, east):
    match = farm.start(ann, bob)
    ann.move(match, "a1")
    east.freeze()
    waiting = post_move(bob, match, "b1")
    farm.wait(3)
    east.wake()
    farm.wait(1)
    assert bob.reply(waiting)["t"] == "ok" and farm.owner(match) is east


def test_lost_letters_are_made_up_for(farm, ann, bob, east, west):
    match, gone = farm.start(ann, bob), east.client("dan")
    east.mute = True
    ann.move(match, "a1")
    table = ann.ask("create", game="othello")["match"]
    east.client("cat").ask("seek", game="pig")
    gone.leave()
    east.mute = False
    assert bob.state(match)["ply"] == 0
    farm.wait(0.625)
    lobby = bob.ask("lobby")
    assert bob.state(match)["ply"] == 1
    assert [each["match"] for each in lobby["matches"]] == [table, match]
    assert [each["game"] for each in lobby["seeks"]] == ["pig"]
    assert [each["name"] for each in bob.ask("who")["players"]] == ["ann", "bob", "cat"]


def test_letters_lost_both_ways_at_once_are_made_up_for(farm, ann, bob):
    hers, his = farm.start(ann, bob), farm.start(bob, ann)
    farm.cut_bus()
    ann.move(hers, "a1")
    bob.move(his, "a1")
    farm.cut_bus(False)
    farm.wait(1)
    assert bob.state(hers)["ply"] == ann.state(his)["ply"] == 1


def test_a_lost_question_is_asked_again(farm, ann, bob, west):
    match = farm.start(ann, bob)
    ann.move(match, "a1")
    west.mute = True
    waiting = post_move(bob, match, "b1")
    farm.settle()
    west.mute = False
    farm.wait(0.75)
    assert bob.reply(waiting)["t"] == "ok"


def test_without_the_bus_no_clock_runs_and_nobody_is_evicted(farm, ann, bob, east):
    match = farm.start(ann, bob, clock=[10, 0])
    ann.move(match, "a1")
    farm.cut_bus()
    waiting = post_move(bob, match, "b1")
    farm.wait(90)
    assert bob.reply(waiting)["code"] == "unavailable" and moves_stored(bob, match) == ["a1"]
    farm.cut_bus(False)
    farm.wait(1.5)
    bob.move(match, "b1")
    assert bob.state(match)["clocks"][1] > 9_000 and farm.owner(match) is east
    assert len(farm.rows("SELECT * FROM nodes")) == 2


def test_without_the_bus_the_health_check_does_not_blame_the_database(farm, east):
    farm.cut_bus()
    verdicts = defer.Deferred.fromCoroutine(east.server.health.verdicts())
    farm.settle()
    assert verdicts.result == {"database": "ok", "cluster": "failing"}


def test_a_node_that_alone_has_lost_the_bus_gives_way(farm, ann, bob, east, west):
    match = farm.start(ann, bob)
    east.deaf = east.mute = True
    farm.wait(8)
    assert farm.owner(match) is west
    east.deaf = east.mute = False
    farm.wait(2)
    play(match, [ann, bob], A_WIN)


def test_while_the_database_stalls_for_all_nobody_is_evicted(farm, ann, bob, east, west):
    match = farm.start(ann, bob)
    east.store.stalled = west.store.stalled = True
    farm.wait(20)
    west.store.stalled = False
    farm.wait(2)
    east.store.stalled = False
    farm.wait(6)
    assert farm.owner(match) is east and len(farm.rows("SELECT * FROM nodes")) == 2


def test_a_cluster_that_died_whole_takes_everything_up_before_it_opens(farm, ann, bob, east, west):
    matches = {farm.start(ann, bob), farm.start(bob, ann)}
    east.kill()
    west.kill()
    assert set(farm.add().client("ann").inbox[0]["live"]) == matches


def test_seeks_outlive_the_steward(farm, bob, east, west):
    bob.ask("seek", game="tictactoe")
    east.kill()
    west.client("cat").ask("seek", game="tictactoe")
    farm.wait(6)
    assert len(bob.events("paired")) == 1


def test_a_tournament_outlives_the_steward_with_each_game_played_once(farm, bob, east, west):
    north = farm.add()
    players = {"bob": bob, "cat": north.client("cat"), "dan": north.client("dan")}
    name = bob.ask("organise", game="tictactoe", entrants=["me"], open=True)["tournament"]
    for each in ("cat", "dan"):
        players[each].ask("enter", tournament=name)
    bob.ask("begin", tournament=name)
    assert [each["tournament"] for each in players["cat"].ask("tournaments")["tournaments"]] == [
        name
    ]
    made = 0
    for _ in range(300):
        farm.wait(0.25)
        for player in players.values():
            for state in {each["match"]: each for each in player.events("state")}.values():
                if state["legal"] and state["seq"] != state.get("answered"):
                    state["answered"] = state["seq"]
                    post_move(player, state["match"], state["legal"][0])
                    made += 1
                    if made == 10:
                        east.kill()
        if bob.events("tournament")[-1]["status"] == "over":
            break
    pairings = players["dan"].ask("pairings", tournament=name)["pairings"]
    assert made > 10 and bob.events("tournament")[-1]["status"] == "over"
    assert farm.rows("SELECT reason FROM results") == [("rules",)] * len(pairings)


def test_whoever_is_cut_off_in_an_outage_is_waited_for_after_it(farm, ann, bob, west):
    match = farm.start(ann, bob, clock=[10, 0])
    play(match, [ann, bob], "a1 b1 a2")
    farm.cut_bus()
    farm.wait(3)
    bob.leave()  # as the balancer makes him, once every node is unwell
    farm.cut_bus(False)
    farm.wait(15)
    bob = west.client("bob")
    farm.wait(2)
    bob.move(match, "b2")
    assert bob.state(match)["clocks"][1] == 8_000


def test_an_outage_does_not_excuse_whoever_had_left_before_it(farm, ann, bob):
    match = farm.start(ann, bob, clock=[10, 0])
    play(match, [ann, bob], "a1 b1 a2")
    bob.leave()
    farm.wait(1)
    farm.cut_bus()
    farm.cut_bus(False)
    farm.wait(12)
    assert ann.state(match)["result"]["reason"] == "timeout"
