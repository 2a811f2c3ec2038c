"""Finds and makes accounts."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import sqlalchemy as sa

from plyground.errors import Refused, brief
from plyground.tokens import fold
from plyground_server.accounts import Account, Bar
from plyground_server.lookalikes import shape
from plyground_server.ratings import Skill
from plyground_server.storage import rows, schema
from plyground_server.storage.serials import next_serial

_accounts, _tokens, _ratings = schema.accounts.c, schema.tokens.c, schema.ratings.c
_former = schema.former_names.c

# Signing in runs these, and building a statement costs several times as much as running it.
_KEYS: sa.BindParameter[list[str]] = sa.bindparam("keys", expanding=True)
#: Who holds some tokens: by present name, by former name, and with no name given. Each asks for
#: one column alone, since with two lists SQLite would look up every pair of them.
_HOLDERS: list[tuple[sa.Executable, bool]] = [
    *(
        (
            sa.select(_tokens.digest, folded, sa.func.min(account))
            .where(_tokens.account == account, folded.in_(_KEYS))
            .group_by(folded, _tokens.digest),
            True,
        )
        for account, folded in ((_accounts.id, _accounts.folded), (_former.account, _former.folded))
    ),
    (
        sa.select(_tokens.digest, sa.null(), sa.func.min(_tokens.account))
        .where(_tokens.digest.in_(_KEYS))
        .group_by(_tokens.digest),
        False,
    ),
]
_IDS: sa.BindParameter[list[int]] = sa.bindparam("ids", expanding=True)
_NUMBERED = sa.select(schema.accounts).where(_accounts.id.in_(_IDS)).order_by(_accounts.id)
_SKILLS = sa.select(schema.ratings).where(_ratings.account.in_(_IDS))
_SPENT = """
    SELECT 1 FROM accounts WHERE folded = ? UNION ALL SELECT 1 FROM former_names WHERE folded = ?
"""
_ALIKE = "SELECT name FROM accounts WHERE shape = ? AND folded <> ? LIMIT 1"
#: A row of `accounts`, in the table's order.
_BLANK: dict[str, Any] = dict.fromkeys(_accounts.keys()) | {"operator": False, "removed": False}


class Claim(NamedTuple):
    name: str
    digest: str | None
    bot: bool
    guest: bool
    label: str | None = None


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
    return holders(connection, [(digest, name)])[0]


def holders(
    connection: sa.Connection, asked: Sequence[tuple[str, str | None]]
) -> list[Account | None]:
    """The same for many at once. No two of them share an `Account`."""
    keys = [(digest, None if name is None else fold(name)) for digest, name in asked]
    opened: dict[tuple[str, str | None], int] = {}
    for query, by_name in _HOLDERS:
        if wanted := [key for key in keys if key not in opened and by_name == (key[1] is not None)]:
            found = connection.execute(query, {"keys": [key[by_name] for key in wanted]}).all()
            opened = {(digest, name): account for digest, name, account in found} | opened
    held = [opened[key] for key in keys if key in opened]
    stored = {each.id: each for each in numbered(connection, held)}
    accounts = (stored.get(opened.get(key, 0)) for key in keys)
    return [each and replace(each, skills=dict(each.skills)) for each in accounts]


def numbered(connection: sa.Connection, accounts: Sequence[int]) -> list[Account]:
    return _find(connection, _NUMBERED, accounts) if accounts else []


def is_spent(connection: sa.Connection, name: str) -> bool:
    """Whether a name is or was someone's."""
    return bool(rows.execute(connection, _SPENT, fold(name), fold(name)))


def lookalike(connection: sa.Connection, name: str) -> str | None:
    """Another name that this one could pass for."""
    found = rows.execute(connection, _ALIKE, shape(name), fold(name))
    return found[0][0] if found else None


def claim(
    connection: sa.Connection,
    name: str,
    digest: str | None,
    bot: bool,
    guest: bool,
    label: str | None = None,
) -> Account | None:
    """A new account, or None if the name is not free. `label` is for its token."""
    return claim_all(connection, [Claim(name, digest, bot, guest, label)])[0]


def claim_all(connection: sa.Connection, claims: Sequence[Claim]) -> list[Account | None]:
    """The same in a few statements, so that a crowd of newcomers does not hold up other writes."""
    folded = [fold(each.name) for each in claims]
    spent = {
        name
        for table in ("accounts", "former_names")
        for (name,) in rows.where_in(connection, f"SELECT folded FROM {table}", "folded", folded)
    }
    made: list[Account | None] = []
    accounts, tokens = [], []
    for (name, digest, bot, guest, label), key in zip(claims, folded, strict=True):
        made.append(account := None if key in spent else Account(next_serial(), name, bot, guest))
        spent.add(key)
        if account:
            row = _BLANK | {"id": account.id, "bot": bot, "guest": guest} | spellings(name)
            accounts.append(tuple(row.values()))
            if digest is not None:
                tokens.append((digest, account.id, time.time(), label))
    rows.insert(connection, schema.accounts, accounts)
    rows.insert(connection, schema.tokens, tokens)
    return made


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
    query = sa.select(schema.accounts).where(which).order_by(_accounts.id).limit(1)
    return next(iter(_find(connection, query)), None)


def _find(
    connection: sa.Connection, query: sa.Select[Any], ids: Sequence[int] = ()
) -> list[Account]:
    found = {row.id: account_in(row) for row in connection.execute(query, {"ids": ids}).all()}
    if found:
        for row in connection.execute(_SKILLS, {"ids": list(found)}).all():
            found[row.account].skills[row.game] = Skill(row.rating, row.deviation, row.games)
    return list(found.values())
