"""Hashes and checks passwords, away from the reactor, and slows down those who guess."""

import math
import time
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from twisted.internet.defer import Deferred, DeferredSemaphore
from twisted.internet.threads import deferToThreadPool

from plyground.errors import Refused
from plyground_server.limits.buckets import Buckets
from plyground_server.timebase import Timebase

if TYPE_CHECKING:
    from argon2 import PasswordHasher

T = TypeVar("T")

SHORTEST = 8
#: Each hash at work takes a core and 19 MiB. A whole class may wait its turn.
_AT_ONCE, _WAITING = 2, 100


class Passwords:
    """Only passwords are throttled, so no stranger can keep out someone who has a token."""

    def __init__(self, reactor: Any, timebase: Timebase) -> None:
        #: Runs slow work on the reactor's own threads, which the database does not use.
        self.aside: Callable[[Callable[[], Any]], Deferred[Any]] = lambda work: deferToThreadPool(
            reactor, reactor.getThreadPool(), work
        )
        self._turns = DeferredSemaphore(_AT_ONCE)
        self._seconds_each = 0.05
        self._by_address = Buckets(timebase, 120, 600, "passwords from your address")
        # An account's fills faster than one address can empty it.
        self._by_pair = Buckets(timebase, 5, 300, "wrong passwords")
        self._by_account = Buckets(timebase, 20, 600, "wrong passwords for that name")
        self._changes = Buckets(timebase, 5, 300, "changes of password")

    async def hash(self, account: int, password: str) -> str:
        if len(password) < SHORTEST:
            raise Refused("bad_request", f"a password needs at least {SHORTEST} characters")
        self._require_room()
        self._changes.take(account)
        return await self._work(lambda: _hasher().hash(_spelt(password)))

    async def check(
        self, network: str, account: int | None, stored: str | None, password: str
    ) -> bool:
        """A guess is paid for first, so that many at once are counted, and repaid if right."""
        self._require_room()
        bills: list[tuple[Buckets, Any]] = [(self._by_address, network)]
        if account is not None:
            bills += [(self._by_pair, (account, network)), (self._by_account, account)]
        slowest, key = max(bills, key=lambda bill: bill[0].wait(bill[1]))
        slowest.check(key)
        for buckets, key in bills:
            buckets.charge(key)
        if stored is None or not await self._work(lambda: _fits(stored, password)):
            return False
        for buckets, key in bills[1:]:
            buckets.refund(key)
        return True

    def _require_room(self) -> None:
        if len(self._turns.waiting) >= _WAITING:
            wait = round(_WAITING * self._seconds_each / _AT_ONCE, 3)
            message = f"the server is busy with passwords; try again in {math.ceil(wait)} s"
            raise Refused("rate_limited", message, wait)

    async def _work(self, work: Callable[[], T]) -> T:
        async with self._turns:
            began = time.monotonic()
            outcome: T = await self.aside(work)
            self._seconds_each += (time.monotonic() - began - self._seconds_each) / 8
            return outcome


@cache
def _hasher() -> "PasswordHasher":
    from argon2 import PasswordHasher

    return PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)


def _fits(stored: str, password: str) -> bool:
    from argon2.exceptions import VerifyMismatchError

    try:
        return _hasher().verify(stored, _spelt(password))
    except VerifyMismatchError:
        return False


def _spelt(password: str) -> str:
    """Two keyboards may spell one accent differently."""
    return unicodedata.normalize("NFKC", password)
