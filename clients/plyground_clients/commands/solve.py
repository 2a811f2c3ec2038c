"""`plyground solve`."""

import random
import sys
from collections.abc import Callable
from contextlib import nullcontext
from threading import Event
from typing import TYPE_CHECKING, Annotated, Any

import typer

from plyground.errors import BadInput
from plyground_clients.commands import flags

if TYPE_CHECKING:
    from plyground_clients.solving.printing import Printer
    from plyground_clients.solving.results import Result
    from plyground_clients.watching.solver import Task
    from plyground_clients.watching.staging import Staging

Name = Annotated[str, typer.Argument(metavar="PROBLEM", help="A problem, such as queens.")]
Given = Annotated[
    str, typer.Argument(metavar="INPUT", help="A file, - for standard input, or the puzzle itself.")
]
Specs = Annotated[
    list[str] | None,
    typer.Option(
        "--solver", metavar="SOLVER", help="NAME or NAME:key=value,... Repeat it to compare."
    ),
]
Time = Annotated[
    float | None,
    typer.Option(
        "--time",
        metavar="SECONDS",
        min=0,
        help="For each instance or, with --compare, each strategy (10 unless given).",
    ),
]
Compare = Annotated[
    bool, typer.Option("--compare", help="Tabulate the work of the problem's strategies.")
]
Server = Annotated[
    str | None,
    typer.Option("--server", metavar="[tls://]HOST:PORT", help="Have this server solve it."),
]
#: For a server's workers: take the order from standard input.
Supervised = Annotated[bool, typer.Option("--supervised", hidden=True)]
#: No server takes more.
_MOST_SENT = 1 << 28


def solve(
    name: Name,
    given: Given,
    specs: Specs = None,
    options: flags.Options = None,
    time: Time = None,
    compare: Compare = False,
    watch: flags.Watch = False,
    terminal: flags.WatchHere = False,
    pace: flags.Pace = None,
    gif: flags.Gif = None,
    seed: flags.Seed = None,
    server: Server = None,
    json: flags.Json = False,
    supervised: Supervised = False,
) -> None:
    """Solve each instance of a problem in the input, and check the answers.

    `plyground plugins` lists the problems and their solvers.

    \b
      plyground solve queens 8 --solver backtracking --watch
      plyground solve queens 20 --compare
      plyground solve nash '{"row": [[3,0],[5,1]], "column": [[3,5],[0,1]]}'
    """
    if supervised:
        from plyground_clients.solving.worker import serve_one_order

        serve_one_order()

    from plyground import load_problem, load_solver
    from plyground.registry import read_options_of
    from plyground_clients.solving.printing import Printer
    from plyground_clients.solving.results import read_instances, refuse_flaws, solve_each
    from plyground_clients.solving.saving import Saver, stopping_gently
    from plyground_clients.sources import read_input

    is_shown = watch or terminal or pace is not None or gif is not None
    compare = compare or len(specs or ()) > 1
    if compare and is_shown:
        raise BadInput("watch one solver at a time: leave out --compare and any second --solver")
    settings = read_options_of("problem", name, options)
    if (out := settings.pop("out", None)) is not None and compare:
        raise BadInput(
            "-o out saves one solver's answer: leave out --compare and any second --solver"
        )
    if out is not None and server is not None:
        raise BadInput(
            "a server sends no files: leave out --server to solve it here and save it, or leave out"
            " -o out and keep what is printed"
        )
    if server is not None:
        if is_shown:
            raise BadInput("a search is watched where it runs: leave out --server")
        from plyground.protocol import Solve
        from plyground_clients.solving.remote import solve_remotely

        request = Solve(problem=name, options=settings, solvers=specs or [])
        request.compare, request.time, request.seed, request.json = compare, time, seed, json
        solve_remotely(server, request, read_input(given, _MOST_SENT).source)
        return

    with Printer(json) as printer:
        problem = load_problem(name, settings)
        instances = read_instances(problem, content := read_input(given, problem.most_bytes))
        spec = specs[0] if specs else problem.solver
        saver = None if out is None else Saver(problem, instances, out)

        def tell(result: "Result") -> None:
            printer.result(result, len(instances) > 1)
            if saver:
                saver.save(result.outcome)

        if compare:
            from plyground_clients.solving.comparing import Comparison

            Comparison(problem, instances, specs, time, seed).print(printer)
        elif is_shown:
            from plyground_clients.watching.solver import Task
            from plyground_clients.watching.staging import Staging

            seed = random.getrandbits(32) if seed is None else seed
            task = Task(name, problem, spec, time, seed, json, is_kept=saver is not None)
            _watch(task, instances, Staging(watch, terminal, pace, gif), printer, tell)
        else:
            if ".png" in problem.exports and not (saver or json):
                print("No picture is kept without -o out=FILE.png.", file=sys.stderr)
            solver, stopped = load_solver(spec, problem), Event()
            terms = time, seed, json, 1, stopped, printer.progress if len(instances) == 1 else None
            with stopping_gently(stopped) if saver else nullcontext():
                for result in solve_each(problem, instances, solver, *terms):
                    tell(result)
    refuse_flaws(problem, instances, content)


def _watch(
    task: "Task",
    instances: list[Any],
    staging: "Staging",
    printer: "Printer",
    pass_on: Callable[["Result"], None],
) -> None:
    from plyground.registry import choose_solver
    from plyground_clients.solving.results import solve_each
    from plyground_clients.watching.solver import SolverShow

    solver, told = choose_solver(task.spec, task.problem), set()

    def tell(result: "Result") -> None:
        if len(instances) == 1 or result.instance not in told:  # one may page back to it
            told.add(result.instance)
            pass_on(result)

    def show_of(index: int) -> SolverShow:
        return SolverShow(task, instances[index], index + 1, tell)

    staging.present(show_of, len(instances), printer.aside)
    if not staging.is_live:  # a GIF shows the first instance, and the others are simply solved
        terms = task.time, task.seed, task.as_data
        solver.prepare(task.problem)
        for result in solve_each(task.problem, instances[1:], solver, *terms, start=2):
            tell(result)
