"""Signing in: to an account, to a name that is still free, or as a guest."""

import secrets

from plyground.errors import Refused
from plyground.protocol import VERSION, Hello
from plyground_server.accounts import GUEST, Account, check_claim, digest, require_name
from plyground_server.server import Server
from plyground_server.storage import people


def is_operator(server: Server, hello: Hello) -> bool:
    if hello.operator is None:
        return False
    if not secrets.compare_digest(hello.operator.encode(), server.operator_token.encode()):
        raise Refused("auth", "that is not the operator's token")
    return True


async def sign_in(server: Server, hello: Hello, guests: bool) -> tuple[Account, str | None]:
    """The account, with its token if this request made it."""
    if hello.v != VERSION:
        raise Refused("version", f"this server speaks version {VERSION} of the protocol")
    is_new_guest = hello.name is None and hello.token is None
    account = await _returning(server, hello)
    if not guests:
        require_name(account.guest if account else is_new_guest)
    if is_new_guest:
        return await _new_guest(server, hello.bot)
    return (account, None) if account else await _claim(server, hello)


async def _returning(server: Server, hello: Hello) -> Account | None:
    if hello.token is None:
        return None
    account = await server.store.read(people.holder, digest(hello.token), hello.name)
    if account is None and hello.name is not None:
        named = await server.store.read(people.named, hello.name)
        if named and server.house.admits(named.id, hello.token):
            return named
    return account


async def _claim(server: Server, hello: Hello) -> tuple[Account, str | None]:
    name = hello.name
    if name is None:
        raise Refused("auth", "no account has that token")
    token = hello.token or secrets.token_urlsafe(32)
    if not await server.store.read(people.named, name):
        check_claim(name, hello.token)
        if account := await server.store.write(people.claim, name, digest(token), hello.bot, False):
            return account, token
    # The same client may have claimed it a moment ago, on another connection.
    if account := await _returning(server, hello):
        return account, None
    raise Refused("auth", f"the name {name!r} is taken, and this is not its token")


async def _new_guest(server: Server, bot: bool) -> tuple[Account, str]:
    token, length = secrets.token_urlsafe(32), 3
    while True:
        name = GUEST + secrets.token_hex(length)
        if account := await server.store.write(people.claim, name, digest(token), bot, True):
            return account, token
        length += 1
