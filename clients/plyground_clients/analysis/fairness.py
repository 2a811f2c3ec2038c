"""Checks a finished match's dice and deals against its key, taking nothing on trust."""

from typing import NamedTuple

from plyground import CHANCE, BadInput, Playthrough
from plyground.chance import KeyedRandom, key_hash
from plyground.errors import PlygroundError, brief
from plyground.protocol import RecordPage
from plyground_clients.analysis.retrace import rules_of


class Unfair(PlygroundError):
    """A record that an honest server could not have made."""


class Verified(NamedTuple):
    moves: int
    chance_moves: int


def verify(record: RecordPage, promised: str | None = None) -> Verified:
    """Replay a record with the installed rules. `promised` is the hash that was shown in play."""
    if record.result is None:
        raise BadInput("the key is published when the match is over, so it cannot be verified yet")
    game = rules_of(record)
    key = _key(record, promised) if game.chance else ""
    play = Playthrough(game, record.position)
    for ply, played in enumerate(record.moves):
        _forfeits(play, record, ply)
        seat, move, where = played.seat, played.move, f"move {ply + 1}, {brief(played.move)},"
        if move is None or seat not in play.movers:
            raise Unfair(f"{where} is out of turn")
        if seat == CHANCE:
            due = game.roll(play.state, KeyedRandom(key, ply))
            if move != due:
                raise Unfair(f"{where} is not what the key gives, which is {brief(due)}")
        elif move not in game.moves(play.state, seat):
            raise Unfair(f"{where} is not legal")
        play.play(seat, move)
    _forfeits(play, record, len(record.moves))
    # A forfeit or the move limit can finish a game too, and then its scores stand.
    is_scored_by_game = record.result.reason == "rules" or not play.movers
    is_scored_by_game &= record.result.reason != "void"
    if is_scored_by_game and (play.movers or (*game.scores(play.state),) != record.result.scores):
        raise Unfair("the result is not the one that the moves lead to")
    return Verified(len(record.moves), sum(played.seat == CHANCE for played in record.moves))


def _key(record: RecordPage, promised: str | None) -> str:
    try:
        actual = key_hash(record.key or "")
    except ValueError:
        actual = None
    if not record.key or actual != record.key_hash:
        raise Unfair("the key does not have the hash that the record gives")
    if promised is not None and promised.strip().lower() != actual:
        raise Unfair(f"the key's hash is {actual}, and not the one that you were shown")
    return record.key


def _forfeits(play: Playthrough, record: RecordPage, ply: int) -> None:
    for forfeit in record.forfeits:
        if forfeit.ply == ply:
            play.state = play.game.forfeit(play.state, forfeit.seat)
            if play.state is None:
                raise Unfair(f"{play.game.title} does not go on after a forfeit")
