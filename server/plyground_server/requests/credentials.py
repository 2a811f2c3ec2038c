"""Requests about one's own password and tokens."""

from collections.abc import Collection

from plyground.errors import Refused
from plyground.protocol import Ok, Password, Revoke, TokenList, Tokens
from plyground_server import audit
from plyground_server.accounts import Account
from plyground_server.server import Server
from plyground_server.storage import credentials, people
from plyground_server.switchboard import Session
from plyground_server.tasks import spawn


def require_operator(session: Session, deed: str) -> None:
    if not session.operator:
        raise Refused("forbidden", f"only the operator may {deed}; run it on the server's machine")


async def take_effect(server: Server, session: Session, accounts: Collection[int]) -> None:
    """Whoever may be sending themselves away must get the reply first."""
    if session.account.id in accounts:
        server.timebase.later(0, lambda: spawn(server.revise(accounts)))
    else:
        await server.revise(accounts)


async def password(server: Server, session: Session, request: Password) -> Ok:
    account, new = session.account, request.password
    if account.guest:
        raise Refused("forbidden", "a guest cannot have a password; sign in with a name")
    hashed = None if new is None else await server.passwords.hash(account.id, new)
    await server.store.write(credentials.set_password, account.id, hashed, session.token)
    audit.note("password_set" if hashed else "password_cleared", session, player=account.name)
    return Ok()


async def tokens(server: Server, session: Session, request: Tokens) -> TokenList:
    account = await _owner(server, session, request.name)
    return await server.store.read(credentials.listed, account.id, session.token)


async def revoke(server: Server, session: Session, request: Revoke) -> Ok:
    account = await _owner(server, session, request.name)
    await server.store.write(credentials.revoke, account.id, request.token, request.name is None)
    audit.note("revoke", session, player=account.name, id=request.token)
    await take_effect(server, session, [account.id])
    return Ok()


async def _owner(server: Server, session: Session, name: str | None) -> Account:
    if name is None:
        return session.account
    require_operator(session, "see to the tokens of others")
    return await server.store.read(people.require, name)
