"""The cookie that tells pages who is looking.

Browsers send a host's cookies to all its ports, so this one holds no token: only a proof made from
one, which is good for reading pages and for nothing else. It outlasts a restart.
"""

import hmac
from urllib.parse import quote, unquote

import msgspec
import sqlalchemy as sa

from plyground.errors import Refused
from plyground.protocol.parts import Word
from plyground_server.accounts import Account, digest, require_name
from plyground_server.server import Server
from plyground_server.storage import credentials, people
from plyground_server.web.visit import Response, Visit

_LIFE = 365 * 86400


class _Claim(msgspec.Struct):
    token: Word
    name: Word | None = None


def name(server: Server) -> str:
    """Each server has its own, so that two on one machine do not sign each other's people out."""
    return f"plyground-{digest(server.id)[:8]}"


async def viewer(server: Server, cookie: str) -> Account | None:
    who, _, proof = cookie.rpartition(":")

    def read(connection: sa.Connection) -> Account | None:
        account = people.known_as(connection, unquote(who))
        digests = credentials.digests(connection, account.id) if account else []
        proven = any(hmac.compare_digest(_proof(each).encode(), proof.encode()) for each in digests)
        return account if proven else None

    account = await server.store.read(read) if who else None
    if account is None or (account.guest and needs_name(server)):
        return None
    return None if account.ban and account.ban.shown(server.timebase.wall()) else account


def needs_name(server: Server) -> bool:
    return server.settings.web_sign_in or server.settings.by_invitation


async def sign_in(visit: Visit) -> Response:
    try:
        claim = msgspec.json.decode(visit.body, type=_Claim)
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise Refused("bad_request", "send JSON with a name and its token") from None
    secret = digest(claim.token)
    account = await visit.server.store.read(people.holder, secret, claim.name)
    if account is None:
        raise Refused("auth", "no account has that name and token")
    account.require_unbanned(visit.server.timebase.wall())
    if needs_name(visit.server):
        require_name(account.guest)
    return _set(visit, f"{quote(account.name, safe='')}:{_proof(secret)}", _LIFE)


async def sign_out(visit: Visit) -> Response:
    return _set(visit, "", 0)


def _proof(secret: str) -> str:
    return hmac.new(secret.encode(), b"pages", "sha256").hexdigest()


def _set(visit: Visit, value: str, life: int) -> Response:
    # Lax, so that a link from a chat opens signed in. No GET changes anything.
    cookie = f"{name(visit.server)}={value}; Max-Age={life}; Path=/; HttpOnly; SameSite=Lax"
    return Response(status=204, headers={"Set-Cookie": cookie + "; Secure" * visit.is_secure})
