"""Signing in: to an account, to a name that is still free, or as a guest."""

import secrets

from plyground.errors import Refused, brief
from plyground.protocol import VERSION, Hello
from plyground.tokens import fold, new_token
from plyground_server import audit
from plyground_server.accounts import GUEST, HOUSE, Account, check_claim, digest, require_name
from plyground_server.limits.peers import Peer
from plyground_server.server import Server
from plyground_server.storage import credentials, people

_BY_INVITATION = "this server is by invitation; sign in with the name and token that you were given"


def is_operator(server: Server, hello: Hello) -> bool:
    if hello.operator is None:
        return False
    if not secrets.compare_digest(hello.operator.encode(), server.operator_token.encode()):
        raise Refused("auth", "that is not the operator's token")
    return True


async def sign_in(
    server: Server, hello: Hello, guests: bool, peer: Peer
) -> tuple[Account, str | None]:
    """The account, with its token if this request made it."""
    if hello.v != VERSION:
        raise Refused("version", f"this server speaks version {VERSION} of the protocol")
    account = await _holder(server, hello.name, hello.token)
    if account is None and hello.password is not None:
        return await _by_password(server, hello, hello.password, peer)
    operator = is_operator(server, hello)
    if account and not account.guest:
        return account, None
    if server.settings.by_invitation and not operator:
        raise Refused("auth", _BY_INVITATION)
    is_new_guest = hello.name is None and hello.token is None
    if not guests:
        require_name(account is not None or is_new_guest)
    if account:
        return account, None
    if not is_new_guest:
        return await _claim(server, hello, peer, operator)
    if not operator:
        server.quotas.admit_newcomer(peer)
    return await _new_guest(server, hello.bot)


async def _holder(server: Server, name: str | None, token: str | None) -> Account | None:
    """The account that a token opens, unless it is banned."""
    if token is None:
        return None
    seen = None
    while seen != server.revisions:  # one that came during the read would miss this connection
        seen = server.revisions
        account = await server.holders.ask((digest(token), name))
    if account:
        account.require_unbanned(server.timebase.wall())
    elif name is not None and fold(name).startswith(HOUSE):
        named = await server.store.read(people.named, name)
        if named and server.house.admits(named.id, token):
            return named
    return account


async def _by_password(
    server: Server, hello: Hello, password: str, peer: Peer
) -> tuple[Account, str]:
    if hello.name is None:
        raise Refused("auth", "no account has that token, and a password needs a name")
    store = server.store
    account = await store.read(people.known_as, hello.name)
    number = account.id if account else None
    stored = None if number is None else await store.read(credentials.password, number)
    is_right = await server.passwords.check(peer.network, number, stored, password)
    if not (account and stored and is_right):
        audit.note("wrong_password", None, player=account and account.name, address=peer.host)
        raise Refused("auth", f"that is not the password or a token of {brief(hello.name)}")
    account.require_unbanned(server.timebase.wall())
    token, label = new_token(), hello.device or "password"
    if await store.write(credentials.add_device, account.id, stored, digest(token), label):
        await server.revise([account.id])
    audit.note("password_used", None, player=account.name, address=peer.host)
    if account := await _holder(server, None, token):
        return account, token
    raise Refused("auth", "the account's tokens have just been reset")


async def _claim(
    server: Server, hello: Hello, peer: Peer, operator: bool
) -> tuple[Account, str | None]:
    name, store = hello.name, server.store
    if name is None:
        raise Refused("auth", "no account has that token")
    token = hello.token or new_token()
    if not await store.read(people.is_spent, name):
        check_claim(name, hello.token)
        if not operator:
            if twin := await store.read(people.lookalike, name):
                raise Refused("auth", f"the name {name!r} looks too like {twin!r}; choose another")
            server.quotas.admit_newcomer(peer)
        if account := await server.claims.ask(people.Claim(name, digest(token), hello.bot, False)):
            return account, token
    # The same client may have claimed it a moment ago, on another connection.
    if account := await _holder(server, name, hello.token):
        return account, None
    raise Refused("auth", f"the name {name!r} is taken, and this is not its token")


async def _new_guest(server: Server, bot: bool) -> tuple[Account, str]:
    token, length = new_token(), 3
    while True:
        name = GUEST + secrets.token_hex(length)
        if account := await server.claims.ask(people.Claim(name, digest(token), bot, True)):
            return account, token
        length += 1
