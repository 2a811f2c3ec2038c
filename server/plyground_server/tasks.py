"""Work that nobody waits for."""

import logging
from collections.abc import Coroutine
from typing import Any

from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

from plyground.errors import Refused

log = logging.getLogger(__name__)


def spawn(work: Coroutine[Any, Any, object]) -> None:
    """Start a coroutine. A refusal has nobody to go to; any other failure is logged."""
    Deferred.fromCoroutine(work).addErrback(_report)


def _report(failure: Failure) -> None:
    if not isinstance(failure.value, Refused):
        log.error("a background task failed", exc_info=failure.value)
