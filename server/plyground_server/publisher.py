"""Tells everyone concerned about a change to a match, once it is committed."""

import logging
from collections.abc import Iterable
from itertools import chain

from plyground.protocol import Invite, Table
from plyground.wire import pack
from plyground_server.match.match import Match
from plyground_server.match.snapshots import Viewer, bare_snapshot, fill, listing
from plyground_server.match.transcript import Status, Transcript
from plyground_server.switchboard import Session, Switchboard

log = logging.getLogger(__name__)


def audience(board: Switchboard, match: Match) -> list[tuple[Session, int | None]]:
    """Every connection that follows a match, with its seat."""
    found: list[tuple[Session, int | None]] = [
        (session, seat)
        for seat, occupant in enumerate(match.occupants)
        if occupant
        for session in board.of(occupant.account)
    ]
    for session in board.watchers(match.id):
        if match.seat_of(session.account.id) is None:
            found.append((session, None))
    return found


def send_states(match: Match, receivers: Iterable[tuple[Session, int | None]], now: float) -> bool:
    """Tell whether the game managed to describe itself to all of them."""
    packed: dict[Viewer, bytes] = {}
    bare, sound = bare_snapshot(match, None, now), True
    for session, seat in receivers:
        key = seat, session.scenes, session.text
        if key not in packed:
            try:
                packed[key] = pack(fill(bare, match, key))
            except Exception:
                log.exception("the game %s cannot show match %s", match.opened.game, match.id)
                packed[key], sound = pack(bare_snapshot(match, seat, now)), False
        session.link.send(packed[key])
    return sound


def send_listing(board: Switchboard, match: Transcript, was: Status | None) -> None:
    """Tell this node's clients of a change of seats or status. `was` is None if it is new."""
    told: list[Iterable[Session]] = [] if match.opened.private else [board.lobby]
    waiting = was == "open" and match.started is None  # otherwise a reply or a state says it
    if waiting or match.opened.private:
        members = board.here(match.members())
        told.append([session for session in members if waiting or session in board.lobby])
    if any(told):
        board.tell(chain.from_iterable(told), listing(match, Table))
    if was is None and match.status == "open":
        invitees = [member.account for member in match.opened.invited if member]
        send_invitation(board, match, board.here(invitees))


def send_invitation(board: Switchboard, match: Transcript, sessions: Iterable[Session]) -> None:
    if match.status == "open":
        invited = [each for each in sessions if match.invitation_for(each.account.id) is not None]
        if invited:
            board.tell(invited, listing(match, Invite))
