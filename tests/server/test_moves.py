import pytest

from tests.server.rig import A_WIN, play


@pytest.fixture
def match(rig, ann, bob):
    return rig.start(ann, bob)


def test_a_move_is_acknowledged_with_the_seq_that_everyone_sees(rig, ann, bob, cat, match):
    cat.ask("watch", match=match)
    seq = ann.move(match, "b2")["seq"]
    assert [each.state(match)["seq"] for each in (ann, bob, cat)] == [seq] * 3
    assert (cat.state(match)["seat"], cat.state(match)["legal"]) == (None, [])


def test_nobody_hears_of_a_move_before_it_is_committed(rig, ann, bob, match):
    rig.store.stalled, heard = True, (len(ann.inbox), len(bob.inbox))
    number = ann.post("move", match=match, seq=ann.state(match)["seq"], move="b2")
    rig.wait(1)
    assert (len(ann.inbox), len(bob.inbox)) == heard
    rig.store.stalled = False
    assert ann.reply(number)["t"] == "ok"


def test_a_move_that_cannot_be_stored_changes_nothing(make_rig):
    rig = make_rig()
    ann, bob = rig.client("ann"), rig.client("bob")
    match = rig.start(ann, bob)
    rig.store.broken = True
    assert ann.refused("move", match=match, seq=ann.state(match)["seq"], move="b2") == "unavailable"
    rig.store.broken = False
    ann.move(match, "a1")
    assert [each["move"] for each in bob.ask("record", match=match)["moves"]] == ["a1"]


def test_each_bad_move_gets_its_own_code_and_nobody_else_notices(ann, bob, cat, match):
    seq, heard = ann.state(match)["seq"], len(bob.inbox)
    assert ann.refused("move", match=match, seq=seq, move="z9") == "illegal"
    assert "a1, " in ann.complaint
    assert ann.refused("move", match=match, seq=seq - 1, move="a1") == "stale"
    assert ann.refused("move", match=match, seq=seq + 1, move="a1") == "stale"
    assert ann.refused("move", match=match, seq=True, move="a1") == "bad_request"
    assert ann.refused("move", match=match, seq=seq, move="a1", then=["a2"]) == "bad_request"
    assert ann.refused("move", match=match, seq=seq, move="a1", thought="x" * 4096) == "bad_request"
    assert ann.refused("move", match="nothing", seq=seq, move="a1") == "not_found"
    assert cat.refused("move", match=match, seq=seq, move="a1") == "forbidden"
    assert len(bob.inbox) == heard
    assert bob.refused("move", match=match, seq=seq, move="a1") == "stale"
    play(match, [ann, bob], A_WIN)
    assert bob.refused("move", match=match, seq=bob.state(match)["seq"], move="c3") == "over"


def test_a_move_that_arrives_twice_counts_once(rig, ann, bob, match):
    move = {"match": match, "seq": ann.state(match)["seq"], "move": "a1"}
    (seq,) = {ann.reply(n)["seq"] for n in [ann.post("move", **move) for _ in range(2)]}
    bob.move(match, "b1")
    assert ann.ask("move", **move)["seq"] == seq
    assert ann.refused("move", **{**move, "move": "c3"}) == "stale"
    play(match, [ann, bob], "a2 b2 a3")
    rig.restart()
    ann = rig.client("ann")
    assert ann.ask("move", **move)["seq"] == seq
    assert len(ann.ask("record", match=match)["moves"]) == 5


def test_an_offer_does_not_void_a_move_that_crosses_it(ann, bob, match):
    seq = ann.state(match)["seq"]
    bob.ask("draw", match=match)
    assert ann.ask("move", match=match, seq=seq, move="a1")["seq"] == seq + 2


@pytest.mark.parametrize("rated", [False, True])
def test_a_thought_is_shown_during_play_only_if_unrated(rig, ann, bob, rated):
    match, thought = rig.start(ann, bob, rated=rated), {"score": 1, "pv": ["a1"]}
    ann.move(match, "a1", thought=thought)
    told = None if rated else thought
    assert ann.state(match)["last"][0]["thought"] == thought
    assert bob.state(match)["last"][0]["thought"] == told
    assert bob.ask("record", match=match)["moves"][0]["thought"] == told
    assert bob.ask("replay", match=match, ply=1)["state"]["last"][0]["thought"] == told
    bob.ask("resign", match=match)
    assert bob.ask("record", match=match)["moves"][0]["thought"] == thought


def test_an_odd_thought_is_kept_as_json_would_keep_it(ann, match):
    deep = []
    for _ in range(40):
        deep = [deep]
    seq = ann.state(match)["seq"]
    assert ann.refused("move", match=match, seq=seq, move="a1", thought=deep) == "bad_request"
    ann.move(match, "a1", thought={"score": float("inf"), 3: "three"})
    assert ann.ask("record", match=match)["moves"][0]["thought"] == {"score": None, "3": "three"}


def test_scenes_and_text_go_to_those_who_ask(rig, ann, match):
    state = rig.client("ann", scenes=True, text=True).state(match)
    assert sorted(action["move"] for action in state["scene"]["actions"]) == sorted(state["legal"])
    assert state["text"]
    assert ann.state(match)["scene"] is None


def test_chat_reaches_the_match_or_everyone(rig, ann, bob, cat, match):
    ann.ask("chat", match=match, text="good luck")
    ann.ask("chat", text="hello all")
    assert [(said["name"], said["text"]) for said in cat.events("chat")] == [("ann", "hello all")]
    assert [said["match"] for said in bob.events("chat")] == [match, None]
    assert ann.refused("chat", text="x" * 501) == ann.refused("chat", text=" ") == "bad_request"


def test_spectators_cannot_advise_the_players_of_a_rated_match(rig, ann, bob, cat):
    match, dan = rig.start(ann, bob, rated=True), rig.client("dan")
    dan.ask("watch", match=match)
    cat.ask("chat", match=match, text="take the centre")
    assert (len(dan.events("chat")), len(ann.events("chat"))) == (1, 0)


def test_a_finished_match_leaves_nothing_in_memory(rig, ann, bob, cat, match):
    cat.ask("watch", match=match)
    play(match, [ann, bob], A_WIN)
    cat.refused("watch", match="nothing")
    for client in (ann, bob, cat):
        client.leave()
    assert [name for name, held in vars(rig.server.board).items() if held] == ["relay"]
    assert not rig.server.rooms._rooms and not rig.server.rooms._by_account
    assert len(rig.clock.getDelayedCalls()) == 1  # the heartbeat


def test_every_field_of_a_state_is_in_its_place(rig, ann, bob):
    position = "B:W21,22:B1"
    match = rig.start(ann, bob, game="checkers", position=position, clock=[9, 1])
    rig.wait(2)
    ann.move(match, "1-5")
    ann.ask("draw", match=match)
    state = bob.state(match)
    assert [seat["name"] for seat in state.pop("seats")] == ["ann", "bob"]
    assert state.pop("view") and "21-17" in state.pop("legal")
    assert {key: value for key, value in state.items() if value is not None} == {
        "t": "state",
        "match": match,
        "game": "checkers",
        "options": {"auto_draw": True},
        "seq": 4,
        "seat": 1,
        "players": ["ann", "bob"],
        "movers": [1],
        "ply": 1,
        "out": [],
        "last": [{"seat": 0, "move": "1-5", "ms": 2000, "thought": None}],
        "running": [1],
        "clocks": [8000, 9000],
        "clock": [9, 1],
        "offers": {"draw": [0]},
        "rated": False,
        "sides": ["Black", "White"],
        "position": position,
    }
