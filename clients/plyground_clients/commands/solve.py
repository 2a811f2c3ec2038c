"""`plyground solve`"""

import sys
from contextlib import redirect_stdout
from random import Random
from typing import TYPE_CHECKING, Annotated, Any

import typer

from plyground_clients.commands import flags

if TYPE_CHECKING:
    from plyground import Attempt, Outcome

_VERDICTS = {"solved": "Solved", "none": "No solution, proved", "gave up": "Gave up at the limit"}


def solve(
    name: Annotated[str, typer.Argument(metavar="PROBLEM", help="A problem, such as nash.")],
    given: Annotated[
        str,
        typer.Argument(metavar="INPUT", help="A file, - for standard input, or the puzzle itself."),
    ],
    spec: Annotated[
        str | None,
        typer.Option("--solver", metavar="S", help="NAME or NAME:key=value,..."),
    ] = None,
    options: flags.Options = None,
    time: Annotated[
        float | None,
        typer.Option("--time", metavar="SECONDS", min=0, help="Give up on an instance after this."),
    ] = None,
    seed: flags.Seed = None,
    json: flags.Json = False,
) -> None:
    """Solve each instance of a problem in the input, and check the answers.

    `plyground plugins` lists the problems and their solvers.

    Example: plyground solve nash '{"row": [[3,0],[5,1]], "column": [[3,5],[0,1]]}'
    """
    from plyground import Attempt, BadInput, load_problem, load_solver
    from plyground.options import read_options
    from plyground_clients.sources import read_input

    with redirect_stdout(sys.stderr):  # a plugin may print
        problem = load_problem(name, read_options(options or ()))
        source, origin = read_input(given, problem.most_bytes)
        try:
            # All are read first, so that a bad line is reported before a long wait.
            if not (instances := list(problem.read(source))):
                raise BadInput("there is nothing to solve")
        except BadInput as error:
            raise BadInput(f"{origin}: {error}") from None
        solver = load_solver(spec or problem.solver, problem)

    rng = Random(seed)
    for number, instance in enumerate(instances, start=1):
        with redirect_stdout(sys.stderr):
            attempt = Attempt(problem, instance, time, rng=rng)
            outcome = solver.run(attempt)
            result = _result(attempt, outcome, number) if json else _text(attempt, outcome)
        if json:
            flags.print_json(result)
        else:
            print(f"Instance {number}\n{result}\n" if len(instances) > 1 else result, flush=True)


def _result(attempt: "Attempt[Any]", outcome: "Outcome[Any]", number: int) -> dict[str, Any]:
    return {
        "instance": number,
        "status": outcome.status,
        "seconds": attempt.elapsed(),
        "counters": dict(attempt.counters),
        **attempt.problem.report(attempt.instance, outcome),
    }


def _text(attempt: "Attempt[Any]", outcome: "Outcome[Any]") -> str:
    work = [f"{attempt.elapsed():.2f} s", *(f"{k} {n:,}" for k, n in attempt.counters.items())]
    verdict = f"{_VERDICTS[outcome.status]} ({', '.join(work)})."
    if outcome.answer is None:
        return verdict
    return f"{attempt.problem.text(attempt.instance, outcome.answer)}\n\n{verdict}"
