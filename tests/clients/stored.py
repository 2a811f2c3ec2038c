"""Games that are put straight into the local server's history."""

import msgspec

from plyground import Connection, GameRecord, Played, Player, Result, load_game
from plyground.address import locate
from plyground.protocol import Import

#: A game of tic-tac-toe that O's first move loses.
SLIP = "b2 b1 a1 c3 a3 c1 a2"


def record_of(moves, game="tictactoe", names=("ada", "bob"), scores=None, position=None):
    rules, played = load_game(game), []
    state = rules.start() if position is None else rules.read_imported_position(position)
    for move in moves.split():
        played.append(Played(rules.movers(state)[0], move))
        state = rules.play(state, played[-1].seat, move)
    return GameRecord(
        game=game,
        version=rules.version,
        position=position,
        players=tuple(map(Player, names)),
        moves=tuple(played),
        result=scores and Result(scores, "recorded"),
    )


def imported(*records):
    """Their ids."""
    with Connection(locate(None)) as server:
        admitted = server.call(Import(msgspec.json.encode([(each, 0) for each in records]))).records
    assert all(each.added for each in admitted), admitted
    return [each.match for each in admitted]
