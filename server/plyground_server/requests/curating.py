"""Requests that change the archive: importing, pruning and storing analyses."""

import hashlib
import logging
import math

import msgspec
import sqlalchemy as sa
from msgspec.structs import replace

from plyground.errors import Refused
from plyground.protocol import (
    Admitted,
    Annotate,
    Annotations,
    Import,
    Imported,
    Notes,
    Ok,
    Prune,
    Pruned,
)
from plyground.protocol.parts import Count
from plyground.records import GameRecord
from plyground_server.match import imports
from plyground_server.requests.credentials import require_operator
from plyground_server.requests.lobby import require_sight
from plyground_server.rooms import new_id
from plyground_server.server import Server
from plyground_server.storage import analyses, logs, pruning
from plyground_server.storage.imports import admit
from plyground_server.storage.logs import Change, Log
from plyground_server.storage.serials import next_serial
from plyground_server.switchboard import Session

log = logging.getLogger(__name__)

_MOST_BYTES = 64 << 20
_MOST_RECORDS = 5000
#: Matches to a transaction, so that live ones are never kept waiting long for the disk.
_BATCH = 100


async def import_(server: Server, session: Session, request: Import) -> Imported:
    require_operator(session, "import")
    data, session.upload = session.upload + request.data, b""
    if len(data) > _MOST_BYTES:
        raise Refused("bad_request", f"an import is limited to {_MOST_BYTES} bytes at a time")
    if request.more:
        session.upload = data
        return Imported([])
    stored: list[Admitted] = []
    # In turn, or a short import would overtake a long one, and the history would show it.
    async with server.locks.hold("importing"):
        prepared = await server.store.read(lambda _: _prepare(server, data))
        commits = [each for each in prepared if not isinstance(each, Admitted)]
        for start in range(0, len(commits), _BATCH):
            stored += await server.store.write(admit, commits[start : start + _BATCH])
    outcomes = iter(stored)
    return Imported([each if isinstance(each, Admitted) else next(outcomes) for each in prepared])


def _prepare(server: Server, data: bytes) -> list[tuple[Change, ...] | Admitted]:
    """Each record as changes to commit, or as the reason that it is skipped."""
    try:
        pairs = msgspec.json.decode(data, type=list[tuple[msgspec.Raw, Count]])
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refused("bad_request", f"data: {error}") from None
    if len(pairs) > _MOST_RECORDS:
        raise Refused("bad_request", f"an import is limited to {_MOST_RECORDS} records at a time")
    prepared: list[tuple[Change, ...] | Admitted] = []
    for raw, copy in pairs:
        try:
            prepared.append(_changes(server, msgspec.json.decode(raw, type=GameRecord), copy))
        except (ValueError, Refused, msgspec.DecodeError, RecursionError) as error:
            prepared.append(Admitted(None, reason=str(error)[:150]))
        except Exception:
            log.exception("an imported record does not replay")
            prepared.append(Admitted(None, reason="the game's plugin fails on it"))
    return prepared


def _changes(server: Server, record: GameRecord, copy: int) -> tuple[Change, ...]:
    game = server.catalogue.game(record.game, record.options)
    first, last = imports.entries(record, game, server.timebase.wall())
    stored = Log(next_serial(), new_id(), [first, replace(last, events=last.events[-1:])])
    match = stored.transcript()  # of the moves, storage needs only their number
    match.ply = len(record.moves)
    digest = hashlib.sha256(msgspec.json.encode(record, order="sorted")).hexdigest()[:32]
    return Change(match, first, f"import:{digest}:{copy}"), Change(match, last)


async def prune(server: Server, session: Session, request: Prune) -> Pruned:
    require_operator(session, "prune")
    if request.rated:
        raise Refused("bad_request", "rated matches cannot be pruned: the ratings rest on them")
    removed = await server.store.write(pruning.prune, request)
    for match in removed:
        server.reviewed.pop(match, None)
    server.board.relay.revised([])  # other nodes drop the matches that they keep replayed
    return Pruned(len(removed))


async def annotate(server: Server, session: Session, request: Annotate) -> Ok:
    match = await server.store.read(lambda db: logs.read(db, request.match).transcript())
    if not session.operator and match.seat_of(session.account.id) is None:
        raise Refused("forbidden", "only its players or the operator may store a match's analysis")
    if match.status != "over":
        raise Refused("forbidden", "a match is analysed once it is over")
    verdicts = request.analysis.verdicts
    plies = [verdict.ply for verdict in verdicts]
    if plies != sorted(set(plies)) or not all(1 <= ply <= match.ply for ply in plies):
        raise Refused("bad_request", f"verdicts go in order, for plies from 1 to {match.ply}")
    if not all(math.isfinite(each.score + each.best_score + each.loss) for each in verdicts):
        raise Refused("bad_request", "a verdict's numbers must be finite")
    await server.store.write(analyses.store, match.number, request.analysis)
    return Ok()


async def annotations(server: Server, session: Session, request: Annotations) -> Notes:
    def read(connection: sa.Connection) -> Notes:
        match = logs.read(connection, request.match).transcript()
        require_sight(session, match)
        return Notes(analyses.fetch(connection, match.number))

    return await server.store.read(read)
