"""Commands that end or alter a match without a move: resigning, aborting and offers."""

from collections.abc import Callable, Container

from plyground.errors import Refused
from plyground.protocol import Offer
from plyground_server.match import seating
from plyground_server.match.events import Declined, Moved, Offered, Rematched, TookBack
from plyground_server.match.match import Match


def require_current(match: Match, seq: int | None) -> None:
    """Refuse a gesture that was made before its sender saw the present position."""
    if seq is None or match.status != "live":
        return
    changed = max([at for at, _ in match.line[-1:]] + list(match.turns.values()), default=0)
    if not changed <= seq <= match.seq:
        raise Refused("stale", f"the position has changed since seq {seq}; it is now {match.seq}")


def resign(match: Match, now: float, account: int, fault: str | None = None) -> None:
    seat = match.require_seat(account)
    match.require_play(seat)
    match.forfeit(seat, "resign", now, fault)


def abort(match: Match, now: float, account: int) -> None:
    if match.status == "open":
        seating.leave(match, now, account)
        return
    seat = match.require_seat(account)
    match.require_play(seat)
    if match.opened.billing:
        raise Refused("forbidden", "a tournament game cannot be aborted; resign or offer a draw")
    # Nobody has to move in a race, so there it is the first claim that commits everyone.
    needed = len(match.occupants) if match.game.race else 1
    if len(match.unmoved - set(match.out)) < needed or match.staked:
        raise Refused("forbidden", "it is too late to abort; resign or offer a draw")
    match.abort(now, f"{match.names[seat]} called it off")


def draw(match: Match, now: float, account: int) -> None:
    seat = match.require_seat(account)
    match.require_play(seat)
    if len(match.occupants) == 1:
        raise Refused("forbidden", "a solo game cannot be drawn")
    if _agreed(match, "draw", seat, match.playing):
        scores = [0.0 if each in match.out else 0.5 for each in range(len(match.occupants))]
        match.end(scores, "agreement", now)


def takeback(match: Match, now: float, account: int) -> None:
    """Once all agree, go back to just before the last move of the seat that asked."""
    seat = match.require_seat(account)
    match.require_play(seat)
    if match.opened.rated or match.opened.billing:
        raise Refused("forbidden", "there are no takebacks in a rated match or a tournament")
    if match.game.secret or match.game.chance or match.game.race:
        raise Refused("forbidden", "there are no takebacks in a race, or with secrets or chance")
    asker = match.offers.get("takeback", (seat,))[0]
    since_forfeit = []
    for _, event in reversed(match.line):
        if not isinstance(event, Moved):
            break
        since_forfeit.append(event.seat)
    if asker not in since_forfeit:
        raise Refused("forbidden", "you have no move to take back")
    if _agreed(match, "takeback", seat, match.playing):
        match.emit(TookBack(match.ply - since_forfeit.index(asker) - 1))


def rematch(
    match: Match,
    account: int,
    willing: Container[int],
    online: Callable[[int], bool],
    arrange: Callable[[], Match],
) -> None:
    """`willing` are accounts that never need asking; `arrange` makes the next match."""
    seat = match.require_seat(account)
    if match.status != "over" or match.started is None:
        raise Refused("forbidden", "a rematch needs a match that has been played to its end")
    if match.opened.billing:
        raise Refused("forbidden", "a tournament game has no rematch")
    offerers = filter(None, (match.occupants[each] for each in match.offers.get("rematch", ())))
    if not all(online(offerer.account) for offerer in offerers):
        match.emit(Declined("rematch"))  # the offer has gone with its maker
    asked = [s for s, each in enumerate(match.occupants) if each and each.account not in willing]
    if match.rematch is None and _agreed(match, "rematch", seat, asked):
        match.sequel = arrange()
        match.emit(Rematched(match.sequel.id))


def decline(match: Match, now: float, account: int, offer: Offer | None) -> None:
    if match.status == "open":
        seating.decline(match, now, account)
        return
    seat = match.require_seat(account)
    if match.status == "live":
        match.require_play(seat)
    kinds: tuple[Offer, ...] = (offer,) if offer else ("draw", "takeback", "rematch")
    standing = [kind for kind in kinds if kind in match.offers]
    if not standing:
        raise Refused("not_found", "there is no such offer to decline")
    for kind in standing:
        match.emit(Declined(kind))


def _agreed(match: Match, offer: Offer, seat: int, needed: list[int]) -> bool:
    """Add a seat to an offer, and tell whether everyone is now behind it."""
    if seat not in match.offers.get(offer, ()):
        match.emit(Offered(offer, seat))
    return set(needed) <= set(match.offers[offer])
