"""Commands for a table that has not started: sitting down, leaving and declining."""

from plyground.errors import Refused
from plyground_server.match.events import Left, Occupant, Sat, Started
from plyground_server.match.match import Match


def sit(match: Match, seat: int, occupant: Occupant, now: float) -> None:
    match.emit(Sat(seat, occupant))
    if all(match.occupants):
        match.emit(Started())
        match.advance(now)


def join(match: Match, now: float, occupant: Occupant) -> int:
    """Take the seat kept for the account, or else the first open one. Asking twice is harmless."""
    if match.status == "over" and match.started is None:
        raise Refused("over", "that table has closed")
    seat = match.seat_of(occupant.account)
    if seat is not None:
        return seat
    if match.status == "over":
        raise Refused("over", "the match is over")
    seat = match.invitation_for(occupant.account)
    if seat is None:
        empty = [seat for seat, sitter in enumerate(match.occupants) if sitter is None]
        if not empty:
            raise Refused("full", "every seat is taken")
        seat = next((seat for seat in empty if match.opened.invited[seat] is None), None)
    if seat is None:
        raise Refused("forbidden", "the empty seats are kept for invited players")
    if match.opened.rated and occupant.player.guest:
        raise Refused("forbidden", "a guest cannot play a rated match; sign in with a name")
    sit(match, seat, occupant, now)
    return seat


def leave(match: Match, now: float, account: int) -> None:
    """The creator closes the table; anyone else frees their seat."""
    creator = match.opened.creator
    if creator and creator.account == account:
        match.abort(now, f"{creator.name} closed the table")
    else:
        match.emit(Left(match.require_seat(account)))


def decline(match: Match, now: float, account: int) -> None:
    """The table closes, since it can no longer be filled as its creator meant it."""
    seat = match.invitation_for(account)
    invitee = None if seat is None else match.opened.invited[seat]
    if invitee is None:
        raise Refused("not_found", "you have no invitation to this match")
    match.abort(now, f"{invitee.name} declined")
