"""The index that makes every search of the history quick, however its filters are combined.

A finished match is posted under several subjects: everyone, each player, and each pair of players.
A posting also has a kind, which sums up all that can be filtered on, and the result's serial, which
is its time. A subject has few kinds, so a search lists them, keeps those that fit, and takes the
newest postings of each. It never reads a match that it will not show.
"""

import hashlib
from collections.abc import Iterator, Sequence
from itertools import combinations, groupby
from typing import Any, NamedTuple

import sqlalchemy as sa
from msgspec.structs import replace

from plyground._common.phrases import UNSCORED
from plyground.protocol import Result, Search
from plyground.tokens import fold
from plyground_server.accounts import Account
from plyground_server.storage import schema
from plyground_server.storage.names import filed_as

_postings, _players = schema.postings.c, schema.players.c
#: In characters. PostgreSQL cannot index a key of over 2,700 bytes.
_LONGEST_SUBJECT = 500

_KINDS = sa.text("""
    WITH RECURSIVE found (kind) AS (
        SELECT min(kind) FROM postings WHERE subject = :subject
        UNION ALL
        SELECT (SELECT min(kind) FROM postings WHERE subject = :subject AND kind > found.kind)
        FROM found WHERE found.kind IS NOT NULL
    )
    SELECT kind FROM found WHERE kind IS NOT NULL
""")


class Kind(NamedTuple):
    """A kind as stored is these three, joined by spaces, with the game last."""

    #: Three outcomes (the first seat's, the subject's, its partner's) and three flags, such as
    #: `wlwr--`. An outcome is `w`, `d`, `l` or `-`; the flags are rated, imported and private.
    marks: str
    ending: str
    game: str

    @classmethod
    def read(cls, stored: str) -> "Kind":
        return cls(*stored.split(" ", 2))

    def outcome(self, asked: Search[Any]) -> str:
        """For the player that was asked about, or else for the first seat."""
        if asked.player is None:
            return self.marks[0]
        is_second = asked.opponent is not None and fold(asked.player) > fold(asked.opponent)
        return self.marks[1 + is_second]

    def fits(self, asked: Search[Any]) -> bool:
        return (
            asked.game in (None, self.game)
            and asked.ending in (None, self.ending)
            and asked.rated in (None, self.marks[3] == "r")
            and asked.imported in (None, self.marks[4] == "i")
            and (asked.result is None or asked.result[0] == self.outcome(asked))
        )


def outcomes(result: Result) -> str:
    """A letter for each seat. To share first place is a draw."""
    scores = result.scores
    if result.reason in UNSCORED:
        return "-" * len(scores)
    if len(scores) == 1:
        return "-" if result.won is None else "w" if result.won else "l"
    best = max(scores)
    top = "w" if scores.count(best) == 1 else "d"
    return "".join([top if score == best else "l" for score in scores])


def rows_for(
    serial: int, game: str, folded: Sequence[str], result: Result, flags: tuple[bool, bool, bool]
) -> Iterator[tuple[str, str, int]]:
    """The postings of one match. `flags` are whether it was rated, imported and private."""
    rated, imported, private = flags
    letters = outcomes(result)
    rest = f"{'-r'[rated]}{'-i'[imported]}{'-p'[private]} {result.reason} {game}"
    seats = sorted(zip(folded, letters, strict=True))
    subjects = {"": "--"}  # a file may give two seats the same name, hence the dict
    for name, letter in seats:
        subjects[_subject(name)] = f"{letter}-"
    for (name, letter), (partner, theirs) in combinations(seats, 2):
        subjects[_subject(name, partner)] = letter + theirs
    return ((subject, f"{letters[0]}{own}{rest}", serial) for subject, own in subjects.items())


def stored(connection: sa.Connection, serials: Sequence[int]) -> list[tuple[str, str, int]]:
    """The postings of some results as their lines in the history stand. No index leads to them."""
    results = schema.results.c
    found = connection.execute(
        sa.select(schema.results, _players.folded, _players.score)
        .where(results.serial.in_(serials), _players.result == results.serial)
        .order_by(results.serial, _players.seat)
    )
    posted: list[tuple[str, str, int]] = []
    for serial, group in groupby(found, key=lambda row: row.serial):
        seats = list(group)
        row, folded = seats[0], [seat.folded for seat in seats]
        result = Result(tuple(seat.score for seat in seats), row.reason, row.detail)
        posted += rows_for(serial, row.game, folded, result, (row.rated, row.imported, row.private))
    return posted


