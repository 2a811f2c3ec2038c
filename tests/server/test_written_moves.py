"""What a game may add to a match: moves as people write them, and a draw on time."""

import pytest

from tests.server.rig import play

FOOLS_MATE = "f2f3 e7e5 g2g4 d8h4"


def test_moves_are_told_as_people_write_them_in_play_and_afterwards(rig, ann, bob):
    match = rig.start(ann, bob, game="chess")
    play(match, [ann, bob], "f2f3 e7e5")
    (last,) = ann.state(match)["last"]
    assert (last["move"], last["written"]) == ("e7e5", "e5")
    assert [each["written"] for each in ann.ask("record", match=match)["moves"]] == ["f3", "e5"]
    play(match, [ann, bob], "g2g4 d8h4")
    moves = ann.ask("record", match=match)["moves"]
    assert [each["move"] for each in moves] == FOOLS_MATE.split()
    assert [each["written"] for each in moves] == ["f3", "e5", "g4", "Qh4#"]
    assert ann.ask("replay", match=match, ply=3)["state"]["last"][0]["written"] == "g4"


def test_a_finished_record_does_without_its_game(rig, ann, bob):
    play(match := rig.start(ann, bob, game="chess"), [ann, bob], FOOLS_MATE)
    del rig.games["chess"]
    rig.restart()
    last = rig.client("ann").ask("record", match=match)["moves"][-1]
    assert (last["move"], "written" in last) == ("d8h4", False)


def test_only_those_who_ask_for_text_get_the_legal_moves_written(rig, ann, bob):
    match, typist = rig.start(ann, bob, game="chess"), rig.client("ann", text=True)
    state = typist.state(match)
    assert dict(zip(state["legal"], state["written"], strict=True))["g1f3"] == "Nf3"
    assert "written" not in ann.state(match)


def test_other_games_have_no_such_field(rig, ann, bob):
    play(match := rig.start(ann, bob), [ann], "a1")
    assert bob.state(match)["last"] == [{"seat": 0, "move": "a1", "ms": 0, "thought": None}]


@pytest.mark.parametrize(("black", "scores"), [("k7/8", [0.5, 0.5]), ("k7/7p", [0, 1])])
def test_losing_on_time_to_a_bare_king_is_a_draw(rig, ann, bob, black, scores):
    position = f"{black}/8/8/8/8/8/K5R1 w - - 0 1"
    match = rig.start(ann, bob, game="chess", position=position, clock=[2, 0])
    play(match, [ann, bob], "a1a2 a8a7")
    rig.wait(2)
    assert ann.state(match)["result"] == {"scores": scores, "reason": "timeout"}
