"""A server's worker: it takes one order on standard input, and reports on standard output."""

import codecs
import io
import os
import sys
import time
import traceback
from collections.abc import Sequence
from random import Random
from threading import Lock, Thread
from typing import IO, Any, NoReturn

from plyground import Attempt, PlygroundError, Problem, load_problem, load_solver
from plyground._common.orders import Order
from plyground.protocol import Output, Progress
from plyground.wire import frame
from plyground_clients.confinement import limit_memory, take_pipes
from plyground_clients.solving.comparing import Comparison
from plyground_clients.solving.printing import Printer
from plyground_clients.solving.results import read_instances, refuse_flaws, result_of
from plyground_clients.sources import within

_PIECE = 1 << 15
_NEWS_SECONDS = 0.25


class _Line(io.RawIOBase):
    """The pipe to the server. What is written to it goes out as `output` events."""

    def __init__(self, job: str, pipe: IO[bytes]) -> None:
        self._job, self._pipe, self._lock = job, pipe, Lock()
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        piece = bytes(data[:_PIECE])
        self.send(Output(self._job, self._decoder.decode(piece)))
        return len(piece)

    def send(self, event: Output | Progress) -> None:
        with self._lock:
            self._pipe.write(frame(event))
            self._pipe.flush()


class _Worker:
    def __init__(self, order: Order, line: _Line) -> None:
        self._order, self._request, self._line = order, order.request, line
        self._solver, self._instances = "", 0
        #: The seconds of the attempts before, and the number and attempt in hand.
        self._now: tuple[float, int, Attempt[Any] | None] = 0.0, 0, None

    def work(self) -> None:
        request, content = self._request, self._order.content
        problem = load_problem(request.problem, request.options)
        given = within(problem.most_bytes, content, request.name, request.name or "the input")
        instances = read_instances(problem, given)
        self._instances = len(instances)
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(self._line), encoding="utf-8")
        with Printer(request.json) as printer:
            if request.compare or len(request.solvers) > 1:
                self._compare(problem, instances, printer)
            else:
                self._solve(problem, instances, printer)
        refuse_flaws(problem, instances, given)

    def _solve(self, problem: Problem[Any, Any], instances: Sequence[Any], out: Printer) -> None:
        request, limit = self._request, self._order.seconds
        self._solver = request.solvers[0] if request.solvers else problem.solver
        solver, rng, spent = load_solver(self._solver, problem), Random(request.seed), 0.0
        wanted = problem.patience if request.time is None else request.time
        for number, instance in enumerate(instances, start=1):
            if spent >= limit:
                raise PlygroundError(
                    f"the server's limit of {limit:g} s was reached"
                    f" after {number - 1:,} of {len(instances):,} instances"
                )
            seconds = limit - spent if wanted is None else min(wanted, limit - spent)
            attempt = Attempt(problem, instance, seconds, rng=rng)
            self._now = spent, number, attempt
            result = result_of(number, attempt, solver.run(attempt), request.json)
            spent += result.seconds
            self._now = spent, number, None
            out.result(result, len(instances) > 1)

    def _compare(self, problem: Problem[Any, Any], instances: Sequence[Any], out: Printer) -> None:
        request = self._request
        comparison = Comparison(problem, instances, request.solvers, request.time, request.seed)
        comparison.time = min(comparison.time, self._order.seconds / len(comparison.specs))

        def starting(spec: str) -> None:
            self._solver = spec
            self._now = sum(trial.seconds for trial in comparison.trials), 1, None

        comparison.print(out, starting)

    def keep_reporting(self) -> None:
        while True:
            spent, number, attempt = self._now
            counters = dict(attempt.counters.copy()) if attempt else {}
            self._line.send(
                Progress(
                    job=self._order.job,
                    status="running" if number else "preparing",
                    instance=number,
                    instances=self._instances,
                    seconds=spent + (attempt.elapsed() if attempt else 0.0),
                    counters={name: int(count) for name, count in counters.items()},
                    message=self._solver,
                )
            )
            time.sleep(_NEWS_SECONDS)


def serve_one_order() -> NoReturn:
    orders, replies = take_pipes()
    order = Order.read(orders)
    if hasattr(os, "nice"):
        os.nice(19)  # before any thread starts, since each has a priority of its own
    line = _Line(order.job, replies)
    worker, failure = _Worker(order, line), ""
    Thread(target=_exit_at_the_end_of, args=(orders,), daemon=True).start()
    Thread(target=worker.keep_reporting, daemon=True).start()
    limit_memory(order.megabytes)
    try:
        worker.work()
    except PlygroundError as error:
        failure = str(error)[:2000]
    except MemoryError:
        failure = f"the solver needed more than the {order.megabytes:,} MB that the server allows"
    except BaseException:
        traceback.print_exc()  # for the server's log: it may name the server's files
        os._exit(1)
    line.send(Progress(job=order.job, status="failed" if failure else "done", message=failure))
    os._exit(0)


def _exit_at_the_end_of(orders: IO[bytes]) -> None:
    orders.read()
    os._exit(1)
