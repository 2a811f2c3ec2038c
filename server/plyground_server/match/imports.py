"""Turns a record from elsewhere into a finished match, after checking all that it says."""

import re

import msgspec

from plyground.chance import KeyedRandom
from plyground.errors import BadInput, brief
from plyground.game import CHANCE, Game
from plyground.protocol import Origin, Played, Result
from plyground.records import GameRecord
from plyground_server.match.events import Ended, Forfeited, Moved, Occupant, Opened, Sat, Started
from plyground_server.match.match import Match
from plyground_server.match.moves import plain_thought

#: No account has this id: an imported player is only a name.
NOBODY = 0
_LONGEST_NAME = 200
#: What is sent with every page of the record: players, tags, position and so on.
_MOST_HEADER_BYTES = 100_000
#: From 1700, which keeps serials within JavaScript's whole numbers, to the year 9999.
_EARLIEST, _LATEST = -8.5e9, 2.5e11


def opening(record: GameRecord, game: Game[object]) -> Opened:
    _check_header(record, game)
    ratings = record.result.ratings if record.result else None
    return Opened(
        game=record.game,
        version=record.version,
        options=game.options,
        invited=(None,) * game.seats,
        position=record.position,
        clock=record.clock,
        race=game.race,
        private=record.private,
        key=record.key,
        origin=Origin(
            record.tags, record.started, record.ended, record.match, record.rated, ratings
        ),
    )


def seat(match: Match, record: GameRecord) -> None:
    match.emit(match.opened)
    for index, player in enumerate(record.players):
        match.emit(Sat(index, Occupant(NOBODY, player)))
    match.emit(Started())


def play(match: Match, record: GameRecord) -> None:
    """The result is kept as given, whatever the board says."""
    for played in record.moves:
        _forfeits(match, record)
        move = _checked(match, played)
        thought = None if played.thought is None else plain_thought(played.thought)
        match.emit(Moved(played.seat, move, ms=played.ms, thought=thought))
    _forfeits(match, record)
    if len(match.out) < len(record.forfeits):
        raise BadInput("a forfeit comes after the last move")
    result = record.result or Result((0.0,) * len(record.players), "unfinished")
    match.emit(Ended(result.scores, result.reason, result.detail, record.clocks))


def _checked(match: Match, played: Played) -> str:
    game, state, key, move = match.game, match.state, match.opened.key, played.move
    if move is None or played.seat not in game.movers(state):
        fault = "is hidden" if move is None else "is out of turn"
    elif not 0 <= played.ms < 2**53:
        fault = "has an impossible time"
    elif played.seat != CHANCE:
        if move in game.moves(state, played.seat):
            return move
        fault = "is not legal"
    elif key is not None:
        if move == game.roll(state, KeyedRandom(key, match.ply)):
            return move
        fault = "is not what the key gives"
    elif game.supplies("odds") and move in game.odds(state):
        return move
    else:
        fault = "is no chance move that can be checked without the key"
    raise BadInput(f"move {match.ply + 1}, {brief(move)}, {fault}")


def _forfeits(match: Match, record: GameRecord) -> None:
    for forfeit in record.forfeits:
        if forfeit.ply == match.ply:
            is_in = forfeit.seat in match.playing and 0 <= forfeit.ms < 2**53
            if not is_in or match.game.forfeit(match.state, forfeit.seat) is None:
                raise BadInput(f"seat {forfeit.seat} cannot forfeit after {match.ply} moves")
            match.emit(Forfeited(forfeit.seat, forfeit.reason, forfeit.ms))


def _check_header(record: GameRecord, game: Game[object]) -> None:
    result, seats = record.result, game.seats
    by_seat = {
        "players": record.players,
        "clocks": record.clocks,
        "scores": result.scores if result else None,
        "ratings": result.ratings if result else None,
    }
    for name, values in by_seat.items():
        if values is not None and len(values) != seats:
            raise BadInput(f"it has {len(values)} {name}, and the game has {seats} seats")
    if record.version != game.version:
        raise BadInput(f"it is for version {record.version} of the rules, not {game.version}")
    if result and not re.fullmatch(r"[a-z_-]{1,20}", result.reason):
        raise BadInput(f"{brief(result.reason)} is no reason for a result")
    if record.key is not None and not re.fullmatch(r"(?:[0-9a-f]{2}){1,64}", record.key):
        raise BadInput("its key is not in hex")
    if any(
        when is not None and not _EARLIEST < when < _LATEST
        for when in (record.started, record.ended)
    ):
        raise BadInput("its date is before 1701, or after 9999")
    words = [result.detail if result else None]
    words += [text for player in record.players for text in (player.name, player.agent)]
    if any(len(player.name) > _LONGEST_NAME for player in record.players) or any(
        text and (len(text) > 500 or "\0" in text) for text in words
    ):
        raise BadInput(f"a name is over {_LONGEST_NAME} characters, or is not text")
    try:
        size = len(msgspec.msgpack.encode(msgspec.structs.replace(record, moves=())))
    except OverflowError:
        raise BadInput("it holds a number that is too large") from None
    if size > _MOST_HEADER_BYTES:
        raise BadInput(f"its tags are over the limit of {_MOST_HEADER_BYTES} bytes")
