"""The operator's reading and changing of accounts."""

import secrets
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from plyground.errors import Refused, brief
from plyground.protocol import AccountInfo, AccountPage, Accounts, Invitee, Issued
from plyground.tokens import fold
from plyground_server.accounts import FOREVER, HOUSE, REMOVED, Account, check_claim, digest
from plyground_server.storage import contests, credentials, people, postings, rows, schema

_LONGEST_PAGE = 500

_accounts = schema.accounts.c


def page(connection: sa.Connection, asked: Accounts, now: float) -> tuple[AccountPage, list[int]]:
    """With the ids, by which to tell who is online."""
    limit, which = min(asked.limit, _LONGEST_PAGE), ~_accounts.removed
    if not asked.guests:
        which &= ~_accounts.guest
    if asked.containing:
        which &= _accounts.folded.contains(fold(asked.containing), autoescape=True)
    if asked.after is not None:
        which &= _accounts.folded > fold(asked.after)
    found = _described(connection, which, limit + 1, now)
    shown = list(found.values())[:limit]
    return AccountPage(shown, shown[-1].name if len(found) > limit else None), list(found)[:limit]


def describe(connection: sa.Connection, account: int, now: float) -> AccountInfo:
    return _described(connection, _accounts.id == account, 1, now)[account]


def _described(
    connection: sa.Connection, which: sa.ColumnElement[bool], limit: int, now: float
) -> dict[int, AccountInfo]:
    tokens = sa.select(sa.func.count()).where(schema.tokens.c.account == _accounts.id)
    query = sa.select(schema.accounts, tokens.scalar_subquery().label("tokens")).where(which)
    found = {}
    for row in connection.execute(query.order_by(_accounts.folded).limit(limit)):
        account = people.account_in(row)
        found[row.id] = AccountInfo(
            name=row.name,
            bot=row.bot,
            guest=row.guest,
            operator=row.operator,
            online=False,
            created=row.id / 1e6,
            password=row.password is not None,
            tokens=row.tokens,
            muted=account.mute.shown(now) if account.mute else None,
            banned=account.ban.shown(now) if account.ban else None,
        )
    return found


def subject(connection: sa.Connection, name: str) -> Account:
    """An account that the operator may change."""
    account = people.require(connection, name)
    if account.name.startswith(HOUSE):
        raise Refused("forbidden", "house bots are changed in the settings")
    return account


def change(connection: sa.Connection, account: Account, **columns: Any) -> None:
    connection.execute(sa.update(schema.accounts).where(_accounts.id == account.id).values(columns))


def issue(connection: sa.Connection, invitees: Sequence[Invitee]) -> list[Issued]:
    return [_issue(connection, each.name, each.token) for each in invitees]


def _issue(connection: sa.Connection, name: str, token: str) -> Issued:
    try:
        check_claim(name, token)
    except Refused as refusal:
        return Issued("refused", refusal.message)
    if people.holder(connection, digest(token), name):
        return Issued("kept")
    if people.claim(connection, name, digest(token), False, False, "roster"):
        return Issued("new")
    if people.named(connection, name):
        return Issued("taken", "it has an account already")
    return Issued("taken", "its account was renamed or removed")


def reset(connection: sa.Connection, name: str, token_digest: str) -> Account:
    account = subject(connection, name)
    credentials.clear(connection, account.id)
    credentials.add_token(connection, account.id, token_digest, "reset")
    return account


def rename(connection: sa.Connection, account: Account, name: str, now: float) -> None:
    if account.guest:
        raise Refused("forbidden", "a guest has no name to change")
    try:
        check_claim(name, None)
    except Refused as refusal:
        raise Refused("bad_request", refusal.message) from None
    holder = people.named(connection, name)
    if holder and holder.id != account.id:
        raise Refused("forbidden", f"the name {brief(name)} is taken")
    if not people.is_spent(connection, name) and postings.kinds(connection, name):
        raise Refused("forbidden", f"{brief(name)} is the name of a player in imported games")
    _give_name(connection, account, name, now)


def remove(connection: sa.Connection, account: Account, now: float) -> None:
    """Its rows stay, since its opponents' ratings rest on them."""
    while people.is_spent(connection, name := REMOVED + secrets.token_hex(3)):
        pass
    _give_name(connection, account, name, now)
    credentials.clear(connection, account.id)
    change(connection, account, removed=True, operator=False, banned=FOREVER, ban_reason=None)


def _give_name(connection: sa.Connection, account: Account, name: str, now: float) -> None:
    if fold(name) != fold(account.name):
        given_up = [(fold(account.name), account.id, now)]
        rows.insert(connection, schema.former_names, given_up, upsert=True)
    filed = sa.func.coalesce(_accounts.filed, _accounts.folded)
    change(connection, account, filed=filed, **people.spellings(name))
    contests.rename(connection, account.name, name)
