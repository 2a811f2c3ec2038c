"""Queens, colouring and timetabling, in CPU seconds on one thread, beside OR-Tools CP-SAT.

    ./run bench constraints [queens] [colouring] [timetable] [--peer-seconds 5]

Queens are timed through the command, from its start to the end of its JSON. The others are timed
from the graph in memory to a checked answer, with the native code loaded. CP-SAT gets a Boolean
for each vertex and colour, the same greedy upper bound, and the same clique fixed.
"""

import argparse
import json
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import contextmanager
from math import inf
from pathlib import Path
from random import Random
from threading import Event, Thread
from time import process_time

from ortools.sat.python import cp_model

from plyground import Attempt, Source, load_problem, load_solver

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
CHROMATIC = {
    "myciel3": 4, "myciel4": 5, "myciel5": 6, "queen5_5": 5, "queen6_6": 7, "queen8_8": 9,
    "anna": 11, "homer": 13, "games120": 9, "miles250": 8, "le450_5a": 5, "le450_15a": 15,
    "le450_25a": 25, "DSJC125.1": 5,
}  # fmt: skip
PERIODS = {"hec-s-92": 18, "sta-f-83": 13, "yor-f-83": 21}


@contextmanager
def cpu_limit(seconds: float, stop: Callable[[], object]):
    """The solvers' own limits are on the clock, which runs on while other programs have the CPU."""
    deadline, done = process_time() + seconds, Event()

    def watch() -> None:
        while not done.wait(0.05):
            if process_time() > deadline:
                stop()

    Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        done.set()


def run_peer(model: cp_model.CpModel, seconds: float):
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    with cpu_limit(seconds, solver.stop_search):
        return solver, solver.solve(model)


def peer_queens(size: int, seconds: float) -> str:
    started, model = process_time(), cp_model.CpModel()
    rows = [model.new_int_var(0, size - 1, "") for _ in range(size)]
    for slope in -1, 0, 1:
        model.add_all_different([row + slope * column for column, row in enumerate(rows)])
    solved = run_peer(model, seconds)[1] == cp_model.OPTIMAL
    return f"{'solved' if solved else 'gave up'} in {process_time() - started:.2f} s"


def peer_colouring(graph, allowed: int | None, seconds: float) -> str:
    started, model = process_time(), cp_model.CpModel()
    colours = range(allowed or max(graph.greedy))
    has = [[model.new_bool_var("") for _ in colours] for _ in graph.names]
    for choices in has:
        model.add_exactly_one(choices)
    for a, b in graph.edges():
        for colour in colours:
            model.add_bool_or(~has[a][colour], ~has[b][colour])
    for colour, vertex in enumerate(graph.clique):
        model.add(has[vertex][colour] == 1)
    if not allowed:
        count = model.new_int_var(graph.bound, len(colours), "")
        for choices in has:
            for colour in colours[graph.bound :]:
                model.add(count > colour).only_enforce_if(choices[colour])
        model.minimize(count)
    solver, status = run_peer(model, seconds)
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return f"gave up in {process_time() - started:.2f} s"
    proved = " proved" * (not allowed and status == cp_model.OPTIMAL)
    return f"{allowed or round(solver.objective_value)}{proved} in {process_time() - started:.2f} s"


def command_seconds(size: int) -> float:
    before = os.times()
    command = [sys.executable, "-m", "plyground", "solve", "queens", str(size), "--json"]
    output = subprocess.run(command, capture_output=True, check=True).stdout
    after = os.times()
    if len(json.loads(output)["rows"]) != size:
        sys.exit(f"{size} queens were not placed")
    return sum(after[2:4]) - sum(before[2:4])


def queens(peer_seconds: float) -> bool:
    for size in 50, 200:
        ours, theirs = command_seconds(size), peer_queens(size, peer_seconds)
        print(f"{size:,} queens: {ours:.2f} s   CP-SAT: {theirs}", flush=True)
    million, ten = command_seconds(10**6), command_seconds(10**7)
    print(
        f"A million queens: {million:.2f} s; ten million: {ten:.2f} s ({ten / million:.1f} times)"
    )
    return million < 5 and ten < 50


def attempt_file(name: str, path: Path, options: dict[str, int], seconds: float):
    problem = load_problem(name, options)
    solver = load_solver(problem.solver, problem)
    (instance,) = problem.read(Source(path.read_bytes(), path.name))
    started = process_time()
    attempt = Attempt(problem, instance, inf, rng=Random(0))
    with cpu_limit(seconds, attempt.cancelled.set):
        answer = solver.run(attempt).answer
    return problem.graph(instance), answer, process_time() - started


def reached(name: str, paths: dict[Path, int], seconds: float, peer_seconds: float) -> int:
    attempt_file("colouring", DATA / "colouring/myciel5.col", {}, 30)  # loads the native code
    count = 0
    for path, known in paths.items():
        allowed = known if name == "timetable" else None
        options = {"periods": known} if allowed else {}
        graph, answer, took = attempt_file(name, path, options, seconds)
        ours = f"{answer.used}{' proved' * (answer.used == answer.bound)}" if answer else "gave up"
        theirs = peer_colouring(graph, allowed, peer_seconds)
        print(
            f"{path.stem:10} {known:2}   {ours:9} in {took:5.2f} s   CP-SAT: {theirs}", flush=True
        )
        count += bool(answer) and answer.used <= known
    print(f"{count} of {len(paths)} reached", flush=True)
    return count


def colouring(peer_seconds: float) -> bool:
    paths = {DATA / "colouring" / f"{name}.col": known for name, known in CHROMATIC.items()}
    return reached("colouring", paths, 30, peer_seconds) >= 13


def timetable(peer_seconds: float) -> bool:
    paths = {DATA / "timetabling" / f"{name}.stu": known for name, known in PERIODS.items()}
    return reached("timetable", paths, 10, peer_seconds) == len(paths)


def main() -> None:
    parts = {part.__name__: part for part in (queens, colouring, timetable)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--peer-seconds", type=float, default=5)
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - parts.keys():
        parser.error(f"there is no part {unknown.pop()}")
    met = [parts[name](arguments.peer_seconds) for name in arguments.parts or parts]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
