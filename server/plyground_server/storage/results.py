"""Writes what a finished match leaves behind: its line in the history, and its ratings."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from plyground.protocol import RatingChange
from plyground.tokens import fold
from plyground_server.catalogue import canonical
from plyground_server.match.transcript import Transcript
from plyground_server.ratings import Skill, rate
from plyground_server.storage import names, postings, rows, schema
from plyground_server.storage.serials import follow_ledger, next_serial, serial_at


def record(
    connection: sa.Connection, ended: Sequence[tuple[Transcript, float]]
) -> dict[int, list[tuple[Skill, Skill]]]:
    """Store results, and return the skills before and after for each rated match, by number."""
    results, rated = [], []
    seats: list[tuple[Any, ...]] = []
    posted: list[tuple[Any, ...]] = []
    taken: dict[int, int] = {}
    if any(_counts(match) for match, _ in ended) and rows.take_turn(connection):
        follow_ledger(connection)
    keys = names.keys(connection, (each for match, _ in ended for each in match.occupants if each))
    for match, at in ended:
        opened = match.opened
        assert match.result is not None
        serial = serial_at(connection, at, taken) if opened.origin else next_serial()
        spelt = [(each.account, fold(each.player.name)) for each in match.occupants if each]
        folded = [keys.get(account or name, name) for account, name in spelt]
        flags = _counts(match), opened.origin is not None, opened.private
        results.append(_result_row(serial, match, at))
        seats += _player_rows(serial, match, folded)
        posted += postings.rows_for(serial, opened.game, folded, match.result, flags)
        if _counts(match):
            rated.append((serial, match))
    rows.insert(connection, schema.results, results)
    rows.insert(connection, schema.players, seats)
    rows.insert(connection, schema.postings, posted)
    return _rate(connection, rated)


def _counts(match: Transcript) -> bool:
    return match.opened.rated and match.result is not None and match.result.reason != "aborted"


def _rate(
    connection: sa.Connection, rated: Sequence[tuple[int, Transcript]]
) -> dict[int, list[tuple[Skill, Skill]]]:
    """Each match builds on the one before, so a player's games may end together."""
    accounts = list({each.account for _, match in rated for each in match.occupants if each})
    select = "SELECT account, game, bot, rating, deviation, games FROM ratings"
    found = rows.where_in(connection, select, "account", accounts)
    stored = {(account, game): Skill(*skill) for account, game, _, *skill in found}
    bots = {(account, game) for account, game, bot, *_ in found if bot}
    changed: dict[tuple[int, str], Skill] = {}
    ledger, outcomes = [], {}
    for serial, match in rated:
        assert match.result is not None
        keys = [(each.account, match.opened.game) for each in match.occupants if each]
        bots.update(key for key, who in zip(keys, match.players, strict=True) if who and who.bot)
        before = [changed.get(key) or stored.get(key) or Skill() for key in keys]
        after = rate(before, match.result.scores)
        outcomes[match.number] = list(zip(before, after, strict=True))
        for key, old, new in zip(keys, before, after, strict=True):
            changed[key] = new
            ledger.append((serial, key[0], old.rating, new.rating, new.deviation))
    rows.insert(connection, schema.ledger, ledger)
    latest = [(*key, *skill, key in bots) for key, skill in changed.items()]
    rows.insert(connection, schema.ratings, latest, upsert=True)
    return outcomes


def _result_row(serial: int, match: Transcript, at: float) -> tuple[Any, ...]:
    opened, result = match.opened, match.result
    assert result is not None
    imported = opened.origin is not None
    helped = opened.position is not None or opened.seeded or bool(match.taken_back)
    ranked = len(match.occupants) == 1 and result.reason in ("rules", "limit") and not helped
    return (
        *(serial, match.number, opened.game, opened.version, canonical(opened.options)),
        *(opened.clock or (None, None)),
        *(_counts(match), opened.private, imported, ranked and not (opened.private or imported)),
        *(result.reason, result.detail, match.ply, match.started, at),
    )


def _player_rows(serial: int, match: Transcript, folded: list[str]) -> list[tuple[Any, ...]]:
    assert match.result is not None
    found = []
    for seat, (occupant, score) in enumerate(
        zip(match.occupants, match.result.scores, strict=True)
    ):
        assert occupant is not None
        who = occupant.player
        identity = occupant.account or None, who.name, folded[seat], who.bot, who.guest, who.agent
        found.append((serial, seat, *identity, who.rating, who.provisional, score))
    return found


def rating_changes(connection: sa.Connection, number: int) -> tuple[RatingChange, ...] | None:
    results, players, ledger = schema.results.c, schema.players.c, schema.ledger.c
    found = connection.execute(
        sa.select(ledger.before, ledger.after)
        .where(results.match == number, players.result == results.serial)
        .where(ledger.result == players.result, ledger.account == players.account)
        .order_by(players.seat)
    )
    return tuple(RatingChange(*row) for row in found) or None
