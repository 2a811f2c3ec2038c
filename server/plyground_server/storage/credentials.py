"""Reads and writes what opens an account: its tokens and its password, both as hashes."""

import time
from collections.abc import Sequence

import sqlalchemy as sa

from plyground.errors import Refused, brief
from plyground.protocol import TokenInfo, TokenList
from plyground_server.accounts import digest as digest_of
from plyground_server.storage import rows, schema

#: For each account. One more ends the oldest.
MOST_TOKENS = 50

_accounts, _tokens = schema.accounts.c, schema.tokens.c


def digests(connection: sa.Connection, account: int) -> list[str]:
    """Oldest first."""
    its = sa.select(_tokens.digest).where(_tokens.account == account)
    return list(connection.scalars(its.order_by(_tokens.created)))


def valid(connection: sa.Connection, accounts: Sequence[int]) -> set[tuple[int, str]]:
    theirs = sa.select(_tokens.account, _tokens.digest).where(_tokens.account.in_(accounts))
    return {(account, digest) for account, digest in connection.execute(theirs)}


def listed(connection: sa.Connection, account: int, current: str | None) -> TokenList:
    its = sa.select(schema.tokens).where(_tokens.account == account).order_by(_tokens.created)
    tokens = [
        TokenInfo(token_id(row.digest), row.label, row.created, row.digest == current)
        for row in connection.execute(its)
    ]
    return TokenList(tokens, password(connection, account) is not None)


def token_id(digest: str) -> str:
    """Hashed again, since the pages' cookie is keyed by the digest itself."""
    return digest_of(digest)[:8]


def add_token(connection: sa.Connection, account: int, digest: str, label: str | None) -> None:
    rows.insert(connection, schema.tokens, [(digest, account, time.time(), label)])


def add_device(
    connection: sa.Connection, account: int, checked: str, digest: str, label: str | None
) -> bool:
    """Add a token, and tell whether an old one made way. `checked` is the password's hash."""
    if password(connection, account) != checked:
        raise Refused("auth", "the password has just been changed")
    surplus = digests(connection, account)[: 1 - MOST_TOKENS]
    _delete(connection, account, surplus)
    add_token(connection, account, digest, label)
    return bool(surplus)


def revoke(connection: sa.Connection, account: int, token: str, keep_a_way_in: bool) -> None:
    held = digests(connection, account)
    meant = [digest for digest in held if token_id(digest) == token]
    if not meant:
        raise Refused("not_found", f"no token of this account has the id {brief(token)}")
    if keep_a_way_in and meant == held and password(connection, account) is None:
        raise Refused("forbidden", "that token is your only way in; set a password first")
    _delete(connection, account, meant)


def clear(connection: sa.Connection, account: int) -> None:
    connection.execute(sa.delete(schema.tokens).where(_tokens.account == account))
    _store_password(connection, account, None)


def password(connection: sa.Connection, account: int) -> str | None:
    its = sa.select(_accounts.password).where(_accounts.id == account)
    found: str | None = connection.scalar(its)
    return found


def set_password(
    connection: sa.Connection, account: int, hashed: str | None, by_token: str | None
) -> None:
    """The token is looked at again: one that was reset meanwhile must not leave a way back in."""
    if by_token not in digests(connection, account):
        raise Refused("auth", "this connection's token is no longer valid")
    _store_password(connection, account, hashed)


def _store_password(connection: sa.Connection, account: int, hashed: str | None) -> None:
    its = sa.update(schema.accounts).where(_accounts.id == account)
    connection.execute(its.values(password=hashed))


def _delete(connection: sa.Connection, account: int, ended: list[str]) -> None:
    its = sa.delete(schema.tokens).where(_tokens.account == account)
    connection.execute(its.where(_tokens.digest.in_(ended)))
