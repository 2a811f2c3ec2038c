"""Whether the server can do its work. However often that is asked, it costs little."""

import logging
from collections.abc import Awaitable, Callable
from typing import Literal

from twisted.internet.defer import Deferred

from plyground_server.tasks import spawn
from plyground_server.timebase import Timebase

log = logging.getLogger(__name__)

Verdict = Literal["ok", "failing", "slow"]
#: It fails by raising, or by returning False.
Probe = Callable[[], Awaitable[object]]

_FRESH = 1.0
_PATIENCE = 2.0


class Health:
    def __init__(self, timebase: Timebase, clock: Callable[[], float]) -> None:
        self._timebase, self._clock = timebase, clock
        self._checks: dict[str, _Check] = {}

    def add(self, name: str, probe: Probe) -> None:
        self._checks[name] = _Check(name, probe, self._timebase, self._clock)

    async def verdicts(self) -> dict[str, Verdict]:
        asked = {name: check.ask() for name, check in self._checks.items()}
        return {name: await verdict for name, verdict in asked.items()}


class _Check:
    """One probe runs at a time, even if it hangs, and all who ask meanwhile share its verdict."""

    def __init__(
        self, name: str, probe: Probe, timebase: Timebase, clock: Callable[[], float]
    ) -> None:
        self._name, self._probe, self._timebase, self._clock = name, probe, timebase, clock
        self._verdict: Verdict = "ok"
        self._good_until = -float("inf")
        self._waiting: list[Deferred[Verdict]] = []

    def ask(self) -> Deferred[Verdict]:
        answer: Deferred[Verdict] = Deferred()
        if self._clock() < self._good_until:
            answer.callback(self._verdict)
        else:
            self._waiting.append(answer)
            if len(self._waiting) == 1:
                spawn(self._run())
        return answer

    async def _run(self) -> None:
        timer = self._timebase.later(_PATIENCE, self._settle, "slow", float("inf"))
        try:
            is_well = await self._probe() is not False
        except Exception:
            is_well = False
        if timer.active():
            timer.cancel()
        self._settle("ok" if is_well else "failing", self._clock() + _FRESH)

    def _settle(self, verdict: Verdict, good_until: float) -> None:
        if verdict != self._verdict:
            level = logging.INFO if verdict == "ok" else logging.WARNING
            log.log(level, "health changed", extra={"check": self._name, "verdict": verdict})
        self._verdict, self._good_until = verdict, good_until
        waiting, self._waiting = self._waiting, []
        for answer in waiting:
            answer.callback(verdict)
