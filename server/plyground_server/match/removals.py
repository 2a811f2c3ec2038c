"""Commands that come from the operator, and not from a player."""

from plyground.errors import Refused
from plyground_server.match import seating
from plyground_server.match.match import Match


def halt(match: Match, now: float, reason: str | None) -> int:
    if match.result is None:
        match.abort(now, f"by the operator: {reason}" if reason else "by the operator")
    elif match.result.reason != "aborted":
        raise Refused("over", "the match is over; void its result instead")
    return match.seq + bool(match.pending)


def expel(match: Match, now: float, account: int) -> None:
    """End an account's part at once, as its absence would in time."""
    seat, creator = match.seat_of(account), match.opened.creator
    if match.status == "open":
        if match.invitation_for(account) is not None:
            match.abort(now, "an invited player has gone")
        elif creator and creator.account == account:
            match.abort(now, "the table's creator has gone")
        elif seat is not None:
            seating.leave(match, now, account)
    elif match.status == "live" and seat is not None and seat not in match.out:
        if seat in match.unmoved and len(match.playing) <= 2 and not match.opened.billing:
            match.abort(now, "a player was sent away")
        else:
            match.forfeit(seat, "abandoned", now)
