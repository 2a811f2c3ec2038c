"""The index that makes every search of the history quick, however its filters are combined.

A finished match is posted under several subjects: everyone, each player, and each pair of players.
A posting also has a kind, which sums up all that can be filtered on, and the result's serial, which
is its time. A subject has few kinds, so a search lists them, keeps those that fit, and takes the
newest postings of each. It never reads a match that it will not show.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any, NamedTuple

import sqlalchemy as sa

from plyground.protocol import Result, Search
from plyground.tokens import fold
from plyground_server.accounts import Account
from plyground_server.storage import schema

_postings, _players = schema.postings.c, schema.players.c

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
    if result.reason in ("aborted", "unfinished"):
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
        subjects[f"\t{name}"] = f"{letter}-"
    for (name, letter), (partner, theirs) in combinations(seats, 2):
        subjects[f"\t{name}\t{partner}"] = letter + theirs
    return ((subject, f"{letters[0]}{own}{rest}", serial) for subject, own in subjects.items())


def _subject(*names: str | None) -> str:
    return "".join(f"\t{name}" for name in sorted(fold(n) for n in names if n is not None))


def conditions(
    connection: sa.Connection, asked: Search[Any], asker: Account | None
) -> list[sa.ColumnElement[bool]]:
    """Conditions on `postings` that between them pick each match once.

    Private matches are picked only for their players, and for the operator (`asker` None).
    """

    def having(subject: str, private: bool | None) -> sa.ColumnElement[bool]:
        kinds = (
            (text, Kind.read(text)) for text in connection.scalars(_KINDS, {"subject": subject})
        )
        wanted = [
            text
            for text, kind in kinds
            if kind.fits(asked) and private in (None, kind.marks[5] == "p")
        ]
        return sa.and_(_postings.subject == subject, _postings.kind.in_(wanted), *period)

    period = []
    if asked.since is not None:
        period.append(_postings.result >= round(asked.since * 1e6))
    if asked.until is not None:
        period.append(_postings.result < round(asked.until * 1e6))
    subject = _subject(asked.player, asked.opponent)
    if asker is None:
        return [having(subject, None)]
    played = sa.exists().where(_players.result == _postings.result, _players.account == asker.id)
    return [having(subject, False), having(subject or _subject(asker.name), True) & played]


def newest(
    connection: sa.Connection,
    asked: Search[Any],
    asker: Account | None,
    limit: int,
    before: int | None = None,
) -> list[int]:
    """The serials of the newest results that fit."""
    found: list[int] = []
    for condition in conditions(connection, asked, asker):
        query = sa.select(_postings.result).where(condition)
        if before is not None:
            query = query.where(_postings.result < before)
        found += connection.scalars(query.order_by(_postings.result.desc()).limit(limit))
    return sorted(found, reverse=True)[:limit]
