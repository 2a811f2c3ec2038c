"""What a node had no time to say, or says too late, leaves nobody waiting or misled."""

from twisted.internet import defer

from plyground_server.storage.transactions import Outage
from tests.server.cluster.test_failures import moves_stored, post_move
from tests.server.rig import A_WIN, play


def break_reads(machine):
    """Until the function that is returned is called."""
    machine.store.read = lambda *_: defer.fail(Outage("no reads"))
    return lambda: vars(machine.store).pop("read")


def test_an_evicted_nodes_late_letters_cannot_undo_its_heirs(farm, ann, east, west):
    north = farm.add()
    bob, cat = north.client("bob"), west.client("cat")
    match, late = farm.start(ann, bob), []
    east.send = late.extend
    ann.move(match, "a1")
    east.freeze()
    farm.wait(2.5)
    north.store.stalled = True  # so its own roll call does not tell it of the eviction
    farm.wait(3)
    assert farm.owner(match) is west
    west.client("bob").move(match, "b1")
    type(east).send(east, late)
    farm.settle()
    north.store.stalled = False
    farm.wait(1)
    assert [state["ply"] for state in bob.events("state")] == [0, 1, 2]
    west.client("ann").move(match, "a2")
    bob.move(match, "b2")
    assert moves_stored(cat, match) == ["a1", "b1", "a2", "b2"]


def test_a_move_that_may_have_landed_is_never_plainly_refused(farm, ann, bob, east, west):
    match = farm.start(ann, bob)
    ann.move(match, "a1")
    east.mute = True
    waiting = post_move(bob, match, "b1")
    farm.settle()
    east.kill()
    mend = break_reads(west)  # so the match cannot be adopted in time
    farm.wait(9)
    mend()
    assert moves_stored(bob, match) == ["a1", "b1"]
    assert "may or may not" in bob.reply(waiting)["message"]


def test_a_match_that_ends_as_a_player_arrives_elsewhere_shows_them_its_end(farm, ann, east, west):
    match = farm.start(ann, cat := east.client("cat"))
    play(match, [ann, cat], "a1 b1 a2 b2")
    post_move(ann, match, "a3")
    again = west.stranger()
    again.post("hello", v=1, name="cat", token=farm.tokens["cat"])
    farm.settle()
    assert again.inbox[0]["live"] == [match]
    assert [state["result"]["scores"] for state in again.events("state")] == [[1, 0]]


def test_a_lost_ending_is_told_even_if_the_first_reading_fails(farm, ann, bob, east, west):
    match = farm.start(ann, bob)
    play(match, [ann, bob], "a1 b1 a2 b2")
    east.mute = True
    ann.move(match, "a3")
    east.kill()
    load, failures = west.server.rooms.load, [Outage("no reads")]
    west.server.rooms.load = lambda name: defer.fail(failures.pop()) if failures else load(name)
    farm.wait(7)
    assert not failures and bob.state(match)["result"]["scores"] == [1, 0]


def test_a_tournament_whose_end_died_with_the_steward_is_seen_to_end(farm, ann, bob, east):
    name = ann.ask("organise", game="tictactoe")["tournament"]
    bob.ask("enter", tournament=name)
    bob.ask("standings", tournament=name, follow=True)
    farm.wait(0.5)
    east.mute = True
    ann.ask("stop", tournament=name)
    east.kill()
    farm.wait(6)
    assert [each["status"] for each in bob.events("tournament")] == ["open", "over"]
    assert bob.events("standings")[-1]["tournament"]["status"] == "over"


def test_an_invitation_that_died_with_its_node_is_sent_by_the_heir(farm, ann, bob, east):
    east.mute = True
    match = ann.ask("create", game="tictactoe", seats=["me", "@bob"])["match"]
    east.kill()
    farm.wait(6)
    assert [each["match"] for each in bob.events("invite")] == [match]


def test_a_player_who_arrives_while_letters_are_lost_is_invited_once(farm, ann, bob, east, west):
    bob.leave()
    match = ann.ask("create", game="tictactoe", seats=["me", "@bob"])["match"]
    east.mute = True
    bob = west.client("bob")
    east.mute = False
    farm.wait(1)
    for each in (bob, west.client("bob")):
        assert [invite["match"] for invite in each.events("invite")] == [match]


def test_a_ban_that_died_with_its_node_takes_effect(farm, bob, east):
    chief = east.client(operator=east.server.operator_token)
    east.mute = True
    chief.ask("ban", name="bob")
    east.kill()
    farm.wait(6)
    assert bob.closed and bob.events("dismissed")


def test_a_ban_that_cannot_be_read_back_is_acknowledged_and_takes_effect(
    farm, ann, bob, east, west
):
    chief = east.client(operator=east.server.operator_token)
    menders = [break_reads(each) for each in (east, west)]
    chief.ask("ban", name="bob")
    for mend in menders:
        mend()
    farm.wait(1.5)
    assert bob.closed


def test_a_mute_reaches_a_node_that_hears_of_the_player_only_afterwards(farm, ann, east, west):
    chief, late = east.client(operator=east.server.operator_token), []
    match = ann.ask("create", game="tictactoe")["match"]
    west.send = late.extend
    bob = west.client("bob")
    chief.ask("mute", name="bob")
    del west.send
    west.send(late)
    farm.settle()
    assert bob.refused("chat", match=match, text="hello") == "forbidden"


def test_a_seek_that_was_paired_with_a_dead_nodes_player_waits_on(farm, ann, bob, east, west):
    bob.ask("seek", game="tictactoe")
    west.kill()
    ann.ask("seek", game="tictactoe")
    farm.wait(6)
    east.client("cat").ask("seek", game="tictactoe")
    assert len(ann.events("paired")) == 1


def test_a_pairing_that_was_lost_on_its_way_is_made_again_once(farm, bob, east, west):
    cat = west.client("cat")
    bob.ask("seek", game="tictactoe")
    east.mute = True
    cat.ask("seek", game="tictactoe")
    east.mute = False
    farm.wait(8)
    ((paired,), (same,)) = bob.events("paired"), cat.events("paired")
    assert paired == same and len(farm.rows("SELECT * FROM matches")) == 1


def test_a_seek_whose_match_is_over_by_the_time_it_is_missed_is_used_up(farm, ann, bob, east, west):
    bob.ask("seek", game="tictactoe")
    west.mute = True
    ann.ask("seek", game="tictactoe")
    match = bob.events("paired")[0]["match"]
    bob.ask("abort", match=match)
    west.mute = False
    farm.wait(6)
    assert not ann.ask("lobby").get("seeks")


def test_a_seek_withdrawn_while_its_match_fails_to_open_stays_withdrawn(farm, ann, east):
    cat = east.client("cat")
    ann.ask("seek", game="tictactoe")
    east.store.stalled = True
    cat.ask("seek", game="tictactoe")
    cat.ask("unseek")
    east.store.jobs.pop().done.errback(Outage("no writes"))
    east.store.stalled = False
    farm.wait(2)
    assert not cat.events("paired") and ann.ask("lobby")["seeks"]


def test_a_spectator_whose_first_watch_went_unanswered_follows_the_heir(farm, ann, bob, east, west):
    match, cat = farm.start(ann, bob), west.client("cat")
    east.mute = True
    waiting = cat.post("watch", match=match)
    farm.settle()
    east.mute = False
    farm.wait(2)
    assert cat.reply(waiting)["t"] == "ok"
    east.kill()
    farm.wait(6)
    play(match, [west.client("ann"), bob], A_WIN)
    assert cat.state(match)["result"]
