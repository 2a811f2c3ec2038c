"""Turns a record from elsewhere into a match's log, after checking all that it says."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

from plyground.chance import KeyedRandom
from plyground.errors import BadInput, brief
from plyground.game import CHANCE, Game
from plyground.protocol import Origin, Played, Result
from plyground.records import GameRecord
from plyground_server.match.events import (
    Ended,
    Entry,
    Forfeited,
    Moved,
    Occupant,
    Opened,
    Sat,
    Started,
)
from plyground_server.match.moves import plain_thought

#: No account has this id: an imported player is only a name.
NOBODY = 0
_LONGEST_NAME = 200
#: What is sent with every page of the record: players, tags, position and so on.
_MOST_HEADER_BYTES = 100_000
#: From 1700, which keeps serials within JavaScript's whole numbers, to the year 9999.
_EARLIEST, _LATEST = -8.5e9, 2.5e11


def entries(record: GameRecord, game: Game[Any], now: float) -> tuple[Entry, Entry]:
    """A record as a log: the table at its start, and all the play at its end."""
    _check_header(record, game)
    result = record.result or Result((0.0,) * game.seats, "unfinished")
    opened = Opened(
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
            tags=record.tags,
            started=record.started,
            ended=record.ended,
            match=record.match,
            rated=record.rated,
            ratings=result.ratings,
        ),
    )
    seated = (Sat(seat, Occupant(NOBODY, player)) for seat, player in enumerate(record.players))
    ended = Ended(result.scores, result.reason, result.detail, record.clocks)  # as given
    dates = [when for when in (record.started, record.ended) if when is not None] or [now]
    return (
        Entry(1, dates[0], (opened, *seated, Started())),
        Entry(2, dates[-1], (*_play(record, game), ended)),
    )


def _play(record: GameRecord, game: Game[Any]) -> Iterator[Moved | Forfeited]:
    """The moves and forfeits in order. Asking the rules directly is quicker than a `Match`."""
    position, playing = record.position, set(range(game.seats))
    state = game.start() if position is None else game.read_imported_position(position)
    if any(not 0 <= forfeit.ply <= len(record.moves) for forfeit in record.forfeits):
        raise BadInput("a forfeit comes after the last move")
    for ply in range(len(record.moves) + 1):
        for forfeit in record.forfeits:
            if forfeit.ply == ply:
                is_in = forfeit.seat in playing and 0 <= forfeit.ms < 2**53
                if not is_in or (state := game.forfeit(state, forfeit.seat)) is None:
                    raise BadInput(f"seat {forfeit.seat} cannot forfeit after {ply} moves")
                playing.remove(forfeit.seat)
                yield Forfeited(forfeit.seat, forfeit.reason, forfeit.ms)
        if ply < len(record.moves):
            played = record.moves[ply]
            move = _checked(game, state, played, ply, record.key)
            state = game.play(state, played.seat, move)
            thought = None if played.thought is None else plain_thought(played.thought)
            yield Moved(played.seat, move, None, played.ms, thought)


def _checked(game: Game[Any], state: Any, played: Played, ply: int, key: str | None) -> str:
    move = played.move
    if move is None or played.seat not in game.movers(state):
        fault = "is hidden" if move is None else "is out of turn"
    elif not 0 <= played.ms < 2**53:
        fault = "has an impossible time"
    elif played.seat != CHANCE:
        if move in game.moves(state, played.seat):
            return move
        fault = "is not legal"
    elif key is not None:
        if move == game.roll(state, KeyedRandom(key, ply)):
            return move
        fault = "is not what the key gives"
    elif game.supplies("odds") and move in game.odds(state):
        return move
    else:
        fault = "is no chance move that can be checked without the key"
    raise BadInput(f"move {ply + 1}, {brief(move)}, {fault}")


def _check_header(record: GameRecord, game: Game[Any]) -> None:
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
