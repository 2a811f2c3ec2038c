"""Reads and writes accounts and their tokens."""

import time

import sqlalchemy as sa

from plyground.tokens import fold
from plyground_server.accounts import Account
from plyground_server.ratings import Skill
from plyground_server.storage import schema
from plyground_server.storage.serials import next_serial

_accounts, _tokens, _ratings = schema.accounts.c, schema.tokens.c, schema.ratings.c


def named(connection: sa.Connection, name: str) -> Account | None:
    return _find(connection, _accounts.folded == fold(name))


def holder(connection: sa.Connection, digest: str, name: str | None) -> Account | None:
    """The account that a token opens, which must have `name` if one is given."""
    opens = _accounts.id.in_(sa.select(_tokens.account).where(_tokens.digest == digest))
    return _find(connection, opens if name is None else opens & (_accounts.folded == fold(name)))


def digests(connection: sa.Connection, account: int) -> list[str]:
    return list(connection.scalars(sa.select(_tokens.digest).where(_tokens.account == account)))


def claim(
    connection: sa.Connection, name: str, digest: str | None, bot: bool, guest: bool
) -> Account | None:
    """A new account, or None if the name is taken."""
    if named(connection, name):
        return None
    account = Account(next_serial(), name, bot, guest)
    row = {"id": account.id, "name": name, "folded": fold(name), "bot": bot, "guest": guest}
    connection.execute(sa.insert(schema.accounts), row)
    if digest is not None:
        token = {"digest": digest, "account": account.id, "created": time.time()}
        connection.execute(sa.insert(schema.tokens), token)
    return account


def _find(connection: sa.Connection, which: sa.ColumnElement[bool]) -> Account | None:
    query = sa.select(schema.accounts).where(which).order_by(_accounts.id).limit(1)
    row = connection.execute(query).first()
    if row is None:
        return None
    rated = connection.execute(sa.select(schema.ratings).where(_ratings.account == row.id))
    skills = {each.game: Skill(each.rating, each.deviation, each.games) for each in rated}
    return Account(row.id, row.name, row.bot, row.guest, skills)
