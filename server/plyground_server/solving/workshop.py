"""The queue of solving jobs, and the limits on it."""

from typing import Any

from plyground import registry
from plyground.errors import Refused, brief, unknown
from plyground.protocol import Solve
from plyground_server.settings import Settings
from plyground_server.solving.job import Job
from plyground_server.switchboard import Session
from plyground_server.timebase import Timebase

#: So that one account cannot fill the queue.
_MOST_EACH = 2
_RETRY = 2.0


class Workshop:
    def __init__(self, reactor: Any, settings: Settings, timebase: Timebase) -> None:
        self._reactor, self._settings, self._timebase = reactor, settings, timebase
        #: Oldest first.
        self.jobs: dict[str, Job] = {}

    def accept(self, session: Session, request: Solve) -> Job:
        settings = self._settings
        if not settings.solver_workers:
            raise Refused("forbidden", "this server does not solve problems")
        _require_installed("problem", request.problem)
        for spec in request.solvers:
            _require_installed("solver", spec.partition(":")[0])
        content = request.input.encode() + request.data
        self._require_room(len(content))
        if len(self.jobs) >= settings.solver_workers + settings.solver_queue:
            raise Refused("rate_limited", "the server's queue of problems is full", _RETRY)
        own = sum(job.session.account.id == session.account.id for job in self.jobs.values())
        if own >= _MOST_EACH:
            raise Refused("rate_limited", f"you have {own} problems here already", _RETRY)
        job = Job(session, request, settings, self._timebase, self._ended)
        self.jobs[job.id] = job
        self.feed(job, content, request.more)
        return job

    def find(self, session: Session, name: str) -> Job:
        job = self.jobs.get(name)
        if job is None or job.session is not session:
            raise Refused("not_found", f"this connection has no job {brief(name)}")
        return job

    def feed(self, job: Job, data: bytes, more: bool) -> None:
        if job.state != "filling":
            raise Refused("bad_request", "that job has all of its input")
        self._require_room(len(job.content) + len(data))
        job.content += data
        if not more:
            job.enqueue()
            self._timebase.later(0, self._move_up)  # after the reply that names the job

    def dismiss(self, session: Session) -> None:
        for job in list(self.jobs.values()):
            if job.session is session:
                job.stop("cancelled")

    def _require_room(self, size: int) -> None:
        if size > (most := self._settings.solver_input):
            raise Refused("bad_request", f"this server takes inputs of up to {most:,} bytes")

    def _ended(self, job: Job) -> None:
        del self.jobs[job.id]
        self._timebase.later(0, self._move_up)

    def _move_up(self) -> None:
        states = [job.state for job in self.jobs.values()]
        free = self._settings.solver_workers - states.count("running")
        queued = [job for job in self.jobs.values() if job.state == "queued"]
        for job in queued[:free]:
            job.start(self._reactor)
        for ahead, job in enumerate(queued[free:], start=1):
            job.wait(ahead)


def _require_installed(kind: str, name: str) -> None:
    """By name alone, since the server imports no solver."""
    installed = {plugin.name for plugin in registry.plugins(kind)}
    if name not in installed:
        raise Refused("not_found", unknown(kind, name, installed))
