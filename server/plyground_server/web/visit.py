"""One HTTP request as a page sees it, and what a page answers with."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

import msgspec

from plyground.errors import Refused
from plyground.protocol import Ok, Request
from plyground_server.accounts import Account
from plyground_server.limits.fields import check_fields
from plyground_server.requests import HANDLERS
from plyground_server.server import Server
from plyground_server.switchboard import passer_by

R = TypeVar("R", bound=Ok)
T = TypeVar("T")


@dataclass
class Response:
    body: bytes = b""
    kind: str | None = None
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)

    def saved_as(self, name: str) -> "Response":
        self.headers["Content-Disposition"] = f'attachment; filename="{name}"'
        return self


@dataclass
class Visit:
    server: Server
    #: As it was sent, with its escapes.
    path: str
    #: Without the fields that were left blank.
    query: dict[str, str]
    body: bytes
    #: The site's address for passing on, ending in a slash.
    link: str
    is_secure: bool
    account: Account | None = None

    async def ask(self, kind: type[Request[R]], **fields: Any) -> R:
        """Make a request as the viewer. It is checked and answered as one over TCP would be."""
        try:
            request = msgspec.convert(fields, kind, strict=False)
        except msgspec.ValidationError as error:
            raise Refused(
                "bad_request", f"the address cannot be used: {error}"[:200].replace("$.", "")
            ) from None
        check_fields(request)
        server, session = self.server, passer_by(self.account)
        return cast(R, await server.board.relay.answer(HANDLERS[kind], server, session, request))

    async def aside(self, work: Callable[..., T], *args: object) -> T:
        """Do slow work on a reader's thread, so that no match waits for it."""
        return await self.server.store.read(lambda _: work(*args))
