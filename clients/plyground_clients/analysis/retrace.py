"""Goes through a stored match with the rules that are installed here."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from plyground import CHANCE, BadInput, Game, Playthrough, load_game, registry
from plyground.errors import brief
from plyground.protocol import RecordPage


def rules_of(record: RecordPage) -> Game[Any]:
    if all(plugin.name != record.game for plugin in registry.plugins("game")):
        raise BadInput(f"the game {brief(record.game)} is not installed here")
    game = load_game(record.game, record.options)
    if game.version != record.version:
        raise BadInput(
            f"the match was played by version {record.version} of the rules of {record.game}, "
            f"and version {game.version} is installed"
        )
    return game


def retrace(play: Playthrough, record: RecordPage) -> Iterator[tuple[int, int, str]]:
    """Each move's number from 1, its seat and the move, which is played when the next is asked for.

    The record may be a stranger's, so no move is played unchecked.
    """
    game = play.game
    for ply, played in enumerate(record.moves, 1):
        for forfeit in record.forfeits:
            if forfeit.ply == ply - 1 and play.state is not None:
                play.state = game.forfeit(play.state, forfeit.seat)
        seat, move = played.seat, played.move
        if move is None or play.state is None or not _is_legal(play, seat, move):
            raise BadInput(f"move {ply}, {brief(move)}, is not legal by the rules installed here")
        yield ply, seat, move
        play.play(seat, move)


def position_after(record: RecordPage, ply: int) -> str:
    """The written position after so many moves, from which a new match can begin."""
    play = Playthrough(rules_of(record), record.position)
    for _ in islice(retrace(play, record), ply + 1):
        pass
    if not play.movers:
        raise BadInput("the game is over in this position")
    return play.game.write_position(play.state)


def _is_legal(play: Playthrough, seat: int, move: str) -> bool:
    game = play.game
    if seat not in play.movers:
        return False
    if seat == CHANCE:
        return not game.supplies("odds") or move in game.odds(play.state)
    return move in game.moves(play.state, seat)
