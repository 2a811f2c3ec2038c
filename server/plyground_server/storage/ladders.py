"""Reads ratings, their history, and the score tables of solo games."""

import json
from typing import Any, NamedTuple

import sqlalchemy as sa

from plyground.protocol import HighScore, Ledger, LedgerEntry, LedgerPage, Standing, Tally
from plyground_server.accounts import FOREVER
from plyground_server.catalogue import canonical
from plyground_server.ratings import PROVISIONAL
from plyground_server.storage import names, postings, schema

_LONGEST = 2000

_accounts, _ratings, _ledger = schema.accounts.c, schema.ratings.c, schema.ledger.c
_matches, _results, _players = schema.matches.c, schema.results.c, schema.players.c
#: Those who are removed, or banned with no end, are left out.
_RANKED = sa.func.coalesce(_accounts.banned, 0) < FOREVER


def standings(connection: sa.Connection, game: str, limit: int) -> list[Standing]:
    found = connection.execute(
        sa.select(_accounts.name, _ratings.rating, _ratings.deviation, _ratings.games, _ratings.bot)
        .where(_ratings.game == game, _ratings.account == _accounts.id, _RANKED)
        .order_by(_ratings.rating.desc(), _accounts.folded)
        .limit(min(limit, _LONGEST))
    )
    return [
        Standing(name, rating, deviation, games, deviation > PROVISIONAL, bot)
        for name, rating, deviation, games, bot in found
    ]


class Course(NamedTuple):
    """What the runs in one score table have in common."""

    game: str
    #: Of the rules. With none, the newest that has been played.
    version: int | None
    options: dict[str, Any]
    #: These stand in for options that the game has gained since a run.
    defaults: dict[str, Any]


def high_scores(connection: sa.Connection, course: Course, limit: int) -> list[HighScore]:
    """Each named player's best: the highest score, and of equal scores the quickest."""
    (of_game,) = postings.parts(connection, Tally(game=course.game, imported=False), None)
    ranked = of_game.condition & (_results.serial == schema.postings.c.result) & _results.ranked
    played = connection.execute(
        sa.select(_results.version, _results.options).where(ranked).distinct()
    )
    kinds, wanted = played.all(), canonical(course.options)
    newest = max((version for version, _ in kinds), default=0)
    alike = [text for _, text in kinds if canonical(course.defaults | json.loads(text)) == wanted]
    seconds = _results.ended - _results.started
    place = sa.func.row_number().over(
        partition_by=_players.account, order_by=(_players.score.desc(), seconds, _results.match)
    )
    runs = (
        sa.select(
            *(_accounts.name, _players.score, _players.bot, _results.match),
            *(seconds.label("seconds"), place.label("place")),
        )
        .where(ranked, _results.options.in_(alike))
        .where(_results.version == (newest if course.version is None else course.version))
        .where(_players.result == _results.serial, ~_players.guest)
        .where(_accounts.id == _players.account, _RANKED)
        .subquery()
        .c
    )
    found = connection.execute(
        sa.select(runs.name, runs.score, runs.seconds, _matches.id, runs.bot)
        .where(runs.place == 1, _matches.number == runs.match)
        .order_by(runs.score.desc(), runs.seconds, runs.match)
        .limit(min(limit, _LONGEST))
    )
    return [
        HighScore(name, score, round(seconds * 1000), match, bot)
        for name, score, seconds, match, bot in found
    ]


def ledger(connection: sa.Connection, asked: Ledger) -> LedgerPage:
    """A private match moves a public rating, so its entry is shown, but not its id."""
    limit = min(asked.limit, _LONGEST)
    rated = Tally(player=asked.player, game=asked.game, rated=True)
    serials = postings.newest(connection, rated, None, limit + 1, asked.before)
    match = sa.case((_results.private, None), else_=_matches.id)
    query = (
        sa.select(
            *(_players.result, match, _results.ended),
            *(_ledger.before, _ledger.after, _ledger.deviation),
        )
        .where(_players.folded == names.filed_as(connection, asked.player))
        .where(_results.serial == _players.result)
        .where(_ledger.result == _players.result, _ledger.account == _players.account)
        .where(_players.result.in_(serials), _matches.number == _results.match)
    )
    found = connection.execute(query.order_by(_players.result.desc())).all()
    entries = [LedgerEntry(*row[1:]) for row in found[:limit]]
    return LedgerPage(entries, found[limit - 1].result if len(found) > limit else None)
