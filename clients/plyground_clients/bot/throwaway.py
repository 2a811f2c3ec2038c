"""A server whose database is gone afterwards."""

import os
import signal
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from plyground.address import Local

_STOPPING_SECONDS = 10.0


@contextmanager
def throwaway_server() -> Iterator[Local]:
    """The address of a server of our own. Close every connection to it before leaving."""
    with tempfile.TemporaryDirectory(prefix="plyground-", ignore_cleanup_errors=True) as folder:
        address = Local(Path(folder, "throwaway.db").resolve())
        try:
            yield address
        finally:
            _stop(address)


def _stop(address: Local) -> None:
    """Left alone it would linger for another client, and write to a folder that is gone."""
    lock = FileLock(address.beside("lock"))
    with suppress(TimeoutError), lock.acquire(timeout=0):
        return  # nobody serves it, so the pid in its notice may be anyone's by now
    if notice := address.notice():
        with suppress(OSError):
            os.kill(notice.pid, signal.SIGTERM)
    with suppress(TimeoutError), lock.acquire(timeout=_STOPPING_SECONDS):
        pass
