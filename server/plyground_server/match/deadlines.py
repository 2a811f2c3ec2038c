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
#: While time stands still, readings of it differ by less than this.
_INSTANT = 0.001


def attend(
    match: Match, now: float, online: Callable[[int], bool], sleeper: int | None = None
) -> None:
    """Note who is here. Those who are not have been gone since they were first missed."""
    was_deserted = match.gone and _deserted(match)
    match.gone = {each: match.gone.get(each, now) for each in match.members() if not online(each)}
    match.asleep = frozenset(each for each in match.gone if each == sleeper or each in match.asleep)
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


def excuse(match: Match, now: float, settings: Settings) -> None:
    """As time goes on after an outage, do the same for those who were cut off during it."""
    cut_off = [seat for seat, since in _absent(match).items() if since > now - _INSTANT]
    if match.status == "live" and cut_off:
        match.held = {**match.held, **dict.fromkeys(cut_off, now + settings.grace)}
        match.clock = match.clock.without(match.held)
        match.run_clocks(now)


def next_deadline(match: Match, settings: Settings) -> Deadline:
    if match.status == "over":
        return NEVER
    found = _absences(match, settings) if match.gone else []
    for seat in match.movers:
        since, flag = match.clock.since[seat], match.clock.flag(seat)
        if flag is not None:
            found.append(Deadline(flag, "timeout", seat))
        if since is not None and seat in match.unmoved and _must_show_up(match, seat):
            casual = flag is None and not match.opened.rated
            wait = settings.casual_first_move if casual else settings.first_move
            found.append(Deadline(since + wait, "first move", seat))
    return min(found) if found else NEVER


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
        match.forfeit(seat, "abandoned", now)
    else:
        match.forfeit(seat, kind, now)


def _must_show_up(match: Match, seat: int) -> bool:
    """Whether a first move is due early. A tournament's bot has only its clock to mind."""
    player = match.players[seat]
    return not (match.game.race or (match.opened.billing and player and player.bot))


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
    if match.status == "live":
        missed = {seat: _missed_since(match, seat, since) for seat, since in absent.items()}
        return [Deadline(when + settings.grace, "abandoned", seat) for seat, when in missed.items()]
    found = {seat: Deadline(at + settings.grace, "unseated", seat) for seat, at in absent.items()}
    if (since := _creator_gone(match)) is not None:
        if (host := _host_with_a_link(match)) is None:
            return [Deadline(since + settings.grace, "closed")]
        found[host] = (
            Deadline(since + max(settings.table_wait, settings.grace), "closed")
            if match.unlisted
            else Deadline(since + settings.grace, "unlisted")
        )
    return list(found.values())


def _missed_since(match: Match, seat: int, gone: float) -> float:
    """A phone falls asleep while the other side thinks, and that keeps nobody waiting."""
    occupant, turn = match.occupants[seat], match.clock.since[seat]
    if not (occupant and occupant.account in match.asleep) or seat in match.held:
        return gone
    return math.inf if turn is None else max(gone, turn)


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
