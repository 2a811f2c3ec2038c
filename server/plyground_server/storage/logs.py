"""Appends to match logs, and reads them back."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

import msgspec
import sqlalchemy as sa
from msgspec.structs import replace

from plyground.errors import Refused, brief
from plyground.protocol import RatingChange
from plyground_server.match.events import Ended, Entry, Event, Opened, Sat
from plyground_server.match.transcript import Transcript
from plyground_server.ratings import Skill
from plyground_server.storage import fixtures, names, results, rows, schema

M = TypeVar("M", bound=Transcript)

_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(tuple[Event, ...]).decode


class Change(msgspec.Struct, frozen=True):
    """An entry for a log, with the match as it stands after it."""

    match: Transcript
    entry: Entry
    #: With a match's first entry: what makes the request for it safe to repeat.
    claim: str | None = None


class Log(NamedTuple):
    number: int
    id: str
    entries: list[Entry]
    ratings: tuple[RatingChange, ...] | None = None
    #: By account, the names that have changed.
    renamed: Mapping[int, str] | None = None

    @property
    def opened(self) -> Opened:
        first = self.entries[0].events[0]
        assert isinstance(first, Opened)
        return first

    def transcript(self) -> Transcript:
        return self.replay(Transcript(number=self.number, id=self.id, opened=self.opened))

    def replay(self, blank: M) -> M:
        match = blank.replay(self.entries)
        if self.renamed:
            match.rename(self.renamed)
        if match.result:
            match.result = replace(match.result, ratings=self.ratings)
        return match


#: For a commit that ended a rated match, each seat's skill before and after.
Rated = list[tuple[Skill, Skill]] | None


def append(connection: sa.Connection, commits: Sequence[tuple[Change, ...]]) -> list[Rated]:
    """Write entries and all that derives from them. A commit's ratings are its first match's."""
    entries: list[tuple[Any, ...]] = []
    opened: list[Change] = []
    ended: list[tuple[Transcript, float]] = []
    for commit in commits:
        for change in commit:
            match, entry = change.match, change.entry
            entries.append((match.number, entry.seq, entry.at, _encode(entry.events).decode()))
            if entry.seq == 1:
                opened.append(change)
            if isinstance(entry.events[-1], Ended):
                ended.append((match, entry.at))
    rows.insert(connection, schema.events, entries)
    rows.insert(connection, schema.matches, [(c.match.number, c.match.id, c.claim) for c in opened])
    owner = connection.info.get("node") if opened else None
    rows.insert(connection, schema.unfinished, [(change.match.number, owner) for change in opened])
    rows.where_in(connection, "DELETE FROM unfinished", "match", [m.number for m, _ in ended])
    fixtures.record(connection, [change.match for change in opened], [match for match, _ in ended])
    rated = results.record(connection, [pair for pair in ended if pair[0].started is not None])
    return [rated.get(commit[0].match.number) for commit in commits]


def read(connection: sa.Connection, match: str) -> Log:
    logs = _read(connection, schema.matches.c.id == match)
    if not logs:
        raise Refused("not_found", f"there is no match {brief(match)}")
    return logs[0]._replace(ratings=results.rating_changes(connection, logs[0].number))


def read_unfinished(connection: sa.Connection) -> list[Log]:
    return _read(connection, schema.matches.c.number.in_(sa.select(schema.unfinished.c.match)))


def read_numbered(connection: sa.Connection, numbers: Sequence[int]) -> list[Log]:
    return _read(connection, schema.matches.c.number.in_(numbers))


def claimed(connection: sa.Connection, claim: str) -> str | None:
    matches = schema.matches.c
    found: str | None = connection.scalar(sa.select(matches.id).where(matches.claim == claim))
    return found


def _read(connection: sa.Connection, which: sa.ColumnElement[bool]) -> list[Log]:
    matches, events = schema.matches.c, schema.events.c
    found = connection.execute(
        sa.select(matches.number, matches.id, events.seq, events.at, events.data)
        .where(which, events.match == matches.number)
        .order_by(matches.number, events.seq)
    ).all()
    logs = [
        Log(number, name, [Entry(seq, at, _decode(data)) for _, _, seq, at, data in group])
        for (number, name), group in groupby(found, key=itemgetter(0, 1))
    ]
    renamed = names.changed(connection, {account for log in logs for account in _accounts(log)})
    return [log._replace(renamed=renamed) for log in logs] if renamed else logs


def _accounts(log: Log) -> list[int]:
    seated = (e.occupant for entry in log.entries for e in entry.events if isinstance(e, Sat))
    return [part.account for part in (*seated, *log.opened.invited, log.opened.creator) if part]
