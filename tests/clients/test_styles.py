import pytest

from plyground.protocol import Create, Join, Move
from tests.harness import ServerProcess, json_lines, next_event, refusal

HAWKS, DOVES = ["1", "Total", "hawk"], ["ann", "bob", "cat"]


def play(pair):
    match = pair[0].call(Create("dilemma", options={"rounds": 2})).match
    pair[1].call(Join(match))
    for played in range(2):
        for player in pair:
            state = next_event(
                player,
                where=lambda s, n=played: s.match == match and len(s.view["history"]) == n,
            )
            player.call(Move(match, state.seq, "defect" if player.name in HAWKS else "cooperate"))


@pytest.mark.slow
def test_players_are_grouped_by_their_habits(tmp_path):
    with ServerProcess(tmp_path / "s.db") as server:
        command = "styles", "dilemma", "--server", server.address
        assert "no finished match" in refusal(*command)
        for hawk in HAWKS:
            for dove in DOVES:
                play([server.connect(hawk), server.connect(dove)])
        hawks, doves = json_lines(*command, "--groups", "2")
        assert (hawks["players"], doves["players"]) == (HAWKS, DOVES)
        assert "high rate of defect (1)" in hawks["description"]
        assert "with 4 matches each" in refusal(*command, "--least", "4")
