"""Signs in the commands that only read."""

import hashlib
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from plyground import BadInput, Connection, Refused
from plyground.address import Address, Local
from plyground.errors import suggestion
from plyground.home import data_folder, write_private
from plyground.protocol import Ok, Request
from plyground_clients.accounts.login import advising, usual_name

R = TypeVar("R", bound=Ok)


def existing(address: Address) -> Address:
    """Refuse a slip in `--db`, which would make a database. The usual one may be still to come."""
    if not isinstance(address, Local) or address.url or address == Local.usual():
        return address
    if not address.database.exists():
        raise BadInput(f"there is no database at {address}{suggestion(address.database)}")
    return address


def visit(address: Address, name: str | None, **how: Any) -> Connection:
    """Connect under a name, or the usual one, or as the last guest. `how` is for `Connection`."""
    connect = partial(Connection, address, text=True, **how)
    with advising(address, name):
        if name is not None:
            return connect(name=name)
        if usual := usual_name(address):
            try:
                return connect(name=usual)
            except Refused:
                if not isinstance(address, Local):  # the operator must get in whatever befell it
                    raise
        return _as_guest(address, connect)


def _as_guest(address: Address, connect: Callable[..., Connection]) -> Connection:
    saved = data_folder() / "guests" / hashlib.sha256(str(address).encode()).hexdigest()[:24]
    with suppress(OSError, ValueError, Refused):  # none is saved, or the server has forgotten it
        return connect(token=saved.read_text(encoding="utf-8"))
    server = connect()
    with suppress(OSError):
        write_private(saved, (server.guest_token or "").encode())
    return server


def fetch(server: Connection, request: Request[R]) -> R:
    """One of many reads in a row, slowing down if the server asks for that."""
    while True:
        try:
            return server.call(request)
        except Refused as refusal:
            if refusal.code != "rate_limited" or refusal.retry_after is None:
                raise
            time.sleep(refusal.retry_after)