def delete(connection: sa.Connection, serials: Sequence[int]) -> None:
    """Call it before the results' lines change."""
    if posted := stored(connection, serials):
        exactly = sa.and_(*(column == sa.bindparam(f"b_{column.name}") for column in _postings))
        values = [{"b_subject": s, "b_kind": k, "b_result": r} for s, k, r in posted]
        connection.execute(sa.delete(schema.postings).where(exactly), values)


def kinds(connection: sa.Connection, *names: str) -> dict[str, Kind]:
    """Those of everyone's matches, or of the matches filed under a name or two, by their text."""
    found = connection.scalars(_KINDS, {"subject": _subject(*sorted(map(fold, names)))})
    return {text: Kind.read(text) for text in found}


def _subject(*folded: str) -> str:
    """Folding can make a name 18 times as long, so one from a file may have to be hashed."""
    # A tab in a name would make it a pair's subject. No folded name has a capital.
    text = "".join(["\t" + name.replace("\t", "T") for name in folded])
    return text if len(text) <= _LONGEST_SUBJECT else hashlib.sha256(text.encode()).hexdigest()


class Part(NamedTuple):
    """Some postings, with the search in whose terms their kinds are to be read."""

    kinds: list[str]
    #: All else that they must meet.
    rest: sa.ColumnElement[bool]
    asked: Search[Any]

    @property
    def condition(self) -> sa.ColumnElement[bool]:
        return self.rest & _postings.kind.in_(self.kinds)


def parts(connection: sa.Connection, asked: Search[Any], asker: Account | None) -> list[Part]:
    """Conditions that between them pick each match once.

    Private matches are picked only for their players, and for the operator (`asker` None).
    """
    player = asked.player and filed_as(connection, asked.player)
    opponent = asked.opponent and filed_as(connection, asked.opponent)
    asked = replace(asked, player=player, opponent=opponent)
    names = [name for name in (player, opponent) if name is not None]
    if asker is None:
        return [_having(connection, names, asked, None)]
    public = _having(connection, names, asked, False)
    seated = sa.exists().where(_players.result == _postings.result)
    checks = [seated.where(_players.account == asker.id)]
    if (own := filed_as(connection, asker.name)) not in names:
        # Look among the asker's own matches: the player may have thousands that are not.
        checks += [seated.where(_players.folded == fold(name)) for name in names[1:]]
        names, asked = [*names[:1], own], replace(asked, opponent=own)
    private = _having(connection, names, asked, True)
    return [public, private._replace(rest=sa.and_(private.rest, *checks))]


def _having(
    connection: sa.Connection, names: list[str], asked: Search[Any], private: bool | None
) -> Part:
    wanted = [
        text
        for text, kind in kinds(connection, *names).items()
        if kind.fits(asked) and private in (None, kind.marks[5] == "p")
    ]
    condition = _postings.subject == _subject(*sorted(map(fold, names)))
    if asked.since is not None:
        condition &= _postings.result >= round(asked.since * 1e6)
    if asked.until is not None:
        condition &= _postings.result < round(asked.until * 1e6)
    return Part(wanted, condition, asked)


def newest(
    connection: sa.Connection,
    asked: Search[Any],
    asker: Account | None,
    limit: int,
    before: int | None = None,
) -> list[int]:
    """The serials of the newest results that fit."""
    found: list[int] = []
    for part in parts(connection, asked, asker):
        query = sa.select(_postings.result).order_by(_postings.result.desc()).limit(limit)
        if before is not None:
            query = query.where(_postings.result < before)
        if connection.dialect.name == "sqlite":
            found += connection.scalars(query.where(part.condition))
        elif part.kinds:
            # SQLite leaves each kind once it has enough. PostgreSQL has to be told to.
            listed = sa.func.unnest(sa.literal(part.kinds, sa.ARRAY(sa.Text)))
            wanted = listed.table_valued("kind").render_derived()
            each = query.where(part.rest, _postings.kind == wanted.c.kind).lateral()
            every = sa.select(each.c.result).select_from(wanted).join(each, sa.true())
            found += connection.scalars(every.order_by(each.c.result.desc()).limit(limit))
    return sorted(found, reverse=True)[:limit]
