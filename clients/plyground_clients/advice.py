"""Command lines that a person is told to run next."""

import shlex

from plyground._common.phrases import clean
from plyground.address import Address, Local, Remote


def command(address: Address, *words: str, name: str | None = None) -> str:
    """A command line for the same server."""
    if name is not None:
        words += ("--name", name)
    if not isinstance(address, Local):
        words += ("--server", str(address))
    elif address != Local.parse(None):
        words += ("--db", str(address))
    return clean(shlex.join(["plyground", *words]))


def for_others(address: Address) -> Address:
    """The address to pass on. Whoever is given a database instead would be its operator."""
    notice = address.notice() if isinstance(address, Local) else None
    return Remote.parse(notice.address) if notice and notice.address else address
