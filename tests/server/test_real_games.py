import csv
import re

import pytest

from plyground import load_game
from plyground.notation import find_move
from plyground.protocol import Create, Join, Move, State
from tests.harness import next_event


def squares(fen):
    turn, *sides = fen.split(":")
    return turn, {side[0]: set(side[1:].split(",")) for side in sides}


@pytest.mark.slow
def test_tournament_games_played_over_tcp_reach_the_expected_positions(server, data):
    with (data / "checkers/expected.csv").open() as file:
        expected = [row for row in csv.DictReader(file) if row["file"] == "OCA_2.0.pdn"]
    records = (data / "checkers/english/OCA_2.0.pdn").read_text().split("[Event ")[1:]
    assert len(records) == len(expected) == 43
    game, players = load_game("checkers"), (server.connect("black"), server.connect("white"))
    for record, row in zip(records, expected, strict=True):
        text = re.sub(r"(?m)^.*\]\s*$|\{[^}]*\}|1/2-1/2|\b(?:1-0|0-1)\b", " ", record)
        moves = re.findall(r"\d+(?:[-x]\d+)+", text)
        match = players[0].call(Create("checkers", options={"auto_draw": False})).match
        players[1].call(Join(match))
        for ply in range(len(moves) + 1):
            mover = players[ply % 2]
            state = next_event(mover, State, lambda s, at=(match, ply): (s.match, s.ply) == at)
            if ply < len(moves):
                mover.call(Move(match, state.seq, find_move(moves[ply], state.legal)))
        assert state.ply == int(row["plies_replayed"])
        reached = game.write_position(game.sample(state.view))
        assert squares(reached) == squares(row["position_reached"]), row
