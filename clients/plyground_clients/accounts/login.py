"""The name that this machine has logged in with on each server, for commands that give none."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from plyground import Connection, Refused
from plyground.address import Address, Remote
from plyground.home import data_folder, write_private
from plyground_clients.advice import command


def log_in(address: Address, name: str | None, secret: str) -> str:
    """Get this machine a saved token by a password or an issued token, and return the name."""
    with Connection(address, name, password=secret) as server, suppress(OSError):
        write_private(_file(address), server.name.encode())
    return server.name


def usual_name(address: Address) -> str | None:
    try:
        return _file(address).read_text(encoding="utf-8") or None
    except (OSError, ValueError):
        return None


def forget(address: Address) -> None:
    _file(address).unlink(missing_ok=True)


def is_uninvited(refusal: Refused) -> bool:
    """Whether no other name would have done better."""
    return refusal.code == "auth" and "by invitation" in refusal.message


@contextmanager
def advising(address: Address, name: str | None) -> Iterator[None]:
    """For commands: a refusal that logging in would cure says how to do that."""
    try:
        yield
    except Refused as refusal:
        if not (is_uninvited(refusal) or (refusal.code == "auth" and "taken" in refusal.message)):
            raise
        how = command(address, "account", "login", name=name or usual_name(address) or "NAME")
        raise Refused("auth", f"{refusal.message}. To sign in on this machine: {how}") from None


def _file(address: Address) -> Path:
    """It is the same server however its certificate is checked."""
    server = address.label.lower() if isinstance(address, Remote) else str(address)
    return data_folder() / "names" / hashlib.sha256(server.encode()).hexdigest()[:24]
