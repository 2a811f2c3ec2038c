"""Sends records to the server, in batches that it stores while the next is being read."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from typing import NamedTuple

import msgspec

from plyground import Connection
from plyground.protocol import Admitted, Import, Imported
from plyground.records import GameRecord, Skipped

_BATCH_RECORDS = 200
#: Well within a frame.
_PIECE_BYTES = 2**19

_Batch = list[bytes | Skipped]


class _Sent(NamedTuple):
    batch: _Batch
    replies: list[Future[Imported]]


def upload(connection: Connection, records: Iterable[GameRecord | Skipped]) -> Iterator[Admitted]:
    """What became of each record of one file, in order."""
    sent = _Sent([], [])
    for batch in _batches(records):
        # The server works on one batch while the next is read.
        outcomes = list(_outcomes(sent))
        sent = _send(connection, batch)
        yield from outcomes
    yield from _outcomes(sent)


def _batches(records: Iterable[GameRecord | Skipped]) -> Iterator[_Batch]:
    """A file may hold the same game twice, so each is paired with its number of earlier twins."""
    seen: Counter[bytes] = Counter()
    batch: _Batch = []
    size = 0
    for record in records:
        data = b"" if isinstance(record, Skipped) else msgspec.json.encode(record)
        if batch and (len(batch) == _BATCH_RECORDS or size + len(data) > _PIECE_BYTES):
            yield batch
            batch, size = [], 0
        if isinstance(record, Skipped):
            batch.append(record)
        else:
            digest = hashlib.blake2b(data, digest_size=16).digest()
            batch.append(b"[%b,%d]" % (data, seen[digest]))
            seen[digest] += 1
            size += len(data)
    if batch:
        yield batch


def _send(connection: Connection, batch: _Batch) -> _Sent:
    data = b"[%b]" % b",".join(pair for pair in batch if isinstance(pair, bytes))
    pieces = (
        Import(data[at : at + _PIECE_BYTES], more=at + _PIECE_BYTES < len(data))
        for at in range(0, len(data), _PIECE_BYTES)
    )
    return _Sent(batch, [connection.send(piece) for piece in pieces])


def _outcomes(sent: _Sent) -> Iterator[Admitted]:
    answers = (answer for reply in sent.replies for answer in reply.result().records)
    for entry in sent.batch:
        yield Admitted(None, reason=entry.reason) if isinstance(entry, Skipped) else next(answers)
