"""The name that this machine has logged in with on each server, for commands that give none."""

import hashlib
from contextlib import suppress
from pathlib import Path

from plyground import Connection
from plyground.address import Address
from plyground.home import data_folder, write_private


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


def _file(address: Address) -> Path:
    return data_folder() / "names" / hashlib.sha256(str(address).encode()).hexdigest()[:24]
