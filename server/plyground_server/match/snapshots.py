"""What each viewer is told of a match. Nothing else turns a match into messages."""

from typing import Any, TypeVar

import msgspec

from plyground.chance import key_hash
from plyground.game import Game
from plyground.protocol import Forfeit, Listing, Played, RecordPage, State
from plyground_server.match.events import Forfeited, Moved
from plyground_server.match.match import Match
from plyground_server.match.transcript import Transcript

L = TypeVar("L", bound=Listing)

#: A record's page is cut at about this many bytes, well inside a frame.
_PAGE_BYTES = 400_000


#: All that a snapshot depends on, apart from the match: a seat, and whether to add scene and text.
Viewer = tuple[int | None, bool, bool]


def snapshot(match: Match, viewer: Viewer, now: float, *, finished: bool = False) -> State:
    """`finished` marks an earlier position of a match that is over, which has no secrets left."""
    return fill(bare_snapshot(match, None, now), match, viewer, finished)


def fill(bare: State, match: Match, viewer: Viewer, finished: bool = False) -> State:
    """A snapshot from a bare one, which all viewers can share."""
    game, (seat, scenes, text) = match.game, viewer
    state: State = bare.__copy__()  # type: ignore[attr-defined]
    state.seat = seat
    state.view = view = match.view(seat)
    if seat is not None and seat in match.turns:
        state.legal = tuple(match.legal(seat))
    if finished or match.status == "over":
        state.last = tuple([_whole(event) for _, event in match.last])
    else:
        state.last = tuple(
            [_told(game, match, before, event, seat) for before, event in match.last]
        )
    if match.rewrites:
        told = zip(match.last, state.last, strict=True)
        state.last = tuple([_written(game, before, played) for (before, _), played in told])
        if text and state.legal:
            state.written = tuple([game.write_move(match.state, move) for move in state.legal])
    if scenes:
        state.scene = game.scene(view, state.legal)
    if text:
        state.text = game.text(view, state.legal)
    return state


def bare_snapshot(match: Match, seat: int | None, now: float) -> State:
    """The part that asks nothing of the game, which is all there is once its plugin has failed."""
    opened, clock = match.opened, match.clock
    # By position, because matching this many keywords takes longer than playing a move.
    return State(
        match.id, opened.game, opened.options, match.seq, seat, match.names, match.movers,
        None, (), (), clock.read(now), match.offers, match.result, match.ply, clock.running(now),
        match.out, match.players, match.sides, opened.clock, opened.rated, opened.position,
        match.key_hash, match.rematch, opened.billing.tournament if opened.billing else None,
        opened.billing.fixture if opened.billing else None,
    )  # fmt: skip


def listing(match: Transcript, kind: type[L]) -> L:
    opened = match.opened
    return kind(
        match=match.id,
        game=opened.game,
        options=opened.options,
        status=match.status,
        creator=opened.creator.name if opened.creator else None,
        players=match.names,
        seats=match.players,
        invited=tuple([member.name if member else None for member in opened.invited]),
        clock=opened.clock,
        rated=opened.rated,
        private=opened.private,
        position=opened.position,
        away=match.unlisted,
    )


def record(match: Transcript, seat: int | None, after: int) -> RecordPage:
    """A page of moves. Without the rules, as in a bare `Transcript`, none of them is secret."""
    moves = _moves_as_known(match, seat)
    page, room = [], _PAGE_BYTES
    for played in moves[after:]:
        page.append(played)
        room -= len(msgspec.msgpack.encode(played))
        if room < 0:
            break
    forfeits, ply = [], 0
    for _, event in match.line:
        if isinstance(event, Forfeited):
            forfeits.append(Forfeit(event.seat, ply, event.reason, event.ms))
        else:
            ply += 1
    opened = match.opened
    return RecordPage(
        match=match.id,
        game=opened.game,
        version=opened.version,
        options=opened.options,
        position=opened.position,
        started=match.started,
        players=match.names,
        seats=match.players,
        clock=opened.clock,
        rated=opened.rated,
        moves=page,
        forfeits=forfeits,
        next=after + len(page) if after + len(page) < len(moves) else None,
        result=match.result,
        key_hash=opened.key and key_hash(opened.key),
        key=opened.key if match.status == "over" else None,
        ended=match.ended,
        private=opened.private,
        clocks=match.clock.left if match.status == "over" else None,
        imported=opened.origin is not None,
        origin=opened.origin,
    )


def _moves_as_known(match: Transcript, seat: int | None) -> list[Played]:
    over = match.status == "over"
    if not isinstance(match, Match) or (over and not match.rewrites):
        return [_whole(event) for _, event in match.line if isinstance(event, Moved)]
    moves, state = [], match.start
    for _, event in match.line:
        if isinstance(event, Moved):
            played = _whole(event) if over else _told(match.game, match, state, event, seat)
            moves.append(_written(match.game, state, played) if match.rewrites else played)
        state = match.after(state, event)
    return moves


def _written(game: Game[Any], before: Any, played: Played) -> Played:
    if played.move is None or (written := game.write_move(before, played.move)) == played.move:
        return played
    return msgspec.structs.replace(played, written=written)


def _whole(event: Moved) -> Played:
    return Played(event.seat, event.move, event.ms, event.thought)


def _told(game: Game[Any], match: Match, before: Any, event: Moved, seat: int | None) -> Played:
    shared = seat == event.seat or not (game.secret or match.opened.rated)
    told = game.announce(before, event.seat, event.move, seat)
    return Played(event.seat, told, event.ms, event.thought if shared else None)
