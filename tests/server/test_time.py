import pytest

from tests.server.rig import play


@pytest.fixture
def match(rig, ann, bob):
    """Both have moved, and ann is to move with twelve seconds."""
    match = rig.start(ann, bob, clock=[10, 2], rated=True)
    play(match, [ann, bob], "a1 b1")
    return match


def reason(client, match):
    return (client.state(match)["result"] or {}).get("reason")


def test_a_move_costs_its_time_and_earns_the_increment(rig, ann, bob, match):
    rig.wait(3.5)
    ann.move(match, "a2")
    assert bob.state(match)["clocks"] == [10_500, 12_000]
    assert bob.state(match)["last"][0]["ms"] == 3500


def test_the_flag_falls_by_itself(rig, ann, bob, match):
    rig.wait(11.875)
    assert reason(bob, match) is None
    rig.wait(0.125)
    state = bob.state(match)
    assert (reason(bob, match), state["result"]["scores"]) == ("timeout", [0, 1])
    assert state["clocks"] == [0, 12_000]


def test_a_move_just_before_the_flag_counts_however_slow_the_disk(rig, ann, bob, match):
    rig.wait(11.875)
    rig.store.stalled = True
    number = ann.post("move", match=match, seq=ann.state(match)["seq"], move="a2")
    rig.wait(30)
    rig.store.stalled = False
    assert ann.reply(number)["t"] == "ok"
    assert (reason(bob, match), bob.state(match)["clocks"]) == (None, [2125, 12_000])


@pytest.mark.parametrize("timer_first", [False, True])
def test_a_move_that_races_the_flag_gives_one_result_and_a_reply(rig, ann, bob, match, timer_first):
    rig.wait(11.875)
    if timer_first:
        rig.clock.advance(0.125)
    else:
        rig.clock.rightNow += 0.125
    number = ann.post("move", match=match, seq=ann.state(match)["seq"], move="a2")
    assert ann.reply(number)["code"] == "over"
    rig.wait(5)
    assert len([state for state in bob.events("state") if state["result"]]) == 1
    assert len(rig.rows("SELECT * FROM ledger")) == 2


def test_a_stall_of_the_server_is_charged_to_nobody(rig, ann, bob, match):
    rig.wait(1)
    rig.clock.advance(300)
    rig.wait(1)
    ann.move(match, "a2")
    assert bob.state(match)["clocks"] == [12_000, 12_000]


def test_after_a_restart_a_clock_waits_for_its_owner(rig, ann, bob, match):
    rig.restart()
    bob = rig.client("bob")
    rig.wait(40)
    assert bob.state(match)["running"] == []
    ann = rig.client("ann")
    assert bob.state(match)["running"] == [0]
    rig.wait(1)
    ann.move(match, "a2")
    assert bob.state(match)["clocks"] == [13_000, 12_000]


def test_after_a_restart_a_clock_waits_no_longer_than_the_grace_period(rig, match):
    rig.restart()
    rig.wait(71)
    assert not rig.rows("SELECT reason FROM results")
    rig.wait(1.5)
    assert rig.rows("SELECT reason FROM results") == [("timeout",)]


def test_leaving_does_not_stop_a_clock(rig, ann, bob, match):
    ann.leave()
    rig.wait(12)
    assert reason(bob, match) == "timeout"


@pytest.mark.parametrize("moves", ["", "a1"])
@pytest.mark.parametrize(("clock", "wait"), [(None, 60), ([300, 0], 60), ([5, 0], 5)])
def test_a_first_move_that_never_comes_aborts_the_match_unrated(rig, ann, bob, moves, clock, wait):
    match = rig.start(ann, bob, clock=clock, rated=True)
    play(match, [ann], moves)
    rig.wait(wait - 1)
    assert reason(ann, match) is None
    rig.wait(1)
    assert reason(ann, match) == "aborted"
    assert not rig.rows("SELECT * FROM ledger")


def test_a_player_who_stays_away_for_the_grace_period_loses(rig, ann, bob):
    match = rig.start(ann, bob)
    play(match, [ann, bob], "a1 b1")
    bob.leave()
    assert ann.events("presence")[-1]["online"] is False
    rig.wait(59)
    rig.client("bob").leave()
    rig.wait(59)
    assert reason(ann, match) is None
    rig.wait(1)
    assert (reason(ann, match), ann.state(match)["result"]["scores"]) == ("abandoned", [1, 0])


def test_a_phone_may_sleep_until_it_is_to_move_and_then_has_the_grace_period(rig, ann):
    bob = rig.client("bob", sleeps=True)
    match = rig.start(ann, bob)
    play(match, [ann, bob], "a1 b1")
    bob.leave()
    rig.wait(600)
    ann.move(match, "a2")
    rig.wait(59)
    assert reason(ann, match) is None
    rig.wait(2)
    assert reason(ann, match) == "abandoned"


def test_a_match_that_everyone_has_left_waits_longer_and_has_no_loser(make_rig):
    rig = make_rig(grace=5, deserted=30)
    ann, bob = rig.client("ann"), rig.client("bob")
    match = rig.start(ann, bob, rated=True)
    play(match, [ann, bob], "a1 b1")
    ann.leave()
    bob.leave()
    rig.wait(20)
    ann = rig.client("ann")
    rig.wait(4)
    assert reason(ann, match) is None
    ann.leave()
    rig.wait(31)
    assert rig.rows("SELECT reason, rated FROM results") == [("aborted", 0)]


def test_a_flag_that_cannot_be_stored_falls_when_it_can(make_rig):
    rig = make_rig()
    ann, bob = rig.client("ann"), rig.client("bob")
    match = rig.start(ann, bob, clock=[2, 0])
    play(match, [ann, bob], "a1 b1")
    rig.store.broken = True
    rig.wait(5)
    rig.store.broken = False
    assert reason(bob, match) is None
    rig.wait(1)
    assert reason(bob, match) == "timeout"


def test_a_failing_database_costs_no_time(make_rig):
    rig = make_rig()
    ann, bob = rig.client("ann"), rig.client("bob")
    match = rig.start(ann, bob, clock=[10, 0], rated=True)
    play(match, [ann, bob], "a1 b1")
    rig.wait(1)
    rig.store.broken, seq = True, ann.state(match)["seq"]
    for _ in range(20):
        assert ann.refused("move", match=match, seq=seq, move="a2") == "unavailable"
        rig.wait(1)
    rig.store.broken = False
    rig.wait(0.5)
    ann.move(match, "a2")
    assert ann.state(match)["clocks"] == [9000, 10_000]
    rig.wait(10)
    assert reason(ann, match) == "timeout"
