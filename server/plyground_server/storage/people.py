"""Finds and makes accounts."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from plyground.errors import Refused, brief
from plyground.tokens import fold
from plyground_server.accounts import Account, Bar
from plyground_server.lookalikes import shape
from plyground_server.ratings import Skill
from plyground_server.storage import credentials, schema
from plyground_server.storage.serials import next_serial

_accounts, _tokens, _ratings = schema.accounts.c, schema.tokens.c, schema.ratings.c
_former = schema.former_names.c


def named(connection: sa.Connection, name: str) -> Account | None:
    return _first(connection, _accounts.folded == fold(name))


def require(connection: sa.Connection, name: str) -> Account:
    account = named(connection, name)
    if account is None or account.removed:
        raise Refused("not_found", f"there is no account called {brief(name)}")
    return account


def known_as(connection: sa.Connection, name: str) -> Account | None:
    """The account that has a name, or else the last that had it and is still there."""
    if account := named(connection, name):
        return account
    had = sa.select(_former.account).where(_former.folded == fold(name))
    last = had.order_by(_former.until.desc()).limit(1).scalar_subquery()
    return _first(connection, (_accounts.id == last) & ~_accounts.removed)


def holder(connection: sa.Connection, digest: str, name: str | None) -> Account | None:
    """The account that a token opens. If a `name` is given, it must have or have had it."""
    opens = _accounts.id.in_(sa.select(_tokens.account).where(_tokens.digest == digest))
    if name is None:
        return _first(connection, opens)
    had = _accounts.id.in_(sa.select(_former.account).where(_former.folded == fold(name)))
    present = _first(connection, opens & (_accounts.folded == fold(name)))
    return present or _first(connection, opens & had)


def numbered(connection: sa.Connection, accounts: Sequence[int]) -> list[Account]:
    return _find(connection, _accounts.id.in_(accounts))


def is_spent(connection: sa.Connection, name: str) -> bool:
    """Whether a name is or was someone's."""
    holders = (sa.exists().where(table.folded == fold(name)) for table in (_accounts, _former))
    return bool(connection.scalar(sa.select(sa.or_(*holders))))


def lookalike(connection: sa.Connection, name: str) -> str | None:
    """Another name that this one could pass for."""
    alike = sa.select(_accounts.name).where(_accounts.shape == shape(name))
    found: str | None = connection.scalar(alike.where(_accounts.folded != fold(name)).limit(1))
    return found


def claim(
    connection: sa.Connection,
    name: str,
    digest: str | None,
    bot: bool,
    guest: bool,
    label: str | None = None,
) -> Account | None:
    """A new account, or None if the name is not free. `label` is for its token."""
    if is_spent(connection, name):
        return None
    account = Account(next_serial(), name, bot, guest)
    row = {"id": account.id, "bot": bot, "guest": guest, **spellings(name)}
    connection.execute(sa.insert(schema.accounts), row)
    if digest is not None:
        credentials.add_token(connection, account.id, digest, label)
    return account


def spellings(name: str) -> dict[str, str]:
    return {"name": name, "folded": fold(name), "shape": shape(name)}


def account_in(row: Any) -> Account:
    """Without its skills."""
    return Account(
        *(row.id, row.name, row.bot, row.guest),
        operator=row.operator,
        removed=row.removed,
        mute=None if row.muted is None else Bar(row.muted, row.mute_reason),
        ban=None if row.banned is None else Bar(row.banned, row.ban_reason),
    )


def _first(connection: sa.Connection, which: sa.ColumnElement[bool]) -> Account | None:
    return next(iter(_find(connection, which, 1)), None)


def _find(
    connection: sa.Connection, which: sa.ColumnElement[bool], limit: int | None = None
) -> list[Account]:
    query = sa.select(schema.accounts).where(which).order_by(_accounts.id).limit(limit)
    found = {row.id: account_in(row) for row in connection.execute(query)}
    if found:
        for row in connection.execute(sa.select(schema.ratings).where(_ratings.account.in_(found))):
            found[row.account].skills[row.game] = Skill(row.rating, row.deviation, row.games)
    return list(found.values())
