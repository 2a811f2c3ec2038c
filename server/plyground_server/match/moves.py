"""The one path that every move takes."""

from typing import Any

import msgspec

from plyground.errors import BadInput, Refused, brief
from plyground.notation import list_moves
from plyground.playthrough import further_moves
from plyground.protocol import MAX_THOUGHT, Move
from plyground_server.match.events import Moved
from plyground_server.match.match import Match

_THOUGHT_DEPTH = 16


def move(match: Match, now: float, account: int, request: Move) -> int:
    """Play a move and return the `seq` that it has, or had when it was first committed."""
    seat = match.require_seat(account)
    began = match.turns.get(seat)
    if began is None or not began <= request.seq <= match.seq:
        return _repeated(match, seat, request)
    legal = match.legal(seat)
    if request.move not in legal:
        raise _not_legal(match, seat, request)
    if request.then and len(match.occupants) > 1:
        raise Refused("bad_request", "`then` is only for solo games")
    thought = None if request.thought is None else plain_thought(request.thought)
    ms = match.clock.spent(seat, now)
    match.emit(Moved(seat, request.move, request.seq, ms, thought, request.then))
    match.advance(now)
    if request.then:
        batch = further_moves(
            match.game, request.then, legal, lambda: () if match.result else match.legal(seat)
        )
        try:
            for further in batch:
                match.emit(Moved(seat, further))
                match.advance(now)
        except BadInput as error:
            raise Refused("illegal", str(error)) from None
    return match.seq + 1


def _repeated(match: Match, seat: int, request: Move) -> int:
    """A move out of turn is refused, unless it is one that was committed before."""
    sent = seat, request.seq, request.move, request.then
    for seq, event in reversed(match.taken_back + match.line):
        if isinstance(event, Moved) and (event.seat, event.cited, event.move, event.then) == sent:
            return seq
    match.require_play(seat)
    if seat not in match.turns:
        raise Refused("stale", "it is not your move")
    raise Refused("stale", f"seq {request.seq} is not of your present turn; it is now {match.seq}")


def _not_legal(match: Match, seat: int, request: Move) -> Refused:
    if match.line and match.line[-1][0] > request.seq:
        seen = match.start
        for seq, event in match.line:
            if seq <= request.seq:
                seen = match.after(seen, event)
        if request.move in match.game.moves(seen, seat):
            return Refused("stale", f"another player's move has just ruled out {request.move}")
    legal = list_moves(match.legal(seat))
    return Refused("illegal", f"{brief(request.move)} is not a legal move; choose from {legal}")


def plain_thought(thought: object) -> Any:
    """A thought as JSON will store it, so that it reads the same before and after a restart."""
    try:
        size = len(msgspec.msgpack.encode(thought))
        if size > MAX_THOUGHT:
            raise ValueError(f"it is {size} bytes, and the limit is {MAX_THOUGHT}")
        _check_depth(thought, _THOUGHT_DEPTH)
        return msgspec.json.decode(msgspec.json.encode(thought))
    except (TypeError, ValueError, RecursionError, msgspec.MsgspecError) as error:
        raise Refused("bad_request", f"cannot keep the thought: {error}") from None


def _check_depth(value: object, allowed: int) -> None:
    if isinstance(value, dict | list):
        if not allowed:
            raise ValueError(f"it is nested more than {_THOUGHT_DEPTH} deep")
        for item in value.values() if isinstance(value, dict) else value:
            _check_depth(item, allowed - 1)
