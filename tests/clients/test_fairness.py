import hashlib
import hmac
import re

import pytest
from msgspec.structs import replace

from plyground import BadInput
from plyground.protocol import Create, Join, Move, Resign
from plyground_clients.analysis.fairness import Unfair, verify
from tests.harness import ServerProcess, json_lines, next_event, plyground, refusal


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ServerProcess(tmp_path_factory.mktemp("fairness") / "server.db") as running:
        yield running


@pytest.fixture(scope="module")
def pig(server):
    """A record with rolls and a forfeit, and the hash that the players were shown."""
    players = [server.connect() for _ in range(3)]
    match = players[0].call(Create("pig", options={"seats": 3})).match
    for player in players[1:]:
        player.call(Join(match))
    state = first = next_event(players[0])
    while not state.result:
        if state.ply > 20 and not state.out:
            seq = players[2].call(Resign(match)).seq
        else:
            move = "hold" if state.view["stake"] >= 15 or _has_won(state.view) else "roll"
            seq = players[state.movers[0]].call(Move(match, state.seq, move)).seq
        state = next_event(players[0], where=lambda each, seq=seq: each.seq == seq)
    return players[0].record(match), first.key_hash


def _has_won(view):
    return view["banked"][view["turn"]] + view["stake"] >= 100


def test_the_rolls_follow_from_the_key_as_the_protocol_page_says(pig):
    record, promised = pig
    key = bytes.fromhex(record.key)
    assert hashlib.sha256(key).hexdigest() == promised
    rolls = {ply: played.move for ply, played in enumerate(record.moves) if played.seat == -1}
    assert len(rolls) > 20
    for ply, face in rolls.items():
        draw = int.from_bytes(hmac.digest(key, b"%d:0" % ply, "sha256")[:7]) >> 3
        assert face == str(1 + draw * 6 // 2**53)


def test_review_confirms_every_roll(server, pig):
    record, promised = pig
    command = "review", record.match, "--server", server.address
    (line,) = json_lines(*command, "--verify")
    assert line["chance_moves"] == sum(played.seat == -1 for played in record.moves)
    assert promised in plyground(*command, "--key-hash", promised).stdout
    assert "not the one that you were shown" in refusal(*command, "--key-hash", "0" * 64)


def test_any_tampering_is_found(pig):
    record, _ = pig
    at = max(ply for ply, played in enumerate(record.moves) if played.seat == -1)
    moves = list(record.moves)
    moves[at] = replace(moves[at], move="5" if moves[at].move == "6" else "6")
    for forgery, words in [
        (replace(record, moves=moves), f"move {at + 1}, .* is not what the key gives"),
        (replace(record, key="00" * 32), "does not have the hash"),
        (replace(record, key=None), "does not have the hash"),
        (replace(record, moves=record.moves[1:]), "out of turn"),
        (replace(record, result=replace(record.result, scores=(0, 0, 100))), "the result"),
    ]:
        with pytest.raises(Unfair, match=words):
            verify(forgery)
    with pytest.raises(BadInput, match="when the match is over"):
        verify(replace(record, result=None))


@pytest.mark.parametrize("game", ["leduc", "set", "minesweeper"])
def test_deals_and_layouts_are_confirmed_too(server, game):
    agents = ["random"] * (1 if game == "minesweeper" else 2)
    (summary,) = json_lines("match", game, *agents, "--games", 1, "--db", server.db)
    assert verify(server.connect().record(summary["matches"][0])).chance_moves > 0


def test_a_solo_player_who_resigns_keeps_a_score_and_can_check_it_by_the_hash_shown(server):
    at = "--server", server.address
    shown = plyground("play", "minesweeper", "--terminal", *at, stdin="e5\nresign\n").stdout
    start, _, rest = shown.partition("plays e5")
    match, promised = re.search(r"Match (\w+),.*--key-hash (\w+)", start, re.DOTALL).groups()
    assert "Verified" in plyground("review", match, "--key-hash", promised, *at).stdout
    assert re.search(r"with score [1-9]", rest)
    assert rest.count("*") == 10
    assert "is out" not in rest
    record = server.connect().record(match)
    with pytest.raises(Unfair, match="the result"):
        verify(replace(record, result=replace(record.result, scores=(0,))))
