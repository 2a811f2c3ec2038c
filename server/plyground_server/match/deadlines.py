"""What happens to a match when nobody acts: flags, first moves and absent players."""

import math
from collections.abc import Callable

from msgspec import Struct

from plyground_server.match.events import Left
from plyground_server.match.match import Match
from plyground_server.settings import Settings


class Deadline(Struct, frozen=True, order=True):
    when: float
    kind: str
    seat: int = -1


NEVER = Deadline(math.inf, "never")


def attend(match: Match, now: float, online: Callable[[int], bool]) -> None:
    """Note who is here. Those who are not have been gone since they were first missed."""
    was_deserted = match.gone and _deserted(match)
    match.gone = {each: match.gone.get(each, now) for each in match.members() if not online(each)}
    if match.unlisted:
        match.unlisted = match.status == "open" and _creator_gone(match) is not None
    if was_deserted and not _deserted(match):
        match.gone = dict.fromkeys(match.gone, now)  # only now is anyone kept waiting
    if match.held:
        match.held = {seat: match.held[seat] for seat in _absent(match) if seat in match.held}
        match.run_clocks(now)


def hold(match: Match, now: float, settings: Settings) -> None:
    """As play begins or resumes, keep the absent players' clocks still for a grace period."""
    match.held = dict.fromkeys(_absent(match), now + settings.grace) if match.gone else {}


def next_deadline(match: Match, settings: Settings) -> Deadline:
    if match.status == "over":
        return NEVER
    found = _absences(match, settings) if match.gone else []
    for seat in match.movers:
        since, flag = match.clock.since[seat], match.clock.flag(seat)
        if flag is not None:
            found.append(Deadline(flag, "timeout", seat))
        if since is not None and seat in match.unmoved and not match.game.race:
            casual = flag is None and not match.opened.rated
            wait = settings.casual_first_move if casual else settings.first_move
            found.append(Deadline(since + wait, "first move", seat))
    return min(found, default=NEVER)


def expire(match: Match, now: float, settings: Settings) -> None:
    """Act on the earliest deadline, if it has passed."""
    deadline = next_deadline(match, settings)
    kind, seat = deadline.kind, deadline.seat
    if deadline.when > now:
        return
    if kind == "closed":
        match.abort(now, "the table's creator has gone")
    elif kind == "unlisted":
        match.unlisted = True
    elif kind == "unseated":
        match.emit(Left(seat))
    elif kind == "deserted":
        match.abort(now, "every player has gone")
    elif kind == "timeout" and match.game.race:
        match.end(match.game.scores(match.state), "timeout", now)
    elif _is_no_show(match, seat):
        match.abort(now, f"{match.names[seat]} never made a first move")
    elif kind == "first move":
        match.forfeit(seat, "timeout" if _is_stuck(match, seat) else "abandoned", now)
    else:
        match.forfeit(seat, kind, now)


def _is_stuck(match: Match, seat: int) -> bool:
    """A tournament's standings tell a bot that hangs from one that is not there."""
    player = match.players[seat]
    return bool(match.opened.billing and player and player.bot and seat not in _absent(match))


def _is_no_show(match: Match, seat: int) -> bool:
    """Where a larger table can do without the seat, the others' game is not called off."""
    if seat not in match.unmoved or match.game.race or match.opened.billing:
        return False
    if match.staked and seat not in match.held:  # it has been here, and has seen the deal
        return False
    return len(match.playing) <= 2 or match.game.forfeit(match.state, seat) is None


def _absences(match: Match, settings: Settings) -> list[Deadline]:
    absent = _absent(match)
    if _deserted(match):
        return [Deadline(max(absent.values()) + settings.deserted, "deserted")]
    kind = "unseated" if match.status == "open" else "abandoned"
    found = {seat: Deadline(since + settings.grace, kind, seat) for seat, since in absent.items()}
    if match.status == "open" and (since := _creator_gone(match)) is not None:
        if (host := _host_with_a_link(match)) is None:
            return [Deadline(since + settings.grace, "closed")]
        found[host] = (
            Deadline(since + max(settings.table_wait, settings.grace), "closed")
            if match.unlisted
            else Deadline(since + settings.grace, "unlisted")
        )
    return list(found.values())


def _creator_gone(match: Match) -> float | None:
    creator = match.opened.creator
    return match.gone.get(creator.account) if creator else None


def _host_with_a_link(match: Match) -> int | None:
    """The creator's seat, if they may have left to send the link: a phone then hangs up."""
    creator = match.opened.creator
    seat = match.seat_of(creator.account) if creator else None
    player = None if seat is None else match.players[seat]
    seats = zip(match.occupants, match.opened.invited, strict=True)
    has_room = any(not (sitter or invitee) for sitter, invitee in seats)
    return seat if player and not player.bot and has_room else None


def _absent(match: Match) -> dict[int, float]:
    return {
        seat: match.gone[occupant.account]
        for seat, occupant in enumerate(match.occupants)
        if occupant and occupant.account in match.gone and seat not in match.out
    }


def _deserted(match: Match) -> bool:
    return match.status == "live" and len(_absent(match)) == len(match.playing)
