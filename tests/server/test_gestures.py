import pytest

from tests.server.rig import A_WIN, play


@pytest.fixture
def match(rig, ann, bob):
    return rig.start(ann, bob, clock=[60, 2])


def ending(client, match):
    result = client.state(match)["result"]
    return result and (result["reason"], result["scores"])


def test_resigning_loses(ann, bob, cat, match):
    assert cat.refused("resign", match=match) == "forbidden"
    ann.ask("resign", match=match)
    assert ending(bob, match) == ("resign", [0, 1])
    assert bob.refused("resign", match=match) == "over"


def test_a_match_can_be_aborted_until_both_have_moved(rig, ann, bob):
    early, late = rig.start(ann, bob, rated=True), rig.start(ann, bob)
    ann.move(early, "a1")
    bob.ask("abort", match=early)
    assert ending(ann, early) == ("aborted", [0, 0])
    assert ann.ask("ratings", game="tictactoe")["ratings"] == []
    play(late, [ann, bob], "a1 b1")
    assert ann.refused("abort", match=late) == "forbidden"


def test_a_draw_needs_both_and_outlasts_the_offerers_own_move(ann, bob, match):
    seq = ann.ask("draw", match=match)["seq"]
    assert ann.ask("draw", match=match)["seq"] == seq
    ann.move(match, "a1")
    assert bob.state(match)["offers"] == {"draw": [0]}
    bob.ask("draw", match=match)
    assert ending(ann, match) == ("agreement", [0.5, 0.5])


def test_an_offer_is_refused_by_declining_or_by_playing_on(ann, bob, match):
    bob.ask("draw", match=match)
    ann.ask("decline", match=match)
    assert bob.state(match)["offers"] == {}
    assert ann.refused("decline", match=match) == "not_found"
    bob.ask("draw", match=match)
    ann.move(match, "a1")
    assert bob.state(match)["offers"] == {}


def test_a_gesture_that_cites_an_old_position_is_stale(ann, bob, match):
    seq = bob.state(match)["seq"]
    ann.move(match, "a1")
    assert bob.refused("draw", match=match, seq=seq) == "stale"
    bob.ask("draw", match=match, seq=seq + 1)


def test_a_takeback_leaves_both_clocks_as_they_were_in_that_position(rig, ann, bob, match):
    for player, seconds, move in [(ann, 5, "a1"), (bob, 7, "b1"), (ann, 11, "a2"), (bob, 3, "b2")]:
        rig.wait(seconds)
        player.move(match, move)
    assert ann.state(match)["clocks"] == [48_000, 54_000]
    before = ann.state(match)["seq"]
    ann.ask("takeback", match=match)
    rig.wait(4)
    bob.ask("takeback", match=match)
    state = ann.state(match)
    assert (state["ply"], state["movers"], state["running"]) == (2, [0], [0])
    assert state["clocks"] == [57_000, 55_000]
    assert state["seq"] > before
    assert ann.refused("move", match=match, seq=before, move="c3") == "stale"
    rig.wait(1)
    ann.move(match, "c3")
    assert ann.state(match)["clocks"] == [58_000, 55_000]
    rig.restart()
    ann = rig.client("ann")
    assert ann.state(match)["clocks"] == [58_000, 55_000]
    assert [each["move"] for each in ann.ask("record", match=match)["moves"]] == ["a1", "b1", "c3"]


def test_a_move_that_was_taken_back_is_not_played_by_arriving_again(ann, bob, match):
    move = {"match": match, "seq": ann.state(match)["seq"], "move": "a1"}
    ann.ask("move", **move)
    ann.ask("takeback", match=match)
    bob.ask("takeback", match=match)
    ann.ask("move", **move)
    assert bob.state(match)["ply"] == 0


def test_a_takeback_needs_a_move_and_an_unrated_match(rig, ann, bob, match):
    assert ann.refused("takeback", match=match) == "forbidden"
    rated = rig.start(ann, bob, rated=True)
    ann.move(rated, "a1")
    assert ann.refused("takeback", match=rated) == "forbidden"


def test_a_rematch_swaps_the_seats_and_keeps_the_terms(rig, ann, bob):
    match = rig.start(ann, bob, clock=[60, 2], rated=True)
    assert ann.refused("rematch", match=match) == "forbidden"
    play(match, [ann, bob], A_WIN)
    bob.ask("rematch", match=match)
    assert ann.state(match)["offers"] == {"rematch": [1]}
    assert ann.state(match)["result"]["ratings"][0]["after"] > 1500
    for number in [ann.post("rematch", match=match) for _ in range(2)]:
        assert ann.reply(number)["t"] == "ok"
    (listed,) = ann.ask("lobby")["matches"]
    state = bob.state(bob.state(match)["rematch"])
    assert (state["match"], state["players"]) == (listed["match"], ["bob", "ann"])
    assert (state["clocks"], state["rated"]) == ([60_000, 60_000], True)
    assert state["seats"][1]["rating"] > 1500
    assert len(ann.ask("history")["matches"]) == 1


def test_a_rematch_offer_goes_with_its_maker(ann, bob, match):
    play(match, [ann, bob], A_WIN)
    bob.ask("rematch", match=match)
    bob.leave()
    ann.ask("rematch", match=match)
    assert (ann.state(match)["offers"], ann.state(match)["rematch"]) == ({"rematch": [0]}, None)
