"""Runs coroutines that nobody waits for."""

import logging
from collections.abc import Coroutine
from typing import Any

from twisted.python.failure import Failure

from plyground.errors import Refused

log = logging.getLogger(__name__)


def spawn(work: Coroutine[Any, Any, object]) -> None:
    """Start a coroutine that awaits Deferreds. A refusal has nobody to go to; a failure is logged.

    `Deferred.fromCoroutine` also offers a result, cancellation and context variables, which none
    of ours need, and which would add a tenth to the cost of a move.
    """
    _step(None, work)


def _step(outcome: object, work: Coroutine[Any, Any, object]) -> None:
    try:
        # On success, the coroutine takes the result from the Deferred itself.
        error = outcome.value if isinstance(outcome, Failure) else None
        awaited = work.send(None) if error is None else work.throw(error)
    except (StopIteration, Refused):
        pass
    except Exception:
        log.exception("a task failed")
    else:
        awaited.addBoth(_step, work)
